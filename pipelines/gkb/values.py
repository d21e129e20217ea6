"""Finding a fact's value in a sentence: whole, and not as a piece of some longer name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from modeling.english.literals import NUMBER, find_dates, parse_date
from modeling.english.units import EXTENT_SPELLINGS as _UNITS
from modeling.kg.names import without_qualifier
from pipelines.wikitext.facts import InfoboxFact

_QUANTITY = re.compile(
    rf"(?<![\w.,–-])({NUMBER.pattern})(?:[ -]?(?:{'|'.join(f'({u})' for u in _UNITS.values())}))?"
    r"(?![\w–]|[.,-]\d)"
)
_CAPITALISED_BEFORE = re.compile(r"(?<![^ (])(?!(?:Sir|The|In|At|On|Near) )[A-Z][\w.'’]* $|\w-$")
_CAPITALISED_AFTER = re.compile(
    r"(?: of(?: the)?)? [A-Z]|['’]s\b|-[A-Z]|\*| (?:and|&) [A-Z]\w+ [A-Z]"
)


class Mention(NamedTuple):
    """A span that the corpus has masked, counted from the start of its sentence."""

    start: int
    end: int
    gid: str
    linked: bool


class Found(NamedTuple):
    start: int
    end: int
    term: str
    """The triple's object."""


def find_value(
    fact: InfoboxFact, gid: str | None, sentence: str, mentions: list[Mention], *, common: bool
) -> Iterator[Found]:
    if date := parse_date(fact.value):
        stated = (Found(s, e, date.iso) for s, e, found in find_dates(sentence) if found == date)
        yield from stated
        yield from _find_year(str(date.year), sentence, within_dates=False)
    elif re.fullmatch(r"[12]\d{3}", fact.value) and re.search("date|year|added", fact.predicate):
        yield from _find_year(fact.value, sentence, within_dates=True)
    elif quantity := _QUANTITY.fullmatch(fact.value):
        yield from _find_quantity(quantity, sentence)
    else:
        yield from _find_name(fact, gid, sentence, mentions, common)


def _find_year(year: str, sentence: str, *, within_dates: bool) -> Iterator[Found]:
    """A sentence may give less of a date than the infobox, or more, but not another day."""
    for found in re.finditer(rf"(?<![\w,.–-]){year}(?![\w–/-]|[.,]\d)", sentence):
        days = (s for s, e, date in find_dates(sentence) if date.day and s <= found.start() < e)
        start = next(days, found.start())
        if within_dates or start == found.start():
            yield Found(start, found.end(), year)


def _find_quantity(quantity: re.Match[str], sentence: str) -> Iterator[Found]:
    amount, unit = quantity[1].replace(",", ""), quantity.lastindex or 1
    term = f"{amount} ({list(_UNITS)[unit - 2]})" if unit > 1 else amount
    for found in _QUANTITY.finditer(sentence):
        if found.lastindex == unit and float(found[1].replace(",", "")) == float(amount):
            yield Found(*found.span(), term)


def _find_name(
    fact: InfoboxFact, gid: str | None, sentence: str, mentions: list[Mention], common: bool
) -> Iterator[Found]:
    term = _term(fact)
    if term == fact.target:
        links = (m for m in mentions if m.linked and m.gid == gid)
        # A link on words such as `the city` does not name it.
        yield from (Found(m.start, m.end, term) for m in links if not sentence[m.start].islower())
    if len(fact.value) < 2 or fact.value.lower() not in sentence.lower():
        return
    flags = re.IGNORECASE if common else re.NOFLAG
    for found in re.finditer(rf"(?<!\w){re.escape(fact.value)}(?!\w)", sentence, flags):
        if not _is_in_longer_name(*found.span(), sentence, mentions):
            yield Found(*found.span(), term)


def _term(fact: InfoboxFact) -> str:
    """The linked title, unless it says something else: `[[Listed building|Grade I]]`."""
    title = without_qualifier(fact.target or "").lower()
    names = (title, title.partition(",")[0], title.removesuffix(" architecture"))
    is_same = fact.value.lower() in names or fact.value.lower().partition(",")[0] == title
    return fact.target if fact.target and is_same else fact.value


def _is_in_longer_name(start: int, end: int, sentence: str, mentions: list[Mention]) -> bool:
    for mention in mentions:
        if mention.linked and mention.start <= start and end <= mention.end:
            return sentence[start:end] not in sentence[mention.start : mention.end].split(", ")
    if sentence[start].islower():
        return False
    before = _CAPITALISED_BEFORE.search(sentence, max(start - 40, 0), start)
    return bool(before or _CAPITALISED_AFTER.match(sentence, end))
