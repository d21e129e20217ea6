"""What the words of a draft claim, and the normal form in which wordings are compared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from modeling.english import nouns, verbs
from modeling.english.words import ARTICLES, AUXILIARIES, BE, PREPOSITIONS, stem

Words = tuple[str, ...]
_IDLE = ARTICLES | {"also", "both", "its", "their", "'", '"'}
_OWNING = ("of", "in", "for")
_SERVING = ("to", "at", "with", "on")
ORDER_ADVERBS = ("first", "last")
_COMPASS = re.compile("(?:north|south)(?:east|west)?|east|west")
_POSITIONS = (("be", "to"), ("lie",), ("lie", "to"), ("be", "located"), ("be", "located", "to"))


class Phrase(NamedTuple):
    """ "X words Y tail", or "X's noun words Y tail". Its first word is a finite verb."""

    noun: Words
    words: Words
    tail: Words = ()
    is_adjective: bool = False
    """Y is "Norwegian", and not "Norway"."""
    is_reduced: bool = False
    """The text left the verb out, as in "X, born in Y", and so has no tense."""

    @property
    def spoken(self) -> Words:
        """Its words in the order of a sentence: "first aired on", and not "aired first on"."""
        verb, *rest = self.words
        is_adverb = rest and rest[0] in ORDER_ADVERBS and verb not in AUXILIARIES
        return (rest[0], verb, *rest[1:]) if is_adverb and rest[1:] else self.words

    @property
    def has_plural_noun(self) -> bool:
        """ "the leaders", but not "one of the leaders"."""
        words = [word for word in self.noun if word not in ARTICLES]
        return bool(words) and "one" not in words and nouns.is_plural(" ".join(words))

    def wording(self, head: str, value: str) -> str:
        """With the names of the slots that X and Y fill."""
        slot = f"{{adjective {value}}}" if self.is_adjective else f"{{{value}}}"
        owner = [f"{{{head}}}'s", *self.noun] if self.noun else [f"{{{head}}}"]
        words = (",", *self.words[1:]) if self.is_reduced else self.spoken
        return " ".join([*owner, *words, slot, *self.tail]).replace(" ,", ",")

    def hint(self, is_reversed: bool) -> str | None:
        """Its noun or its verb phrase, as a pretrained model is asked for them."""
        form = form_of(self, False, frozenset())
        if self.is_adjective or form.is_swapped != is_reversed:
            return None
        if self.noun or is_reversed:
            return " ".join(form.noun) if form.words == ("be",) and not form.tail else None
        return " ".join([*self.spoken, *["*"] * bool(self.tail), *self.tail])


class Reading(NamedTuple):
    """One way to take a claim."""

    head: str
    phrase: Phrase | None
    """None for a place after a place: "Y" in "X, Y"."""
    within: "Claim | None" = None
    """For such a place, the claim that put the head in the narrower one before it."""


@dataclass(eq=False, slots=True)
class Claim:
    """That `value` stands in some relation to an entity. The numbers are places in the template."""

    readings: list[Reading]
    value: str
    value_at: int | None
    """None where "where" stands for it."""
    span: list[int]
    tail_at: range = range(0)
    noun_at: range = range(0)
    verb_at: int | None = None
    agrees_with: Words = ()
    """The entities that are its verb's subject."""


class Pointer(NamedTuple):
    """Words that stand for the entity that a clause is about: a name, "it" or "its leader"."""

    term: str
    case: Literal["subject", "possessive", "name"]
    end: int
    noun: Words = ()


@dataclass
class Parse:
    claims: list[Claim] = field(default_factory=list)
    kinds: list[tuple[str, Words]] = field(default_factory=list)
    """What the text calls an entity in passing, as in "the book X"."""
    pointers: dict[int, Pointer] = field(default_factory=dict)
    """By the place where each starts."""
    pauses: dict[int, bool] = field(default_factory=dict)
    """For the place of a word, whether a comma belongs before it, whatever the draft has."""


class Form(NamedTuple):
    """A phrase without its articles, tense and number. All forms of a frame share one."""

    noun: Words
    words: Words
    tail: Words
    is_swapped: bool = False
    """Whether the owner, or the verb's subject, is the second of the two entities."""

    @property
    def swapped(self) -> "Form":
        return Form(self.noun, self.words, self.tail, not self.is_swapped)

    @property
    def all_words(self) -> Words:
        return *self.noun, *self.words, *self.tail

    @property
    def pivot(self) -> tuple[str, bool] | None:
        """The word that tells the two ends apart, and whether the second end owns or does it."""
        if self.noun:
            return self.noun[-1], self.is_swapped
        if self.words[:-2] in _POSITIONS and self.words[-1] == "of":
            return self.words[-2], not self.is_swapped
        if self.words[0] == "be" and self.words[-1] in _SERVING and _is_noun(self.words[1:-1]):
            return self.words[-2], not self.is_swapped
        if self.words[0] == "be" and self.words[2:] == ("than",):
            return self.words[1], not self.is_swapped
        if self.words == ("have",) and self.tail[:1] == ("to",):
            return self.tail[-1], self.is_swapped
        if self.words[0] == "be" and self.words[2:] == ("by",):
            verb = verbs.analyse(self.words[1], guess=True)
            return (f"to {verb.lemma}", not self.is_swapped) if verb else None
        return (f"to {self.words[0]}", self.is_swapped) if len(self.words) == 1 else None


@lru_cache(maxsize=32_768)
def form_of(phrase: Phrase, is_time: bool, units: frozenset[str]) -> Form:
    """`units` are the spellings of the predicate's own unit, which is added where it is missing."""
    verb = verbs.analyse(phrase.words[0], guess=True)
    lemma = "be" if phrase.words[0] in BE else verb.lemma if verb else phrase.words[0]
    words, noun = _bare(phrase.words[1:]), _bare(phrase.noun)
    tail = tuple(word for word in _bare(phrase.tail) if word not in units)
    if is_time and words[-1:] == ("on",):
        words = (*words[:-1], "in")
    if phrase.is_adjective:
        return Form(noun, (lemma, *words, "(adjective)"), tail)
    if noun:
        return Form(_singular(noun), ("be" if lemma == "include" else lemma, *words), tail)
    if lemma == "be" and not words and phrase.words[-1] in ("a", "an"):
        return Form((), ("be", "a"), tail)
    if lemma == "be" and words[1:] == ("of",) and _COMPASS.fullmatch(words[0]):
        return Form((), ("be", "to", *words), tail)  # "is west of Y" is not "is Y's west"
    if lemma == "be" and words[-1:] and words[-1] in _OWNING and _is_noun(words[:-1]):
        return Form(_singular(words[:-1]), ("be",), tail, is_swapped=True)
    if lemma == "have" and not words and tail[:1] == ("as",) and _is_noun(tail[1:]):
        return Form(_singular(tail[1:]), ("be",), ())
    if lemma == "have" and _is_noun(owned := words[:-1] if words[-1:] == ("of",) else words):
        return Form(_singular(owned), ("be",), tail)
    return Form((), (lemma, *words), tail)


def without_labels(form: Form, own: frozenset[str]) -> Iterator[Form]:
    """The predicate's own word may name its value: "in the city of Y", or "in the Y region"."""
    yield form
    if form.noun or len(own) != 1:
        return
    if len(form.tail) == 1 and root(form.tail[0]) in own:
        yield form._replace(tail=())
    words = form.words[:-1] if form.words[-1] == "of" else form.words
    if words[2:] and root(words[-1]) in own and not verbs.is_participle(words[-1]):
        yield form._replace(words=words[:-1])


@lru_cache(maxsize=8192)
def root(word: str) -> str:
    """The same for all the forms of a word."""
    verb = verbs.analyse(word)
    return stem(verb.lemma if verb else nouns.singular(word))


def _bare(words: Words) -> Words:
    kept = tuple(word for word in words if word not in _IDLE)
    start = next((n for n in range(len(kept)) if kept[n : n + 2] == ("one", "of")), None)
    return kept if start is None else kept[:start] + kept[start + 2 :]


def _is_noun(words: Words) -> bool:
    if not words or not (PREPOSITIONS - {"of"}).isdisjoint(words) or not BE.isdisjoint(words):
        return False
    return not any(map(verbs.is_only_participle, (words[0], words[-1])))


def _singular(noun: Words) -> Words:
    return tuple(nouns.singular(" ".join(noun)).split())
