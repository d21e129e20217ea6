"""Cypher's results: columns such as `a.name` and `type(r)`, or whole nodes in cells."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import value_of
from modeling.kg.readers.edge_tables import edge_items
from modeling.kg.readers.entities import UNNAMED, graph_node
from modeling.kg.readers.json_graphs import elements_in
from modeling.kg.readers.json_values import decode
from modeling.kg.readers.neo4j import labels_in
from modeling.kg.readers.property_graph import Node, Unlinked
from modeling.kg.readers.records import LeftOut

_COLUMN = re.compile(
    r"(?P<of>[A-Za-z]\w*)\.`?(?P<property>[^.`]+)`?|(?P<call>\w+)\((?P<on>\w+)\)(?:\[0\])?"
)
_MAP = r"""(?:\s*\{((?:"(?:[^"\\]|\\.)*+"|[^{}"]|\{[^{}]*+\})*+)\})?"""
_ELEMENT = re.compile(rf"\(((?::[\w` ]+?)*){_MAP}\)|(<?)-?\[:([\w`]+){_MAP}\]")
_VALUE = r"""(?:"(?:[^"\\]|\\.)*+"|\[[^\]]*+\]|\{[^}]*+\}|.)*?"""
_MEMBER = re.compile(rf"`?\b(\w[\w ]*+)`?: ?({_VALUE})(?:,\s*(?=`?\w+`?: )|$)", re.DOTALL)
_WHOLE = re.compile(
    r'\s*(\[?\(:\w|\(\{|\[?\{"(id|identity|elementId|type|start|length)":.*"labels")', re.S
)

_Step = Node | tuple[str, dict[str, Any], bool]
"""A node, or an edge's type, its properties, and whether it points backwards."""


def is_cypher_header(header: Sequence[str]) -> bool:
    matches = [_COLUMN.fullmatch(name) for name in header if name]
    if any(match and (match["call"] or "").lower() == "type" for match in matches):
        return True
    named = any(match and match["property"] in ("name", "title") for match in matches)
    return len(matches) > 1 and all(matches) and named


def holds_elements(cells: Sequence[Any]) -> bool:
    return any(isinstance(cell, str) and _WHOLE.match(cell) for cell in cells)


class Results:
    """An edge runs from the node that is returned first to the next."""

    def __init__(self, name: str, header: Sequence[str]) -> None:
        self._name, self._header = name, header
        self._seen: dict[str, dict[str, object]] = {}

    def column_items(self, where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
        properties: dict[str, dict[str, Any]] = defaultdict(dict)
        calls: dict[str, dict[str, Any]] = defaultdict(dict)
        renamed: dict[str, object] = {}
        for name, cell in zip(self._header, map(_unquoted, cells), strict=False):
            if not (match := _COLUMN.fullmatch(name)):
                renamed |= {name: cell} if name else {}
            elif match["of"]:
                properties[match["of"]][match["property"]] = cell
            else:
                properties.setdefault(match["on"], {})
                calls[match["on"]][match["call"].lower()] = cell
        steps: list[_Step] = [
            (value_of(calls[variable]["type"]), own | renamed, False)
            if "type" in calls[variable]
            else self._node(calls[variable].get("labels"), own, calls[variable].get("id"))
            for variable, own in properties.items()
        ]
        if len(steps) > 1 and all(isinstance(step, Node) for step in steps):
            raise FactscribeError(
                f"nothing says how {' and '.join(properties):.80} are related: return the edge's "
                "type(r) too, or rename the columns with AS"
            )
        return _path(where, steps)

    def element_items(self, where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
        """From cells such as `(:Person {name: "Ada"})`, or the JSON that APOC writes into them."""
        steps: list[_Step] = []
        for text in filter(None, map(value_of, cells)):
            if found := self._json_elements(where, text):
                yield from found
                continue
            own = [
                (m[4].strip("`"), _members(m[5]), bool(m[3]))
                if m[4]
                else self._node(m[1], _members(m[2]))
                for m in _ELEMENT.finditer(text)
            ]
            if len(own) > 2:
                yield from _path(where, own)
            elif own:
                steps += own
            else:
                yield LeftOut("neither node nor edge")
        yield from _path(where, steps)

    def _json_elements(self, where: str, text: str) -> list[Unlinked]:
        try:
            value = decode(text, 0, whole=True)[0]
        except ValueError:
            return []
        return elements_in(self._name, where, value)

    def _node(self, labels: object, properties: dict[str, Any], identifier: object = None) -> Node:
        written = ";".join(map(str, labels)) if isinstance(labels, list) else value_of(labels)
        types = labels_in(re.sub(r"""[\[\]"'`]""", "", written).replace(",", ";"))
        node = graph_node(value_of(identifier or properties.get("id")), "", types, properties)
        # Without IDs, only properties that differ tell two nodes of one name apart.
        own = {**properties, **({":": types} if types else {})}
        seen = self._seen.setdefault(node.name, {})
        if not node.id and any(seen.get(key, value) != value for key, value in own.items()):
            node.scope = repr(own)
        else:
            seen |= own
        return node


def _unquoted(cell: object) -> object:
    """Neo4j Browser keeps a string's quotation marks inside its cell."""
    return (
        re.sub(r'^"(.*)"$', r"\1", cell.strip()).replace('\\"', '"')
        if isinstance(cell, str)
        else cell
    )


def _members(written: str | None) -> dict[str, object]:
    return {key: _unquoted(value) for key, value in _MEMBER.findall((written or "").strip())}


def _path(where: str, steps: list[_Step]) -> Iterator[Unlinked]:
    ends = [step for step in steps if isinstance(step, Node)]
    edges = [step for step in steps if not isinstance(step, Node)]
    if edges and len(edges) != len(ends) - 1:
        raise FactscribeError("return each edge with the node that it starts at, then its end")
    yield from (node for node in ends if node.name != UNNAMED)
    for (kind, properties, is_backward), pair in zip(edges, pairwise(ends), strict=False):
        start, end = reversed(pair) if is_backward else pair
        if kind and UNNAMED in (start.name, end.name):
            raise FactscribeError("an end of the edge has no name: return a name or a title for it")
        if kind:  # An optional match may have found nothing.
            yield from edge_items(where, (start.key, end.key), kind, properties, None)
