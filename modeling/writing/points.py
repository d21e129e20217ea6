"""A point is one clause of a text, with the facts that it states."""

from dataclasses import dataclass, replace
from functools import cached_property

from modeling.english.clauses import Clause, Reference, Token, Word
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.phrases import clause_of
from modeling.writing.themes import theme_of


@dataclass(eq=False)
class Point:
    facts: list[Fact]
    clause: Clause
    theme: str

    @property
    def subject(self) -> str:
        return self.facts[0].subject

    @cached_property
    def shape(self) -> str:
        """That of its frame, or `sentence` where its clause has another subject."""
        subject = self.clause.subject
        is_own = len(subject) == 1 and isinstance(subject[0], Reference) and self.clause.phrases
        return self.facts[0].frame.shape if is_own else "sentence"

    @cached_property
    def words(self) -> list[str]:
        """Without its subject and its verb."""
        tokens = [*self.clause.subject, *(t for p in self.clause.phrases for t in p.complement)]
        words = (token if isinstance(token, Word) else token.owns for token in tokens)
        return " ".join(word.text for word in words if word and word.text[1:]).split()

    @property
    def length(self) -> int:
        return 1 + len(self.words)

    @cached_property
    def is_closed(self) -> bool:
        """After a relative clause or a quotation, "and" would seem to carry that on."""
        items = (item for fact in self.facts for item in fact.items)
        return any(item.has_clause or item.value.kind == "text" for item in items)


def point_of(fact: Fact, profiles: Profiles) -> Point:
    return Point([fact], clause_of(fact, profiles), theme_of(fact))


def value_first(point: Point) -> Point:
    """A noun frame's point, as "Lima is the capital of Peru"."""
    (owner,), (phrase,) = point.clause.subject, point.clause.phrases
    assert isinstance(owner, Reference) and owner.owns
    noun = owner.owns._replace(text=f"the {owner.owns.text} of")
    words: list[Token] = [noun, Reference(owner.term, "name")]
    clause = Clause(phrase.complement, [replace(phrase, complement=words)], point.clause.plural)
    return Point(point.facts, clause, point.theme)
