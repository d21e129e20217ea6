"""Dates, times and durations as English writes them, to the precision that they were given."""

import calendar
import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from modeling.english.literals import MONTHS, parse_date
from modeling.english.words import in_a_row

_CIRCA = re.compile(r"(?i)(?:c\.?|ca\.?|circa|abt\.?|about|around|approx\.?|~) ?(?=\d)")
_CIRCA_YEAR = re.compile(r"(?i)(?:c\.|ca\.|circa|abt\.?) ?1\d{3}")
_BOUND = re.compile(r"(?i)(?:before|after) ")
_PART_OF_YEAR = re.compile(
    r"(?i)(spring|summer|autumn|fall|winter|early|mid|late|Q[1-4]|H[12])[ -](?:of )?(\d{4})"
)
_WITH_NOTE = re.compile(r"([^()]+)( \([^()]+\))")
_AGO = re.compile(r"(?:about )?[\d.,]+ (?:[mb]illion )?years ago")
_ERA = re.compile(
    r"(?i)(?:(?P<before>A\.?D\.?) )?(?P<rest>.*?)"
    r"(?: ?(?P<era>B\.?C\.?(?:E\.?)?|C\.?E\.?|A\.?D\.?))?"
)
_CLOCK = r"(?P<hour>[01]\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?"
_ZONE = r"(?P<zone>Z|[+-]\d\d:?\d\d)?"
_ISO = re.compile(
    rf"(?P<sign>[+-]?)(?P<year>\d{{3,11}})-(?P<month>\d\d)"
    rf"(?:-(?P<day>\d\d)(?:[T ]{_CLOCK})?)?{_ZONE}"
)
_TIME_OF_DAY = re.compile(rf"(?=\d\d:\d\d(?::\d\d)?[Z+-]|T)T?{_CLOCK}{_ZONE}")
_SLASHED = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(1[5-9]\d\d|20\d\d)")
_UNCLEAR = re.compile(r"(\d\d?)/(\d\d?)/((?:1[5-9]|20)?\d\d)")
_YEARS_AHEAD = 10
_DAY_OF_YEAR = re.compile(r"--(\d\d)-(\d\d)")
_PERIOD = re.compile(
    r"(?i)(?:the )?((?:(?:early|mid|late)[ -])?)"
    r"(?:(\d{2,3}0)'?s|(\d\d?)(?:st|nd|rd|th)[ -](century|millennium))"
)
_RANGE = re.compile(r"(\d{3,4}) ?(?:[-–—/]|to) ?(\d{3,4}|\d\d)")
_DURATION = re.compile(
    r"P(?=T?\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?"
    r"(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?"
)
_DURATION_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


class Time(NamedTuple):
    text: str
    """As it stands after "is" or "until"."""
    when: str
    """With the preposition that its precision takes: "on May 4, 1900", "in 1900", "around 1900"."""
    order: tuple[int, int, int]
    """The first year, month and day that it covers. An unknown month or day is 0."""

    @property
    def is_future(self) -> bool:
        return self.order > datetime.date.today().timetuple()[:3]

    @property
    def brief(self) -> str:
        """As it stands in the brackets after a name."""
        return self.text.removeprefix("the ").replace("around ", "c. ")


@lru_cache(maxsize=16_384)
def read_time(text: str, surely: bool = False) -> Time | None:
    """`surely` says that the text is a date, so that `950` is a year and `1500-1510` a range."""
    if circa := _CIRCA.match(text):
        surely |= bool(_CIRCA_YEAR.fullmatch(text))
        return approximate(time) if (time := read_time(text[circa.end() :], surely)) else None
    if (bound := _BOUND.match(text)) and (time := read_time(text[bound.end() :], surely)):
        return Time(bound[0].lower() + time.text, bound[0].lower() + time.text, time.order)
    if match := _PART_OF_YEAR.fullmatch(text):
        part = match[1] if match[1][-1].isdigit() else match[1].lower()
        return Time(
            part + text[len(part) :], f"in {part}{text[len(part) :]}", (int(match[2]), 0, 0)
        )
    if surely and (match := _WITH_NOTE.fullmatch(text)) and (time := read_time(match[1], True)):
        return Time(time.text + match[2], time.when + match[2], time.order)
    if _AGO.fullmatch(text):
        return Time(text, text, (-(10**12), 0, 0))
    parts = _ERA.fullmatch(text)
    era = parts and (parts["era"] or parts["before"])
    if not (parts and era) or (not surely and re.fullmatch(r"\d+AD", text)):  # 4AD is a name.
        return _read(text, surely, "")
    return _read(parts["rest"], True, era.upper().replace(".", ""))


def any_time(text: str) -> Time | None:
    """Of a text that is surely a date."""
    return read_time(text, surely=True) or as_written(text)


def as_written(text: str) -> Time | None:
    """`01/02/2026` and `30/09/19` are dates, though it is not sure which. The later is taken."""
    if not (match := _UNCLEAR.fullmatch(text)):
        return None
    low, high = sorted((int(match[1]), int(match[2])))
    year = int(match[3])
    if year < 100:
        ahead = 2000 + year - datetime.date.today().year
        if 0 < ahead <= _YEARS_AHEAD:
            return None  # It may be a birth or an expiry, so it gives no tense.
        year += 1900 if ahead > 0 else 2000
    month, day = (high, low) if high <= 12 else (low, high)
    return Time(text, f"on {text}", (year, month, day)) if 1 <= low <= 12 and high <= 31 else None


def approximate(time: Time) -> Time:
    text = time.text if time.text.startswith("around ") else f"around {time.text}"
    return Time(text, text, time.order)


def read_duration(text: str) -> str | None:
    """`PT1H30M` is `1 hour and 30 minutes`."""
    if not (match := _DURATION.fullmatch(text)):
        return None
    given = [
        (n.lstrip("0") if n.isdigit() else n, unit)
        for n, unit in zip(match.groups(), _DURATION_UNITS, strict=True)
        if n
    ]
    said = [f"{n} {unit}{'' if n == '1' else 's'}" for n, unit in given if n] or [
        f"0 {given[-1][1]}s"
    ]
    return in_a_row(said)


def _read(text: str, surely: bool, era: str) -> Time | None:
    if match := _ISO.fullmatch(text):
        return _from_iso(match, era) or (_range(text) if surely else None)
    if date := parse_date(text):
        return _dated(date.year, date.month, date.day or 0, era)
    if (match := _SLASHED.fullmatch(text)) and (surely or match[2] == "/"):
        return _from_slashed(match)
    if match := _PERIOD.fullmatch(text):
        return _period(match, era)
    if match := _TIME_OF_DAY.fullmatch(text):
        return Time(_clock(match), f"at {_clock(match)}", (0, 0, 0))
    if (match := _DAY_OF_YEAR.fullmatch(text)) and 1 <= int(match[1]) <= 12:
        day = f"{MONTHS[int(match[1]) - 1]} {int(match[2])}"
        return Time(day, f"on {day}", (0, 0, 0))
    if surely and (match := re.fullmatch(r"([+-]?)(\d{1,11})(?:\.0)?(?:Z|[+-]\d\d:\d\d)?", text)):
        # A bare "-450" is how people write 450 BCE. Only ISO's padded years count a year zero.
        year = int(match[2]) + (match[1] == "-" and match[2].startswith("0"))
        is_year = match[1] == "-" or era or len(match[2]) <= 4
        return _dated(year, 0, 0, "BCE" if match[1] == "-" else era) if is_year else None
    return _range(text) if surely and not era else None


def _from_iso(match: re.Match[str], era: str) -> Time | None:
    year, month, day = (int(match[part] or 0) for part in ("year", "month", "day"))
    if month > 12 or day > (calendar.monthrange(400 + year % 400, month)[1] if month else 0):
        return None
    if len(match["year"]) != 4 and not (match["day"] or era):
        return None  # A code such as 123-04.
    if match["sign"] == "-":
        year, era = year + 1, "BCE"
    date = _dated(year, month, day, era)
    if not match["hour"] or match["hour"] + match["minute"] + (match["second"] or "00") == "000000":
        return date
    clock = f", at {_clock(match)}"
    return Time(date.text + clock, date.when + clock, date.order)


def _from_slashed(match: re.Match[str]) -> Time | None:
    """`14/02/2026` can be read in one way. `01/02/2026` cannot, and stays as it is."""
    month, day = sorted((int(match[1]), int(match[3])))
    year, is_clear = int(match[4]), day > 12 or day == month
    is_real = 1 <= month <= 12 and day <= calendar.monthrange(year, month)[1]
    return _dated(year, month, day, "") if is_clear and is_real else None


def _dated(year: int, month: int, day: int, era: str) -> Time:
    text = f"{year:,}" if year > 9999 else str(year)
    if year >= 10**6 and not year % 1000:
        scale, size = ("billion", 10**9) if year >= 10**9 else ("million", 10**6)
        text = f"{year / size:g} {scale}"
    text = f"AD {text}" if era == "AD" else f"{text} {era}".strip()
    if month:
        text = f"{MONTHS[month - 1]} {day}, {text}" if day else f"{MONTHS[month - 1]} {text}"
    order = (-year if era.startswith("B") else year, month, day)
    return Time(text, f"{'on' if day else 'in'} {text}", order)


def _period(match: re.Match[str], era: str) -> Time:
    length = 100 if (match[4] or "").lower() == "century" else 1000
    first = int(match[2]) if match[2] else (int(match[3]) - 1) * length + 1
    name = (
        f"{match[2]}s"
        if match[2]
        else f"{match[0][match.start(3) : match.start(4) - 1]} {match[4]}"
    )
    text = f"the {match[1]}{name}".lower() + f" {era}".rstrip()
    return Time(text, f"in {text}", (-first if era.startswith("B") else first, 0, 0))


def _range(text: str) -> Time | None:
    if not (match := _RANGE.fullmatch(text)):
        return None
    first, last = match[1], match[1][: len(match[1]) - len(match[2])] + match[2]
    if int(last) <= int(first):
        return None
    return Time(f"{first}–{last}", f"between {first} and {last}", (int(first), 0, 0))


def _clock(match: re.Match[str]) -> str:
    hour = int(match["hour"])
    seconds = f":{match['second']}" if int(match["second"] or 0) else ""
    zone = match["zone"] or ""
    offset = "" if not zone.strip("Z+-0:") else _offset(zone)
    half = "a.m." if hour < 12 else "p.m."
    return f"{hour % 12 or 12}:{match['minute']}{seconds} {half}" + (
        f" UTC{offset}" if zone else ""
    )


def _offset(zone: str) -> str:
    """`-07:00` is `−7`."""
    return f"{zone[0].replace('-', '−')}{int(zone[1:3])}:{zone[-2:]}".removesuffix(":00")
