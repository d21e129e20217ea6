"""The rows of a table, and what their cells hold."""

import re
from collections.abc import Sequence
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.fields import scalar
from modeling.kg.readers.records import Invalid, checked_graph

Row = tuple[str, Sequence[Any] | Invalid]
"""Where a row is, and its cells."""

_MISSING = ("NaN", "nan", "N/A", "n/a", "NULL", "\\N")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def valid(cells: Sequence[Any] | Invalid) -> Sequence[Any]:
    if isinstance(cells, Invalid):
        raise FactscribeError(cells.cause)
    return cells


def value_of(cell: object) -> str:
    if _SPREADSHEET_ERROR.fullmatch(text := scalar(cell)):
        raise FactscribeError(f"a cell holds the spreadsheet error {text}")
    return "" if text in _MISSING else text


def triple_in(columns: dict[str, int], cells: Sequence[Any]) -> Triple:
    return checked_graph([[value_of(cells[columns[role]]) for role in Triple._fields]]).triples[0]
