"""xlsx workbooks, as their sheets show them."""

import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

import openpyxl
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from modeling.errors import FactscribeError
from modeling.kg.readers import xml_files
from modeling.kg.readers.cells import HIDDEN, UNSAVED, Row, Withheld, valid
from modeling.kg.readers.columns import id_columns, name_columns
from modeling.kg.readers.headers import (
    Header,
    implied_header,
    is_header,
    missing_header,
    named_header,
    within_header,
)
from modeling.kg.readers.number_formats import shown
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.records import LeftOut, log
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import HEADER_WITHIN, InputFile, require_document_size

_TRUE = ("1", "true")
_MAX_COLUMNS = 16_384


@dataclass
class _Layout:
    """What openpyxl tells only at several times the memory. Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged_until: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    """By the row and column where a merged cell starts, its last row."""
    unsaved: dict[tuple[int, int], str] = field(default_factory=dict)
    """The name of each cell whose formula has no saved value."""


@dataclass
class _Sheet:
    name: str
    rows: list[Row] = field(default_factory=list)
    hidden_rows: int = 0


def read_xlsx(source: InputFile) -> Iterator[Unlinked]:
    """Every visible sheet that holds triples or entities."""
    sheets = _sheets(source)
    headers = _headers(source, sheets)
    found = [(sheet, header) for sheet, header in zip(sheets, headers, strict=True) if header]
    if not found:
        raise missing_header(source, next((sheet.rows for sheet in sheets if sheet.rows), []))
    for sheet, header in zip(sheets, headers, strict=True):
        if sheet.rows and not header:
            log.warning(
                "%s: passing over the sheet %r, which has no header that shows triples, "
                "or entities that belong with the other sheets",
                *(source.name, sheet.name),
            )
    # Entities come before the edges that may name them by their IDs.
    for sheet, (names, start) in sorted(found, key=lambda pair: is_header(pair[1].names)):
        if sheet.hidden_rows:
            yield LeftOut("hidden row", sheet.hidden_rows)
        rows = within_header(names, sheet.rows[start:])
        yield from read_rows(source, names, rows, sheet.name)


def _headers(source: InputFile, sheets: list[_Sheet]) -> list[Header | None]:
    """Beside a sheet with a sure header, one without may only be notes on the workbook.

    So it is read only if its entities have IDs, or the sure sheets name them.
    """
    tops = [sheet.rows[:HEADER_WITHIN] for sheet in sheets]
    named = [named_header(source, top) for top in tops]
    implied = [
        None if header else implied_header(source, top, may_be_bare=not any(named))
        for header, top in zip(named, tops, strict=True)
    ]
    if not any(named) or not any(implied):
        return [sure or guess for sure, guess in zip(named, implied, strict=True)]
    mentioned = {
        cell
        for sheet, sure in zip(sheets, named, strict=True)
        if sure
        for _, cells in sheet.rows[sure.start :]
        for cell in valid(cells)
    }
    return [
        guess
        if guess and (id_columns(guess.names) or _names_in(sheet, guess) & mentioned)
        else sure
        for sheet, sure, guess in zip(sheets, named, implied, strict=True)
    ]


def _names_in(sheet: _Sheet, header: Header) -> set[str]:
    places = [header.names.index(name) for name in name_columns(header.names, lambda _: True)]
    rows = (valid(cells) for _, cells in sheet.rows[header.start :])
    return {" ".join(str(cells[p]) for p in places if p < len(cells)) for cells in rows}


def _sheets(source: InputFile) -> list[_Sheet]:
    data = source.whole()
    try:
        # openpyxl warns of styles and extensions that it does not know.
        with zipfile.ZipFile(data) as archive, warnings.catch_warnings(action="ignore"):
            require_document_size(source.name, sum(part.file_size for part in archive.infolist()))
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            # Programs that cannot calculate save a 0 for each formula, and set this.
            uncalculated = any(
                b'fullCalcOnLoad="1"' in archive.read(part)
                for part in archive.namelist()
                if part.endswith("workbook.xml")
            )
            return [
                _sheet(source, sheet, _layout(archive.open(sheet._worksheet_path), uncalculated))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except FactscribeError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged workbook.
        raise FactscribeError(f"{source.name} is not a readable xlsx file: {error}") from error


def _layout(xml: IO[bytes], uncalculated: bool) -> _Layout:
    layout, row = _Layout(), 0
    for element in xml_files.elements_in(xml, ("{*}col", "{*}row", "{*}mergeCell")):
        tag = element.tag.rpartition("}")[2]
        size = element.get("width", element.get("ht", "1"))
        is_hidden = element.get("hidden") in _TRUE or float(size) == 0
        if tag == "mergeCell":
            column, first, _, last = range_boundaries(element.get("ref"))
            layout.merged_until[first][column] = last
        elif tag == "col" and is_hidden:
            last = min(int(element.get("max")), _MAX_COLUMNS)
            layout.hidden_columns.update(range(max(int(element.get("min")), 1), last + 1))
        elif tag == "row":
            row = int(element.get("r", row + 1))
            if is_hidden:
                layout.hidden_rows.add(row)
            for cell in element.iterfind("{*}c[@r][{*}f]"):
                saved = cell.findtext("{*}v")
                is_text = saved is not None and cell.get("t") == "str"
                if not (saved or is_text) or (uncalculated and saved == "0"):
                    layout.unsaved[coordinate_to_tuple(cell.get("r"))] = cell.get("r")
    return layout


def _sheet(source: InputFile, sheet: Any, layout: _Layout) -> _Sheet:
    read, where = _Sheet(sheet.title), f"{source.name}, sheet {sheet.title}"
    merged: dict[int, tuple[int, object]] = {}
    unsaved: list[str] = []
    sheet.reset_dimensions()  # Many writers record a wrong size.
    for row, cells in enumerate(sheet.iter_rows(), 1):
        values = {
            column: _value(cell, (row, column) in layout.unsaved, column in layout.hidden_columns)
            for column, cell in enumerate(cells, 1)
            if cell.value is not None or (row, column) in layout.unsaved
        }
        for column, last in layout.merged_until.get(row, {}).items():
            merged[column] = last, values.get(column)
        if not values:
            continue
        if row in layout.hidden_rows:
            read.hidden_rows += 1
            continue
        values |= {column: value for column, (last, value) in merged.items() if row <= last}
        shown_columns = sorted(values.keys() - layout.hidden_columns)
        unsaved += filter(None, (layout.unsaved.get((row, column)) for column in shown_columns))
        read.rows.append((f"{where}, row {row}", [values.get(c + 1) for c in range(max(values))]))
    if unsaved:
        log.warning(
            "%s: formulas have no saved values (%d, from %s on), so they are left out. "
            "Open the workbook in a spreadsheet program and save it",
            *(where, len(unsaved), unsaved[0]),
        )
    return read


def _value(cell: Any, is_unsaved: bool, is_hidden: bool) -> object:
    value = None if is_unsaved else shown(cell.value, cell.number_format)
    if is_hidden:
        return Withheld(HIDDEN, value)
    if value is None:
        return Withheld(UNSAVED if is_unsaved else "hidden cell")
    return cell.value if cell.data_type == "e" else value
