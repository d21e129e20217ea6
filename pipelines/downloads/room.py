"""Whether the disk can hold what is built from a dump, before hours go into finding out."""

import os
import shutil

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.dumps.listing import Dump, ListedFile

_BYTES_A_PAGE = 13_000
"""Compressed, among the English Wikipedia's oldest pages."""
_XML_PER_COMPRESSED_BYTE = 3.5
_WORK_PER_COMPRESSED_BYTE = 20
"""The assets and the jobs' scratch files at their peak, for each byte of a compressed dump.

That is for the full English dump. A small one needs about half, as its counting has fewer reducers.
"""


def expected_bytes(file: ListedFile, max_pages: int) -> int:
    return min(filter(None, (file.size, max_pages * _BYTES_A_PAGE)), default=0)


def require_room_to_build(dump: Dump, folder: str, *, is_download: bool) -> None:
    """An object store has no limit to ask about."""
    if not files.is_local(folder):
        return
    sizes = {part: expected_bytes(part, dump.max_pages) for part, _ in dump.parts}
    compressed = sum(
        size if part.location.endswith((".bz2", ".gz")) else size / _XML_PER_COMPRESSED_BYTE
        for part, size in sizes.items()
    )
    os.makedirs(path := files.filesystem(folder)[1], exist_ok=True)
    to_fetch = sum(sizes.values()) - sum(files.sizes(folder).values()) if is_download else 0
    needed = max(to_fetch, 0) + compressed * _WORK_PER_COMPRESSED_BYTE
    if needed > (free := shutil.disk_usage(path).free):
        raise FactscribeError(
            f"the dump needs about {needed / 1e9:,.2f} GB in {path} with its assets and scratch "
            f"files, and {free / 1e9:,.2f} GB is free. Make room, move FACTSCRIBE_HOME, or lower "
            "`parts` or `max_pages` under [download]"
        )
