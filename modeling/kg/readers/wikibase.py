"""Wikibase's values, as the same nodes whether they came from its JSON or its RDF."""

import datetime
from decimal import Decimal

from modeling.kg.readers import nodes
from modeling.kg.readers.literal_values import calendar_date, century, ordinal
from modeling.kg.readers.nodes import BLANK, IRI, PREFIXES, WD

ONTOLOGY = IRI + PREFIXES["wikibase"]
CLAIM = "<http://www.wikidata.org/prop/"
QUALIFIER = CLAIM + "qualifier/"
RANK = ONTOLOGY + "rank"
JULIAN = WD + "Q1985786"
NO_VALUE = BLANK + "no value"
SOME_VALUE = BLANK + "some value"

# Datatypes of the literals that are made here. A quantity's is the IRI of its unit.
IDENTIFIER = "identifier"
TIME = "time of any precision"
JULIAN_TIME = "Julian day"

DAY = 11
_MONTH, _YEAR, _DECADE, _CENTURY, _MILLENNIUM = 10, 9, 8, 7, 6
_NO_UNIT = (IRI + "1", WD + "Q199")
_GREGORIAN_REFORM = 1582


def time(year: int, month: int, day: int, precision: int, julian: bool) -> str:
    """`year` is as the JSON has it: -44 is 44 BCE. Until the reform, Julian goes unsaid."""
    marked = julian and precision >= DAY and year >= _GREGORIAN_REFORM
    text = _time_text(year, month, day, precision)
    return nodes.literal(text, datatype=JULIAN_TIME if marked else TIME)


def _time_text(year: int, month: int, day: int, precision: int) -> str:
    era = " BCE" if year < 0 else ""
    if year <= -100_000:
        scale, word = (10**9, "billion") if year <= -(10**9) else (10**6, "million")
        return f"{-year / scale:.3g} {word} years ago" if -year >= scale else f"c. {-year:,} BCE"
    if precision >= _YEAR:
        return calendar_date(year, month * (precision >= _MONTH), day * (precision >= DAY))
    if precision == _DECADE:
        return f"{abs(year) // 10 * 10}s{era}"
    if precision == _CENTURY:
        return century(year)
    if precision == _MILLENNIUM:
        return f"{ordinal((abs(year) + 999) // 1000)} millennium{era}"
    return f"c. {abs(year)}{era}"


def rdf_time(year: int, month: int, day: int, precision: int, julian: bool) -> str:
    """The RDF counts a year 0, and turns Julian days into Gregorian ones. Both are undone."""
    if julian and precision >= DAY and abs(year) < 5_000 and month and day:
        year, month, day = _as_julian(year, month, day)
    return time(year - (year <= 0 and precision >= _YEAR), month, day, precision, julian)


def _as_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    cycles, year_of_cycle = divmod(year, 400)
    first = datetime.date(year_of_cycle + 400, month, 1).toordinal() + (cycles - 1) * 146_097
    since_march = first + day - 1 + 307  # Days since 1 March of the Julian year 0.
    year = (4 * since_march + 3) // 1461
    of_year = since_march - 1461 * year // 4
    months = (5 * of_year + 2) // 153
    return year + months // 10, (months + 2) % 12 + 1, of_year - (153 * months + 2) // 5 + 1


def quantity(amount: str, unit: str) -> str:
    number = Decimal(amount)
    text = amount.removeprefix("+")
    if number and not -9 < number.adjusted() < 15:
        text = f"{number.normalize():e}".replace("e+", "e")
    return nodes.literal(text, datatype="decimal" if unit in _NO_UNIT else unit[1:])
