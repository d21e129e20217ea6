"""The `wikipedia_dump` asset: a checked record of the dump's files, which stay where they are."""

import hashlib
import shutil
from functools import lru_cache
from typing import Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.tables import Table
from pipelines.dumps.index import check_offsets
from pipelines.dumps.locate import DumpFile, is_web_address, locate
from pipelines.dumps.streams import CHUNK_BYTES, require_export

CODE_VERSION = 1

TABLE = Table(
    pa.schema(
        [
            ("location", pa.string()),
            ("bytes", pa.int64()),
            # As Wikimedia publishes it.
            ("sha1", pa.string()),
            ("index", pa.string()),
            # Of the pages that the index lists; `articles` compares it with those it reads.
            ("index_digest", pa.int64()),
        ]
    )
)


def identify(source: str) -> str:
    """A checksum of the content of the dump's files and indexes, whatever their names."""
    locations = (location for dump in locate(source) for location in dump if location)
    stamps = sorted(_etag(location) or _sha1(location) for location in locations)
    return hashlib.sha256(" ".join(stamps).encode()).hexdigest()


def build(source: str, out: str) -> dict[str, Any]:
    rows = [
        _record(dump, files.join(out, "files", str(n))) for n, dump in enumerate(locate(source))
    ]
    return {
        "rows": TABLE.write(out, rows),
        "bytes": sum(row["bytes"] for row in rows),
        "indexes": sum(row["index"] is not None for row in rows),
    }


def recorded_files(folder: str) -> list[dict[str, Any]]:
    rows = list(TABLE.rows(folder))
    for row in rows:
        if not files.exists(row["location"]) or _info(row["location"])["size"] != row["bytes"]:
            raise FactscribeError(
                f"{row['location']} has moved or changed: materialise wikipedia_dump again"
            )
    return rows


def _record(dump: DumpFile, downloads: str) -> dict[str, Any]:
    location = _seekable(dump.location, downloads)
    checksum = _sha1(location)
    require_export(location)
    index = dump.index_location and _seekable(dump.index_location, downloads)
    return {
        "location": location,
        "bytes": _info(location)["size"],
        "sha1": checksum,
        "index": index,
        "index_digest": check_offsets(index, location) if index else None,
    }


def _seekable(location: str, downloads: str) -> str:
    """Workers read at offsets, which not every web server allows: keep a copy of such files."""
    if not is_web_address(location):
        return location
    copy = files.join(downloads, location.partition("?")[0].rpartition("/")[2] or "dump")
    web, _ = files.filesystem(location)
    home, path = files.filesystem(copy)
    home.makedirs(path.rpartition("/")[0], exist_ok=True)
    try:
        with web.open(location, block_size=0) as source, home.open(path, "wb") as target:
            shutil.copyfileobj(source, target, CHUNK_BYTES)
    except Exception as error:  # The HTTP client's errors share no narrower base with the disk's.
        raise FactscribeError(f"cannot download {location}: {error}") from error
    return copy


def _info(location: str) -> dict[str, Any]:
    fs, path = files.filesystem(location)
    return dict(fs.info(path))


def _etag(location: str) -> str | None:
    """A server's own checksum saves reading a remote file."""
    return _info(location).get("ETag")


def _sha1(location: str) -> str:
    return _read_sha1(location, repr(_info(location)))


@lru_cache(maxsize=1024)
def _read_sha1(location: str, _size_and_times: str) -> str:
    fs, path = files.filesystem(location)
    digest = hashlib.sha1(usedforsecurity=False)
    try:
        with fs.open(path, block_size=0 if is_web_address(location) else None) as file:
            while chunk := file.read(CHUNK_BYTES):
                digest.update(chunk)
    except OSError as error:
        raise FactscribeError(f"cannot read the dump {location}: {error}") from error
    return digest.hexdigest()
