"""Tables with a triple in each row. Their other columns are the triple's qualifiers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.graph import Qualifiers, Statement, Triple
from modeling.kg.readers import nodes
from modeling.kg.readers.cells import Withheld, is_empty, required, value_of
from modeling.kg.readers.columns import key_of, name_columns
from modeling.kg.readers.evidence import SHARE, SHARE_FIGURE
from modeling.kg.readers.fields import GRAPH_FIELDS, field_name, named_fields, qualifiers_in
from modeling.kg.readers.json_values import decode
from modeling.kg.readers.nodes import PLAIN
from modeling.kg.readers.property_graph import (
    ANYWHERE,
    Relationship,
    Spaces,
    Unlinked,
    node_qualifiers,
)
from modeling.kg.readers.property_values import qualifiers_from
from modeling.kg.readers.query_results import label_columns, label_statements
from modeling.kg.readers.records import LeftOut, NodeDetails, checked_triple

UNNAMED_EDGE = "connected to"
_ENDS = [
    tuple(pair.split("/"))
    for pair in "source/target, from/to, src/dst, src/dest, src/tgt, source/destination, "
    "node1/node2, node 1/node 2, entity 1/entity 2, subject/object, head/tail, start/end".split(
        ", "
    )
]
_END_SUFFIXES = (" name", "", " id", " node", " node id", " entity", " label")
_PREDICATES = (
    *("predicate", "relation type", "relationship type", "rel type", "edge type", "edge label"),
    *("relation name", "label", "interaction", "edge", "link", "link type", "verb", "kind", "type"),
)
_STRUCTURE = re.compile(r"id|(networkx )?key|index|unnamed \d+|directed|timeset")
_PROVENANCE = re.compile(
    r"(.* )?(id|ids|url|uri|confidence|score|probability|provenance|evidence|source|target)"
    r"|source .*|weight|infobox|doc|document|chunk|page|file|annotator|color|colour|width"
    r"|remarks?|comments?|notes?"
    r"|(created|updated|modified|extracted|retrieved)( at| on| by)"
)
_TYPE_OF = re.compile(r"(subject|head|source|from|start|object|tail|target|to|end) (?:type|class)")
_SUBJECT_WORDS = ("subject", "head", "source", "from", "start")
_DIRECTIONS = ("directed", "undirected", "mutual", "mixed")
_INTERVAL = re.compile(r"<?[\[(]([^,;]+), ?([^,;]+)[\])]>?")


class EdgeColumns(NamedTuple):
    subject: int
    predicates: tuple[int, ...]
    """The first of these that is not empty holds the predicate."""
    object: int
    is_edge_list: bool = False
    """As graph tools write one: `id` is the edge's own, and an edge may have no name."""


@lru_cache(maxsize=256)
def edge_columns(header: tuple[str, ...]) -> EdgeColumns | None:
    places = {name: place for place, name in enumerate(header) if name}
    fields = named_fields(places)
    if fields.keys() >= set(Triple._fields):
        return EdgeColumns(fields["subject"], (fields["predicate"],), fields["object"])
    keys = {key_of(name): place for name, place in places.items()} | {
        name: place for name, place in fields.items() if name == "predicate"
    }
    predicates = tuple(keys[name] for name in _PREDICATES if name in keys)
    for (start, end), suffix in product(_ENDS, _END_SUFFIXES):
        ends = keys.get(start + suffix), keys.get(end + suffix)
        if ends[0] is None or ends[1] is None or start + suffix == "start":  # That is a date.
            continue
        # In `employee,from,to,type`, the row is about the employee.
        before = [name for p, name in enumerate(header[: ends[0]]) if p not in predicates]
        if (predicates or start in ("source", "src", "node1")) and not name_columns(before, bool):
            return EdgeColumns(ends[0], predicates, ends[1], is_edge_list=True)
    return None


def edge_qualifiers(properties: Mapping[str, Any], left_out: Counter[str]) -> Qualifiers:
    """Without what a tool records for itself, such as an ID, a weight or a source."""
    said: dict[str, Any] = {}
    for name, cell in _flattened(properties):
        key = key_of(name)
        if key == "timeset" and (interval := _INTERVAL.fullmatch(value_of(cell))):
            ends = zip(("start", "end"), interval.groups(), strict=True)
            said |= {k: v.removesuffix(".0") for k, v in ends if "Infinity" not in v}
        elif _STRUCTURE.fullmatch(key) or str(cell).lower() in _DIRECTIONS:
            continue
        elif _PROVENANCE.fullmatch(key):
            left_out["provenance"] += 1
        else:
            said[name] = cell
    return tuple(map(_respelled, qualifiers_from(said, left_out)))


def _flattened(properties: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Those that have a value, with the members of one that is called `qualifiers`."""
    for name, cell in properties.items():
        if is_empty(cell):
            continue
        if key_of(name) not in ("qualifiers", "properties") or isinstance(cell, Withheld):
            yield name, cell
        elif isinstance(cell, dict):
            yield from _flattened(cell)
        elif not isinstance(cell, str):
            yield from qualifiers_in(cell).items()
        elif value_of(cell):
            try:
                yield from _flattened(dict(decode(cell.strip(), 0, whole=True)[0]))
            except (ValueError, TypeError) as error:
                raise FactscribeError(f"{name} must be a JSON object: got {cell!r:.80}") from error


def _respelled(qualifier: tuple[str, str]) -> tuple[str, str]:
    """A share is a percentage."""
    key, value = qualifier
    if (share := SHARE.fullmatch(key_of(key))) and SHARE_FIGURE.fullmatch(value.rstrip("%")):
        value = value.replace(",", ".")
        if value.endswith("%"):
            return "share", value
        if share["percent"] or Decimal(value) > 1:
            return "share", f"{value}%"
        if "." in value:
            return "share", f"{(Decimal(value) * 100).normalize():f}%"
    return key, value


def edge_items(
    where: str,
    ends: tuple[str, str],
    kind: str,
    properties: Mapping[str, Any],
    spaces: Spaces | None,
) -> Iterator[Unlinked]:
    """An edge of a property graph. Its ends are IDs in `spaces`, or without any are nodes."""
    start, end = ends
    if spaces:
        start, _, end = checked_triple(start, kind or UNNAMED_EDGE, end)
        start, end = PLAIN + start, PLAIN + end
    left_out: Counter[str] = Counter()
    qualifiers = node_qualifiers(edge_qualifiers(properties, left_out))
    yield Relationship(where, (start, PLAIN + (kind or UNNAMED_EDGE), end), qualifiers, spaces)
    yield from (LeftOut(reason, count) for reason, count in left_out.items())


class TripleRow(NamedTuple):
    statement: Statement
    types: dict[str, str]
    """By term."""
    left_out: Counter[str]


class EdgeTable:
    def __init__(self, header: Sequence[str], columns: EdgeColumns, group: int | None) -> None:
        """`group` is the column that gathers rows into graphs."""
        self._columns = columns
        self._labels = label_columns({name: place for place, name in enumerate(header) if name})
        used = {columns.subject, columns.object, group, *self._labels.values()}
        others = {p: name for p, name in enumerate(header) if name and p not in used}
        self._types = {
            place: 0 if match[1] in _SUBJECT_WORDS else 2
            for place, name in others.items()
            if (match := _TYPE_OF.fullmatch(key_of(name)))
        }
        self._others = {
            place: name
            for place, name in others.items()
            if place not in self._types and not _is_of_the_graph(name)
        }

    def read(self, cells: Sequence[Any]) -> TripleRow:
        place, predicate = self._predicate(cells)
        subject = required(cells[self._columns.subject], "subject")
        value = required(cells[self._columns.object], "object")
        left_out: Counter[str] = Counter()
        others = {name: cells[p] for p, name in self._others.items() if p != place}
        qualifiers = edge_qualifiers(others, left_out) if others else ()
        statement = Statement(checked_triple(subject, predicate, value), qualifiers)
        left_out.update(cells[p].reason for p in self._types if isinstance(cells[p], Withheld))
        types = {statement.triple[end]: value_of(cells[p]) for p, end in self._types.items()}
        return TripleRow(statement, {term: kind for term, kind in types.items() if kind}, left_out)

    def _predicate(self, cells: Sequence[Any]) -> tuple[int | None, str]:
        is_edge_list = self._columns.is_edge_list
        for place in self._columns.predicates:
            text = required(cells[place], "predicate")
            if text and not (is_edge_list and text.lower() in _DIRECTIONS):
                return place, text
        return None, UNNAMED_EDGE if is_edge_list else ""

    def items(self, where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
        (triple, qualifiers), types, left_out = self.read(cells)
        start, _, end = statement = nodes.statement(triple)
        columns = self._columns
        are_ids = columns.is_edge_list and triple.subject.isdigit() and triple.object.isdigit()
        spaces = (ANYWHERE, ANYWHERE) if are_ids and not self._labels else None
        yield Relationship(where, statement, node_qualifiers(qualifiers), spaces)
        if self._labels:
            places = columns.subject, (columns.predicates or (-1,))[0], columns.object
            found = dict(zip(places, statement, strict=True))
            yield from label_statements(self._labels, found, cells)
        for term, node in ((triple.subject, start), (triple.object, end)):
            if term in types:
                yield NodeDetails(node, types=(types[term],))
        yield from (LeftOut(reason, count, start) for reason, count in left_out.items())


@lru_cache(maxsize=1024)
def _is_of_the_graph(name: str) -> bool:
    return field_name(name) in GRAPH_FIELDS
