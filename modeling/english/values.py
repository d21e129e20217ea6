"""What kind of value a text is, and how it is written in a sentence."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from modeling.english import names, nouns, units
from modeling.english.dates import Time, as_written, read_duration, read_time
from modeling.english.literals import NUMBER, YEAR
from modeling.english.units import in_words, is_unit
from modeling.english.words import PROPER_ADJECTIVES

Kind = Literal[
    "date", "year", "number", "quantity", "true", "false", "name", "common", "text", "address"
]

_BOOLEANS: dict[str, Kind] = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_MEASURE = re.compile(
    rf"(?P<currency>[A-Z]{{0,3}}[$€£¥₹] ?)?(?P<sign>[-+−]?)(?P<number>{NUMBER.pattern})"
    r"(?: ?\((?P<bracketed>[^()]+)\)|(?P<unit> ?[%‰°]\w?| ?[^\W\d][\w/²³·. -]{0,30}))?"
)
_DECIMAL_COMMA = re.compile(r"-?(?:\d+|\d{1,3}(?:[. ]\d{3})+),\d\d?")
_ADDRESS = re.compile(r"(?:\w+://|www\.|mailto:)\S+|[^\s@]+@[^\s@]+\.\w+")
_SCALE = re.compile(r"(?:thousand|million|billion|trillion)\b|[A-Z]{3}$")
_BRANDS = frozenset(
    "Android Azure Bluetooth Java Linux Nobel Oracle Python Ruby Rust Salesforce Windows".split()
)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_WORDS_OF_A_NAME = 12


class Value(NamedTuple):
    kind: Kind
    text: str
    time: Time | None = None
    """For a date, and for a number that may be a year."""

    @property
    def is_figure(self) -> bool:
        return self.kind in ("year", "number", "quantity")


@lru_cache(maxsize=16_384)
def read_value(given: str, expected: str | None = None) -> Value:
    """`expected` is `date`, `amount`, `code` or `text`, where the predicate tells."""
    if expected == "code":
        is_address = _ADDRESS.fullmatch(given)
        return Value("address" if is_address else "name", given.removeprefix("mailto:"))
    if kind := _BOOLEANS.get(given.lower()):
        return Value(kind, given)
    if expected == "text":
        return Value("text", given)
    if any(map(str.isdigit, given)) and (value := _read_figures(given, expected)):
        return value
    if _ADDRESS.fullmatch(given):
        return Value("address", given.removeprefix("mailto:"))
    if _is_prose(given):
        return Value("text", given)
    first = given.split()[0]
    return Value("common" if first[0].islower() and first.islower() else "name", given)


def grouped(number: str, is_amount: bool = False) -> str:
    """`1250000.0` is `1,250,000`. Four digits may be a year, unless they are surely an amount."""
    if re.fullmatch(r"\d(?:\.\d+)?[eE](?:\+?(?:0?\d|1[0-4])|-0?[1-4])", number):
        number = f"{Decimal(number):f}"
    elif power := re.fullmatch(r"(\d(?:\.\d+)?)[eE]\+?(-?)0*(\d+)", number):
        return f"{power[1]} × 10{(power[2] + power[3]).translate(_SUPERSCRIPTS)}"
    match = re.fullmatch(rf"([1-9]\d{{{4 - is_amount},}})(?:\.0|(\.\d+))?", number)
    return f"{int(match[1]):,}{match[2] or ''}" if match and len(number) < 30 else number


def as_common_noun(text: str) -> str:
    """`Test pilot` is `test pilot`. `Granny Smith`, `PVC` and `French horn` keep their capitals."""
    first, *others = text.split()
    is_proper = (
        names.demonym(first) or names.is_country(first) or first.endswith("'s") or first in _BRANDS
    )
    if (
        is_proper
        or first in PROPER_ADJECTIVES
        or first[1:2] in ("-", ".")
        or not first[1:]
        or (others and others[-1].isdigit())
        or re.search(r"[/\d]", first)
        or not first.split("-")[0].istitle()
        or any(word[0].isupper() for word in others)
    ):
        return text
    return text[0].lower() + text[1:]


def in_sentence_case(text: str) -> str:
    """`Lawn Mower` is `Lawn mower`."""
    first, *others = text.split()
    if not all(word[0].isupper() for word in (first, *others)):
        return text
    return " ".join([first, *map(as_common_noun, others)])


def quotation_marks(text: str) -> tuple[str, str]:
    return ("“", "”") if '"' in text else ('"', '"')


def quoted(text: str) -> str:
    """Free text keeps its words. Its full stop gives way to the sentence's."""
    inner = text[1:-1] if re.fullmatch(r'["“][^"“”]+["”]', text) else text
    is_one_sentence = inner.endswith(".") and not re.search(r"[.!?] |\.\w?\.$", inner)
    opening, closing = quotation_marks(inner)
    return f"{opening}{inner[:-1] if is_one_sentence else inner}{closing}"


def _read_figures(given: str, expected: str | None) -> Value | None:
    if expected != "amount":
        if time := read_time(given, expected == "date") or _unclear_date(given, expected):
            return Value("date", time.text, time)
        if YEAR.fullmatch(given):
            return Value("year", given, read_time(given, True))
    if duration := read_duration(given):
        return Value("quantity", duration)
    if _DECIMAL_COMMA.fullmatch(given):
        return Value("number", given)
    if not (match := _MEASURE.fullmatch(given)):
        return None
    sign = match["sign"].replace("+", "") if expected == "amount" else match["sign"]
    unit = f" {in_words(match['bracketed'])}" if match["bracketed"] else match["unit"] or ""
    unit = re.sub(r"^ to (\d+)", lambda upper: f" to {grouped(upper[1])}", unit)
    if not unit and not match["currency"]:
        number = grouped(match["number"], True) if expected == "amount" else match["number"]
        return Value("number", sign + number)
    if unit and not (expected == "amount" or _measures(unit.strip())):
        return None
    if unit.startswith(" ") and match["number"] == "1":
        is_counted = unit.islower() and len(unit) > 4 and not is_unit(unit)
        unit = f" {nouns.singular(unit.strip())}" if is_counted else units.singular(unit)
    elif unit.startswith(" "):
        unit = units.plural(unit)
    number = grouped(match["number"], is_amount=True)
    return Value("quantity", f"{match['currency'] or ''}{sign}{number}{unit}")


def _unclear_date(given: str, expected: str | None) -> Time | None:
    """`10/10/10` may be a fertiliser."""
    return as_written(given) if expected == "date" or given[-4:].isdigit() else None


def _measures(unit: str) -> bool:
    """A unit, a currency or something counted. `12 Angry Men` and `3rd` are names."""
    if unit[0] in "%‰°" or _SCALE.match(unit) or any(map(is_unit, re.split("[ /]", unit)[:2])):
        return True
    return unit.islower() and len(unit) > 3 and nouns.is_plural(unit)


def _is_prose(text: str) -> bool:
    words = text.split()
    lower = sum(word[0].islower() for word in words)
    is_sentence = text[-1] in ".!?" and words[-1][0].islower() and lower >= 2
    return is_sentence or (len(words) > _MOST_WORDS_OF_A_NAME and 2 * lower > len(words))
