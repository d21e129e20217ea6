"""Values that a spreadsheet spoiled as it saved them. Said as they stand, they would be false."""

import re

from modeling.errors import FactscribeError
from modeling.kg import properties
from modeling.kg.graph import Graph
from modeling.kg.readers.columns import key_of
from modeling.kg.readers.dates import holds_codes
from modeling.kg.readers.records import graph_values

_SUSPECT = re.compile(r"(?P<serial>[1-6]\d{4}(?:\.\d+)?)|\d(?:[.,]\d{1,5})?E\+1\d")
_DATED = re.compile(
    r"since|until|born|died|dob|birthday|founded|opened|hired|joined"
    r"|(?!.*\bto date)(.* )?date( of .*)?"
)
_CODED = re.compile(r"(.* )?(id|ean|upc|gtin|isbn|barcode|phone|telephone|mobile|fax)( number)?")


def require_unspoiled(graph: Graph, check_dates: bool) -> None:
    """A count of days is not turned into a date, as Excel, SAS and R start from different years."""
    for subject, predicate, value in graph_values(graph):
        if not (suspect := _SUSPECT.fullmatch(value)):
            continue
        if suspect["serial"] and check_dates and _holds_dates(predicate):
            cause = "a spreadsheet's number for a date: format the column as dates"
        elif not suspect["serial"] and _is_coded(predicate):
            cause = "a code whose last digits a spreadsheet has lost: format the column as text"
        else:
            continue
        raise FactscribeError(
            f"{predicate:.80} holds {value} for {graph.entity(subject).name!r:.80}, "
            f"which is {cause} and save it again"
        )


def _holds_dates(predicate: str) -> bool:
    known = properties.lookup(predicate)
    return bool((known and known.value == "date") or _DATED.fullmatch(key_of(predicate)))


def _is_coded(predicate: str) -> bool:
    return holds_codes(predicate) or bool(_CODED.fullmatch(key_of(predicate)))
