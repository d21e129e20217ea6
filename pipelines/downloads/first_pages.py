"""The first pages of a compressed dump part, of which no more is downloaded than they need."""

import bz2
import gzip
import io
import os
from collections.abc import Callable, Iterator
from typing import IO, Any

from pipelines.dumps.streams import CHUNK_BYTES

STEP_BYTES = 8_000_000
_READ_BYTES = 1 << 16
_PAGE_END = b"</page>"


class _Arriving(io.RawIOBase):
    """A file that is downloaded a step further whenever its reader comes to the end."""

    def __init__(self, path: str, download_to: Callable[[int], None]) -> None:
        self._path, self._download_to, self._position = path, download_to, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not os.path.exists(self._path) or os.path.getsize(self._path) <= self._position:
            self._download_to(self._position + STEP_BYTES)
        with open(self._path, "rb") as file:
            file.seek(self._position)
            self._position += (count := file.readinto(buffer))
        return count


def write_first_pages(path: str, download_to: Callable[[int], None], count: int, out: str) -> None:
    """A published checksum covers a whole file, so only bz2's own, one a block, guard these."""
    chunks = _bz2_chunks(io.BufferedReader(_Arriving(path, download_to)))
    # With no name or time in it, the same pages give the same bytes.
    with open(out, "wb") as file, gzip.GzipFile("", "wb", 1, file, mtime=0) as packed:
        packed.writelines(_first_pages(chunks, count))


def _bz2_chunks(stored: IO[bytes]) -> Iterator[bytes]:
    """indexed_bzip2 reads far ahead, and `bz2.open` stops silently at a damaged later stream."""
    data = stored.read(_READ_BYTES)
    while data:
        stream = bz2.BZ2Decompressor()
        while not stream.eof:
            if stream.needs_input and not (data := data or stored.read(_READ_BYTES)):
                raise EOFError
            if chunk := stream.decompress(data, CHUNK_BYTES):
                yield chunk
            data = b""
        data = stream.unused_data or stored.read(_READ_BYTES)


def _first_pages(chunks: Iterator[bytes], count: int) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *pages, rest = (rest + chunk).split(_PAGE_END)
        yield from (page + _PAGE_END for page in pages[:count])
        if (count := count - len(pages)) <= 0:
            rest = b"\n</mediawiki>\n"
            break
    yield rest
