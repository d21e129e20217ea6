"""Laying a graph out to be drawn, across a wide page or down a narrow one.

The graph is unrolled into a tree from the entity that the text mentions first. A triple that closes
a cycle leads to an echo of its entity, so every triple has its own row and no lines cross.
"""

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from modeling.kg.graph import Graph
from orchestration.web.labels import predicate_label

_NAME_COLUMNS, _LABEL_COLUMNS = 24, 24
# Pixels for a character, with room for the widest of the usual fonts.
_NAME_CHARACTER, _LABEL_CHARACTER = 7.8, 6.9
_BADGE_AND_PADDING = 50
_ROW, _STEP, _BEND = 52, 64, 32
_LABEL_LINE = 15
_INDENT, _MARGIN = 36, 3


@dataclass
class Node:
    term: str
    name: str
    label: str = ""
    """The predicate that joins it to its parent."""
    fact: int = 0
    """The place of that triple in the graph."""
    is_subject: bool = False
    """Whether the arrow points back at the parent."""
    is_echo: bool = False
    children: list["Node"] = field(default_factory=list)
    x: float = 0
    """Its left edge."""
    y: float = 0
    """Its middle."""

    @property
    def lines(self) -> list[str]:
        return _wrapped(self.name, _NAME_COLUMNS, 2)

    @property
    def label_lines(self) -> list[str]:
        return textwrap.wrap(("← " if self.is_subject else "") + self.label, _LABEL_COLUMNS) or [""]

    @property
    def headroom(self) -> int:
        """For the lines of its label above the last."""
        return _LABEL_LINE * (len(self.label_lines) - 1)

    @property
    def width(self) -> int:
        return round(max(map(_columns, self.lines)) * _NAME_CHARACTER) + _BADGE_AND_PADDING

    @property
    def label_width(self) -> int:
        return round(max(map(_columns, self.label_lines)) * _LABEL_CHARACTER)

    @property
    def height(self) -> int:
        return 18 + 14 * len(self.lines)


class DrawnEdge(NamedTuple):
    path: str
    arrow: str
    fact: int
    lines: list[str]
    x: float
    y: float
    """Where the label's last line starts."""

    @property
    def placed_lines(self) -> list[tuple[str, float]]:
        top = self.y - _LABEL_LINE * (len(self.lines) - 1)
        return [(line, top + _LABEL_LINE * number) for number, line in enumerate(self.lines)]


class Drawing(NamedTuple):
    nodes: list[Node]
    edges: list[DrawnEdge]
    width: int
    height: int


def draw_across(graph: Graph, plan: Sequence[str]) -> Drawing:
    roots, bottom = _forest(graph, plan), 0
    levels = defaultdict(list)
    for node, depth in _walk(roots):
        levels[depth].append(node)
    widths = [max(node.width for node in level) for level in levels.values()]
    runs = [max(node.label_width for node in level) + 22 for level in levels.values()]
    steps = (width + _BEND + run for width, run in zip(widths, runs[1:], strict=False))
    lefts = list(accumulate(steps, initial=_MARGIN))

    def place(node: Node, depth: int) -> None:
        nonlocal bottom
        bottom += node.headroom + (0 if node.children else _ROW)
        for child in node.children:
            place(child, depth + 1)
        ys = [child.y for child in node.children] or [bottom - _ROW / 2]
        node.x, node.y = lefts[depth], (ys[0] + ys[-1]) / 2

    for root in roots:
        place(root, 0)
    edges = [
        _curve(node, child, child.x - runs[depth + 1])
        for node, depth in _walk(roots)
        for child in node.children
    ]
    return _drawing(roots, edges)


def draw_down(graph: Graph, plan: Sequence[str]) -> Drawing:
    roots, y = _forest(graph, plan), _ROW / 2 - _STEP
    for node, depth in _walk(roots):
        y += _STEP + node.headroom + (len(node.lines) - 1) * 7
        node.x, node.y = _MARGIN + depth * _INDENT, y
    edges = [_elbow(node, child) for node, _ in _walk(roots) for child in node.children]
    return _drawing(roots, edges)


def _forest(graph: Graph, plan: Sequence[str]) -> list[Node]:
    ranks = {term: rank for rank, term in enumerate(dict.fromkeys([*plan, *graph.terms]))}
    undrawn = sorted(graph.triples, key=lambda t: ranks[t.subject] + ranks[t.object])
    roots, drawn = [], set()
    for first in ranks:
        if first in drawn:
            continue
        drawn.add(first)
        roots.append(Node(first, graph.entity(first).name))
        for node in (breadth_first := [roots[-1]]):
            for triple in [t for t in undrawn if node.term in (t.subject, t.object)]:
                is_subject = triple.subject != node.term
                if is_subject and triple.subject in drawn:
                    continue  # It reads better from its subject, whose turn will come.
                undrawn.remove(triple)
                term = triple.subject if is_subject else triple.object
                name, label = graph.entity(term).name, predicate_label(triple.predicate)
                fact = graph.triples.index(triple)
                node.children.append(Node(term, name, label, fact, is_subject, term in drawn))
                drawn.add(term)
            breadth_first += (child for child in node.children if not child.is_echo)
    return roots


def _walk(nodes: list[Node], depth: int = 0) -> Iterator[tuple[Node, int]]:
    for node in nodes:
        yield node, depth
        yield from _walk(node.children, depth + 1)


def _curve(parent: Node, child: Node, straight_from: float) -> DrawnEdge:
    start, y = parent.x + parent.width, child.y
    middle = straight_from - _BEND / 2
    path = (
        f"M{start} {parent.y}H{straight_from - _BEND}"
        f"C{middle} {parent.y} {middle} {y} {straight_from} {y}H{child.x}"
    )
    arrow = _arrow(straight_from, y, -1) if child.is_subject else _arrow(child.x, y, 1)
    return DrawnEdge(path, arrow, child.fact, child.label_lines, straight_from + 8, y - 7)


def _elbow(parent: Node, child: Node) -> DrawnEdge:
    x, y = parent.x + 16, child.y
    path = f"M{x} {parent.y + parent.height / 2}V{y - 6}q0 6 6 6H{child.x}"
    arrow = _arrow(x + 4, y, -1) if child.is_subject else _arrow(child.x, y, 1)
    above = y - child.height / 2 - 5
    return DrawnEdge(path, arrow, child.fact, child.label_lines, child.x + 4, above)


def _arrow(tip: float, y: float, direction: int) -> str:
    return f"M{tip} {y}l{-9 * direction} -4.5v9z"


def _drawing(roots: list[Node], edges: list[DrawnEdge]) -> Drawing:
    nodes = [node for node, _ in _walk(roots)]
    ends = [node.x + node.width for node in nodes]
    ends += [edge.x + _columns(line) * _LABEL_CHARACTER for edge in edges for line in edge.lines]
    height = max(node.y for node in nodes) + _ROW / 2
    return Drawing(nodes, edges, round(max(ends)) + _MARGIN, round(height))


def _wrapped(text: str, columns: int, lines: int) -> list[str]:
    wrapped = textwrap.wrap(text, columns) or [""]
    if len(wrapped) > lines:
        wrapped[lines - 1] += "…"
    return wrapped[:lines]


def _columns(text: str) -> float:
    """Roughly how wide a text is, in small letters."""
    return sum(
        1.8 if unicodedata.east_asian_width(c) in "WF" else 1.25 if c.isupper() or c in "mw" else 1
        for c in text
    )
