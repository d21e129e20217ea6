"""The list of a version's files, by which a missing, cut or altered one is known."""

import hashlib
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage import files

FORMAT_VERSION = 1
INVENTORY = "_files.json"


def take_inventory(folder: str) -> None:
    """Delete what killed runs left half written, put the rest on the disk, and list it.

    An object store guards its own bytes, so there only sizes are listed.
    """
    listed = {}
    for name, size in files.sizes(folder).items():
        location = files.join(folder, name)
        if name.endswith(files.PARTIAL):
            files.remove(location)
        elif not name.startswith("_"):
            files.sync(location)
            checksum = {"sha256": _sha256(location)} if files.is_local(folder) else {}
            listed[name] = {"bytes": size, **checksum}
    record = {"format_version": FORMAT_VERSION, "files": listed}
    files.write_json(files.join(folder, INVENTORY), record)


def verify(folder: str) -> None:
    """Refuse, by name, a file that is not as it was built. A folder with no list passes."""
    if fault := first_fault(folder):
        raise FactscribeError(
            f"{files.join(folder, fault)}. Restore the folder, or delete it to have it built again"
        )


def first_fault(folder: str, *, checksums: bool = True) -> str | None:
    """A file's name and what is wrong with it. Without checksums, no file is read through."""
    if not files.exists(inventory := files.join(folder, INVENTORY)):
        return None
    listed = files.read_versioned_json(inventory, FORMAT_VERSION).get("files")
    if not isinstance(listed, dict):
        raise FactscribeError(f"{inventory} is damaged: it lists no files")
    sizes = files.sizes(folder)
    # Readers would take any Parquet file at the top for a part of the table.
    parts = (name for name in sizes if name.endswith(".parquet") and "/" not in name)
    for name in sorted({*listed, *parts}):
        location = files.join(folder, name)
        if fault := _fault(location, sizes.get(name), listed.get(name), checksums):
            return f"{name} {fault}"
    return None


def _fault(
    location: str, size: int | None, listed: dict[str, Any] | None, checksums: bool
) -> str | None:
    if listed is None:
        return "was added after the table was built"
    if size is None:
        return "is missing"
    if size != listed.get("bytes"):
        return f"is damaged: it has {size} bytes, and was written with {listed.get('bytes')}"
    is_compared = checksums and "sha256" in listed and files.is_local(location)
    if is_compared and _sha256(location) != listed["sha256"]:
        return "is damaged: its checksum has changed"
    return None


def _sha256(location: str) -> str:
    with open(files.filesystem(location)[1], "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
