"""The GCP paper's entity-order aware topological traversal (section 3.4)."""

import heapq
from collections.abc import Callable, Iterable
from statistics import median
from typing import Any

from modeling.kg.graph import Graph
from modeling.planning.layout import Layout
from modeling.planning.plan import OrderScore, Plan
from modeling.planning.structural import cut_into_sentences


def traverse(layout: Layout, tie_break: Callable[[int], float]) -> list[int]:
    """Take the vertex of smallest in-degree, remove its edges, and repeat.

    Outside cycles that degree is zero, so the order is topological.
    """
    degree = [len(edges) for edges in layout.incoming]
    rank = [tie_break(vertex) for vertex in layout.vertices]
    waiting = sorted(zip(degree, rank, layout.vertices, strict=True))
    visited: dict[int, None] = {}
    while waiting:
        *_, vertex = heapq.heappop(waiting)
        if vertex in visited:
            continue
        visited[vertex] = None
        for edge in layout.outgoing[vertex]:
            degree[edge.object] -= 1
            heapq.heappush(waiting, (degree[edge.object], rank[edge.object], edge.object))
    return list(visited)


def scores_of(layouts: Iterable[Layout], order_score: OrderScore) -> dict[str, float]:
    """TransR's scalars for just the entities of these graphs."""
    gids = sorted({layout.gid(vertex) for layout in layouts for vertex in layout.vertices})
    return {gid: float(score) for gid in gids if (score := order_score(gid)) is not None}


class TransRPlanner:
    """Ties go to the smaller `p . M e`. An entity without a score counts as the median one."""

    def __init__(self, scores: dict[str, float]) -> None:
        self.scores = scores
        self._usual = median(scores.values() or [0.0])

    def plans(self, graph: Graph, count: int = 1) -> list[Plan]:
        layout = Layout(graph)
        order = traverse(layout, lambda vertex: self.scores.get(layout.gid(vertex), self._usual))
        return [cut_into_sentences(layout, order)]

    def to_json(self) -> dict[str, Any]:
        return {"name": "transr", "scores": self.scores}


class InputOrderPlanner:
    """Ties go to the term that the triples name first: the paper's "manual" planner."""

    def plans(self, graph: Graph, count: int = 1) -> list[Plan]:
        layout = Layout(graph)
        position = {layout.vertex[term]: place for place, term in enumerate(graph.terms)}
        return [cut_into_sentences(layout, traverse(layout, position.__getitem__))]

    def to_json(self) -> dict[str, Any]:
        return {"name": "input"}
