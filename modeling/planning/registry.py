"""Planners by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph
from modeling.planning.layout import Layout
from modeling.planning.learned import LearnedPlanner, fit_learned
from modeling.planning.plan import OrderScore, Plan, Planner
from modeling.planning.structural import StructuralPlanner
from modeling.planning.traversal import InputOrderPlanner, TransRPlanner, scores_of

PLANNERS: dict[str, type[Planner]] = {
    "learned": LearnedPlanner,
    "transr": TransRPlanner,
    "structural": StructuralPlanner,
    "input": InputOrderPlanner,
}


def fit_planner(
    name: str,
    examples: Sequence[tuple[Graph, Plan]] = (),
    order_score: OrderScore = lambda gid: None,
    *,
    start_from: Planner | None = None,
) -> Planner:
    """Fit on graphs with the plans of their texts. `start_from` counts if of the same kind."""
    kind = _kind(name)
    if kind is LearnedPlanner:
        start = start_from if isinstance(start_from, LearnedPlanner) else LearnedPlanner()
        return fit_learned(examples, order_score, start)
    if kind is TransRPlanner:
        known = start_from.scores if isinstance(start_from, TransRPlanner) else {}
        return TransRPlanner(known | scores_of((Layout(g) for g, _ in examples), order_score))
    return kind()


def load_planner(record: Mapping[str, Any]) -> Planner:
    """The reverse of `Planner.to_json`. The file that holds the record carries its version."""
    return _kind(record["name"])(**{key: value for key, value in record.items() if key != "name"})


def _kind(name: str) -> type[Planner]:
    if name not in PLANNERS:
        raise FactscribeError(f"unknown planner {name!r}: choose one of {', '.join(PLANNERS)}")
    return PLANNERS[name]
