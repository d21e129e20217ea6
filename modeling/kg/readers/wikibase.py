"""What Wikibase's RDF says beside its simple statements."""

import re

from modeling.kg.literals import MONTHS
from modeling.kg.readers import nodes
from modeling.kg.readers.knowledge import KnowledgeBase

_ONTOLOGY = nodes.IRI + nodes.PREFIXES["wikibase"]
_TIMESTAMP = re.compile(r"([-+]?\d{1,16})-(0[1-9]|1[0-2])-(\d\d)T00:00:00Z")
_YEAR, _MONTH, _DAY = "9", "10", "11"


def is_identifier(base: KnowledgeBase, predicate: str) -> bool:
    return _ONTOLOGY + "ExternalId" in base.objects(
        base.twin(predicate), _ONTOLOGY + "propertyType"
    )


def unpadded_date(base: KnowledgeBase, subject: str, predicate: str, timestamp: str) -> str | None:
    """As much of a date as is known; None where it is vaguer than a year.

    Without the full statement's precision, a first month or day may be padding, and is not said.
    """
    if not (match := _TIMESTAMP.fullmatch(timestamp)):
        return timestamp
    year, month, day = map(int, match.groups())
    guess = _DAY if day > 1 else _MONTH if month > 1 else _YEAR
    precision = _precision(base, subject, predicate, timestamp) or guess
    if precision == _DAY and 0 < year < 10_000:
        return f"{year:04}-{month:02}-{day:02}"
    written = str(year) if year > 0 else f"{1 - year} BCE"
    in_month = f"{MONTHS[month - 1]} {written}"
    return {_YEAR: written, _MONTH: in_month, _DAY: f"{day} {in_month}"}.get(precision)


def _precision(base: KnowledgeBase, subject: str, predicate: str, timestamp: str) -> str | None:
    wanted = nodes.literal(timestamp, datatype="dateTime")
    for statement in base.objects(subject, predicate.replace("/direct/", "/")):
        for value in base.objects(statement, predicate.replace("/direct/", "/statement/value/")):
            if wanted in base.objects(value, _ONTOLOGY + "timeValue"):
                precisions = base.objects(value, _ONTOLOGY + "timePrecision")
                return next((precision.rpartition('"')[2] for precision in precisions), None)
    return None
