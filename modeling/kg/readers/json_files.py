"""JSON Lines and JSON: graphs, rows of triples, property graphs or records."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.readers import json_graphs
from modeling.kg.readers.cells import Row
from modeling.kg.readers.edge_tables import edge_columns
from modeling.kg.readers.entities import column_called, subject_columns
from modeling.kg.readers.fields import GRAPH_FIELDS, field_name, named_fields, record_from
from modeling.kg.readers.headers import is_header
from modeling.kg.readers.json_values import cause_of, decode, fatal, position_of
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.query_results import are_query_results
from modeling.kg.readers.records import Invalid, Record, attempt, require_size
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import HEADER_WITHIN, InputFile

_BETWEEN_VALUES = re.compile(r"[\s,]*")
_MAX_KEYS = 2_000


class _Located(NamedTuple):
    where: str
    value: Any
    document: str = ""
    start: int = 0
    path: tuple[str | int, ...] = ()
    """From the value at `start` in the document, to this one."""


def read_json_lines(source: InputFile) -> Iterable[Unlinked]:
    lines = ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())
    return _items(source, (_parse_line(source.at(number), line) for number, line in lines))


def read_json(source: InputFile) -> Iterable[Unlinked]:
    """One graph, or a list of graphs, perhaps under the key `graphs`."""
    values = list(_top_values(source))
    if values and all(_is_bare_triple(found.value) for found in values):
        document = values[0].document if values[0].document.lstrip()[0] == "[" else ""
        start = len(document) - len(document.lstrip())
        values = [_Located(values[0].where, [found.value for found in values], document, start)]
    return _items(source, chain.from_iterable(map(_unwrapped, values)))


def _parse_line(where: str, line: str) -> _Located:
    try:
        require_size(line)
        # Files that were joined end to end may each have begun with a byte-order mark.
        return _Located(where, decode(line.strip().lstrip("\ufeff"), 0, whole=True)[0])
    except ValueError as error:
        return _Located(where, Invalid(where, cause_of(error)))


def _top_values(source: InputFile) -> Iterator[_Located]:
    """The members of the outer list, or else the values that follow one another, with lines."""
    text = source.text().rstrip()
    position = len(text) - len(text.lstrip())
    is_open = text.startswith("[", position)
    position += is_open
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if is_open and text[start] == "]":
            if rest := text[start + 1 :].strip():
                raise FactscribeError(
                    f"{source.at(line)}: not valid JSON: {rest!r:.40} follows the end of the list"
                )
            return
        try:
            value, position = decode(text, start)
        except FactscribeError as error:
            raise FactscribeError(f"{source.at(line)}: {error}") from error
        except ValueError as error:
            raise fatal(source, error) from error
        yield _Located(source.at(line), value, text, start)
    if is_open:
        where = source.at(text.count("\n") + 1)
        raise FactscribeError(f"{where}: not valid JSON: the outer list is not closed")


def _unwrapped(found: _Located) -> list[_Located]:
    key = _key(found.value, "graphs")
    return _members(found, key, "graph") if key and isinstance(found.value[key], list) else [found]


def _members(found: _Located, key: str, noun: str) -> list[_Located]:
    return [
        found._replace(where=f"{found.where}, {noun} {n + 1}", value=value, path=(key, n))
        for n, value in enumerate(found.value[key])
    ]


def _key(value: object, field: str) -> str | None:
    """As an object spells it."""
    return named_fields({key: key for key in value}).get(field) if isinstance(value, dict) else None


def _is_bare_triple(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], str) and value[0].count("|") < 2
    return isinstance(value, str)


def _items(source: InputFile, values: Iterator[_Located], table: str = "") -> Iterable[Unlinked]:
    top: list[_Located] = []
    for found in islice(values, HEADER_WITHIN):
        top.append(found)
        if _key(found.value, "triples"):
            break
    values = chain(top, values)
    first = next((found.value for found in top if not isinstance(found.value, Invalid)), None)
    graphs = (_graph(source, found) for found in values)
    if not isinstance(first, dict) or _key(first, "triples"):
        return graphs
    if json_graphs.is_graph(first):
        return chain.from_iterable(_property_graph(source, found) for found in values)
    if edge_columns(tuple(first)) and not column_called(source.options.subject_column, first):
        return read_rows(source, *_triple_rows(list(first), values))
    if _key(top[-1].value, "triples"):
        return graphs
    if len(top) == 1 and (result := json_graphs.result_table(first)):
        header, rows = result
        return read_rows(
            source, header, ((f"{source.name}, row {n}", r) for n, r in enumerate(rows, 1))
        )
    if len(top) == 1 and not table and (key := _key_of_records(source, first)):
        return _items(source, iter(_members(top[0], key, "record")), key)
    return _records(source, list(values), table)


def _graph(source: InputFile, found: _Located) -> Record | Invalid:
    if isinstance(found.value, Invalid):
        return found.value
    key = _key(found.value, "triples")
    fields = (
        named_fields(found.value) if isinstance(found.value, dict) else {"triples": found.value}
    )
    record = attempt(found.where, record_from, fields, found.where)
    if isinstance(record, Record) or not (
        found.document and isinstance(fields.get("triples"), list)
    ):
        return record
    for place, triple in enumerate(fields["triples"]):
        if isinstance(bad := attempt("", record_from, {"triples": [triple]}, ""), Invalid):
            path = (*found.path, *([key] if key else []), place)
            line = found.document.count("\n", 0, position_of(found.document, found.start, path)) + 1
            return replace(bad, where=source.at(line))
    return record


def _property_graph(source: InputFile, found: _Located) -> Iterable[Unlinked]:
    if isinstance(found.value, Invalid):
        return [replace(found.value, is_graph=False)]
    return json_graphs.read_graph(source.name, found.where, found.value)


def _triple_rows(keys: list[str], values: Iterable[_Located]) -> tuple[list[str], Iterator[Row]]:
    """The first object's keys are the columns. Any others that a later one has are qualifiers."""
    header = [key for key in keys if field_name(key) != "qualifiers"]
    known = set(map(field_name, header))

    def cells(where: str, value: Any) -> list[Any] | Invalid:
        if isinstance(value, Invalid):
            return value
        if not (isinstance(value, dict) and edge_columns(tuple(value))):
            return Invalid(where, "expected a subject, predicate and object, as in the first")
        fields = named_fields(value)
        if added := (fields.keys() - known).intersection(GRAPH_FIELDS):
            return Invalid(where, f'the first triple has no "{min(added)}": give it that key too')
        others = {key: cell for key, cell in value.items() if field_name(key) not in known}
        return [*(value.get(key, fields.get(field_name(key))) for key in header), others]

    return [*header, "qualifiers"], ((found.where, cells(*found[:2])) for found in values)


def _key_of_records(source: InputFile, value: dict[str, Any]) -> str | None:
    """As in `{"total": 2, "products": [...]}`."""
    lists = [k for k, v in value.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 and not subject_columns(source, [value]) else None


def _records(source: InputFile, values: list[_Located], table: str) -> Iterable[Unlinked]:
    records = [json_graphs.flattened(v) if isinstance(v, dict) else v for _, v, *_ in values]
    objects = [record for record in records if isinstance(record, dict)]
    spellings = {key.lower(): key for record in reversed(objects) for key in record}
    header = list(dict.fromkeys(spellings[key.lower()] for record in objects for key in record))
    if len(header) > _MAX_KEYS:
        raise FactscribeError(
            f"{source.name}: records may have at most {_MAX_KEYS:,} different keys"
        )
    are_results = are_query_results(header, next(iter(objects[0].values()), None))
    if not (
        source.options.subject_column
        or are_results
        or is_header(header)
        or subject_columns(source, objects)
    ):
        return (_graph(source, found) for found in values)

    def cells(where: str, record: object) -> list[Any] | Invalid:
        if not isinstance(record, dict):
            return record if isinstance(record, Invalid) else Invalid(where, "expected an object")
        by_key = {key.lower(): cell for key, cell in record.items()}
        return [by_key.get(key.lower()) for key in header]

    rows = ((v.where, cells(v.where, record)) for v, record in zip(values, records, strict=True))
    return read_rows(source, header, rows, table)
