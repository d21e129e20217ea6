"""Dates and quantities: finding them in text and reading them as values."""

import calendar
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

MONTHS = (
    "January February March April May June July August September October November December"
).split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTH_NUMBERS = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|Sept"
_DAY = r"\d{1,2}(?: ?(?:st|nd|rd|th))?"
_DATE = re.compile(
    rf"\b(?:(?P<iso>\d{{4}}-\d\d-\d\d)"
    rf"|(?:(?P<day_first>{_DAY}),? (?:of )?)?(?P<month>{_MONTH})\.?,? ?"
    rf"(?:(?:the )?(?P<day_last>{_DAY})(?:, ?| ))?(?:of |in )?(?P<year>\d{{4}}))\b",
    re.IGNORECASE,
)
YEAR = re.compile(r"1\d{3}|20\d\d")
NUMBER = re.compile(r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:[eE][+-]?\d{1,3})?")
_QUANTITY = re.compile(rf"([-+−]?{NUMBER.pattern})(?: ?\(([^()]+)\))?")


class Date(NamedTuple):
    year: int
    month: int
    day: int | None = None

    @property
    def iso(self) -> str:
        return f"{self.year:04}-{self.month:02}" + (f"-{self.day:02}" if self.day else "")


class Quantity(NamedTuple):
    """A number as it was written, with the unit from its brackets, if any."""

    number: str
    unit: str = ""

    @property
    def value(self) -> Decimal:
        return Decimal(self.number.replace(",", "").replace("−", "-"))


def find_dates(text: str) -> Iterator[tuple[int, int, Date]]:
    """Each ISO or spelled-out date, with its start and end. `01/02/2024` is ambiguous: not one."""
    for match in _DATE.finditer(text):
        if date := _read_date(match):
            yield match.start(), match.end(), date


def parse_date(text: str) -> Date | None:
    match = _DATE.fullmatch(text)
    return _read_date(match) if match else None


def parse_quantity(text: str) -> Quantity | None:
    """Read `1219.0` or `45.97 (square kilometres)`."""
    match = _QUANTITY.fullmatch(text)
    return Quantity(match[1], match[2] or "") if match else None


def has_unit(text: str) -> bool:
    quantity = parse_quantity(text)
    return bool(quantity and quantity.unit)


def _read_date(match: re.Match[str]) -> Date | None:
    day: int | None
    if match["iso"]:
        year, month, day = map(int, match["iso"].split("-"))
    else:
        year, month = int(match["year"]), _MONTH_NUMBERS.get(match["month"][:3].lower(), 0)
        written_day = match["day_first"] or match["day_last"]
        day = int(re.sub(r"\D", "", written_day)) if written_day else None
    if not 1 <= month <= 12:
        return None
    if day is not None and not 1 <= day <= calendar.monthrange(year or 4, month)[1]:
        return None
    return Date(year, month, day)
