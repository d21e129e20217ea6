"""CSV, TSV, xlsx and Parquet, as rows of cells."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import Row
from modeling.kg.readers.headers import (
    implied_header,
    is_header,
    missing_header,
    named_header,
    within_header,
)
from modeling.kg.readers.records import Invalid, Item, log, require_size
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import HEADER_WITHIN, InputFile, require_document_size

_DELIMITERS = "\t;,|"


def read_delimited(source: InputFile) -> Iterator[Item]:
    lines = source.lines()
    top = list(islice(lines, HEADER_WITHIN))
    if not any(line.strip() for line in top):
        return
    # SPARQL's TSV writes its cells as Turtle does, quotation marks included.
    quoted = not top[0].startswith("?")
    for find_header in (named_header, implied_header):
        for delimiter in _DELIMITERS:
            if found := find_header(source, list(_csv_rows(source, top, delimiter, quoted))):
                header, start = found
                rows = islice(_csv_rows(source, chain(top, lines), delimiter, quoted), start, None)
                yield from read_rows(source, header, within_header(header, rows))
                return
    raise missing_header(source)


def _csv_rows(
    source: InputFile, lines: Iterable[str], delimiter: str, quoted: bool
) -> Iterator[Row]:
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    while True:
        where = source.at(reader.line_num + 1)
        try:
            if (cells := next(reader, None)) is None:
                return
            require_size("".join(cells))
            if any(_swallowed_rows(cell, delimiter) for cell in cells):
                raise FactscribeError("a quotation mark is not closed")
            yield where, cells
        except (csv.Error, FactscribeError) as error:
            yield where, Invalid(where, str(error))


def _swallowed_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell's later lines look like rows, rather than prose or a list of triples."""
    later = cell.partition("\n")[2]
    return "[" not in cell and len(re.findall(rf"{re.escape(delimiter)}[^\s\d]", later)) > 1


def read_xlsx(source: InputFile) -> Iterator[Item]:
    """Every visible sheet that holds triples."""
    sheets = _sheets(source)
    for find_header in (named_header, implied_header):
        headers = {name: find_header(source, rows[:HEADER_WITHIN]) for name, rows in sheets.items()}
        if any(headers.values()):
            break
    else:
        raise missing_header(source)
    for name, found in headers.items():
        if found:
            header, start = found
            yield from read_rows(source, header, within_header(header, sheets[name][start:]))
        elif sheets[name]:
            log.warning("%s: passing over the sheet %r, which has no header", source.name, name)


def _sheets(source: InputFile) -> dict[str, list[Row]]:
    import openpyxl

    data = source.whole()
    try:
        with zipfile.ZipFile(data) as archive:
            require_document_size(source.name, sum(part.file_size for part in archive.infolist()))
        # openpyxl warns of styles and extensions that it does not know.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: list(_sheet_rows(source, sheet)) for sheet in visible}
    except FactscribeError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged workbook.
        raise FactscribeError(f"{source.name} is not a readable xlsx file: {error}") from error


def _sheet_rows(source: InputFile, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Many writers record a wrong size.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(cell.value is not None for cell in cells):
            yield f"{source.name}, sheet {sheet.title}, row {number}", [_shown(c) for c in cells]


def _shown(cell: Any) -> object:
    """What a number format adds to the meaning: a percent sign, or a code's leading zeros."""
    if cell.data_type != "n" or cell.value is None:
        return cell.value
    if cell.number_format.endswith("%"):
        return f"{cell.value * 100:.12g}%"
    if re.fullmatch("0{2,}", cell.number_format) and isinstance(cell.value, int):
        return str(cell.value).zfill(len(cell.number_format))
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else cell.value


def read_parquet(source: InputFile) -> Iterator[Item]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(source.stream if source.stream.seekable() else source.whole())
        header = table.schema_arrow.names
        if not (is_header(header) or source.options.subject_column):
            raise missing_header(source)
        rows = (
            row
            for batch in table.iter_batches(1024, use_threads=False)
            for row in batch.to_pylist()
        )
        located = ((f"{source.name}, row {n}", list(row.values())) for n, row in enumerate(rows, 1))
        yield from read_rows(source, header, located)
    except (pa.ArrowException, OverflowError) as error:
        raise FactscribeError(f"{source.name} is not a readable Parquet file: {error}") from error
