"""The `wikipedia_dump` asset: a checked record of the dump's files.

They stay where they are, unless that is on the web: workers read at offsets, and read again.
"""

from typing import Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.tables import Table
from pipelines.downloads.choose import look_up_dump
from pipelines.downloads.room import require_room_to_build
from pipelines.downloads.settings import DownloadSettings, is_web_address
from pipelines.dumps.checksums import checksum, details_of, listed_file
from pipelines.dumps.index import check_offsets
from pipelines.dumps.listing import SUFFIX, Dump, ListedFile, write_listing
from pipelines.dumps.streams import require_export

CODE_VERSION = 1

TABLE = Table(
    pa.schema(
        [
            # That of a download is relative to this asset's folder.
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

DOWNLOADS_FOLDER = "_downloads"
"""The underscore keeps its gigabytes from being verified at every run."""
LISTING = f"files{SUFFIX}"
"""As a source, it names just the files of this version."""

_DEFAULTS = DownloadSettings()


def build(source: str | None, out: str, settings: DownloadSettings = _DEFAULTS) -> dict[str, Any]:
    dump = look_up_dump(source, settings)
    locations = _local_copies(dump, out, settings)
    rows = [_record(part, index, locations, out, dump.max_pages) for part, index in dump.parts]
    write_listing(files.join(out, LISTING), dump)
    origin = {
        "dump_date": dump.date,
        "wiki": dump.wiki,
        "layout": dump.layout,
        "max_pages": dump.max_pages,
    }
    return {
        "rows": TABLE.write(out, rows),
        "bytes": sum(row["bytes"] for row in rows),
        "indexes": sum(row["index"] is not None for row in rows),
        **{name: value for name, value in origin.items() if value},
    }


def recorded_files(folder: str) -> list[dict[str, Any]]:
    rows = list(TABLE.rows(folder))
    for row in rows:
        is_download = row["location"].startswith(DOWNLOADS_FOLDER)
        location = row["location"] = _in_full(row["location"], folder)
        if not files.exists(location) or details_of(location)["size"] != row["bytes"]:
            first = f"delete {folder} and " if is_download else ""
            raise FactscribeError(
                f"{location} has moved or changed: {first}materialise wikipedia_dump again"
            )
    return rows


def _local_copies(dump: Dump, out: str, settings: DownloadSettings) -> dict[ListedFile, str]:
    is_download = bool(dump.wiki) or is_web_address(dump.files[0].location)
    require_room_to_build(dump, out, is_download=is_download)
    if is_download:
        from pipelines.downloads.transfer import download_dump, name_of

        download_dump(dump, files.join(out, DOWNLOADS_FOLDER), settings)
        return {
            file: files.join(DOWNLOADS_FOLDER, name_of(file, dump.max_pages)) for file in dump.files
        }
    for file in dump.files if settings.cache else ():
        if listed_file(file.location, settings.cache) != file:
            raise FactscribeError(f"{file.location} has changed since the run began: start anew")
    return {file: file.location for file in dump.files}


def _record(
    part: ListedFile,
    index: ListedFile | None,
    locations: dict[ListedFile, str],
    out: str,
    max_pages: int,
) -> dict[str, Any]:
    location = _in_full(locations[part], out)
    require_export(location)
    is_as_listed = part.algorithm == "sha1" and not max_pages
    return {
        "location": locations[part],
        "bytes": details_of(location)["size"],
        "sha1": part.checksum if is_as_listed else checksum(location, "sha1"),
        "index": index and locations[index],
        "index_digest": index and check_offsets(_in_full(locations[index], out), location),
    }


def _in_full(location: str, folder: str) -> str:
    return files.join(folder, location) if location.startswith(DOWNLOADS_FOLDER) else location
