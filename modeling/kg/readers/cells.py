"""The rows of a table, and what their cells hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from modeling.errors import FactscribeError
from modeling.kg.readers.fields import MISSING, scalar
from modeling.kg.readers.records import Invalid

Row = tuple[str, Sequence[Any] | Invalid]
"""Where a row is, and its cells."""
_Read = TypeVar("_Read")

HIDDEN = "hidden column"
UNSAVED = "formula with no saved value"

_PERHAPS_MISSING = re.compile(
    r"[(<\[]?(null|none|nil|n[./]?a\.?|undefined|unknown|blank|empty|missing|tb[acd]"
    r"|not (available|applicable|known|set|specified))[)>\]]?"
    r"|-?inf(inity)?|[-–—?.]+|\[\]|\{\}|0000-00-00.*",
    re.IGNORECASE,
)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|###+)")


@dataclass(frozen=True, slots=True)
class Withheld:
    """A cell that the sheet does not show. It is never said, but may still group rows."""

    reason: str
    value: object = None


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def stands_for_nothing(text: str) -> bool:
    """`None` or `-` may be a name, so they mean no value only where a cell may be empty."""
    return text != "Na" and bool(_PERHAPS_MISSING.fullmatch(text))  # That is sodium, or a name.


def valid(cells: Sequence[Any] | Invalid) -> Sequence[Any]:
    if isinstance(cells, Invalid):
        raise FactscribeError(cells.cause)
    return cells


def unhidden(cell: object) -> object:
    """For a cell that sorts rows, as an ID does, and is not itself published."""
    return cell.value if isinstance(cell, Withheld) else cell


def value_of(cell: object) -> str:
    """Nothing for a cell that the sheet does not show."""
    text = "" if isinstance(cell, Withheld) else scalar(cell)
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise FactscribeError(f"a cell holds the spreadsheet error {text}")
    return "" if text in MISSING else text


def required(cell: object, role: str) -> str:
    """What a cell holds that must be said."""
    if isinstance(cell, Withheld):
        raise FactscribeError(f"the {role} is in a {cell.reason}")
    return value_of(cell)


def each_row(
    rows: Iterable[Row], read: Callable[[str, Sequence[Any]], Iterable[_Read]]
) -> Iterator[_Read | Invalid]:
    """What `read` makes of each row. A bad row gives nothing but its cause."""
    for where, cells in rows:
        try:
            yield from list(read(where, valid(cells)))
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)
