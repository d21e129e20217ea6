"""The parser's place in a draft, and the clauses that are open there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from modeling.english import verbs
from modeling.english.words import ARTICLES, AUXILIARIES, PREPOSITIONS
from modeling.masking.template import SENTENCE_ENDS, Ref
from modeling.writing.drafting.claims import (
    Claim,
    Parse,
    Words,
)

JOINTS = frozenset({",", "and", ";", "(", ")", "while"})
RELATIVES = frozenset({"which", "who", "that"})
BREAKS = JOINTS | RELATIVES | SENTENCE_ENDS | {"where", "whose"}
PRONOUNS = ("it", "they")
POSSESSIVES = ("its", "their")
LINKING = AUXILIARIES | {"include", "includes", "included"}
NOUN_ENDS = LINKING | BREAKS
_IN_NO_PHRASE = SENTENCE_ENDS.union(PRONOUNS)
_words_of = attrgetter("words")


class NoParse(Exception):
    pass


@dataclass(slots=True)
class OpenClause:
    subjects: Words
    noun: Words = ()
    """Where the subject is "the noun of" an entity."""
    noun_at: range = range(0)
    words: Words = ()
    """Its last verb phrase. It has none while its verb is still to come."""
    place: str | None = None
    """The entity that "where" refers to."""
    needs_place: bool = False
    subject_end: int = 0


class Cursor:
    def __init__(
        self, template: Sequence[str | Ref], kind_of: Callable[[str], str], fragments: bool
    ) -> None:
        self.tokens, self.kind_of, self.fragments = [*template, ".", "."], kind_of, fragments
        self.at, self.parse = 0, Parse()
        self.topic: str | None = None
        self.clauses: list[OpenClause] = []
        """The main clause, and then each open clause inside it."""
        self.last = ""
        """The entity that a modifier would describe."""
        self.run: list[Claim] = []
        """The last claim, after those of the places before it."""

    def until(self, ends: frozenset[str]) -> Words:
        """The words up to one of `ends`, an entity, or the end of the sentence."""
        tokens, at, words = self.tokens, self.at, []
        while isinstance(word := tokens[at], str) and word not in ends:
            if word in _IN_NO_PHRASE:
                raise NoParse
            words.append(word)
            at += 1
        self.at = at
        return tuple(words)

    def name(self) -> str:
        token = self.tokens[self.at]
        if not isinstance(token, Ref) or token.adjective:
            raise NoParse
        self.at += 1
        return token.term

    def skip(self, word: str) -> bool:
        found = self.tokens[self.at] == word
        self.at += found
        return found

    def past_article(self, at: int) -> int:
        return at + (self.tokens[at] in ARTICLES)

    def close(self, depth: int) -> None:
        while len(self.clauses) > depth:
            clause = self.clauses.pop()
            require(clause.words and not clause.needs_place)

    def is_verb(self, at: int) -> bool:
        word = self.tokens[at]
        return isinstance(word, str) and _may_be_finite(word)

    def awaits_verb(self) -> bool:
        return not all(map(_words_of, self.clauses))


def require(condition: object) -> None:
    if not condition:
        raise NoParse


def is_participle(word: str) -> bool:
    return word == "born" or verbs.is_only_participle(word)


@lru_cache(maxsize=4096)
def _may_be_finite(word: str) -> bool:
    if word in BREAKS or word in PREPOSITIONS or word in POSSESSIVES:
        return False
    return word in AUXILIARIES or verbs.has_form(word, "base", "third", "past", guess=True)
