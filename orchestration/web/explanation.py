"""A text beside its graph: which words state which fact, and where they came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from modeling.generation import Generation, TripleCheck
from modeling.kg.graph import Graph, Qualifiers, Triple
from modeling.kg.readers import Record
from modeling.patterns.frames import SOURCE_NAMES
from orchestration.web.drawing import Drawing, draw_across, draw_down
from orchestration.web.labels import readable

_MOST_TO_DRAW = 100


class Piece(NamedTuple):
    """A run of the text. Facts go by their places in the graph."""

    text: str
    term: str | None
    facts: list[int]


class ShownFact(NamedTuple):
    place: int
    names: Triple
    qualifiers: tuple[Qualifiers, ...]
    origin: str
    check: TripleCheck


@dataclass(frozen=True)
class Explanation:
    model: str
    record: Record
    generation: Generation

    @property
    def graph(self) -> Graph:
        return self.record.graph

    @cached_property
    def facts(self) -> list[ShownFact]:
        """In the order of the text."""
        graph, checks = self.graph, {check.triple: check for check in self.generation.checks}
        facts = [
            ShownFact(
                place,
                readable(graph, triple),
                graph.qualifiers.get(triple, ()),
                _origin(checks[triple]),
                checks[triple],
            )
            for place, triple in enumerate(graph.triples)
        ]
        return sorted(facts, key=lambda fact: max(fact.check.spans, default=(0, 0)))

    def pieces(self) -> Iterator[Piece]:
        text, mentions = self.generation.text, self.generation.mentions
        spans = [(*span, fact.place) for fact in self.facts for span in fact.check.spans]
        cuts = {0, len(text), *(at for span in spans for at in span[:2])}
        cuts.update(at for mention in mentions for at in (mention.start, mention.end))
        for start, end in pairwise(sorted(cuts)):
            yield Piece(
                text[start:end],
                next((m.term for m in mentions if m.start <= start < m.end), None),
                sorted({fact for first, last, fact in spans if first <= start < last}),
            )

    def rank(self, term: str) -> int | None:
        plan = self.generation.plan
        return plan.index(term) + 1 if term in plan else None

    def drawings(self) -> tuple[Drawing, Drawing] | None:
        if len(self.graph.triples) > _MOST_TO_DRAW:
            return None
        arguments = self.graph, self.generation.plan
        return draw_across(*arguments), draw_down(*arguments)


def _origin(check: TripleCheck) -> str:
    if check.implied_by:
        return f"Implied, since {check.implied_by}"
    origin = SOURCE_NAMES.get(check.source or "", "Drafted by the trained model")
    return origin if check.direction_verified else f"{origin}, and not verified"
