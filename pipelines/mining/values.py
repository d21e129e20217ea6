"""Finding a fact's value in a sentence: whole, and not as a piece of some longer name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from modeling.english.literals import NUMBER, find_dates, parse_date
from modeling.english.units import EXTENT_SPELLINGS
from modeling.kg.names import DATE_ID, global_id
from pipelines.wikitext import keys
from pipelines.wikitext.facts import InfoboxFact

_UNITS = EXTENT_SPELLINGS | {
    "minutes": r"min|minutes?",
    "kilograms": r"kg|kilograms?",
    "pounds": r"lbs?|pounds?",
    "millimetres": r"mm|millimet(?:re|er)s?",
    "centimetres": r"cm|centimet(?:re|er)s?",
    "tonnes": r"t|tonnes?",
    "watts": r"W|watts?",
    "kilowatts": r"kW|kilowatts?",
    "megawatts": r"MW|megawatts?",
    "horsepower": r"hp|horsepower",
    "knots": r"kn|knots?",
}
_QUANTITY = re.compile(
    rf"(?<![\w.,–$£€-])({NUMBER.pattern})"
    rf"(?:[ -]?(?:{'|'.join(f'({unit})' for unit in _UNITS.values())}))?"
    r"(?![\w–%]|[.,-]\d| [mb]illion)"
)
_MONEY = re.compile(r"(?:US|GB)? ?([$£€]) ?(\d[\d.,]*(?: \w+illion)?)")
_OTHER_QUANTITY = re.compile(rf"{_MONEY.pattern}|{NUMBER.pattern} [a-z][\w²³/ ]*")
_RUNS_ON = re.compile(r"\w|(?<=\d)(?:[.,]\d| \w+illion)")
_YEAR = re.compile(r"[12]\d{3}")
_CAPITALISED_BEFORE = re.compile(r"(?<= )(?!(?:Sir|The|In|At|On|Near) )[A-Z][\w.'’]* $|\w-$")
_CAPITALISED_AFTER = re.compile(r"(?: of(?: the)?)? [A-Z]|['’]s\b|-\w|\*| & [A-Z]")


class Mention(NamedTuple):
    """A span that the corpus has masked, counted from the start of its sentence."""

    start: int
    end: int
    gid: str
    linked: bool


class Sentence(NamedTuple):
    text: str
    mentions: list[Mention]


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    """`date`, `number`, `quantity` or `name`."""
    term: str
    """The triple's object: no more than the sentence gives of the value."""


def find_value(fact: InfoboxFact, sentence: Sentence) -> Iterator[Found]:
    kind, key = _reading(fact.predicate, fact.value)
    if kind == "name":
        return _find_name(fact, key, sentence)
    if surest_part(fact) not in sentence.text:
        return iter(())
    if kind == "date":
        return _find_date(fact.value, key, sentence)
    return _find_quantity(fact.value, sentence.text)


def surest_part(fact: InfoboxFact) -> str:
    """What most mentions of the value hold, to pass over sentences quickly."""
    kind, key = _reading(fact.predicate, fact.value)
    return key[-3:] if kind == "quantity" else key


@lru_cache(maxsize=4096)
def _reading(predicate: str, value: str) -> tuple[str, str]:
    """A value's kind, and the part of it that any mention holds."""
    if date := parse_date(value):
        return "date", str(date.year)
    if _YEAR.fullmatch(value) and keys.has_kind(predicate, "dates"):
        return "date", value
    if quantity := _QUANTITY.fullmatch(value):
        return "quantity", quantity[1].replace(",", "").partition(".")[0]
    if money := _MONEY.fullmatch(value):
        return "name", money[1] + money[2].lower()
    return "name", value.partition(", ")[0] if keys.has_kind(predicate, "places") else value


def _find_date(value: str, year: str, sentence: Sentence) -> Iterator[Found]:
    """A sentence may give less of a date than the infobox, or more, but not another day."""
    given, text = parse_date(value), sentence.text
    has_dates = not sentence.mentions or any(m.gid == DATE_ID for m in sentence.mentions)
    dates = list(find_dates(text)) if has_dates else []
    for start, end, date in dates:
        agrees = not given or all(a == b for a, b in zip(date, given, strict=True) if a and b)
        if str(date.year) == year and agrees:
            yield Found(start, end, "date", date.iso)
    for found in re.finditer(rf"(?<![\w,.–-]){year}(?![\w–/-]|[.,]\d)", text):
        if not any(start <= found.start() < end for start, end, _ in dates):
            yield Found(*found.span(), "date", year)


def _find_quantity(value: str, text: str) -> Iterator[Found]:
    quantity = _QUANTITY.fullmatch(value)
    assert quantity
    amount, unit = quantity[1].replace(",", ""), quantity.lastindex or 1
    term = f"{amount} ({list(_UNITS)[unit - 2]})" if unit > 1 else amount
    for found in _QUANTITY.finditer(text):
        if found.lastindex == unit and float(found[1].replace(",", "")) == float(amount):
            yield Found(*found.span(), "quantity" if unit > 1 else "number", term)


def _find_name(fact: InfoboxFact, name: str, sentence: Sentence) -> Iterator[Found]:
    text, spans = sentence.text, set[tuple[int, int]]()
    if name[1:] in text:
        spans.update(_spans_of(name, text))
        if name[1:].islower():  # An infobox capitalises what prose does not.
            spans.update(_spans_of(name.lower(), text))
        spans = {span for span in spans if not _is_in_longer_name(*span, sentence)}
    if fact.target:
        gid = _gid(fact.target)
        # A link on words such as `the city` does not name it.
        spans.update(m[:2] for m in sentence.mentions if m.gid == gid and text[m.start].isupper())
    wider = fact.value.split(", ")[1:] if name != fact.value else []
    for start, end in sorted(spans):
        for place in wider:  # `Troy, Ohio` is one value.
            if re.match(rf", {re.escape(place)}(?!\w| [A-Z])", text[end:]):
                end += len(place) + 2
        kind = "quantity" if _OTHER_QUANTITY.fullmatch(text, start, end) else "name"
        yield Found(start, end, kind, text[start:end])


_gid = lru_cache(maxsize=4096)(global_id)


def _spans_of(name: str, text: str) -> Iterator[tuple[int, int]]:
    start = text.find(name)
    while start >= 0:
        end = start + len(name)
        if not text[start - 1 : start].isalnum() and not _RUNS_ON.match(text, end):
            yield start, end
        start = text.find(name, end)


def _is_in_longer_name(start: int, end: int, sentence: Sentence) -> bool:
    text = sentence.text
    for mention in sentence.mentions:
        if mention.linked and mention.start <= start and end <= mention.end:
            return text[start:end] not in text[mention.start : mention.end].split(", ")
        if mention.linked and mention.start < end and start < mention.end < end:
            return mention.start < start
    if text[start].islower():
        return text[end : end + 1] == "-" or text[start - 1 : start] == "-"
    before = _CAPITALISED_BEFORE.search(text, max(start - 40, 0), start)
    return bool(before or _CAPITALISED_AFTER.match(text, end))
