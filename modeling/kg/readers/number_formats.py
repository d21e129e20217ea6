"""A spreadsheet's cell as its number format shows it.

What the format says is kept: the precision, a currency, a unit. What only lays the value out is
not, so a date is written year first and an accountant's brackets become a minus sign.
"""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from modeling.english.literals import MONTHS, WEEKDAYS

_TOKEN = re.compile(
    r'(?i)"[^"]*"?|[\\_*].|\[[^\]]*\]|General|AM/PM|A/P|E[+-]|[#?]+/[\d?#]+|.', re.S
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_WIDE_ENOUGH = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    tokens: tuple[str, ...]

    @property
    def has_number(self) -> bool:
        return any(t in _DIGITS or t.lower() == "general" or _is_fraction(t) for t in self.tokens)

    @property
    def words(self) -> str:
        return "".join(map(_literal, self.tokens)).strip()


def shown(value: object, number_format: str) -> object:
    """None where the format hides the value."""
    sections = _sections(number_format)
    match value:
        case bool() | None:
            return value
        case int() | float():
            return _number(
                Decimal(f"{value:.15g}" if isinstance(value, float) else value), sections
            )
        case datetime.date() | datetime.time() | datetime.timedelta():
            return _moment(value, sections[0])
        case str() if len(sections) == 4 or "@" in sections[-1].tokens:
            parts = (value if token == "@" else _literal(token) for token in sections[-1].tokens)
            return "".join(parts) or None
    return value


@lru_cache(maxsize=256)
def _sections(number_format: str) -> tuple[_Section, ...]:
    sections: list[list[str]] = [[]]
    # openpyxl's own copy of the accounting format lacks its semicolons.
    for token in _TOKEN.findall((number_format or "General").replace(")_(", ");_(")):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return tuple(_Section(tuple(tokens)) for tokens in sections)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[*":
        return ""
    return {'"': token.strip('"'), "\\": token[1:], "_": " "}.get(token[0], token)


def _is_fraction(token: str) -> bool:
    return token[0] in "#?" and "/" in token


def _number(value: Decimal, sections: tuple[_Section, ...]) -> str | None:
    section = _section_for(value, sections)
    if not value.is_finite():
        return None
    if value == 0 and re.fullmatch(r"[^\d#]*[-–][^\d#]*", section.words):  # A dash for nothing.
        section = sections[0]
    if not section.has_number:
        return f"{value:f}" if "@" in section.tokens else section.words or None
    text = _digits_in(abs(value), section.tokens)
    if value >= 0:
        return text
    is_explained = section is not sections[0] and section.words != sections[0].words
    if is_explained and re.search(r"(?i)\b(cr|dr|loss|deficit|down|below|[SW])\b|[▼↓]", text):
        return text
    bare = re.sub(r"^(\D*?)\((.*\d.*)\)|^(\D*?)[-−]|-$", r"\1\2\3", text).strip()
    return f"-{bare}" if re.search("[1-9]", bare) else bare


def _section_for(value: Decimal, sections: tuple[_Section, ...]) -> _Section:
    numeric = [s for s in sections[:3] if "@" not in s.tokens] or [sections[0]]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, s.tokens)), None) for s in numeric]
    if not any(conditions):
        place = 0 if value > 0 else 1 if value < 0 else 2
        return numeric[place if place < len(numeric) else 0]
    for section, condition in zip(numeric, conditions, strict=True):
        if not condition or _COMPARISONS[condition[1]](value, Decimal(condition[2])):
            return section
    return _Section(("General",))


def _digits_in(value: Decimal, tokens: tuple[str, ...]) -> str:
    """The number, between the format's words."""
    places = [n for n, token in enumerate(tokens) if _Section((token,)).has_number]
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == (".",)), places[-1] + 1
    while tokens[end : end + 1] == (",",):  # Each shows thousands in place of ones.
        value, end = value / 1000, end + 1
    value *= 100 ** tokens.count("%")
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    return " ".join(f"{before}{_digits(value, tokens[start:end])}{after}".split())


def _digits(value: Decimal, tokens: tuple[str, ...]) -> str:
    if tokens[0].lower() == "general" or any(t.upper() in ("E+", "E-") for t in tokens):
        return f"{value.normalize(_WIDE_ENOUGH):f}"
    if _is_fraction(tokens[-1]):
        return _fraction(value, tokens[-1].partition("/")[2])
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, decimals = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    rounded = _WIDE_ENOUGH.quantize(value, Decimal(1).scaleb(-min(len(decimals), 30)))
    digits, _, rest = f"{rounded:f}".partition(".")
    rest = rest.rstrip("0").ljust(decimals.count("0"), "0")
    digits = f"{int(digits):,}" if "," in whole else _filled(digits, whole)
    return f"{digits}.{rest}" if rest else digits


def _filled(digits: str, tokens: tuple[str, ...]) -> str:
    """From the right, as in a telephone number's `000-0000`."""
    waiting, parts = list(digits), []
    for token in reversed(tokens):
        if token in _DIGITS:
            parts.append(waiting.pop() if waiting else "0" * (token == "0"))
        else:
            parts.append(_literal(token))
    return "".join([*waiting, *reversed(parts)])


def _fraction(value: Decimal, denominator: str) -> str:
    if denominator.isdigit() and int(denominator):
        exact = Fraction(round(value * int(denominator)), int(denominator))
    else:
        exact = Fraction(value).limit_denominator(10 ** len(denominator) - 1)
    whole, part = divmod(exact, 1)
    return f"{whole} {part}" if whole and part else str(exact)


def _moment(value: datetime.date | datetime.time | datetime.timedelta, section: _Section) -> str:
    code = "".join(t.lower() for t in section.tokens if len(t) == 1 or t.lower() in ("[h]", "[hh]"))
    code = re.sub(r"(?<=[h\]])(\W*)m{1,2}(?!m)|(?<!m)m{1,2}(?=\W*s)", "n", code)  # Minutes.
    if not re.search("[ymdhns]", code):
        code = "ymd"
    if isinstance(value, datetime.timedelta):
        return _duration(round(value.total_seconds()))
    if isinstance(value, datetime.time) and "h" not in code:
        return _duration(value.hour * 3600 + value.minute * 60 + value.second)
    date = _date(value, code) if isinstance(value, datetime.date) else ""
    if not isinstance(value, datetime.time | datetime.datetime) or (date and "h" not in code):
        return date
    time = f"{value:%H:%M:%S}" if "s" in code and value.second else f"{value:%H:%M}"
    if not date:
        return time
    return date if time == "00:00" else f"{date}{'T' if date[-3:-2] == '-' else ' '}{time}"


def _date(value: datetime.date, code: str) -> str:
    has_day, month = bool(re.search("(?<!d)dd?(?!d)", code)), MONTHS[value.month - 1]
    if "y" in code and "m" in code:
        return value.isoformat()[:10] if has_day else f"{month} {value.year}"
    if "m" in code:
        return f"{month} {value.day}" if has_day else month
    if "y" in code or has_day:
        return str(value.year if "y" in code else value.day)
    return WEEKDAYS[value.weekday()] if "d" in code else ""


def _duration(seconds: int) -> str:
    parts = zip(
        (abs(seconds) // 3600, abs(seconds) // 60 % 60, abs(seconds) % 60), "HMS", strict=True
    )
    written = "".join(f"{count}{unit}" for count, unit in parts if count)
    return f"{'-' * (seconds < 0)}PT{written or '0S'}"
