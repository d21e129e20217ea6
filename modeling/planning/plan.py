"""A content plan, and what every planner offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_phrase

OrderScore = Callable[[str], float | None]
"""TransR's scalar for a global id, if it has one. Ascending is earlier."""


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

    def to_json(self) -> dict[str, Any]:
        """What `registry.load_planner` needs."""
        ...


def triples_by_sentence(graph: Graph, sentences: Sequence[Sequence[str]]) -> list[list[Triple]]:
    """A triple is said as soon as both of its terms are named. Terms left out are named last."""
    place = {
        term: (number, position)
        for number, sentence in enumerate(sentences)
        for position, term in enumerate(sentence)
    }
    left_out = sorted(set(graph.terms) - place.keys(), key=lambda t: (graph.entity(t).name, t))
    place |= {term: (len(sentences), position) for position, term in enumerate(left_out)}

    def when(triple: Triple) -> tuple[Any, ...]:
        subject, value = place[triple.subject], place[triple.object]
        return max(subject, value), subject, value, predicate_phrase(triple.predicate)

    said: list[list[Triple]] = [[] for _ in range(len(sentences) + 1)]
    for triple in sorted(graph.triples, key=when):
        said[max(place[triple.subject], place[triple.object])[0]].append(triple)
    return [triples for triples in said if triples]
