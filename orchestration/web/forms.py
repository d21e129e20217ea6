"""Reading the triples that a person pastes or uploads, as `factscribe generate` reads a file."""

import logging
import re
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import fsspec
from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.datastructures import FormData, UploadFile

from modeling.errors import FactscribeError
from modeling.kg.readers import ReadOptions, Record, read_records
from modeling.kg.readers.records import log
from orchestration.web.guard import MAX_BODY_BYTES, MAX_FORM_BYTES, MAX_UPLOAD_BYTES

_Fields = TypeVar("_Fields", bound=BaseModel)


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=20, max_part_size=MAX_FORM_BYTES) as form:
        yield form


SentForm = Annotated[FormData, Depends(_form)]


def fields_of(form: FormData, kind: type[_Fields]) -> _Fields:
    """An empty field has its default."""
    try:
        return kind(**{name: v for name, v in form.items() if isinstance(v, str) and v})
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def uploads_in(form: FormData) -> list[UploadFile]:
    return [
        file for file in form.getlist("files") if isinstance(file, UploadFile) and file.filename
    ]


class Fault(NamedTuple):
    """An error, and the line that it names in one of the form's fields."""

    message: str
    field: str = ""
    line: int = 0
    excerpt: str = ""

    @classmethod
    def of(cls, error: FactscribeError, field: str, text: str) -> "Fault":
        lines, named = text.split("\n"), re.search(r"\bline (\d{1,9})\b", str(error))
        if not named or not text or not 1 <= int(named[1]) <= len(lines):
            return cls(str(error))
        return cls(str(error), field, int(named[1]), lines[int(named[1]) - 1][:200].rstrip())


class InputReading:
    """One pass over the files, or else the pasted text. It sets `warnings`, even if it fails."""

    def __init__(
        self,
        pasted: str,
        uploads: Sequence[UploadFile],
        options: ReadOptions,
        skip_invalid: bool = False,
    ) -> None:
        self._pasted, self._uploads, self._options = pasted, uploads, options
        self._skip_invalid = skip_invalid
        self.warnings: list[str] = []

    def __iter__(self) -> Iterator[Record]:
        with tempfile.TemporaryDirectory() as folder, _readers_warnings() as warnings:
            own_path = re.compile(re.escape(folder) + r"/\d+/")
            try:
                for record in read_records(self._source(folder), self._options):
                    if isinstance(record, Record):
                        yield record
                    elif self._skip_invalid:
                        warnings.append(f"skipped {record}")
                    else:
                        raise FactscribeError(str(record))
            except FactscribeError as error:
                raise FactscribeError(own_path.sub("", str(error))) from error
            finally:
                self.warnings = [own_path.sub("", warning) for warning in warnings]

    def _source(self, folder: str) -> bytes | list[str]:
        if not self._uploads:
            content = self._pasted.replace("\r\n", "\n").encode()
            if len(content) > MAX_BODY_BYTES:
                line = content.count(b"\n", 0, MAX_BODY_BYTES) + 1
                raise FactscribeError(
                    f"the input, line {line}: pasted text may have {MAX_BODY_BYTES:,} bytes, and "
                    "passes that here. Upload it as a file"
                )
            return content
        # The readers go by a file's name, and name it in their messages.
        paths = [_saved(file, Path(folder, str(n))) for n, file in enumerate(self._uploads)]
        if sum(map(_unpacked_size, paths)) > MAX_UPLOAD_BYTES:
            raise FactscribeError(
                f"files may have {MAX_UPLOAD_BYTES:,} bytes in all, once unpacked. "
                "factscribe generate reads larger ones"
            )
        return paths


def _saved(upload: UploadFile, folder: Path) -> str:
    name = re.sub(r"[^\w .()-]", "_", upload.filename or "")[-60:].lstrip(".") or "file"
    folder.mkdir()
    upload.file.seek(0)
    (folder / name).write_bytes(upload.file.read())
    return str(folder / name)


def _unpacked_size(path: str) -> int:
    size = Path(path).stat().st_size
    # The reader says what is wrong with a damaged archive.
    with suppress(Exception), fsspec.open(path, compression="infer") as file:
        size = max(size, len(file.read(MAX_UPLOAD_BYTES + 1)))
    return size


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._thread = threading.get_ident()
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:  # Other threads read other people's input.
            self.messages.append(record.getMessage())


@contextmanager
def _readers_warnings() -> Iterator[list[str]]:
    log.addHandler(collector := _Collector())
    try:
        yield collector.messages
    finally:
        log.removeHandler(collector)
