"""Finding a table's header: by its names, or else by the shape of the rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers import nodes
from modeling.kg.readers.cells import Row, is_empty
from modeling.kg.readers.fields import field_name, scalar
from modeling.kg.readers.records import Invalid, log
from modeling.kg.readers.source import InputFile

_PREDICATE_HEADS = ("predicate", "relation", "relationship", "property", "edge", "link", "verb")
_NO_HEADER = (
    "no header with the columns subject, predicate and object. "
    "If each row is one entity, name its column with --subject-column"
)


def is_header(cells: Iterable[object]) -> bool:
    names = {field_name(cell) for cell in cells if isinstance(cell, str)}
    return "triples" in names or names >= set(Triple._fields)


def named_header(source: InputFile, top: list[Row]) -> tuple[list[str], int] | None:
    """The header, and the place of the row after it. A title may stand above."""
    wanted = (source.options.subject_column or "").strip().lower()
    for place, (_, cells) in enumerate(top):
        header = _names(cells)
        names = [name.lower() for name in header if name]
        if (wanted in names and len(names) > 1) if wanted else is_header(header):
            return header, place + 1
    return None


def implied_header(source: InputFile, top: list[Row]) -> tuple[list[str], int] | None:
    """Query results have an entity in the first column; bare triples have three columns."""
    rows = [(place, names) for place, (_, cells) in enumerate(top) if any(names := _names(cells))]
    if not rows or source.options.subject_column:
        return None
    (place, first), *others = rows
    variables = len(first) > 1 and all(name.isidentifier() for name in first)
    if variables and others and all(nodes.written_iri(row[0]) for _, row in others):
        return first, place + 1
    if sum(len(row) == 3 for _, row in rows) <= len(rows) / 2 or len(first) != 3:
        return None
    if _looks_like_header(first, [row for _, row in others]):
        return None
    log.warning("%s has no header: reading subject, predicate, object", source.name)
    return list(Triple._fields), place


def _looks_like_header(first: list[str], others: list[list[str]]) -> bool:
    """Some of the usual names; or a middle column of numbers, which no predicate is."""
    if field_name(first[0]) in ("subject", "graph", "name", "id", "title"):
        return True
    middles = (row[1] for row in others if len(row) > 1 and row[1])
    return first[1].lower() in _PREDICATE_HEADS or not all(
        any(map(str.isalpha, m)) for m in middles
    )


def _names(cells: Sequence[Any] | Invalid) -> list[str]:
    try:
        names = [] if isinstance(cells, Invalid) else [scalar(cell).lstrip("?") for cell in cells]
    except FactscribeError:  # Reported when the row is read as data.
        return []
    while names and not names[-1]:
        names.pop()
    return names


def missing_header(source: InputFile) -> FactscribeError:
    wanted = source.options.subject_column
    cause = f"no header with the column {wanted!r}" if wanted else _NO_HEADER
    return FactscribeError(f"{source.name}: {cause}")


def within_header(header: list[str], rows: Iterable[Row]) -> Iterator[Row]:
    for where, cells in rows:
        if not isinstance(cells, Invalid):
            if not all(map(is_empty, cells[len(header) :])):
                cause = "more cells than the header has: is a value with a separator unquoted?"
                yield where, Invalid(where, cause)
                continue
            cells = cells[: len(header)]
        yield where, cells
