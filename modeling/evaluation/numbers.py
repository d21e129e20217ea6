"""The numbers and dates that a text writes, read by value."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from modeling.english.literals import NUMBER, Date, Quantity, find_dates
from modeling.kg.graph import Graph
from modeling.masking.normalise import date_spans

_UNITS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: n for n, word in enumerate(["one", *_UNITS], 1)}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
# "One" alone is more often a pronoun than a number.
_WRITTEN = re.compile(
    r"(?P<hedge>\b(?:about|around|approximately|roughly|nearly|almost|some) \W?)?"
    rf"(?P<number>(?:(?P<digits>{NUMBER.pattern})"
    rf"|\b(?:(?:{'|'.join(_TENS)})(?:[ -](?:one|{'|'.join(_UNITS[:8])}))?|{'|'.join(_UNITS)}"
    rf"|one(?= (?:{'|'.join(_SCALES)})))\b)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?)",
    re.IGNORECASE | re.ASCII,
)


class WrittenNumber(NamedTuple):
    start: int
    end: int
    value: Decimal
    tolerance: Decimal
    """Above 0 where the text shows that it rounds: `1.2 million`, `3.5`, `about 400`."""

    def says(self, value: Decimal) -> bool:
        return abs(self.value - value) <= self.tolerance


def numbers_in(text: str) -> Iterator[WrittenNumber]:
    """Without their signs, since a text may say "below zero" or "BCE" instead."""
    for match in _WRITTEN.finditer(text):
        if match["digits"]:
            value = Quantity(match["digits"]).value
        else:
            words = re.split("[ -]", match["number"].lower())
            value = Decimal(sum(_WORDS.get(word, 0) for word in words))
        last_digit = int((value.normalize() if match["hedge"] else value).as_tuple().exponent)
        scale = _SCALES.get((match["scale"] or "").lower(), 0)
        rounds = match["hedge"] or scale or last_digit < 0
        tolerance = Decimal(5).scaleb(last_digit + scale - 1) if rounds else Decimal(0)
        yield WrittenNumber(*match.span("number"), value.scaleb(scale), tolerance)


def spelt_as_in(text: str, claim: str) -> str:
    """The claim, with each date and number that the text has too in the text's own spelling."""
    written, changes = list(numbers_in(text)), {}
    for start, end, date in find_dates(claim):
        spellings = (text[first:last] for first, last in date_spans(text, date))
        changes[start, end] = next(spellings, claim[start:end])
    dates = list(changes)
    for start, end, value, _ in numbers_in(claim):
        same = sorted((n for n in written if n.says(value)), key=lambda n: abs(n.value - value))
        spellings = (text[number.start : number.end] for number in same)
        if claim[start].isdigit() and not any(first <= start < last for first, last in dates):
            changes[start, end] = next(spellings, claim[start:end])
    for (start, end), spelling in sorted(changes.items(), reverse=True):
        claim = claim[:start] + spelling + claim[end:]
    return claim


def extra_numbers(
    text: str, graph: Graph, given: str, explained: Iterable[tuple[int, int]]
) -> list[str]:
    """Numbers and dates that are not in `given`, outside the spans that are `explained`."""
    spans, extra = list(explained), []

    def is_open(start: int, end: int) -> bool:
        return not any(first <= start and end <= last for first, last in spans)

    values = {number.value for number in numbers_in(given)}
    dates = [date for _, _, date in find_dates(given)]
    for start, end, date in find_dates(text):
        is_known = any(_is_within(known, date) for known in dates)
        # A graph may give a date's parts apart, or in a spelling that is not read here.
        has_parts = not dates and values >= {date.year, date.day or date.year}
        if is_open(start, end) and not is_known and not has_parts:
            extra.append((start, end))
        spans.append((start, end))
    # "Her two children" counts a list.
    counts = set(Counter(triple[:2] for triple in graph.triples).values())
    for number in numbers_in(text):
        is_count = number.value in counts and text[number.start].isalpha()
        if is_open(*number[:2]) and not is_count and not any(map(number.says, values)):
            extra.append(number[:2])
    return list(dict.fromkeys(text[start:end] for start, end in sorted(extra)))


def _is_within(known: Date, written: Date) -> bool:
    return known == written or (written.day is None and known[:2] == written[:2])
