"""The default planner: a log-linear model of the next entity, and another of sentence breaks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import repeat
from statistics import pstdev
from typing import Any

from modeling.kg.graph import Graph
from modeling.planning.choices import Choices, Weights
from modeling.planning.features import Features, penalty
from modeling.planning.layout import Layout
from modeling.planning.plan import OrderScore, Plan
from modeling.planning.structural import StructuralPlanner
from modeling.planning.traversal import scores_of

BEAM_WIDTH = 4
MAX_TERMS = 16
"""The search takes cubic time, and no training text is this long: larger graphs go by structure."""

_GO_ON = ["shape|go on"]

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
            for score, order in self._search(features, max(count, BEAM_WIDTH))[:count]
        ]

    def to_json(self) -> dict[str, Any]:
        return {"name": "learned", **asdict(self)}

    def _search(self, features: Features, width: int) -> list[tuple[float, Order]]:
        weights, vertices = self.order_weights, features.layout.vertices
        before = cache(lambda a, b: _total(weights, features.precedence(a, b)))
        follows = cache(lambda a, b: _total(weights, features.succession(a, b)))

        def score(said: Order, vertex: int, left: list[int]) -> float:
            if not said:
                return _total(weights, features.opening(vertex))
            ahead = sum([before(vertex, other) for other in left if other != vertex])
            return (
                ahead + follows(said[-1], vertex) + _total(weights, features.progress(said, vertex))
            )

        beam: list[tuple[float, Order]] = [(0.0, ())]
        for _ in vertices:
            longer = []
            for log_p, said in beam:
                left = [vertex for vertex in vertices if vertex not in said]
                scores = [score(said, vertex, left) for vertex in left] if left[1:] else [0.0]
                base = log_p - _log_sum_exp(scores)
                longer += [(base + s, (*said, v)) for s, v in zip(scores, left, strict=True)]
            beam = sorted(longer, key=lambda entry: -entry[0])[:width]
        return beam

    def _sentences(self, features: Features, order: Order) -> list[Order]:
        """The likeliest breaks as a whole. `best[start]` ends with a sentence begun at `start`."""
        best: dict[int, tuple[float, Order]] = {0: (0.0, (0,))}
        weights = self.break_weights
        go_on = _total(weights, _GO_ON)
        for place in range(2, len(order)):
            broken = []
            for start, (log_p, starts) in best.items():
                odds = _total(weights, features.sentence_break(order, start, place)) - go_on
                best[start] = (log_p - _log_sum_exp([0.0, odds]), starts)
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

    def option(said: Order, vertex: int, left: list[int]) -> list[str]:
        if not said:
            return features.opening(vertex)
        ahead = [name for other in left if other != vertex for name in before(vertex, other)]
        return ahead + follows(said[-1], vertex) + features.progress(said, vertex)

    for said, counts in taken.items():
        left = [vertex for vertex in features.layout.vertices if vertex not in said]
        choices.add((option(said, vertex, left) for vertex in left), [counts[v] for v in left])


def _add_breaks(choices: Choices, features: Features, plans: list[Plan]) -> None:
    for plan in plans:
        order = [features.layout.vertex[term] for term in plan.order]
        openers = {features.layout.vertex[terms[0]] for terms in plan.sentences if terms}
        start = 0
        for place in range(2, len(order)):
            breaks = order[place] in openers
            options = (_GO_ON, features.sentence_break(order, start, place))
            choices.add(options, [not breaks, breaks])
            start = place if breaks else start


def _total(weights: Weights, features: Iterable[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


def _log_sum_exp(scores: list[float]) -> float:
    top = max(scores)
    return top + math.log(sum(math.exp(score - top) for score in scores))
