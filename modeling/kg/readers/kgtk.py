"""KGTK's edge and node files, in which a value's first character gives its kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from modeling.english.units import is_unit
from modeling.kg.readers import nodes, wikibase
from modeling.kg.readers.cells import value_of
from modeling.kg.readers.edge_tables import UNNAMED_EDGE, edge_qualifiers
from modeling.kg.readers.nodes import IRI, LITERAL, PLAIN, PREFIXES
from modeling.kg.readers.property_graph import Relationship, Unlinked
from modeling.kg.readers.records import LeftOut, NodeDetails, checked_triple

_ROLES = ("node1", "label", "node2")
_STRING = re.compile(r"""(["'])(.*)\1(?:@([\w-]+))?""")
_DATE = re.compile(r"\^([-+]?\d{1,16})-(\d\d)-(\d\d)(?:T00:00:00Z?)?(?:/(\d\d?))?")
_QUANTITY = re.compile(
    r"\+?(-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?)(?:\[[^\]]*\])?(?:(Q\d+)|([a-zA-Z][\w./]*))?"
)
_OF_NODES = {"type": "rdf:type", "name": "label"}
_LABEL = IRI + PREFIXES["rdfs"] + "label"


def is_kgtk_header(header: Sequence[str]) -> bool:
    return {name.lower() for name in header} >= set(_ROLES)


def are_kgtk_nodes(header: Sequence[str], first: Sequence[Any]) -> bool:
    """Only its strings, such as `'Paris'@en`, tell a node file from any other table."""
    strings = (_STRING.fullmatch(cell.split("|")[0]) for cell in first if isinstance(cell, str))
    return "id" in map(str.lower, header) and any(match and match[3] for match in strings)


def node_items(header: Sequence[str], where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
    """Each cell is an edge from the row's node, or a list of them."""
    row = {name.lower(): value_of(cell) for name, cell in zip(header, cells, strict=False) if name}
    node = row.pop("id")
    for label, cell in row.items():
        for value in filter(None, re.split(r"(?<!\\)\|", cell)):
            yield from kgtk_items(_ROLES, where, (node, _OF_NODES.get(label, label), value))


def kgtk_items(header: Sequence[str], where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
    row = {name.lower(): value_of(cell) for name, cell in zip(header, cells, strict=False) if name}
    if row["node1"].startswith("#"):
        return
    written = row.pop("node1"), row.pop("label").lstrip("_") or UNNAMED_EDGE, row.pop("node2")
    node1, label, node2 = checked_triple(*written)
    start, predicate, end = _symbol(node1), _predicate(label), _value(node2)
    for role, node in zip(_ROLES, (start, predicate, end), strict=True):
        if (name := row.get(f"{role};label")) and node[0] != LITERAL:
            yield node, _LABEL, _value(name.split("|")[0])
    if label == "alias" or row.get("rank") == "deprecated":
        yield LeftOut("alias" if label == "alias" else "deprecated", 1, start)
    elif label == "description" and end.startswith('"@en'):
        yield NodeDetails(start, description=nodes.literal_parts(end)[1])
    else:
        left_out: Counter[str] = Counter()
        others = {k: v for k, v in row.items() if ";" not in k and k not in ("lang", "rank")}
        pairs = tuple((_predicate(k), _value(v)) for k, v in edge_qualifiers(others, left_out))
        yield Relationship(where, (start, predicate, end), pairs, id=row.get("id", ""))
        yield from (LeftOut(reason, count, start) for reason, count in left_out.items())


def _text(written: str) -> str:
    return re.sub(r"\\(.)", r"\1", match[2]) if (match := _STRING.fullmatch(written)) else written


def _symbol(written: str) -> str:
    if re.fullmatch(r"[QP]\d+", written):
        return IRI + PREFIXES["wd"] + written
    return nodes.written_iri(written) or PLAIN + _text(written)


def _predicate(written: str) -> str:
    if re.fullmatch(r"[Pp]\d+", written):
        return IRI + PREFIXES["wdt"] + written.upper()
    return _LABEL if written == "label" else _symbol(written)


def _value(written: str) -> str:
    if match := _STRING.fullmatch(written):
        return nodes.literal(_text(written), match[3])
    if match := _DATE.fullmatch(written):
        year, month, day = map(int, match.groups()[:3])
        return wikibase.time(year, month, day, int(match[4] or wikibase.DAY), julian=False)
    if match := _QUANTITY.fullmatch(written):
        if match[2]:
            return wikibase.quantity(match[1], _symbol(match[2]))
        is_measure = match[3] and is_unit(match[3])
        return nodes.literal(
            f"{match[1]} {match[3]}" if is_measure else match[1] + (match[3] or "")
        )
    if match := re.fullmatch(r"@(-?[\d.]+)/(-?[\d.]+)", written):
        return nodes.literal(f"{match[1]}, {match[2]}")
    if written.startswith("^"):
        return nodes.literal(written[1:].partition("/")[0])
    return nodes.literal(written.lower()) if written in ("True", "False") else _symbol(written)
