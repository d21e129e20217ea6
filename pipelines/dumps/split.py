"""Cutting a dump file into shards of whole pages, which workers read independently."""

import bz2
import gzip
import re
from collections import deque
from typing import IO

from modeling.storage import files
from pipelines.dumps.pages import raw_pages
from pipelines.dumps.streams import (
    BZ2_STREAM,
    CHUNK_BYTES,
    Shard,
    complete,
    compression_of,
    read_chunks,
)

_PAGE = re.compile(rb"<page>")
_TYPICAL_COMPRESSION = 4
_SHORT_STREAM = 256
_LONGEST_STREAM = 16 * CHUNK_BYTES


def split_in_place(location: str, size: int, shard_bytes: int, indexed: bool) -> list[Shard] | None:
    """Shards of about `shard_bytes` of XML, or None if the file can only be read from its start.

    Plain XML is cut before a page, and multistream bz2 before a stream that opens with one. Finding
    that out means decompressing a block, which an index spares: it lists streams of whole pages.
    """
    compression = compression_of(location)
    step = max(shard_bytes // _TYPICAL_COMPRESSION, 1) if compression else shard_bytes
    mark = BZ2_STREAM if compression else _PAGE
    probe = bool(compression) and not indexed
    cuts = [0]
    with files.open_bytes(location) as file:
        while compression != "gz" and (cut := _next_cut(file, cuts[-1] + step, mark, probe)):
            cuts.append(cut)
    if size - cuts[-1] > 2 * step:
        return None
    _require_end(Shard(location, cuts[-1], size))
    return [Shard(location, *ends) for ends in zip(cuts, [*cuts[1:], size], strict=True)]


def _require_end(last: Shard) -> None:
    """Refuse a cut-off file before the work. A short last stream saves reading the shard."""
    with files.open_bytes(last.location) as file:
        start = file.seek(max((last.end or 0) - _SHORT_STREAM, 0))
        streams = [start + found.start() for found in BZ2_STREAM.finditer(file.read())]
    if not (
        streams and b"</mediawiki>" in next(read_chunks(Shard(last.location, streams[-1])), b"")
    ):
        deque(complete(read_chunks(last), last.location), maxlen=0)


def _next_cut(file: IO[bytes], position: int, mark: re.Pattern[bytes], probe: bool) -> int | None:
    for start in range(position, position + _LONGEST_STREAM, CHUNK_BYTES):
        file.seek(start)
        window = file.read(2 * CHUNK_BYTES)
        for found in mark.finditer(window, 0, CHUNK_BYTES + 16):
            if not probe or _opens_with_page(window[found.start() :]):
                return start + found.start()
    return None


def _opens_with_page(stream: bytes) -> bool:
    """Parallel compressors also write many streams, but start them anywhere."""
    try:
        return bz2.BZ2Decompressor().decompress(stream, 64).lstrip().startswith(b"<page>")
    except OSError:
        return False


def repack(location: str, folder: str, shard_bytes: int, max_page_bytes: int) -> list[str]:
    """Copy a file's newest revisions into small files, and return their locations.

    Decompressing is several times faster than reading wikitext, so this keeps more cores busy.
    """
    pieces: list[str] = []
    xml = bytearray()

    def flush() -> None:
        pieces.append(files.join(folder, f"{len(pieces):05}.xml.gz"))
        files.write_bytes(pieces[-1], gzip.compress(xml, compresslevel=1))
        xml.clear()

    for page in raw_pages(complete(read_chunks(Shard(location)), location), max_page_bytes):
        if len(xml) >= shard_bytes:
            flush()
        xml += page.head + page.revision
    flush()
    return pieces
