"""What a table of staff says beyond its cells: that its rows are people, and who has left."""

import datetime
from collections.abc import Iterable, Sequence

from modeling.kg.readers.columns import STAFF, key_of
from modeling.kg.readers.dates import likeliest_readings
from modeling.kg.readers.property_values import PropertyValue

_STAFF = (*STAFF, "person", "contact")
_OF_STAFF = {"job title", "hire date", "line manager", "staff id", "staff no", "staff number"}
_JOB_TITLES = ("title", "position", "role")
_HONORIFICS = ("mr", "mrs", "ms", "miss", "mx", "dr", "prof", "professor", "sir", "dame", "rev")
_LAST_DAYS = ("end date", "leaving date", "termination date", "exit date", "date left", "last day")
_STATES = ("status", "employment status", "employee status")
_GONE = ("terminated", "left", "leaver", "former", "resigned", "retired", "inactive", "departed")
_FLAGS = ("active", "is active", "current", "employed")


def is_of_people(kind: str, names: Sequence[str], header: Iterable[str]) -> bool:
    """`names` are the columns that name a row: two are a first and a last name."""
    others = (key_of(column) for column in header if column not in names)
    return kind in _STAFF or (not kind and (len(names) == 2 or not _OF_STAFF.isdisjoint(others)))


def with_job_title(fact: PropertyValue) -> PropertyValue:
    """In such a table, `Title` is a job's."""
    is_job = key_of(fact.predicate) in _JOB_TITLES and key_of(fact.value) not in _HONORIFICS
    return fact._replace(predicate="job title") if is_job else fact


def has_left(facts: Iterable[PropertyValue]) -> bool:
    """Then the row tells of a job that is over. A contract's end may lie in the future."""
    today = datetime.date.today().isoformat()
    for key, value in ((key_of(fact.predicate), fact.value.lower()) for fact in facts):
        if (key in _STATES and value in _GONE) or (key in _FLAGS and value == "false"):
            return True
        dates = likeliest_readings(value) or {value[:10]} if key in _LAST_DAYS else set()
        if dates and all(date[:4].isdigit() and date + "~" < today for date in dates):
            return True
    return False
