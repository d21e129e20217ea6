"""Checking a multistream index against its dump."""

import html
import zlib
from collections.abc import Iterator

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.dumps.streams import BZ2_STREAM, Shard, read_chunks


def page_digest(page_id: str, title: str) -> int:
    """Summed over pages, this tells two lists of pages apart without holding either."""
    return zlib.crc32(f"{page_id}:{title}".encode())


def check_offsets(index: str, dump: str) -> int:
    """Insist that every offset starts a stream. Returns the sum of the pages' digests."""
    digest, checked = 0, None
    with files.open_bytes(dump) as file:
        for number, line in enumerate(_lines(index), 1):
            offset, _, page = line.partition(":")
            page_id, _, title = page.partition(":")
            if not (offset.isdecimal() and len(offset) < 16 and title):
                raise mismatch(index, dump, f"line {number} is not offset:id:title")
            if offset != checked:
                file.seek(int(checked := offset))
                if not (start := file.read(16)):
                    raise mismatch(
                        index, dump, f"byte {offset} is past the end of a truncated dump"
                    )
                if not BZ2_STREAM.match(start):
                    raise mismatch(index, dump, f"no stream starts at byte {offset}")
            digest += page_digest(page_id, html.unescape(title))
    return digest


def mismatch(index: str, dump: str, cause: str) -> FactscribeError:
    return FactscribeError(
        f"the index {index} does not match {dump}: {cause}. Fetch both again, or delete the index"
    )


def _lines(index: str) -> Iterator[str]:
    unfinished = b""
    for chunk in read_chunks(Shard(index)):
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        yield from filter(None, (line.decode("utf-8-sig", "replace").strip() for line in lines))
    if unfinished.strip():
        yield unfinished.decode(errors="replace").strip()
