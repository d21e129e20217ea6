"""What the rows of a table mean, whatever file they came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers import nodes
from modeling.kg.readers.cells import Row, is_empty, triple_in, valid, value_of
from modeling.kg.readers.fields import GRAPH_FIELDS, named_fields, record_from
from modeling.kg.readers.grouping import groups
from modeling.kg.readers.headers import is_header
from modeling.kg.readers.json_values import cause_of, decode
from modeling.kg.readers.records import (
    Invalid,
    Item,
    NodeTriple,
    Record,
    attempt,
    log,
)
from modeling.kg.readers.source import InputFile

_LABEL = nodes.IRI + nodes.PREFIXES["rdfs"] + "label"
_STRUCTURED = ("triples", "plan", "types", "genders")


def read_rows(source: InputFile, header: Sequence[str], rows: Iterable[Row]) -> Iterator[Item]:
    """A row is a whole graph, a triple of some group, a loose triple, or an entity."""
    options = source.options
    places = {name: place for place, name in enumerate(header) if name}
    columns = named_fields(places)
    _require_distinct(source, header)
    rows = _data_rows(header, rows)
    if options.subject_column or not is_header(header):
        subject = _column(source, header, options.subject_column or next(iter(places), ""))
        return _each(rows, lambda cells: _entity_statements(places, subject, cells))
    if "triples" in columns:
        return _whole_graphs(columns, rows)
    if options.group_by:
        return groups(columns, _column(source, header, options.group_by), rows)
    for name in ("graph", "id", "text"):
        if name in columns:
            return groups(columns, columns[name], rows)
    labels = _label_columns(places)
    used = {*labels.values(), *(columns[role] for role in Triple._fields)}
    if unused := [name for name, place in places.items() if place not in used]:
        log.warning(
            "%s: not using the columns %.200s; see --group-by", source.name, ", ".join(unused)
        )
    return _each(rows, lambda cells: _triple_statements(columns, labels, cells))


def _require_distinct(source: InputFile, header: Sequence[str]) -> None:
    seen = set()
    for name in filter(None, header):
        if name.lower() in seen:
            raise FactscribeError(f"{source.name} has two columns called {name!r:.80}")
        seen.add(name.lower())


def _column(source: InputFile, header: Sequence[str], wanted: str) -> int:
    for place, name in enumerate(header):
        if name.lower() == wanted.strip().lower():
            return place
    raise FactscribeError(
        f"{source.name} has no column {wanted!r}: it has {', '.join(header):.200}"
    )


def _data_rows(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Row]:
    """Without empty rows and repeated headers, and at least as wide as the header."""
    for where, cells in rows:
        if isinstance(cells, Invalid):
            yield where, cells
        elif not all(map(is_empty, cells)) and list(cells) != list(header):
            yield where, [*cells, *[None] * (len(header) - len(cells))]


def _each(
    rows: Iterable[Row], statements: Callable[[Sequence[Any]], list[NodeTriple]]
) -> Iterator[NodeTriple | Invalid]:
    for where, cells in rows:
        try:
            yield from statements(valid(cells))
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)


def _label_columns(places: dict[str, int]) -> dict[int, int]:
    """In query results, the column `itemLabel` names what the column `item` holds."""
    return {
        place: places[name + suffix]
        for name, place in places.items()
        for suffix in ("Label", "_label", " label")
        if name + suffix in places
    }


def _labels(
    labels: dict[int, int], found: dict[int, str], cells: Sequence[Any]
) -> list[NodeTriple]:
    statements = []
    for place, node in found.items():
        if place in labels and (text := value_of(cells[labels[place]])):
            label = _label_node(text)
            if label[0] != nodes.IRI and node[0] != nodes.LITERAL:
                statements.append((node, _LABEL, label))
    return statements


def _label_node(cell: str) -> str:
    """Wikidata's label service gives the Q number back where it has no label."""
    if unlabelled := re.fullmatch(r'"?([QP]\d+)"?', cell):
        return nodes.IRI + nodes.PREFIXES["wd"] + unlabelled[1]
    return nodes.written_node(cell)


def _triple_statements(
    columns: dict[str, int], labels: dict[int, int], cells: Sequence[Any]
) -> list[NodeTriple]:
    statement = nodes.statement(triple_in(columns, cells))
    found = dict(zip((columns[role] for role in Triple._fields), statement, strict=True))
    return [statement, *_labels(labels, found, cells)]


def _entity_statements(
    places: dict[str, int], subject: int, cells: Sequence[Any]
) -> list[NodeTriple]:
    labels = _label_columns(places)
    values = {p: value_of(cells[p]) for p in places.values() if p not in labels.values()}
    if not values.get(subject):
        raise FactscribeError("the row has no subject")
    found = {
        place: (_label_node if name.endswith("Label") else nodes.written_node)(values[place])
        for name, place in places.items()
        if values.get(place)
    }
    return _labels(labels, found, cells) + [
        (found[subject], nodes.PLAIN + name.removesuffix("Label"), found[place])
        for name, place in places.items()
        if place in found and place != subject
    ]


def _whole_graphs(columns: dict[str, int], rows: Iterable[Row]) -> Iterator[Record | Invalid]:
    def read(cells: Sequence[Any] | Invalid, where: str) -> Record:
        given = valid(cells)
        return record_from({name: _field(name, given[p]) for name, p in columns.items()}, where)

    return (attempt(where, read, cells, where) for where, cells in rows)


def _field(name: str, cell: object) -> Any:
    """As a JSON graph has it. A list or a mapping is written in its cell as JSON, or as lines."""
    if not isinstance(cell, str) or name not in (*_STRUCTURED, *GRAPH_FIELDS):
        return cell
    if name not in _STRUCTURED:
        return value_of(cell)
    if not cell.lstrip().startswith(("[", "{")):
        return [line for line in cell.splitlines() if value_of(line)]
    try:
        return decode(cell.strip(), 0, whole=True)[0]
    except ValueError as error:
        raise FactscribeError(f"in the cell {name}: {cause_of(error)}") from error
