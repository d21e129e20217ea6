"""Dates as people and spreadsheets spell them."""

import datetime
import re

from modeling.english.literals import parse_date
from modeling.kg import properties
from modeling.kg.readers.records import Record, graph_values, log

_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:[ T]0?0:00(?::00(?:\.0+)?)?)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?: 0?0:00(?::00)?)?")
_SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|\d\d?-[A-Za-z]{3}-\d\d")
# A quick test that most terms fail. An ISO date needs no respelling.
_MAY_BE_DATE = re.compile(
    r"(?=[\dJFMASONDjfmasond])"
    r"(?!\d+$|\d{4}-\d\d-\d\d$)(?:\d|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)).{3,36}\d\d"
)


class Respeller:
    """For one source. It warns of the first date that it has to leave as written."""

    def __init__(self, order: str) -> None:
        self._order = order
        self._warned = False

    def iso_spellings(self, record: Record) -> dict[str, str]:
        """By term, for the values that are dates in some other spelling."""
        if self._order == "keep":
            return {}
        graph = record.graph
        iso: dict[str, str] = {}
        for _, predicate, term in graph_values(graph):
            if not _MAY_BE_DATE.fullmatch(term) or holds_codes(predicate):
                continue
            if term in iso or any(triple.subject == term for triple in graph.triples):
                continue
            found = readings(term, self._order)
            if len(found) > 1:
                self._warn(record, term, "day or month first: choose with --dates dmy or mdy")
            elif _SHORT_YEAR.fullmatch(term):
                self._warn(record, term, "of any century: write the year in full")
            elif found and not (graph.plan and found & {*graph.terms, *iso.values()}):
                iso[term] = found.pop()  # Under a plan, two spellings of a date stay two terms.
        return {term: date for term, date in iso.items() if term != date}

    def _warn(self, record: Record, term: str, cause: str) -> None:
        if not self._warned:
            log.warning("%s: %s is said as written, as it may be %s", record.where, term, cause)
        self._warned = True


def holds_codes(predicate: str) -> bool:
    """The version `1.2.2024` is no date."""
    known = properties.lookup(predicate)
    return bool(known and known.value == "code")


def likeliest_readings(text: str) -> set[str]:
    """As `readings`, with a year of two digits taken to lie from 1969 to 2068."""
    if _SHORT_YEAR.fullmatch(text):
        text = f"{text[:-2]}{19 if text[-2:] > '68' else 20}{text[-2:]}"
    return readings(text, "auto")


def readings(text: str, order: str) -> set[str]:
    """The ISO dates that a text may stand for: two for `01/02/2024` unless `order` decides."""
    if match := _YEAR_FIRST.fullmatch(text):
        return _valid((match[1], match[3], match[4]))
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = match.groups()
        day_first, month_first = (year, second, first), (year, first, second)
        if order != "auto":
            return _valid(day_first if order == "dmy" else month_first)
        # 1.13.2024 is more likely a version than a date.
        return _valid(day_first, month_first) if separator != "." or int(second) <= 12 else set()
    date = parse_date(text.replace("-", " "))
    return {date.iso} if date and date.day else set()


def _valid(*candidates: tuple[str, str, str]) -> set[str]:
    found = set()
    for year, month, day in candidates:
        try:
            found.add(datetime.date(int(year), int(month), int(day)).isoformat())
        except ValueError:
            continue
    return found
