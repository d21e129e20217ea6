"""The default planner: a log-linear model of the next entity, and another of sentence breaks."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from heapq import heappop, heappush
from itertools import islice, repeat
from statistics import pstdev
from typing import Any

from modeling.kg.graph import Graph
from modeling.planning.choices import Choices, Weights
from modeling.planning.features import MAX_TERMS, Features, penalty
from modeling.planning.layout import Layout
from modeling.planning.plan import OrderScore, Plan
from modeling.planning.structural import StructuralPlanner
from modeling.planning.traversal import scores_of

BEAM_WIDTH = 4

_GO_ON = ["shape|go on"]
_ZEROS = repeat(0.0)

Order = tuple[int, ...]


@dataclass(frozen=True)
class LearnedPlanner:
    order_weights: Weights = field(default_factory=dict)
    break_weights: Weights = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)
    """TransR's scalars by global id, in standard deviations."""

    def plans(self, graph: Graph, count: int = 1) -> list[Plan]:
        if len(graph.terms) > MAX_TERMS or not self.order_weights:
            return StructuralPlanner().plans(graph)
        features = Features(Layout(graph), self.scores)
        return [
            features.layout.plan(self._sentences(features, order), score)
            for score, order in islice(self._search(features, max(count, BEAM_WIDTH)), count)
        ]

    def to_json(self) -> dict[str, Any]:
        return {"name": "learned", **asdict(self)}

    def _search(self, features: Features, width: int) -> Iterator[tuple[float, Order]]:
        """A beam search's orders, best first.

        Extending the likeliest order of any length first finds the same ones as going length by
        length, and never scores those that cannot win (Meister et al., 2020).
        """
        weights, vertices = self.order_weights, features.layout.vertices
        before = _Totals(weights, features.precedence)
        follows = _Totals(weights, features.succession)

        def scores_after(said: Order, left: list[int]) -> list[float]:
            if not left[1:]:
                return [0.0]
            if not said:
                return [_total(weights, features.opening(vertex)) for vertex in left]
            return [
                sum([before[vertex, other] for other in left if other != vertex])
                + follows[said[-1], vertex]
                + _total(weights, progress)
                for vertex, progress in zip(left, features.progress(said, left), strict=True)
            ]

        # Ties go to the shorter order, and then to the one whose parent ranked higher.
        waiting: list[tuple[float, int, int, Order]] = [(0.0, 0, 0, ())]
        kept, shortest = [0] * (len(vertices) + 1), 0
        while waiting:
            cost, length, _, said = heappop(waiting)
            if length < shortest:
                continue
            kept[length] += 1
            if kept[length] == width:
                shortest = length + 1
            if not (left := [vertex for vertex in vertices if vertex not in said]):
                yield -cost, said
                continue
            scores = scores_after(said, left)
            base = cost + _log_sum_exp(scores)
            for score, vertex in zip(scores, left, strict=True):
                heappush(waiting, (base - score, length + 1, kept[length], (*said, vertex)))

    def _sentences(self, features: Features, order: Order) -> list[Order]:
        """The likeliest breaks as a whole. `best[start]` ends with a sentence begun at `start`."""
        best: dict[int, tuple[float, Order]] = {0: (0.0, (0,))}
        weights = self.break_weights
        go_on = _total(weights, _GO_ON)
        for place in range(2, len(order)):
            broken = []
            anywhere = _total(weights, features.boundary(order[place - 1], order[place])) - go_on
            for start, (log_p, starts) in best.items():
                odds = anywhere + _total(weights, features.sentence_break(order, start, place))
                best[start] = (log_p - math.log1p(math.exp(odds)), starts)
                broken.append((best[start][0] + odds, (*starts, place)))
            best[place] = max(broken)
        starts = max(best.values())[1]
        return [order[a:b] for a, b in zip(starts, (*starts[1:], len(order)), strict=True)]


def fit_learned(
    examples: Sequence[tuple[Graph, Plan]], order_score: OrderScore, start: LearnedPlanner
) -> LearnedPlanner:
    """Weights stay near those of `start`, so a few new examples adapt it and erase nothing."""
    references = _by_graph(examples)
    new_scores = scores_of((layout for layout, _ in references), order_score)
    spread = pstdev(new_scores.values() or [0.0]) or 1.0
    scores = start.scores or {gid: round(score / spread, 3) for gid, score in new_scores.items()}
    orders, breaks = Choices(), Choices()
    for layout, plans in references:
        features = Features(layout, scores)
        _add_orders(orders, features, plans)
        _add_breaks(breaks, features, plans)
    return LearnedPlanner(
        orders.fit(penalty, start.order_weights), breaks.fit(penalty, start.break_weights), scores
    )


def _by_graph(examples: Sequence[tuple[Graph, Plan]]) -> list[tuple[Layout, list[Plan]]]:
    """Each graph once, with the plans that name all of its terms."""
    grouped: dict[frozenset[Any], tuple[Layout, list[Plan]]] = {}
    for graph, plan in examples:
        if len(graph.terms) <= MAX_TERMS and sorted(plan.order) == sorted(graph.terms):
            key = frozenset(graph.triples)
            if key not in grouped:
                grouped[key] = (Layout(graph), [])
            grouped[key][1].append(plan)
    return list(grouped.values())


def _add_orders(choices: Choices, features: Features, plans: list[Plan]) -> None:
    taken: dict[Order, Counter[int]] = defaultdict(Counter)
    for plan in plans:
        order = tuple(features.layout.vertex[term] for term in plan.order)
        for place, vertex in enumerate(order[:-1]):
            taken[order[:place]][vertex] += 1
    before, follows = cache(features.precedence), cache(features.succession)

    def options(said: Order, left: list[int]) -> Iterator[list[str]]:
        for vertex, progress in zip(left, features.progress(said, left), strict=True):
            ahead = [name for other in left if other != vertex for name in before(vertex, other)]
            yield ahead + follows(said[-1], vertex) + progress

    for said, counts in taken.items():
        left = [vertex for vertex in features.layout.vertices if vertex not in said]
        offered = options(said, left) if said else map(features.opening, left)
        choices.add(offered, [counts[vertex] for vertex in left])


def _add_breaks(choices: Choices, features: Features, plans: list[Plan]) -> None:
    for plan in plans:
        order = [features.layout.vertex[term] for term in plan.order]
        openers = {features.layout.vertex[terms[0]] for terms in plan.sentences if terms}
        start = 0
        for place in range(2, len(order)):
            breaks = order[place] in openers
            boundary = features.boundary(order[place - 1], order[place])
            options = (_GO_ON, features.sentence_break(order, start, place) + boundary)
            choices.add(options, [not breaks, breaks])
            start = place if breaks else start


class _Totals(dict[tuple[int, int], float]):
    """The score of each pair of vertices, worked out when it is first asked for."""

    def __init__(self, weights: Weights, features: Callable[[int, int], list[str]]) -> None:
        self._weights, self._features = weights, features

    def __missing__(self, pair: tuple[int, int]) -> float:
        total = self[pair] = _total(self._weights, self._features(*pair))
        return total


def _total(weights: Weights, features: Iterable[str]) -> float:
    return sum(map(weights.get, features, _ZEROS))


def _log_sum_exp(scores: list[float]) -> float:
    top = max(scores)
    return top + math.log(sum([math.exp(score - top) for score in scores]))
