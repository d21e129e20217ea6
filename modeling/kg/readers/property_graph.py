"""Nodes and edges, and linking them: an edge may name a node in another file by its ID."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from modeling.errors import FactscribeError
from modeling.kg.graph import Qualifiers
from modeling.kg.readers import nodes
from modeling.kg.readers.columns import key_of, noun_of
from modeling.kg.readers.nodes import PLAIN
from modeling.kg.readers.property_values import PropertyValue
from modeling.kg.readers.records import (
    Invalid,
    Item,
    LeftOut,
    NodeDetails,
    NodeQualifiers,
    NodeTriple,
    QualifiedTriple,
)

Spaces = tuple[tuple[str, ...], tuple[str, ...]]
ANYWHERE = ("",)
"""Every node's ID is in this space."""
_CODE = re.compile(r"[A-Za-z]{0,3}[-_]?[\d.]+|(?=.*\d)[-:\da-fA-F]{16,}")
_IN_OWN_TABLE = re.compile(r"(line )?manager|parent|supervisor|reports to|boss|replaces|successor")


@dataclass(slots=True)
class Node:
    name: str
    id: str = ""
    spaces: tuple[str, ...] = ()
    """Where else its ID is known, narrowest first: its table, its kind, or a Neo4j ID space."""
    types: tuple[str, ...] = ()
    gender: str = ""
    facts: list[PropertyValue] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    is_row: bool = False
    ended: bool = False
    scope: str = ""
    """What tells it from another node with its name and ID."""

    @property
    def key(self) -> str:
        if self.id or self.scope:
            return nodes.keyed(self.id, f"{self.scope} {self.name}")
        return PLAIN + self.name


@dataclass(frozen=True, slots=True)
class Relationship:
    where: str
    triple: NodeTriple
    """A plain end may be a node's ID or name."""
    qualifiers: NodeQualifiers = ()
    spaces: Spaces | None = None
    """Where its ends are surely IDs, the spaces in which to look for each."""
    id: str = ""
    """In KGTK, an edge that starts at this ID qualifies this one."""


Unlinked = Item | Node | Relationship


def is_code(identifier: str) -> bool:
    """Whether an ID, such as `17` or `p1`, would make no name."""
    return bool(_CODE.fullmatch(identifier))


def linked(items: Iterable[Unlinked], has_several_files: bool) -> Iterator[Item]:
    """Nodes and edges wait for the end of the input. A lone table of triples has no need to."""
    graph = _PropertyGraph()
    for item in items:
        if isinstance(item, Node):
            graph.add(item)
        elif not isinstance(item, Relationship):
            yield item
        elif has_several_files or graph.nodes or graph.edges or item.spaces or item.id:
            graph.edges.append(item)
        else:
            yield _statement(item.triple, item.qualifiers)
    yield from graph.items()


def node_qualifiers(qualifiers: Qualifiers) -> NodeQualifiers:
    return tuple((PLAIN + key, nodes.literal(value)) for key, value in qualifiers)


def _statement(triple: NodeTriple, qualifiers: NodeQualifiers) -> NodeTriple | QualifiedTriple:
    return QualifiedTriple(triple, qualifiers) if qualifiers else triple


class _PropertyGraph:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.edges: list[Relationship] = []
        self._by_id: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)

    def add(self, node: Node) -> None:
        self.nodes.append(node)
        self._by_name[node.name].add(key := node.key)
        for space in (*node.spaces, *ANYWHERE) if node.id else ():
            self._by_id[space, node.id].add(key)

    def items(self) -> Iterator[Item]:
        for node in self.nodes:
            yield from self._node_items(node)
        # Where some values of a predicate are no IDs, a number is a number.
        valued = {
            predicate
            for _, predicate, value in (edge.triple for edge in self.edges if not edge.spaces)
            if ("", value[1:]) not in self._by_id
        }
        for edge in self._with_their_qualifiers():
            start, predicate, end = edge.triple
            spaces = edge.spaces or (None, None)
            try:
                if edge.spaces or not (predicate in valued and end[1:].isdigit()):
                    end = self._end(end, spaces[1])
                yield _statement((self._end(start, spaces[0]), predicate, end), edge.qualifiers)
            except FactscribeError as error:
                yield Invalid(edge.where, str(error), is_graph=False)

    def _with_their_qualifiers(self) -> Iterator[Relationship]:
        further: dict[str, list[tuple[str, str]]] = {PLAIN + e.id: [] for e in self.edges if e.id}
        for start, predicate, end in (edge.triple for edge in self.edges):
            if start in further:
                further[start].append((predicate, end))
        for edge in self.edges:
            if edge.triple[0] not in further:
                added = further.get(PLAIN + edge.id)
                yield replace(edge, qualifiers=(*edge.qualifiers, *added)) if added else edge

    def _end(self, end: str, spaces: tuple[str, ...] | None) -> str:
        if end[0] != PLAIN:
            return end
        text = end[1:]
        by_id = (self._by_id.get((space, text)) for space in spaces or ANYWHERE)
        found = next(filter(None, by_id), None) or self._by_name.get(text, set())
        if len(found) == 1:
            return next(iter(found))
        if spaces and found:
            raise FactscribeError(f"{len(found)} different nodes have the ID {text!r:.80}")
        if spaces and (is_code(text) or (self.nodes and " " not in text and text.islower())):
            raise FactscribeError(f"no node has the ID {text!r:.80}: give its file of nodes too")
        return end

    def _node_items(self, node: Node) -> Iterator[Item]:
        key, is_row = node.key, node.is_row and not self.edges
        # `Ada_King` is two words, but `redis_cache` is a name as it stands.
        name = "" if key[0] == PLAIN and not node.name.islower() else node.name
        yield NodeDetails(
            key, name, node.types, node.gender, is_row=is_row, ended=node.ended, is_listed=True
        )
        yield from (LeftOut(reason, count, key) for reason, count in node.left_out.items())
        if is_row and not node.facts:
            yield LeftOut("row with only a name")
        for fact in node.facts:
            predicate, value = self._reference(node, fact)
            yield _statement((key, PLAIN + predicate, value), node_qualifiers(fact.qualifiers))

    def _reference(self, node: Node, fact: PropertyValue) -> tuple[str, str]:
        """A cell may name another row: by its name, or by its ID, as `manager_id` does."""
        if not node.is_row:
            return fact.predicate, nodes.literal(fact.value)
        is_id = key_of(fact.predicate).endswith(" id")
        noun = noun_of(fact.predicate) if is_id else key_of(fact.predicate)
        identifier = fact.value.removesuffix(".0")  # As pandas writes a column that has gaps.
        if _IN_OWN_TABLE.fullmatch(noun):
            spaces = node.spaces[:1]
        elif noun in node.spaces:
            spaces = ()
        else:  # A bare number could be the ID of a row in any table.
            spaces = (noun, *(ANYWHERE if is_id and not identifier.isdigit() else ()))
        for space in spaces:
            if len(found := self._by_id.get((space, identifier), set()) - {node.key}) == 1:
                return noun if is_id else fact.predicate, found.pop()
        named = self._by_name.get(fact.value, ())
        if len(named) == 1 and fact.value != node.name and not fact.value.isdigit():
            return fact.predicate, next(iter(named))
        return fact.predicate, nodes.literal(fact.value)
