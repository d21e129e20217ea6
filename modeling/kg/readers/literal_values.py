"""Typed literals and dates, in the spellings that the writer reads."""

import html
import re

from modeling.kg.names import predicate_phrase
from modeling.kg.readers.nodes import PREFIXES
from modeling.kg.readers.records import clean

TIMESTAMP = re.compile(r"([-+]?\d{1,16})-(\d\d)-(\d\d)T00:00:00(?:\.0+)?(?:Z|\+00:00)")
_ZONE = r"(?:Z|[-+]\d\d:\d\d)?"
_DATE = re.compile(rf"(-?\d{{4}})(?:-(0\d|1[0-2])(?:-([0-3]\d))?)?(?:T00:00:00(?:\.0+)?)?{_ZONE}")
_DATE_TYPES = ("date", "gYear")
_DBPEDIA_UNITS = "http://dbpedia.org/datatype/"
_CURRENCIES = {"usDollar": "USD", "euro": "EUR", "poundSterling": "GBP", "japaneseYen": "JPY"}
_HTML = PREFIXES["rdf"] + "HTML", PREFIXES["rdf"] + "XMLLiteral"
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_INLINE_TAG = re.compile(r"</?(?:[abiu]|em|strong|span|su[bp])\b[^<>]*>")


def spelled(text: str, datatype: str) -> str:
    """A literal stays as written, unless its type says that some of it is padding or markup."""
    if datatype.startswith(_DATE_TYPES) and (match := _DATE.fullmatch(text)):
        year, month, day = (int(part or 0) for part in match.groups())
        if not (year or month):
            return ""
        # XML Schema 1.1 counts a year 0, which is 1 BCE.
        day = 0 if datatype.startswith("gYear") else day
        return calendar_date(year - (year <= 0), 0 if datatype == "gYear" else month, day)
    if datatype.startswith(_DBPEDIA_UNITS):
        unit = datatype.removeprefix(_DBPEDIA_UNITS)
        if unit in _CURRENCIES:
            return f"{plain_number(text)} {_CURRENCIES[unit]}"
        return f"{plain_number(text)} ({predicate_phrase(unit)})"
    return without_html(text) if datatype in _HTML else text


def without_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    text = _TAG.sub(" ", _INLINE_TAG.sub("", text))
    return clean(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text))


def plain_number(text: str) -> str:
    """`2.1E6` and `2100000.0` are `2100000`."""
    if re.fullmatch(r"-?\d+(\.\d+)?([eE]\+?(1[0-4]|\d))?", text) and not text.isdigit():
        return f"{float(text):.15g}"
    return text


def calendar_date(year: int, month: int = 0, day: int = 0) -> str:
    """A month or a day of 0 is unknown. The year -44 is 44 BCE."""
    era = " BCE" if year < 0 else ""
    if not month:
        return f"{abs(year)}{era}"
    return f"{abs(year):04}-{month:02}{f'-{day:02}' if day else ''}{era}"


def century(year: int) -> str:
    return f"{ordinal((abs(year) + 99) // 100)} century{' BCE' if year < 0 else ''}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def unpadded(timestamp: re.Match[str]) -> str:
    """What is sure of a date that Wikidata may have padded, when its precision is not given.

    A first day or month may be padding, and a round year may stand for its decade or century.
    """
    year, month, day = map(int, timestamp.groups())
    if day > 1 or month > 1:
        return calendar_date(year - (year <= 0), month, day if day > 1 else 0)
    if year and year <= 2001 and abs(year) % 100 <= 1:
        return century(year)
    if 0 < year < 2000 and year % 10 == 0:
        return f"{year}s"
    return calendar_date(year - (year <= 0))
