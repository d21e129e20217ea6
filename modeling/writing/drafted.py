"""A trained model's sentences, and their places among the writer's own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from modeling.english.clauses import Clause, Sentence, Token
from modeling.kg.graph import Graph
from modeling.patterns.frames import Frame
from modeling.writing.description import PlannedSentence
from modeling.writing.entities import EntityProfile
from modeling.writing.opening import has_opening


class Naming(NamedTuple):
    """How a draft names an entity. The whole text follows it."""

    name: str
    takes_the: bool
    plural: bool

    def applied(self, profile: EntityProfile) -> EntityProfile:
        takes_the = self.takes_the or profile.takes_the
        return replace(profile, name=self.name, takes_the=takes_the, plural=self.plural)


class Passage(NamedTuple):
    """A draft that has been read back."""

    sentences: list[list[Token]]
    frames: dict[int, Frame]
    """By the number of the statement that each says."""
    namings: dict[str, Naming]
    score: float = 0.0


def with_passages(
    own: Iterable[PlannedSentence], passages: Sequence[Passage], graph: Graph
) -> Iterator[PlannedSentence]:
    """A passage follows the sentences that open or lead to its subject, and precedes the rest."""
    planned, statements = list(own), graph.statements
    drafted = {mark for passage in passages for mark in passage.frames}
    left = sorted(each.triple for mark, each in enumerate(statements) if mark not in drafted)
    owners = {triple.object: triple.subject for triple in left}
    after = 0
    for passage in passages:
        triples = [statements[mark].triple for mark in passage.frames]
        values = {triple.object for triple in triples}
        subject = next((t.subject for t in triples if t.subject not in values), triples[0].subject)
        leader = subject if has_opening(graph, subject) else owners.get(subject)
        ends = (n + 1 for n, each in enumerate(planned) if each.subject == leader)
        after = max(after, *ends, 0)
        for tokens in passage.sentences:
            planned.insert(after, PlannedSentence(Sentence([Clause(tokens, [])]), subject, "other"))
            after += 1
    return iter(planned)
