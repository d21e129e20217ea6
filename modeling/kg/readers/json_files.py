"""JSON Lines and JSON."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.fields import GRAPH_FIELDS, field_name, named_fields, record_from
from modeling.kg.readers.json_values import cause_of, decode, fatal
from modeling.kg.readers.records import (
    Invalid,
    Item,
    attempt,
    require_size,
)
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import InputFile

_Located = tuple[str, Any]
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def read_json_lines(source: InputFile) -> Iterator[Item]:
    lines = ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())
    return _items(source, (_parse_line(source.at(number), line) for number, line in lines))


def read_json(source: InputFile) -> Iterator[Item]:
    """One graph, or a list of graphs, perhaps under the key `graphs`."""
    values = list(_top_values(source))
    if values and all(_is_bare_triple(value) for _, value in values):
        values = [(values[0][0], [value for _, value in values])]
    return _items(source, chain.from_iterable(map(_unwrapped, values)))


def _parse_line(where: str, line: str) -> _Located:
    try:
        require_size(line)
        # Files that were joined end to end may each have begun with a byte-order mark.
        return where, decode(line.strip().lstrip("\ufeff"), 0, whole=True)[0]
    except ValueError as error:
        return where, Invalid(where, cause_of(error))


def _top_values(source: InputFile) -> Iterator[_Located]:
    """The members of the outer list, or else the values that follow one another, with lines."""
    text = source.text().rstrip()
    position = len(text) - len(text.lstrip())
    end = len(text)
    if text.startswith("[", position):
        if not text.endswith("]"):
            raise FactscribeError(f"{source.name}: not valid JSON: the outer list is not closed")
        position, end = position + 1, end - 1
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and (start := gap.end()) < end:
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, position = decode(text, start)
        except ValueError as error:
            raise fatal(source, error) from error
        yield source.at(line), value
    if position > end:
        raise FactscribeError(f"{source.name}: not valid JSON: the outer list is not closed")


def _unwrapped(located: _Located) -> list[_Located]:
    where, value = located
    graphs = named_fields(value).get("graphs") if isinstance(value, dict) else None
    if not isinstance(graphs, list):
        return [located]
    return [(f"{where}, graph {number}", graph) for number, graph in enumerate(graphs, 1)]


def _is_bare_triple(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], str) and value[0].count("|") < 2
    return isinstance(value, str)


def _items(source: InputFile, values: Iterator[_Located]) -> Iterator[Item]:
    if not (first := next(values, None)):
        return
    values = chain([first], values)
    if _is_row(first[1]):
        yield from read_rows(source, list(first[1]), _as_rows(list(first[1]), values))
        return
    for where, value in values:
        if isinstance(value, Invalid):
            yield value
        else:
            fields = named_fields(value) if isinstance(value, dict) else {"triples": value}
            yield attempt(where, record_from, fields, where)


def _as_rows(header: list[str], values: Iterable[_Located]) -> Iterator[_Located]:
    """Objects that hold one triple each are the rows of a table."""
    absent = set(GRAPH_FIELDS).difference(map(field_name, header))

    def cells(where: str, value: Any) -> list[Any] | Invalid:
        if isinstance(value, Invalid):
            return value
        if not _is_row(value):
            return Invalid(where, "expected a subject, predicate and object, as in the first")
        fields = named_fields(value)
        if added := absent & fields.keys():
            return Invalid(where, f'the first triple has no "{min(added)}": give it that key too')
        return [value.get(key, fields.get(field_name(key))) for key in header]

    return ((where, cells(where, value)) for where, value in values)


def _is_row(value: object) -> bool:
    return isinstance(value, dict) and named_fields(value).keys() >= set(Triple._fields)
