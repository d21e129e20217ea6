"""What only a table's other rows show of a cell: the order of a date, and the scale of a share."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from modeling.kg.readers.cells import Row
from modeling.kg.readers.columns import key_of
from modeling.kg.readers.dates import holds_codes, readings
from modeling.kg.readers.fields import field_name
from modeling.kg.readers.records import Invalid

SHARE = re.compile(r"(share|stake|ownership)(?P<percent> \(?(%|pct|percent(age)?)\)?)?")
SHARE_FIGURE = re.compile(r"\d\d?(\.\d+)?|100|0,\d+")
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}")
_LOOK_AHEAD = 2_000
"""The rows of evidence in a table of edges, which may be too long to hold."""

_Respell = Callable[[Any], Any]


def respelled(
    header: Sequence[str],
    rows: Iterable[Row],
    dates: str,
    naming: Collection[int | None] = (),
    of_edges: bool = False,
) -> Iterator[Row]:
    """The columns at the places `naming` stay as they are, since a name may look like a date."""
    rest = iter(rows)
    top = list(islice(rest, _LOOK_AHEAD if of_edges else None))
    columns = list(
        zip(*(cells for _, cells in top if not isinstance(cells, Invalid)), strict=False)
    )
    names = [name.partition(":")[0] for name in header]  # Neo4j's have a type after the colon.
    columns = [() if place in naming else cells for place, cells in enumerate(columns)]
    changes = _of_dates(names, columns) if dates == "auto" else {}
    changes |= _of_shares(names, columns) if of_edges else {}
    for where, cells in chain(top, rest):
        if changes and not isinstance(cells, Invalid):
            cells = [changes[p](cell) if p in changes else cell for p, cell in enumerate(cells)]
        yield where, cells


def _of_shares(names: Sequence[str], columns: Sequence[Sequence[Any]]) -> dict[int, _Respell]:
    """Beside a share of 51, one of 0.5 is half of one percent."""
    return {
        place: _as_percentage
        for place, (name, cells) in enumerate(zip(names, columns, strict=False))
        if SHARE.fullmatch(key_of(name)) and any(float(_figure(cell) or 0) > 1 for cell in cells)
    }


def _figure(cell: object) -> str:
    return text.replace(",", ".") if SHARE_FIGURE.fullmatch(text := str(cell).strip()) else ""


def _as_percentage(cell: object) -> object:
    return f"{figure}%" if (figure := _figure(cell)) else cell


def _of_dates(names: Sequence[str], columns: Sequence[Sequence[Any]]) -> dict[int, _Respell]:
    """A column that cannot tell whether days come first follows the others."""
    dated = {
        place: found
        for place, (name, cells) in enumerate(zip(names, columns, strict=False))
        if (found := {cell.strip() for cell in cells if _is_date(name, cell)})
    }
    overall = _orders(set[str]().union(*dated.values()))
    orders = {p: own if len(own := _orders(found)) < 2 else overall for p, found in dated.items()}
    return {p: partial(_as_iso, names[p], own[0]) for p, own in orders.items() if len(own) == 1}


def _is_date(column: str, cell: object) -> bool:
    if not (isinstance(cell, str) and _YEAR_LAST.match(cell.strip())) or holds_codes(column):
        return False
    # A column of objects may hold versions among its dates.
    return "." not in cell or field_name(column) != "object"


def _orders(dates: set[str]) -> list[str]:
    return [order for order in ("dmy", "mdy") if all(readings(date, order) for date in dates)]


def _as_iso(column: str, order: str, cell: Any) -> object:
    return next(iter(readings(cell.strip(), order)), cell) if _is_date(column, cell) else cell
