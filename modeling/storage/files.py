"""The one filesystem layer. A location is a local path or any URL that fsspec knows."""

import errno
import json
import os
import posixpath
import uuid
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from modeling.errors import FactscribeError

if TYPE_CHECKING:
    from fsspec import AbstractFileSystem

PARTIAL = ".partial"
DISK_FULL = "Make room and run again: finished work is kept"


def join(location: str, *parts: str) -> str:
    return posixpath.join(location, *parts)


def filesystem(location: str) -> tuple["AbstractFileSystem", str]:
    from fsspec.core import url_to_fs  # A command that opens no home starts faster without it.

    fs, path = url_to_fs(location)
    return fs, path


def is_local(location: str) -> bool:
    from fsspec.implementations.local import LocalFileSystem

    return isinstance(filesystem(location)[0], LocalFileSystem)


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


def sizes(folder: str) -> dict[str, int]:
    """The bytes of every file under a folder, by its path inside it."""
    fs, path = filesystem(folder)
    fs.invalidate_cache()
    found = sorted(fs.find(path, detail=True).items())
    return {posixpath.relpath(member, path): details["size"] for member, details in found}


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
    """All or nothing: a reader never sees half a file, even after a power cut."""
    fs, path = filesystem(location)
    if not is_local(location):
        fs.pipe_file(path, data)  # An object store publishes whole objects only.
        return
    partial = f"{path}.{uuid.uuid4().hex}{PARTIAL}"
    try:
        os.makedirs(posixpath.dirname(path), exist_ok=True)
        with open(partial, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(partial, path)
        sync(posixpath.dirname(path))
    except OSError as error:
        with suppress(OSError):
            os.remove(partial)
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise FactscribeError(f"cannot write {path}: {error.strerror}. {DISK_FULL}") from error
        raise


def rename(location: str, name: str) -> None:
    """Give a file another name in its folder."""
    fs, path = filesystem(location)
    fs.mv(path, posixpath.join(posixpath.dirname(path), name))
    sync(posixpath.dirname(location))


def create_bytes(location: str, data: bytes) -> bool:
    """Write an object unless it exists. Of several writers, one gets True."""
    fs, path = filesystem(location)
    try:
        fs.pipe_file(path, data, mode="create")
    except OSError:
        if not exists(location):  # Stores differ in the error that they give the losers.
            raise
        return False
    return True


def sync(location: str) -> None:
    """Wait until a local file, or a folder's list of names, is on the disk."""
    if os.name == "posix" and is_local(location):
        descriptor = os.open(filesystem(location)[1], os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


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
