"""A graph with numbered vertices, the same however its triples are ordered or spelled."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_phrase
from modeling.masking.entity_types import entity_id
from modeling.planning.plan import Plan


class LayoutEdge(NamedTuple):
    subject: int
    phrase: str
    object: int
    triple: Triple


class Layout:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        name = {term: graph.entity(term).name for term in graph.terms}
        # Namesakes are told apart by their facts, and only then by their spelling.
        facts: dict[str, list[tuple[bool, str, str]]] = {term: [] for term in name}
        for subject, predicate, value in graph.triples:
            facts[subject].append((False, predicate_phrase(predicate), name[value]))
            facts[value].append((True, predicate_phrase(predicate), name[subject]))
        self.terms = sorted(
            name, key=lambda term: (_natural(name[term]), sorted(facts[term]), term)
        )
        self.names = [name[term] for term in self.terms]
        self.vertex = {term: vertex for vertex, term in enumerate(self.terms)}
        self.vertices = range(len(self.terms))
        self.outgoing: list[list[LayoutEdge]] = [[] for _ in self.vertices]
        self.incoming: list[list[LayoutEdge]] = [[] for _ in self.vertices]
        """Without self-loops, which put nothing before a vertex."""
        for edge in sorted(map(self._edge, graph.triples)):
            self.outgoing[edge.subject].append(edge)
            if edge.subject != edge.object:
                self.incoming[edge.object].append(edge)

    def _edge(self, triple: Triple) -> LayoutEdge:
        subject, value = self.vertex[triple.subject], self.vertex[triple.object]
        return LayoutEdge(subject, predicate_phrase(triple.predicate), value, triple)

    def gid(self, vertex: int) -> str:
        return entity_id(self.names[vertex])

    def plan(self, sentences: Iterable[Sequence[int]], score: float = 0.0) -> Plan:
        return Plan(tuple(tuple(self.terms[v] for v in sentence) for sentence in sentences), score)


@lru_cache(maxsize=16_384)
def _natural(name: str) -> tuple[str, str]:
    """A sort key that puts `part 2` before `Part 10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower()), name
