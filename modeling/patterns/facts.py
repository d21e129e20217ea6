"""A plan's sentences as facts: a subject, a way to say a predicate, and all of its values."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from modeling.kg.graph import Graph
from modeling.kg.names import predicate_key
from modeling.patterns.grammar import Reading, object_kind, read_predicate
from modeling.patterns.verbs import for_many_subjects
from modeling.patterns.wordings import Wordings
from modeling.planning.plan import Plan, triples_by_sentence


@dataclass
class Fact:
    subject: str
    reading: Reading
    wording: str | None
    """The user's own, which replaces the reading."""
    objects: list[str] = field(default_factory=list)
    other_subjects: list[str] = field(default_factory=list)
    """The same is said of these, and the reading's verb is then plural."""

    @property
    def is_noun(self) -> bool:
        return self.wording is None and self.reading.kind == "noun"


def facts_by_sentence(graph: Graph, plan: Plan, wordings: Wordings) -> list[list[Fact]]:
    """All values of a predicate are listed in the sentence that has the first of them,
    unless the plan is the user's own.
    """
    facts: dict[tuple[str, Reading | str], Fact] = {}
    sentences = []
    for triples in triples_by_sentence(graph, plan.sentences):
        sentence = []
        if graph.plan:
            facts.clear()
        for subject, predicate, value in triples:
            reading = read_predicate(predicate, object_kind(graph.entity(value).name))
            wording = wordings.get(predicate_key(predicate))
            key = (subject, wording or reading)
            if key not in facts:
                facts[key] = Fact(subject, reading, wording)
                sentence.append(facts[key])
            # Two spellings of a predicate may give one value twice, and then they are adjacent.
            if facts[key].objects[-1:] != [value]:
                facts[key].objects.append(value)
        if sentence:
            sentences.append(sentence)
    return sentences if graph.plan else _with_shared_verbs(sentences)


def _with_shared_verbs(sentences: list[list[Fact]]) -> list[list[Fact]]:
    """Neighbours that differ only in their subject are one: "A and B acted in C"."""
    merged: list[list[Fact]] = []
    for _, grouped in groupby(sentences, lambda facts: (facts[0].reading, facts[0].objects)):
        alike = list(grouped)
        (first, *more), *others = alike
        plain = all(not facts[0].is_noun and not facts[0].wording for facts in alike)
        verb = for_many_subjects(first.reading.words.split())
        own = any(fact.subject == first.subject for fact in more)
        if others and plain and verb and not own and all(len(facts) == 1 for facts in others):
            reading = first.reading._replace(words=" ".join(verb))
            subjects = [facts[0].subject for facts in others]
            alike = [[replace(first, reading=reading, other_subjects=subjects), *more]]
        merged += alike
    return merged
