"""Normalisation: the spellings under which a date, a number or an acronym is one entity."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from modeling.english.literals import NUMBER, Date, Quantity, find_dates
from modeling.english.units import EVERYDAY_UNITS
from modeling.english.words import FUNCTION_WORDS
from modeling.kg.names import fold, without_qualifier

_NUMERIC_DATE = re.compile(r"\b(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})\b")
_NEXT_WORD = re.compile(r"\s?[^\W\d]\w*")
_DEMONYM = re.compile(r"[A-Z]\w+(?:an|ish|ese|ch|iss|eek|i)s?")


class Word(NamedTuple):
    folded: str
    start: int
    end: int
    capitalised: bool


def words_of(text: str) -> list[Word]:
    """Runs of letters or digits. Punctuation never decides whether a name matches."""
    return [
        Word(fold(match[0]), match.start(), match.end(), not match[0][0].islower())
        for match in re.finditer(r"[^\W_]+", text)
    ]


def squash(text: str) -> str:
    """`A.S. Roma` and `AS Roma` are both `asroma`."""
    return "".join(word.folded for word in words_of(text))


def initials(name: str) -> set[str]:
    """The acronyms that a name of several capitalised words could have."""
    words = words_of(without_qualifier(name))
    content = [word for word in words if word.folded not in FUNCTION_WORDS]
    if len(content) < 2 or not all(word.capitalised for word in content):
        return set()
    return {"".join(word.folded[0] for word in chosen) for chosen in (words, content)}


def looks_like_demonym(name: str) -> bool:
    return bool(_DEMONYM.fullmatch(name))


def is_demonym(surface: str, name: str) -> bool:
    """`Italian` is one for `Italy`, but not for `Italian language`."""
    return looks_like_demonym(surface) and squash(surface).rstrip("s") not in squash(name)


def date_spans(text: str, date: Date) -> Iterator[tuple[int, int]]:
    for start, end, found in find_dates(text):
        if found == date:
            yield start, end
    # The date is known, so either order of day and month identifies it.
    for match in _NUMERIC_DATE.finditer(text):
        if sorted(map(int, match.groups())) == sorted(part or 0 for part in date):
            yield match.span()


def quantity_spans(text: str, quantity: Quantity) -> Iterator[tuple[int, int]]:
    """Each place where the value stands, with as much of its unit as follows."""
    unit = {EVERYDAY_UNITS.get(word.folded, word.folded) for word in words_of(quantity.unit)}
    for match in NUMBER.finditer(text):
        start, end = match.span()
        if text[start - 1 : start].isalnum():
            continue
        if Decimal(match[0].replace(",", "")) != abs(quantity.value):
            continue
        if quantity.value < 0 and text[start - 1 : start] in ("-", "−"):
            start -= 1
        while (tail := _NEXT_WORD.match(text, end)) and unit:
            word = fold(tail[0].strip())
            if EVERYDAY_UNITS.get(word, word) not in unit:
                break
            end = tail.end()
        yield start, end
