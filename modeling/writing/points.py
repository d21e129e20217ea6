"""A point is one clause of a text, with the facts that it states."""

from dataclasses import dataclass, field, replace

from modeling.english import nouns
from modeling.english.clauses import Clause, Reference, Token, Word
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.phrases import clause_of
from modeling.writing.themes import theme_of

_WORTH_AN_OPENING = 3


@dataclass(eq=False)
class Point:
    facts: list[Fact]
    clause: Clause
    theme: str
    shape: str = field(init=False)
    """That of its frame, or `sentence` where its clause has another subject."""
    length: int = field(init=False)
    """About how many words it takes."""
    conjunctions: int = field(init=False)
    is_closed: bool = field(init=False)
    """After a relative clause or a quotation, "and" would seem to carry that on."""

    def __post_init__(self) -> None:
        subject, phrases = self.clause.subject, self.clause.phrases
        is_own = len(subject) == 1 and isinstance(subject[0], Reference) and phrases
        self.shape = self.facts[0].frame.shape if is_own else "sentence"
        tokens = subject + (phrases[0].complement if phrases else [])
        said = [token if isinstance(token, Word) else token.owns for token in tokens]
        words = " ".join([word.text for word in said if word and word.text[1:]]).split()
        self.length, self.conjunctions = 1 + len(words), words.count("and") + words.count("or")
        items = [item for fact in self.facts for item in fact.items]
        self.is_closed = any(item.has_clause or item.value.kind == "text" for item in items)

    @property
    def is_trivial(self) -> bool:
        """Such as the side that a country drives on, with which no text should open."""
        known = self.facts[0].known
        return known is not None and known.importance_for(frozenset()) < _WORTH_AN_OPENING

    @property
    def is_a_flag(self) -> bool:
        return self.facts[0].items[0].value.kind in ("true", "false")

    @property
    def subject(self) -> str:
        return self.facts[0].subject


def point_of(fact: Fact, profiles: Profiles) -> Point:
    return Point([fact], clause_of(fact, profiles), theme_of(fact))


def head_noun(fact: Fact) -> str:
    """Of a noun frame: `language`, for "its official languages are"."""
    return nouns.singular(nouns.head(fact.frame.noun))


def value_first(point: Point) -> Point:
    """A noun frame's point, as "Lima is the capital of Peru"."""
    (owner,), (phrase,) = point.clause.subject, point.clause.phrases
    assert isinstance(owner, Reference) and owner.owns
    noun = owner.owns._replace(text=f"the {owner.owns.text} of")
    words: list[Token] = [noun, Reference(owner.term, "name")]
    clause = Clause(phrase.complement, [replace(phrase, complement=words)], point.clause.plural)
    return Point(point.facts, clause, point.theme)
