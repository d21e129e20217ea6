"""Where `--output` goes. A file is replaced only by a run that finishes."""

import os
import shutil
import stat
import sys
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from modeling.errors import FactscribeError
from modeling.kg.readers.source import COMPRESSIONS


@contextmanager
def destination(output: str | None, inputs: Sequence[str]) -> Iterator[IO[bytes]]:
    if output is None or output == "-":
        yield sys.stdout.buffer
        return
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir():
        raise FactscribeError(f"--output {output} must be a file in a folder that exists")
    if path.is_file() and any(_is_file(path, sys.stdin if n == "-" else n) for n in inputs):
        raise FactscribeError(f"--output {output} is also an input")
    if _is_file(path, sys.stdout):
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("wb") as stream:
            yield stream
    elif not all(os.access(p, os.W_OK) for p in (path, path.resolve().parent) if p.exists()):
        raise FactscribeError(f"--output {output} is write-protected")
    else:
        # A file with no name leaves nothing behind, however the run is ended.
        with tempfile.TemporaryFile(dir=path.resolve().parent) as stream:
            yield stream
            stream.seek(0)
            _replace(path, stream)


def _is_file(path: Path, other: str | IO[str]) -> bool:
    with suppress(OSError, ValueError):
        found = os.path.expanduser(other) if isinstance(other, str) else other.fileno()
        return os.path.samestat(path.stat(), os.stat(found))
    return False


def _replace(path: Path, content: IO[bytes]) -> None:
    old = path.stat() if path.exists() else None
    compress = COMPRESSIONS.get(path.suffix.lower())
    partial = path.resolve().with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.touch(0o600 if old else 0o666, exist_ok=False)
        with partial.open("wb") as raw, compress(raw, "wb") if compress else nullcontext(raw) as to:
            shutil.copyfileobj(content, to)
        if old:
            _give_access_as(old, partial)
        partial.replace(path.resolve())
    finally:
        partial.unlink(missing_ok=True)


def _give_access_as(old: os.stat_result, new: Path) -> None:
    for owner in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError, AttributeError):  # Not ours to give, or not POSIX.
            os.chown(new, *owner)
    other_group = stat.S_IRWXG if new.stat().st_gid != old.st_gid else 0
    new.chmod(stat.S_IMODE(old.st_mode) & ~other_group)
