"""The XML in a stretch of a dump file, whatever its compression."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import indexed_bzip2

from modeling.errors import FactscribeError
from modeling.storage import files

CHUNK_BYTES = 1 << 20
_CUT_SHORT = re.compile("End of file|Truncated")
_BZ2_END = 0x177245385090
BZ2_STREAM = re.compile(rb"BZh[1-9]1AY&SY")


@dataclass(frozen=True)
class Shard:
    """Whole pages: the bytes of a file from `start` to `end`, or to its last."""

    location: str
    start: int = 0
    end: int | None = None


def compression_of(location: str) -> str | None:
    """By the first bytes, since browsers unpack and rename downloads."""
    with files.open_bytes(location) as stream:
        magic = stream.read(3)
    return "bz2" if magic == b"BZh" else "gz" if magic.startswith(b"\x1f\x8b") else None


def read_chunks(shard: Shard) -> Iterator[bytes]:
    """Decompressed, a bounded chunk at a time."""
    compression = compression_of(shard.location)
    with files.open_bytes(shard.location) as file:
        file.seek(shard.start)
        stored: IO[bytes] = file
        if shard.start or shard.end is not None:
            stored = io.BytesIO(file.read(-1 if shard.end is None else shard.end - shard.start))
        try:
            if compression == "bz2":
                yield from _bz2_chunks(stored)
            else:
                stream = gzip.open(stored) if compression else stored  # noqa: SIM115
                yield from iter(lambda: stream.read(CHUNK_BYTES), b"")
        except EOFError as error:
            raise truncated(shard.location) from error
        except (OSError, zlib.error) as error:
            raise FactscribeError(f"{shard.location} is damaged: {error}") from error


def _bz2_chunks(stored: IO[bytes]) -> Iterator[bytes]:
    """indexed_bzip2 is about seven times as fast as the standard library's decoder."""
    size = stored.seek(0, io.SEEK_END)
    stored.seek(0)
    try:
        with indexed_bzip2.open(stored, parallelization=1) as stream:
            yield from iter(lambda: stream.read(CHUNK_BYTES), b"")
            reached = stream.tell_compressed() // 8
    except (RuntimeError, ValueError) as error:
        raise (EOFError if _CUT_SHORT.match(str(error)) else OSError)(error) from error
    if reached < size:  # It takes a stream with a damaged start for trailing garbage, and stops.
        raise OSError("a bz2 stream does not start as one should")


def read_head(location: str) -> bytes:
    return next(read_chunks(Shard(location)), b"")


def require_export(location: str) -> None:
    head = read_head(location)
    if not head.strip():
        raise FactscribeError(f"the dump {location} is empty")
    if b"\0" in head[:4] and b"<mediawiki" in head.replace(b"\0", b""):
        raise FactscribeError(f"{location} is saved as UTF-16: save the dump as UTF-8")
    if b"<mediawiki" not in head[:4096]:
        raise FactscribeError(
            f"{location} is not a MediaWiki XML dump (plain, bz2 or gz): "
            f"it starts with {head[:30]!r}"
        )


def truncated(location: str) -> FactscribeError:
    return FactscribeError(f"{location} is truncated: its end is missing. Fetch it again")


def complete(chunks: Iterator[bytes], location: str) -> Iterator[bytes]:
    """Pass on the chunks that end a file, and insist on its closing tag."""
    tail = b""
    for chunk in chunks:
        tail = (tail + chunk[-4096:])[-4096:]
        yield chunk
    if b"</mediawiki>" not in tail:
        raise truncated(location)


def looks_finished(location: str) -> bool:
    """Whether a file ends as a whole one does. A gz file cannot show it."""
    compression = compression_of(location)
    with files.open_bytes(location) as file:
        file.seek(max(file.seek(0, io.SEEK_END) - 4096, 0))
        tail = file.read()
    if compression == "bz2":
        # The end mark is followed by a 32-bit checksum and up to 7 bits of padding.
        bits = int.from_bytes(tail[-11:])
        return any((bits >> 32 + padding) % (1 << 48) == _BZ2_END for padding in range(8))
    return compression == "gz" or b"</mediawiki>" in tail
