"""The one filesystem layer. A location is a local path or any URL that fsspec knows."""

import json
import posixpath
import uuid
from typing import IO, Any

from fsspec import AbstractFileSystem
from fsspec.core import url_to_fs
from fsspec.implementations.local import LocalFileSystem

from modeling.errors import FactscribeError


def join(location: str, *parts: str) -> str:
    return posixpath.join(location, *parts)


def filesystem(location: str) -> tuple[AbstractFileSystem, str]:
    fs, path = url_to_fs(location)
    return fs, path


def exists(location: str) -> bool:
    fs, path = filesystem(location)
    fs.invalidate_cache()
    return bool(fs.exists(path))


def children(folder: str, suffix: str = "") -> list[str]:
    """The sorted locations directly inside a folder; none if it does not exist."""
    fs, path = filesystem(folder)
    if not exists(folder):
        return []
    names = (posixpath.basename(child.rstrip("/")) for child in fs.ls(path, detail=False))
    return [join(folder, name) for name in sorted(names) if name.endswith(suffix)]


def remove(location: str) -> None:
    fs, path = filesystem(location)
    if exists(location):
        fs.rm(path, recursive=True)


def open_bytes(location: str) -> IO[bytes]:
    fs, path = filesystem(location)
    stream: IO[bytes] = fs.open(path, "rb")
    return stream


def read_bytes(location: str) -> bytes:
    with open_bytes(location) as stream:
        return stream.read()


def write_bytes(location: str, data: bytes) -> None:
    """All or nothing: a reader never sees half a file."""
    fs, path = filesystem(location)
    if not isinstance(fs, LocalFileSystem):
        fs.pipe_file(path, data)  # An object store publishes whole objects only.
        return
    fs.makedirs(posixpath.dirname(path), exist_ok=True)
    partial = f"{path}.{uuid.uuid4().hex}.partial"
    fs.pipe_file(partial, data)
    fs.mv(partial, path)


def read_json(location: str) -> Any:
    try:
        return json.loads(read_bytes(location))
    except ValueError as error:
        raise FactscribeError(f"{location} is damaged: {error}") from error


def write_json(location: str, value: Any) -> None:
    write_bytes(location, json.dumps(value, ensure_ascii=False, indent=1).encode())


def read_versioned_json(location: str, newest_format: int) -> dict[str, Any]:
    """Read a JSON object whose `format_version` this release understands."""
    record = read_json(location)
    if not isinstance(record, dict):
        raise FactscribeError(f"{location} is damaged: it is not a JSON object")
    require_format(location, record.get("format_version", 0), newest_format)
    return record


def require_format(location: str, found: int, newest_format: int) -> None:
    if found > newest_format:
        raise FactscribeError(
            f"{location} has format version {found}, and this release reads up to "
            f"{newest_format}: upgrade Factscribe"
        )
