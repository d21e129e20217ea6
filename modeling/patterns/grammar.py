"""Reading any predicate as English, in its own words and its own direction."""

from functools import lru_cache
from typing import Literal, NamedTuple

from modeling.masking.entity_types import kind_of
from modeling.patterns import lexicon, nouns
from modeling.patterns.spelling import split_predicate
from modeling.patterns.verbs import verb_phrase

_BEING = (["a"], ["is"], ["isa"], ["is", "a"], ["is", "an"])


class Reading(NamedTuple):
    kind: Literal["noun", "verb"]
    words: str
    """A noun fits "the ___ of S is O", and a verb fits "S ___ O"."""
    unit: str = ""
    """Named by the predicate itself, as in `length_(in_metres)`; it belongs after O."""


def object_kind(name: str) -> str:
    """`name`, `date`, `year`, `number` or `boolean`."""
    return "boolean" if name.lower() in ("true", "false", "yes", "no") else kind_of(name)


@lru_cache(maxsize=8192)
def read_predicate(predicate: str, object_kind: str = "name") -> Reading:
    words, unit = split_predicate(predicate, numeric=object_kind in ("number", "year"))
    kind = "number" if unit and object_kind == "year" else object_kind
    if words in _BEING:
        return Reading("noun", "type")
    if words[:2] == ["subject", "has"]:
        words = words[1:]
    if kind == "boolean":
        return Reading("noun", " ".join(_flag(words)))
    if verb := verb_phrase(words, kind):
        return Reading("verb", " ".join(verb), unit)
    return _noun_reading(words, kind, unit)


def _flag(words: list[str]) -> list[str]:
    """`isActive` is the `active status`, which can be true."""
    name = words[1:] if words[0] in ("is", "has") and words[1:] else words
    return name if name[-1] in ("status", "flag") else [*name, "status"]


def _noun_reading(words: list[str], kind: str, unit: str) -> Reading:
    owned = words[0] in ("has", "have")
    while words[1:] and words[0] in ("has", "have", "a", "an", "the"):
        words = words[1:]
    words = nouns.in_spoken_order(words)
    head = words[nouns.head_position(words)]
    if head in lexicon.PLURALS_ONLY or (lexicon.is_plural(head) and ("and" in words or unit)):
        had = ["has", "the", *words] if kind == "name" else ["has", *words, "of"]
        return Reading("verb", " ".join(had), unit)
    if lexicon.is_plural(head):
        if kind == "number" or (kind == "year" and head in lexicon.COUNTED):
            return Reading("noun", " ".join(nouns.count_of(words)))
        if head != "years":
            words, head, owned = nouns.in_singular(words), lexicon.singular(head), True
    if owned and kind == "name" and head in lexicon.SEVERAL:
        return Reading("verb", " ".join(["has", "the", *words]), unit)
    return Reading("noun", " ".join(words), unit)
