"""A graph laid out in plan order: what one pass of the decoder has to say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_key
from modeling.masking.template import Template
from modeling.patterns.grammar import PredicateReading, object_kind, read_predicate
from modeling.planning.plan import Plan, Planner


class PlannedEdge(NamedTuple):
    triple: Triple
    subject: int
    object: int
    """Places in the plan."""
    relation: str
    reading: PredicateReading
    closes: bool = False
    """Other edges bring in both ends, so naming every entity does not yet say this one."""

    @property
    def due(self) -> int:
        """An edge is said when its later end is first named."""
        return max(self.subject, self.object)


@dataclass(frozen=True)
class Outline:
    graph: Graph
    plan: Plan
    edges: tuple[PlannedEdge, ...]
    sets_breaks: bool = True
    """Whether the decoder is told where the plan's sentences start."""
    quoted: Mapping[str, str] = field(default_factory=dict)
    """For a relation, the words that a pretrained model is asked to say it in."""
    words: frozenset[str] | None = None
    """The stems of all the frames that a draft could be read back by, if they are known."""

    @classmethod
    def of(cls, graph: Graph, plan: Plan) -> "Outline":
        place = {term: position for position, term in enumerate(plan.order)}
        edges = (
            PlannedEdge(
                triple,
                place[triple.subject],
                place[triple.object],
                predicate_key(triple.predicate),
                read_predicate(triple.predicate, object_kind(graph.entity(triple.object).name)),
            )
            for triple in graph.triples
        )
        ordered = sorted(edges, key=lambda edge: (edge.due, edge.object < edge.subject, *edge[1:4]))
        dues = [edge.due for edge in ordered]
        marked = (
            edge._replace(closes=edge.subject == edge.object or dues.count(edge.due) > 1)
            for edge in ordered
        )
        return cls(graph, plan, tuple(marked))

    @classmethod
    def planned(cls, graph: Graph, planner: Planner) -> "Outline":
        """By the graph's own plan, if it has one. A plan of one sentence is an order alone."""
        if not graph.plan:
            return cls.of(graph, planner.plans(graph)[0])
        plan = Plan(graph.plan)
        return cls(graph, plan, cls.of(graph, plan).edges, sets_breaks=len(graph.plan) > 1)

    @cached_property
    def order(self) -> tuple[str, ...]:
        return self.plan.order

    @property
    def sentence_starts(self) -> set[int]:
        return set(accumulate(map(len, self.plan.sentences)))

    def most_mentions(self) -> list[int]:
        """Each entity may be named once for each triple that it is in, and a subject once more."""
        ends = [place for edge in self.edges for place in (edge.subject, edge.object)]
        ends += {edge.subject for edge in self.edges}
        return [ends.count(place) for place in range(len(self.order))]


class Draft(NamedTuple):
    """A decoder's proposal."""

    template: Template
    log_probability: float
