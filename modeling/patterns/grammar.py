"""Reading any predicate as a noun or a verb phrase, in its own words and its own direction."""

from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from modeling.english import nouns, senses, units, verbs
from modeling.english.values import read_value
from modeling.english.words import ARTICLES, PREPOSITIONS
from modeling.masking.entity_types import kind_of
from modeling.patterns.spelling import split_predicate
from modeling.patterns.verb_phrases import verb_phrase

_BEING = (["a"], ["is"], ["isa"], ["is", "a"], ["is", "an"])
# A film `rated` PG is rated so, but in a property graph a user RATED a film.
_ACTIVE_EDGES: tuple[str, ...] = ("appointed", "called", "elected", "ranked", "rated")
_ACTIVE_EDGES += ("commands", "funds", "rules", "stores", "targets")
_SPANS = {"date from": "start date", "date to": "end date", "date until": "end date"}


class PredicateReading(NamedTuple):
    words: str
    """A noun that fits "the ___ of S is O", or a verb that fits "S ___ O"."""
    unit: str = ""
    """Named by the predicate itself, as in `length_(in_metres)`; it belongs after O."""


class Analysis(NamedTuple):
    """A predicate as a verb phrase, or as a noun phrase in the number that it was given in."""

    is_verb: bool
    words: tuple[str, ...]
    unit: str
    kind: str
    """The value's: `name`, `date`, `year`, `number` or `boolean`. A measure has no `year`."""
    is_had: bool = False
    """Whether a noun came after "has"."""

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    @property
    def head(self) -> str:
        head = nouns.head(self.phrase)
        return head.lower() if head.istitle() else head


def object_kind(name: str) -> str:
    """`name`, `date`, `year`, `number` or `boolean`."""
    kind = read_value(name).kind
    return "boolean" if kind in ("true", "false") else "date" if kind == "date" else kind_of(name)


@lru_cache(maxsize=8192)
def analyse_predicate(predicate: str, kind: str) -> Analysis:
    words, unit = split_predicate(predicate, numeric=kind in ("number", "year"))
    kind = "number" if unit and kind == "year" else kind
    if words[0] in senses.KINDS_OF_SUBJECT and _is_finite("".join(words[1:2]), kind):
        words = words[1:]
    words = _SPANS.get(" ".join(words), " ".join(words)).split() or words
    if kind == "boolean":
        return Analysis(False, tuple(words), unit, kind)
    if words in _BEING:
        return Analysis(False, ("type",), unit, kind)
    # A property graph's SPONSORS is a verb, and a table's "sponsors" are those who sponsor.
    names_agents = len(words) == 1 and words[0] in senses.AGENT_PLURALS and not predicate.isupper()
    if predicate.isupper() and kind == "name" and "".join(words) in _ACTIVE_EDGES:
        return Analysis(True, tuple(words), unit, kind)
    # A remark in brackets follows the value: "regulates O (molecular biology)".
    plain = list(takewhile(lambda word: not word.startswith("("), words))
    plain = plain if plain and words[-1].endswith(")") and not unit else words
    if not names_agents and (verb := verb_phrase(plain, kind)):
        return Analysis(True, tuple(verb), unit or " ".join(words[len(plain) :]), kind)
    is_had = words[0] in ("has", "have")
    while words[1:] and words[0] in ("has", "have", *ARTICLES):
        words = words[1:]
    words = _in_spoken_order(_without_own_subject(words), kind)
    if kind == "name" and words[-1] == "name" and "".join(words[-2:-1]) in senses.ROLES:
        words = words[:-1]  # The value of `manager name` is the manager.
    head = nouns.head(" ".join(words))
    is_amount = head in senses.COUNTED | senses.AMOUNTS_OF or words[:2] == ["number", "of"]
    is_measure = head in senses.MEASURES and head not in ("time", "period", "point")
    kind = "number" if kind == "year" and (is_amount or is_measure) else kind
    return Analysis(False, tuple(words), unit, kind, is_had)


@lru_cache(maxsize=8192)
def read_predicate(predicate: str, object_kind: str = "name") -> PredicateReading:
    """The analysis as a trained network copies it, with any noun in the singular."""
    analysis = analyse_predicate(predicate, object_kind)
    phrase, head, unit = analysis.phrase, analysis.head, analysis.unit
    if analysis.kind == "boolean":
        return PredicateReading(status_of(analysis))
    if analysis.is_verb:
        return PredicateReading(phrase, unit)
    is_one_of_several = analysis.is_had or nouns.is_plural(phrase)
    if is_one_of_several and object_kind == "name" and nouns.singular(head) in senses.SEVERAL:
        return PredicateReading(f"has the {nouns.singular(phrase)}", unit)
    if not nouns.is_plural(phrase) or (head == "years" and analysis.kind != "number"):
        return PredicateReading(phrase, unit)
    is_one_value = head in senses.ONE_VALUE or nouns.singular(head) == head
    if is_one_value or head in senses.AMOUNTS_OF or "and" in analysis.words or unit:
        had = f"has the {phrase}" if analysis.kind == "name" else f"has {phrase} of"
        return PredicateReading(had, unit)
    return PredicateReading(
        count_of(phrase) if analysis.kind == "number" else nouns.singular(phrase)
    )


def status_of(flag: Analysis) -> str:
    """`isActive` is the `active status`, which can be true."""
    name = flag.words[1:] if flag.words[0] in ("is", "has") and flag.words[1:] else flag.words
    return " ".join(name if name[-1] in ("status", "flag") else (*name, "status"))


def count_of(plural: str) -> str:
    first, _, rest = plural.partition(" ")
    return f"{first} number of {rest}" if first in senses.QUALIFYING else f"number of {plural}"


def _is_finite(word: str, kind: str) -> bool:
    verb = verbs.analyse(word)
    return (
        kind == "name"
        and verb is not None
        and "third" in verb.forms
        and not verbs.is_mostly_noun(verb.lemma)
    )


def _without_own_subject(words: list[str]) -> list[str]:
    """`mouth of the watercourse` is the `mouth`, and so `language of film or TV show` too."""
    if "of" not in words[1:] or words[0] in ("number", "list", "type", *senses.ONE_OF_MANY):
        return words
    position = len(words) - 1 - words[::-1].index("of")
    tail = words[position + 1 :]
    is_definite = len(tail) == 2 and tail[0] in ARTICLES and tail[1] in senses.WHOLES
    is_either = tail[1:2] == ["or"] and tail[0] in senses.WHOLES
    is_plain = PREPOSITIONS.isdisjoint(words[:position])
    return words[:position] if is_plain and (is_definite or is_either) else words


def _in_spoken_order(words: list[str], kind: str) -> list[str]:
    """`area total` is `total area`, and `number pages` is `number of pages`."""
    if len(words) == 2 and words[1] in senses.QUALIFYING:
        return words[::-1]
    is_plural = nouns.is_plural(words[-1]) and not units.is_name(words[-1])
    if words[0] == "number" and is_plural and PREPOSITIONS.isdisjoint(words):
        return ["number", "of", *words[1:]]
    if kind == "number" and len(words) == 1 and verbs.is_only_participle(words[0]):
        return ["number", *words]
    return words
