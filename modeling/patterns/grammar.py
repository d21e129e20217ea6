"""Reading any predicate as English, in its own words and its own direction."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from modeling.kg.literals import parse_date, parse_quantity
from modeling.patterns import lexicon
from modeling.patterns.lexicon import PREPOSITIONS
from modeling.patterns.spelling import split_predicate

_TIME_PREPOSITIONS = {"date": "on", "year": "in"}
_TIME_NOUNS = ("date", "year", "time")
_BEING = (["a"], ["is"], ["isa"], ["is", "a"], ["is", "an"])


class Reading(NamedTuple):
    kind: Literal["noun", "verb"]
    words: str
    """A noun fits "the ___ of S is O", and a verb fits "S ___ O"."""
    unit: str = ""
    """Named by the predicate itself, as in `length_(in_metres)`; it belongs after O."""


def object_kind(name: str) -> str:
    """`date`, `year`, `number`, `boolean` or `name`. A month of a year counts as a year."""
    if date := parse_date(name):
        return "date" if date.day else "year"
    if re.fullmatch(r"1\d{3}|20\d\d", name):
        return "year"
    if parse_quantity(name):
        return "number"
    return "boolean" if name.lower() in ("true", "false", "yes", "no") else "name"


@lru_cache(maxsize=8192)
def read_predicate(predicate: str, object_kind: str = "name") -> Reading:
    words, unit = split_predicate(predicate, numeric=object_kind in ("number", "year"))
    if unit and object_kind == "year":
        object_kind = "number"
    if words in _BEING:
        return Reading("noun", "type")
    if object_kind == "boolean":
        return Reading("noun", " ".join(_flag(words)))
    if verb := _verb_phrase(words, object_kind):
        return Reading("verb", " ".join(verb), unit)
    return _noun_reading(words, object_kind, unit)


def head_position(words: list[str]) -> int:
    """Where a noun phrase has its main noun: `place` in `place of birth` and in `birth place`."""
    for position, word in enumerate(words[1:]):
        if word in PREPOSITIONS or word.startswith("("):
            return position
    return len(words) - 1


def _flag(words: list[str]) -> list[str]:
    """`isActive` is the `active status`, which can be true."""
    name = words[1:] if words[0] in ("is", "has") and words[1:] else words
    return name if name[-1] in ("status", "flag") else [*name, "status"]


def _noun_reading(words: list[str], kind: str, unit: str) -> Reading:
    owned = words[0] == "has" and len(words) > 1
    if owned:
        words = words[2:] if words[1] in ("a", "an", "the") and words[2:] else words[1:]
    words = _in_spoken_order(words[1:] if words[0] == "the" and words[1:] else words)
    head = head_position(words)
    if lexicon.is_plural(words[head]):
        if kind == "number" and not unit:
            return Reading("noun", " ".join(_count_of(words)))
        if kind == "year":
            return Reading("noun", " ".join(_count_of(words) if words[head] != "years" else words))
        words = [*words[:head], lexicon.singular(words[head]), *words[head + 1 :]]
        owned = True
    if owned and kind == "name" and words[head] in lexicon.SEVERAL:
        return Reading("verb", " ".join(["has", "the", *words]), unit)
    return Reading("noun", " ".join(words), unit)


def _count_of(words: list[str]) -> list[str]:
    if words[0] in lexicon.POSTPOSED and words[1:]:
        return [words[0], "number", "of", *words[1:]]
    return ["number", "of", *words]


def _in_spoken_order(words: list[str]) -> list[str]:
    """`area total` is `total area`, and `num pages` is `number of pages`."""
    if len(words) == 2 and words[1] in lexicon.POSTPOSED:
        return words[::-1]
    if words[0] in ("num", "no", "no.", "nr", "n", "#") and lexicon.is_plural(words[-1]):
        return ["number", "of", *words[2 if words[1] == "of" else 1 :]]
    return words


def _verb_phrase(words: list[str], kind: str) -> list[str] | None:
    """The finite verb phrase that the words make, if they are not a noun phrase."""
    first, rest = words[0], words[1:]
    if first == "has" and rest:
        return _having(rest, kind)
    if first == "is" or (first in lexicon.AUXILIARIES and rest):
        return _after_auxiliary(first, rest, kind)
    if rest and lexicon.is_adverb(first) and (phrase := _with_adverb(first, rest, kind)):
        return phrase
    for read in (_past, _present, _predicative, _noun_then_participle):
        if phrase := read(words, kind):
            return phrase
    return None


def _having(words: list[str], kind: str) -> list[str] | None:
    """`has been`, `has won` and `has effect on` are verbs; `has author` is left to the nouns."""
    first = words[0]
    perfect = lexicon.is_participle(first) and (
        not words[1:] or words[1] in PREPOSITIONS or first in lexicon.ACTIVE
    )
    if first == "been" or perfect:
        return ["has", first, *_complement(words[1:], kind, dated=True)]
    if first in PREPOSITIONS:
        return ["has", *words]
    return ["has", *_complement(words, kind)] if words[-1] in PREPOSITIONS else None


def _after_auxiliary(auxiliary: str, words: list[str], kind: str) -> list[str] | None:
    if auxiliary not in ("is", "was", "are", "were"):
        return [auxiliary, words[0], *_complement(words[1:], kind)]
    be = {"are": "is", "were": "was"}.get(auxiliary, auxiliary)
    start = next((i for i, word in enumerate(words) if not lexicon.is_adverb(word)), 0)
    word = words[start]
    if lexicon.is_participle(word) or lexicon.verb_of_gerund(word) or word == "being":
        return [be, *words[: start + 1], *_complement(words[start + 1 :], kind, dated=True)]
    if phrase := _predicative(words[start:], kind):
        return [be, *words[:start], *phrase[1:]]
    return [be, *words, *([_TIME_PREPOSITIONS[kind]] if kind in _TIME_PREPOSITIONS else [])]


def _with_adverb(adverb: str, words: list[str], kind: str) -> list[str] | None:
    phrase = _verb_phrase(words, kind)
    if not phrase or (phrase[:2] in (["is", "the"], ["is", "a"], ["is", "an"])):
        return None  # `first owner of` is read as a whole.
    if phrase[0] in ("is", "was"):
        be = "was" if adverb in ("formerly", "previously", "once", "last", "first") else phrase[0]
        return [be, adverb, *phrase[1:]]
    return [adverb, *phrase]


def _past(words: list[str], kind: str) -> list[str] | None:
    """`influenced`, `influenced by`, `died in`, `founded` with a date."""
    first, rest = words[0], words[1:]
    before_preposition = bool(rest) and rest[0] in PREPOSITIONS
    if first in lexicon.IRREGULAR_PASTS:
        return [first, *_complement(rest, kind, dated=True)]
    if not lexicon.is_participle(first) and not (
        first in lexicon.NOUN_PARTICIPLES and before_preposition and rest[0] != "of"
    ):
        return None
    if kind in _TIME_PREPOSITIONS and len(rest) == 1 and rest[0] in _TIME_NOUNS:
        rest = []
    elif rest and not before_preposition and not _takes_object(first, rest, kind):
        return None  # `related topic`
    complement = _complement(rest, kind, dated=True)
    if first == "born" and not complement:
        complement = ["in"]
    if not _is_passive(first, complement):
        return [first, *complement]
    lasting = first in lexicon.STATES and kind not in _TIME_PREPOSITIONS
    return ["is" if lasting else "was", first, *complement]


def _takes_object(participle: str, rest: list[str], kind: str) -> bool:
    if rest[-1] in PREPOSITIONS or rest[0] in lexicon.DETERMINERS or rest[0] in ("up", "out"):
        return True
    return participle in lexicon.ACTIVE and kind == "name" and rest[-1] not in _TIME_NOUNS


def _is_passive(participle: str, complement: list[str]) -> bool:
    if participle in lexicon.ONLY_PARTICIPLES or participle in lexicon.NAMING:
        return True
    if complement[-1:] == ["by"]:
        return True
    if not complement or complement[0] not in (*PREPOSITIONS, "up", "out", "down"):
        return False
    return complement[0] == "by" or participle not in lexicon.INTRANSITIVE


def _present(words: list[str], kind: str) -> list[str] | None:
    """`treats`, `works for`, `belong to`, `starring`."""
    first, rest = words[0], words[1:]
    ends_open = bool(rest) and rest[-1] in PREPOSITIONS
    follows = rest[0] if rest else ""
    if verb := lexicon.verb_of_third_person(first):
        counts = kind != "name" and verb not in lexicon.VERBS | lexicon.MEASURING_VERBS
        noun = (counts and not ends_open) or (follows == "of" and verb not in lexicon.VERBS)
        if noun and not (kind == "date" and not rest):
            return None
        return [first, *_complement(rest, kind, dated=kind == "date" or verb in lexicon.VERBS)]
    with_particle = ends_open and follows in PREPOSITIONS and follows != "of"
    if with_particle and lexicon.is_plural(first) and first != "friends":
        return [first, *_complement(rest, kind)]
    if first in lexicon.VERBS and (not rest or ends_open or follows in PREPOSITIONS):
        return [lexicon.with_s(first), *_complement(rest, kind, dated=True)]
    if with_particle and first in lexicon.ALL_VERBS | {"work"} and not lexicon.is_adjective(first):
        return [lexicon.with_s(first), *rest]
    if (verb := lexicon.verb_of_gerund(first)) and not rest and kind == "name":
        return [lexicon.with_s(verb)]
    if with_particle and first.endswith("ing") and (verb or first in ("living", "working")):
        return ["is", *words]
    return None


def _predicative(words: list[str], kind: str) -> list[str] | None:
    """What follows "is": `near`, `adjacent to`, `capital of`, `member of political party`."""
    cut = next((i for i, word in enumerate(words) if word in PREPOSITIONS), None)
    if cut is None:
        return ["is", "worth"] if words == ["worth"] else None
    before, after = words[:cut], words[cut:]
    ends_open = words[-1] in PREPOSITIONS
    if not before:
        return None if words[0] == "per" else ["is", *_complement(after, kind)]
    if lexicon.is_adjective(before[-1]) and (ends_open or len(before) == 1) and kind != "number":
        article = ["the"] if before == ["subject"] and after[0] == "of" else []
        return ["is", *article, *before, *_complement(after, kind)]
    if ends_open and lexicon.is_participle(before[-1]):
        return None
    if ends_open or (before in (["member"], ["part"]) and after[0] == "of" and kind == "name"):
        return ["is", *_article(before, after[0]), *before, *_complement(after, kind)]
    return None


def _article(noun: list[str], preposition: str) -> list[str]:
    if noun[0] in lexicon.DETERMINERS or noun in (["part"], ["home"]):
        return []
    if lexicon.is_plural(noun[-1]):
        return []
    unique = noun[0] in ("same", "first", "last", "main", "primary", "successor", "sequel", "heir")
    if not unique and (noun[-1] in lexicon.INDEFINITE or preposition != "of"):
        return [lexicon.indefinite_article(noun[0])]
    return ["the"]


def _noun_then_participle(words: list[str], kind: str) -> list[str] | None:
    """`date founded`, `award received`, `music composed by`."""
    if len(words) > 2 and words[-1] in PREPOSITIONS and lexicon.is_participle(words[-2]):
        return ["has", *words]
    if len(words) < 2 or not lexicon.is_participle(words[-1]):
        return None
    *noun, participle = words
    if len(noun) == 1 and noun[0] in _TIME_NOUNS and kind in _TIME_PREPOSITIONS:
        return _past([participle], kind)
    if kind == "name" and participle in lexicon.ACTIVE:
        one = lexicon.singular(noun[-1]) if lexicon.is_plural(noun[-1]) else noun[-1]
        return [participle, "the", *noun[:-1], one]
    return None


def _complement(words: list[str], kind: str, dated: bool = False) -> list[str]:
    """What stands between a verb and O, with the articles that an identifier leaves out."""
    if words and words[-1] in PREPOSITIONS:
        if dated and words[-1] in ("at", "on", "in") and kind in _TIME_PREPOSITIONS:
            words = [*words[:-1], _TIME_PREPOSITIONS[kind]]
        return _with_indefinite_article(words)
    if dated and kind in _TIME_PREPOSITIONS:
        if words[-2:] in (["on", "date"], ["in", "year"], ["at", "time"]):
            words = words[:-2]
        return [*words, _TIME_PREPOSITIONS[kind]]
    start = max((i + 1 for i, word in enumerate(words) if word in PREPOSITIONS), default=0)
    if "of" in words[1:]:  # `in place of birth`
        start = 1 if words[0] in PREPOSITIONS else 0
    noun = words[start:]
    if not noun or noun[0] in lexicon.DETERMINERS or noun[0] in lexicon.VERBS:
        return words
    if noun[0] in ("be", "up", "out") or lexicon.is_adverb(noun[-1]):
        return words
    return [*words[:start], "the", *noun]


def _with_indefinite_article(words: list[str]) -> list[str]:
    """`border with` is `a border with`."""
    noun, first = words[:-1], words[0]
    if not noun or first in PREPOSITIONS | lexicon.DETERMINERS | {"up", "out", "down", "been"}:
        return words
    last = noun[-1]
    if last in lexicon.BARE or lexicon.is_plural(last) or lexicon.is_participle(last):
        return words
    if lexicon.is_adverb(last) or lexicon.is_adjective(last):
        return words
    return ["the" if first == "same" else lexicon.indefinite_article(first), *words]
