"""An open input: a file, perhaps compressed, standard input, or bytes."""

import bz2
import csv
import gzip
import io
import lzma
import os
import posixpath
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Any

from modeling.errors import FactscribeError
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import MAX_DOCUMENT_BYTES, MAX_RECORD_CHARACTERS
from modeling.storage import files

HEADER_WITHIN = 20
"""Lines in which to look for a header: a title may stand above it."""
_HEAD_BYTES = 65_536
COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


@dataclass(frozen=True)
class InputFile:
    name: str
    stream: io.BufferedReader
    options: ReadOptions
    head: str
    """The first lines, for telling formats apart. The stream still holds them."""

    def at(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def lines(self, limit: int = MAX_RECORD_CHARACTERS) -> Iterator[str]:
        """An overlong line is cut just past the limit, for `require_size` to refuse."""
        text = self._decoded(self.stream)
        while line := text.readline(limit + 1):
            yield line
            while line and line[-1] != "\n":
                line = text.readline(limit)

    def blocks(self, limit: int = MAX_RECORD_CHARACTERS) -> Iterator[str]:
        """As `lines`, but many at a time."""
        text = self._decoded(self.stream)
        while block := text.read(_HEAD_BYTES):
            line = "" if block[-1] == "\n" else text.readline(limit + 1)
            block += line
            while line and line[-1] != "\n":
                line = text.readline(limit)
            yield block

    def whole(self) -> io.BytesIO:
        data = self.stream.read(MAX_DOCUMENT_BYTES + 1)
        require_document_size(self.name, len(data))
        return io.BytesIO(data)

    def text(self) -> str:
        return self._decoded(self.whole()).read()

    def _decoded(self, stream: IO[bytes]) -> IO[str]:
        # A byte that does not decode is refused later, with the record that holds it.
        return io.TextIOWrapper(stream, self.options.encoding, "surrogateescape")


def require_document_size(name: str, size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise FactscribeError(
            f"{name}: this format is read whole, up to {MAX_DOCUMENT_BYTES // 10**6} MB. "
            "JSON Lines, CSV, N-Triples and Turtle have no limit"
        )


def extension(name: str) -> str:
    """`.nt` for both `a.nt` and `a.NT.gz`."""
    stem, last = posixpath.splitext(name.lower())
    return posixpath.splitext(stem)[1] if last in COMPRESSIONS else last


def source_name(location: str | bytes) -> str:
    if isinstance(location, bytes):
        return "the input"
    return "standard input" if location == "-" else location


@contextmanager
def open_source(location: str | bytes, options: ReadOptions) -> Iterator[InputFile]:
    """Bytes are the content itself."""
    name = source_name(location)
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if location == "-" else stack.enter_context(_open(location))
            if decompress := COMPRESSIONS.get(posixpath.splitext(name.lower())[1]):
                raw = stack.enter_context(decompress(raw))
            stream = io.BufferedReader(raw, _HEAD_BYTES)
            head = stream.peek().decode(options.encoding, "replace")
            yield InputFile(name, stream, options, head)
    except FileNotFoundError as error:
        raise FactscribeError(f"{name} does not exist") from error
    except IsADirectoryError as error:
        raise FactscribeError(f"{name} is a folder, not a file") from error
    except (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, csv.Error) as error:
        raise FactscribeError(f"{name} cannot be read: {error}") from error


def _open(location: str | bytes) -> IO[bytes]:
    if isinstance(location, bytes):
        return io.BytesIO(location)
    if os.path.exists(location):  # fsspec seeks in a local file, and a pipe cannot.
        return open(location, "rb")
    try:
        return files.open_bytes(location)
    except (ImportError, ValueError) as error:  # A URL whose filesystem is unknown or missing.
        raise FactscribeError(f"{location} cannot be opened: {error}") from error
