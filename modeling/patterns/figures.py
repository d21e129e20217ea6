"""Wordings for counts and measures: "has 3 floors", "is 346 km long", "has a depth of 4"."""

import re
from collections.abc import Iterator

from modeling.english import nouns, senses, units, verbs
from modeling.english.words import PREPOSITIONS
from modeling.patterns.grammar import Analysis

_MEASURE_ENDING = re.compile(r"\w{2}(?:ity|[ae]nc[ey]|age|[st]ion|ness|itude|th|ture)$")
_PERIODS = {"annual": " per year", "yearly": " per year", "monthly": " per month"}
_PERIODS |= {"weekly": " per week", "daily": " per day"}
_CASUALTIES = ("dead", "injured", "missing", "wounded")
_BOUNDS = ("maximum", "minimum", "total", "average")


def figure_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    phrase, head = noun.phrase, noun.head
    has_unit = kind == "quantity" or bool(noun.unit)
    if noun.kind != "number":
        if head in senses.SCORES and kind == "name" and not nouns.is_plural(phrase):
            is_scale = phrase != "record" and senses.SINGLING.isdisjoint(noun.words)
            yield from having(phrase) if is_scale else ()
        return
    if count := _count(noun, has_unit and noun.unit not in ("thousand", "million", "billion")):
        yield count
        return
    if has_unit:
        yield from _extent(noun, classes)
    if not has_unit and (phrase in senses.POSITIONS or head == noun.words[-1] == "zone"):
        yield f"{{subject}} is {senses.POSITIONS[head]} {phrase} {{object}}"
    elif phrase in ("rank", "ranking"):
        yield "{subject} is ranked {object}"
    elif phrase == "age" and "person" in classes and not has_unit:
        yield "{subject} is {object} years old"
    if nouns.is_plural(phrase):
        if head in senses.AMOUNTS_OF:
            yield f"{{subject}} has {phrase} of {{object}}"
    elif head in senses.NUTRIENTS:
        yield from having(f"{phrase} content") if head == noun.words[-1] else ()
    elif noun.words[0] == "amount" and verbs.is_participle(noun.words[-1]):
        yield f"{{subject}}'s {phrase} is {{amount object}}"
    elif is_measure(head) or (noun.words[0] in (*_BOUNDS, "gross", "net") and noun.words[1:]):
        yield from having(phrase)


def counted_object(verb: tuple[str, ...]) -> str | None:
    """`contains calories` has its number before the noun."""
    start = max((i for i, word in enumerate(verb) if word in PREPOSITIONS), default=0) + 1
    noun = " ".join(verb[start:])
    if not noun or not nouns.is_plural(verb[-1]) or (verb[0] in ("is", "was") and start == 1):
        return None
    return f"{{subject}} {' '.join(verb[:start])} {{object}} {noun}"


def is_measure(head: str) -> bool:
    by_ending = bool(_MEASURE_ENDING.search(head)) and head not in senses.LABELS
    return by_ending or head in senses.MEASURES


def having(phrase: str) -> Iterator[str]:
    """Not after another "of", as in "has a number of deaths of 4"."""
    is_vague = phrase in ("amount", "count", "quantity", "sum", "total")
    if not is_vague and not phrase.startswith("number ") and phrase.split()[-1] not in PREPOSITIONS:
        yield f"{{subject}} has {nouns.indefinite_article(phrase)} {phrase} of {{object}}"


def _count(noun: Analysis, has_unit: bool) -> str | None:
    """`number of floors`, `floors`, `floor count`, `maximum number of players`, `units sold`."""
    words = list(noun.words)
    period = _PERIODS[words.pop(0)] if words[0] in _PERIODS and words[1:] else ""
    if words[1:] and words[-1] == "YTD":
        words, period = words[:-1], " in the year to date"
    bound = words.pop(0) if words[0] in _BOUNDS and words[1:] else ""
    if words[:2] == ["number", "of"]:
        words = words[2:]
    elif words[1:] and words[-1] == "count":
        words = nouns.plural(" ".join(words[:-1])).split()
    elif nouns.head(" ".join(words)) in senses.AMOUNTS_OF:
        return None
    things = " ".join(words)
    if things in _CASUALTIES and len(words) < len(noun.words):
        return f"{{subject}} had {{object}} {things}"
    head = nouns.head(things)
    is_countable = nouns.is_plural(things) or (
        head in ("staff", "aircraft", "species") and len(words) < len(noun.words)
    )
    is_time = units.is_name(head) and head != "calories" and nouns.head_position(words) == 0
    # `years of experience`, `days on lot` and `hours billed` are counted.
    is_time = is_time and (not words[1:] or words[1] == "active" or words[-1] in PREPOSITIONS)
    if (
        not is_countable
        or has_unit
        or is_time
        or head == "times"
        or words[-1] in ("for", "against")
    ):
        return None
    amount = (
        f"{nouns.indefinite_article(bound)} {bound} of {{object}}"
        if bound not in ("", "total")
        else "{object}"
    )
    if words[-1] in senses.GAINING and PREPOSITIONS.isdisjoint(words):
        return f"{{subject}} {words[-1]} {amount} {' '.join(words[:-1])}{period}"
    is_over = head in senses.TALLIES or (words[-1] != head and verbs.is_participle(words[-1]))
    is_over &= bound not in ("maximum", "minimum")
    return f"{{subject}} {'had' if is_over and not period else 'has'} {amount} {things}{period}"


def _extent(noun: Analysis, classes: frozenset[str]) -> Iterator[str]:
    phrase, words = noun.phrase, noun.words
    if phrase in senses.EXTENTS:
        yield f"{{subject}} is {{object}} {senses.EXTENTS[phrase]}"
    elif phrase == "height" and not classes.isdisjoint(("person", "building", "mountain")):
        yield f"{{subject}} is {{object}} {'high' if 'mountain' in classes else 'tall'}"
    elif phrase == "weight":
        yield "{subject} weighs {object}"
    elif phrase == "age":
        yield "{subject} is {object} old"
    elif phrase == "calories":
        yield "{subject} has {object}"
    elif phrase == "price":
        yield "{subject} costs {object}"
    elif nouns.singular(phrase.removesuffix(" content")) in senses.NUTRIENTS:
        yield f"{{subject}} contains {{object}} of {words[0]}"
    elif words[0] in ("elevation", "altitude", "height") and words[1:2] == ("above",):
        yield f"{{subject}} is {{object}} {' '.join(words[1:]).replace('the sea', 'sea')}"
    elif words[:2] == ("distance", "from") and words[2:] and words[2][0].isupper():
        yield f"{{subject}} is {{object}} {' '.join(words[1:])}"
