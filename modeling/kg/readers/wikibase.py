"""What Wikibase's RDF says beside its simple statements."""

import re

from modeling.kg.literals import MONTHS
from modeling.kg.readers import nodes
from modeling.kg.readers.store import TripleStore

_ONTOLOGY = nodes.IRI + nodes.PREFIXES["wikibase"]
TIMESTAMP = re.compile(r"([-+]?\d{1,16})-(0[1-9]|1[0-2])-(\d\d)T00:00:00Z")
_YEAR, _MONTH, _DAY = "9", "10", "11"


def is_identifier(base: TripleStore, predicate: str) -> bool:
    return _ONTOLOGY + "ExternalId" in base.objects(
        base.twin(predicate), _ONTOLOGY + "propertyType"
    )


def precisions(base: TripleStore, subject: str, predicate: str) -> dict[str, str]:
    """How precise each of a property's timestamps is, where the full statements are present."""
    found = {}
    for statement in base.objects(subject, predicate.replace("/direct/", "/")):
        for value in base.objects(statement, predicate.replace("/direct/", "/statement/value/")):
            for timestamp in base.objects(value, _ONTOLOGY + "timeValue"):
                for precision in base.objects(value, _ONTOLOGY + "timePrecision"):
                    found[base.name(timestamp) or ""] = base.name(precision) or ""
    return found


def unpadded_date(timestamp: re.Match[str], precision: str | None) -> str | None:
    """As much of a date as is known; None where it is vaguer than a year.

    Without a precision, a first month or a first day may be padding, and is not said.
    """
    year, month, day = map(int, timestamp.groups())
    precision = precision or (_DAY if day > 1 else _MONTH if month > 1 else _YEAR)
    if precision == _DAY and 0 < year < 10_000:
        return f"{year:04}-{month:02}-{day:02}"
    written = str(year) if year > 0 else f"{1 - year} BCE"
    in_month = f"{MONTHS[month - 1]} {written}"
    return {_YEAR: written, _MONTH: in_month, _DAY: f"{day} {in_month}"}.get(precision)
