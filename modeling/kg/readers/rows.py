"""What the rows of a table mean, whatever file they came from."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers import nodes
from modeling.kg.readers.fields import field_name, named_fields, record_from, scalar
from modeling.kg.readers.records import (
    MAX_TRIPLES,
    TOO_MANY,
    Invalid,
    Item,
    Record,
    Statement,
    attempt,
    checked_graph,
    log,
)
from modeling.kg.readers.source import Source

Row = tuple[str, Sequence[Any] | Invalid]
"""Where a row is, and its cells."""

_LABEL = nodes.IRI + nodes.PREFIXES["rdfs"] + "label"
_PAIR_FIELDS = ("text", "split", "category", "licence")
_MISSING = ("NaN", "nan", "N/A", "n/a", "NULL", "\\N")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")


def is_header(cells: Iterable[object]) -> bool:
    names = {field_name(cell) for cell in cells if isinstance(cell, str)}
    return "triples" in names or names >= set(Triple._fields)


def read_rows(source: Source, header: Sequence[str], rows: Iterable[Row]) -> Iterator[Item]:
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
        return _groups(columns, _column(source, header, options.group_by), rows)
    for name in ("graph", "id", "text"):
        if name in columns:
            return _groups(columns, columns[name], rows)
    labels = _label_columns(places)
    used = {*labels.values(), *(columns[role] for role in Triple._fields)}
    if unused := [name for name, place in places.items() if place not in used]:
        log.warning(
            "%s: not using the columns %.200s; see --group-by", source.name, ", ".join(unused)
        )
    return _each(rows, lambda cells: _triple_statements(columns, labels, cells))


def _require_distinct(source: Source, header: Sequence[str]) -> None:
    seen = set()
    for name in filter(None, header):
        if name.lower() in seen:
            raise FactscribeError(f"{source.name} has two columns called {name!r:.80}")
        seen.add(name.lower())


def _column(source: Source, header: Sequence[str], wanted: str) -> int:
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


def is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _each(
    rows: Iterable[Row], statements: Callable[[Sequence[Any]], list[Statement]]
) -> Iterator[Statement | Invalid]:
    for where, cells in rows:
        try:
            yield from statements(_valid(cells))
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)


def _valid(cells: Sequence[Any] | Invalid) -> Sequence[Any]:
    if isinstance(cells, Invalid):
        raise FactscribeError(cells.cause)
    return cells


def _value(cell: object) -> str:
    if _SPREADSHEET_ERROR.fullmatch(text := scalar(cell)):
        raise FactscribeError(f"a cell holds the spreadsheet error {text}")
    return "" if text in _MISSING else text


def _triple(columns: dict[str, int], cells: Sequence[Any]) -> Triple:
    return checked_graph([[_value(cells[columns[role]]) for role in Triple._fields]]).triples[0]


def _label_columns(places: dict[str, int]) -> dict[int, int]:
    """In query results, the column `itemLabel` names what the column `item` holds."""
    return {
        place: places[name + suffix]
        for name, place in places.items()
        for suffix in ("Label", "_label", " label")
        if name + suffix in places
    }


def _labels(labels: dict[int, int], found: dict[int, str], cells: Sequence[Any]) -> list[Statement]:
    statements = []
    for place, node in found.items():
        if place in labels and (text := _value(cells[labels[place]])):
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
) -> list[Statement]:
    statement = nodes.statement(_triple(columns, cells))
    found = dict(zip((columns[role] for role in Triple._fields), statement, strict=True))
    return [statement, *_labels(labels, found, cells)]


def _entity_statements(
    places: dict[str, int], subject: int, cells: Sequence[Any]
) -> list[Statement]:
    labels = _label_columns(places)
    values = {p: _value(cells[p]) for p in places.values() if p not in labels.values()}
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
        fields = {name: _valid(cells)[place] for name, place in columns.items()}
        for name in ("triples", "plan", "types", "genders"):
            if isinstance(cell := fields.get(name), str):
                fields[name] = _structure(cell)
        return record_from(fields, where)

    return (attempt(where, read, cells, where) for where, cells in rows)


def _structure(cell: str) -> Any:
    """A cell of JSON, or of lines."""
    if not cell.lstrip().startswith(("[", "{")):
        return [line for line in cell.splitlines() if line.strip()]
    try:
        return json.loads(cell, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise FactscribeError(f"a cell is not valid JSON: {error}") from error


def _groups(columns: dict[str, int], key: int, rows: Iterable[Row]) -> Iterator[Record | Invalid]:
    """In order of first appearance. Rows may lie far apart, so they are sorted on disk."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE rows (name TEXT, content TEXT)")
        database.executemany(
            "INSERT INTO rows VALUES (?, ?)", (_grouped_row(columns, key, *row) for row in rows)
        )
        ordered = database.execute(
            "SELECT name, content FROM rows ORDER BY min(rowid) OVER (PARTITION BY name), rowid"
        )
        for name, group in groupby(ordered, lambda row: row[0]):
            members = [json.loads(content) for _, content in islice(group, 20 * MAX_TRIPLES)]
            record = _group_record(members, complete=next(group, None) is None)
            if isinstance(record, Record) and key != columns.get("text"):
                record = replace(record, id=name)
            yield record


def _grouped_row(
    columns: dict[str, int], key: int, where: str, cells: Sequence[Any] | Invalid
) -> tuple[str, str]:
    name = ""
    try:
        if not (name := scalar(_valid(cells)[key])):
            raise FactscribeError("the column that groups rows into graphs is empty")
        cells = _valid(cells)
        content = {f: scalar(cells[columns[f]]) for f in _PAIR_FIELDS if f in columns}
        return name, json.dumps({"where": where, "triple": _triple(columns, cells), **content})
    except FactscribeError as error:
        return name or ascii(where), json.dumps({"where": where, "error": str(error)})


def _group_record(rows: list[dict[str, Any]], complete: bool) -> Record | Invalid:
    where = rows[0]["where"]
    if bad := next((row for row in rows if "error" in row), None):
        return Invalid(bad["where"], bad["error"])
    if not complete:
        return Invalid(where, TOO_MANY)
    given = {f: list(dict.fromkeys(row[f] for row in rows if row.get(f))) for f in _PAIR_FIELDS}
    if len(given["split"]) > 1:
        return Invalid(where, "the rows of one graph name different splits")
    fields: dict[str, Any] = {name: values[0] for name, values in given.items() if values}
    fields |= {"triples": [row["triple"] for row in rows], "text": given["text"]}
    return attempt(where, record_from, fields, where)
