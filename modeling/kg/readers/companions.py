"""Columns that only qualify another, as `Currency` does `Price` and `Prize year` does `Prize`."""

import re
from collections.abc import Iterable, Mapping

from modeling.kg import properties
from modeling.kg.readers.columns import key_of
from modeling.kg.readers.property_values import PropertyValue

_SUFFIXED = re.compile(r"(.+) (year|date|as of|since|units?|currency)")
_QUALIFIERS = {"year": "time", "date": "time", "as of": "time", "since": "start", "units": "unit"}
_BARE = {
    **dict.fromkeys(
        ("currency", "currency code"),
        (r"(.* )?(price|cost|salary|amount|fee|total|revenue|budget)", "currency"),
    ),
    "unit": (r"quantity|amount|value", "unit"),
    **dict.fromkeys(
        ("reviews", "review count", "reviews count", "number of reviews", "num reviews"),
        (r"(average |avg )?rating", "review count"),
    ),
    **dict.fromkeys(
        ("votes", "vote count", "rating count", "ratings count", "number of ratings"),
        (r"(average |avg )?rating", "rating count"),
    ),
}
_FIGURE = re.compile(r"[\d.,]+")

Companions = Mapping[str, tuple[str, list[str]]]
"""For a column: the qualifier that it gives, and the columns that it qualifies."""


def companions_in(header: Iterable[str]) -> Companions:
    columns = {key_of(name): name for name in header}
    found = {}
    for key, name in columns.items():
        if key in _BARE:
            pattern, qualifier = _BARE[key]
            found[name] = qualifier, [columns[k] for k in columns if re.fullmatch(pattern, k)]
        elif (match := _SUFFIXED.fullmatch(key)) and match[1] in columns:
            # A `Model year` is a fact of its own, and the vocabulary knows it as one.
            known = properties.lookup(key)
            if not known or known.theme == "honours" or match[2] == "currency":
                found[name] = _QUALIFIERS.get(match[2], match[2]), [columns[match[1]]]
    return {name: each for name, each in found.items() if each[1]}


def joined(facts: list[PropertyValue], companions: Companions) -> list[PropertyValue]:
    """With several values in either column, nothing says which goes with which."""
    for column, (qualifier, mains) in companions.items():
        given = [fact for fact in facts if fact.predicate == column]
        owners = [fact for fact in facts if fact.predicate in mains]
        if len(given) != 1 or not 0 < len(owners) == len({fact.predicate for fact in owners}):
            continue
        value = given[0].value
        needs_figures = qualifier not in ("time", "start")
        if needs_figures and not all(_FIGURE.fullmatch(fact.value) for fact in owners):
            continue
        if qualifier.endswith("count") and not _FIGURE.fullmatch(value):
            continue
        facts = [
            fact._replace(qualifiers=(*fact.qualifiers, (qualifier, value)))
            if fact in owners
            else fact
            for fact in facts
            if fact is not given[0]
        ]
    return facts
