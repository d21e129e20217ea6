"""The sentences that a text is tested against: single statements, as the writer words them."""

import os

from modeling.generator import PATTERNS, Generator
from modeling.kg.graph import Entity, Graph, Qualifiers, Statement, Triple
from modeling.kg.names import predicate_phrase


class Claims:
    def __init__(self, wordings: str | os.PathLike[str] | None) -> None:
        self._writer = Generator.load(PATTERNS, wordings=wordings)

    def worded(self, graph: Graph, triple: Triple, qualifiers: Qualifiers = ()) -> str:
        # The writer would say an entity's type and description too, which no text owes.
        names = {term: Entity(graph.entity(term).name) for term in (triple.subject, triple.object)}
        alone = Graph.of_statements([Statement(triple, qualifiers)], details=names)
        return self._writer.generate([alone])[0].text or self.plain(graph, triple)

    def implied(self, graph: Graph) -> set[Triple]:
        """What goes without saying beside the graph's other facts, as `human` does."""
        checks = self._writer.generate([graph])[0].checks
        return {check.triple for check in checks if check.wording == "implied"}

    @staticmethod
    def plain(graph: Graph, triple: Triple) -> str:
        """For a text that takes the predicate in another sense than the writer does."""
        subject, value = graph.entity(triple.subject).name, graph.entity(triple.object).name
        return f"The {predicate_phrase(triple.predicate)} of {subject} is {value}."
