"""A content plan, and what every planner offers."""

from dataclasses import dataclass
from typing import Protocol

from modeling.kg.graph import Graph


@dataclass(frozen=True)
class Plan:
    sentences: tuple[tuple[str, ...], ...]
    """Every term of the graph once, in order of first mention, a tuple for each sentence."""
    score: float = 0.0
    """Log-probability, from planners that have one."""

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(term for sentence in self.sentences for term in sentence)


class Planner(Protocol):
    def plans(self, graph: Graph, count: int = 1) -> list[Plan]:
        """Up to `count` plans with different orders, best first."""
        ...
