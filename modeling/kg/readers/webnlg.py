"""WebNLG XML, releases 2017 to 3.0."""

from collections.abc import Iterator
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.records import Invalid, Record, attempt, checked_graph, clean, split_triple
from modeling.kg.readers.source import InputFile

LICENCE = "CC BY-NC-SA 4.0"
TEST_FILES = ("testdata_with_lex.xml", "rdf-to-text-generation-test-data-with-refs-en.xml")
_TEST_SIZES = (1_862, 1_779)
_SEEN_2017 = {
    *("Airport", "Astronaut", "Building", "City", "ComicsCharacter"),
    *("Food", "Monument", "SportsTeam", "University", "WrittenWork"),
}
_UNSEEN_2017 = {"Artist", "Athlete", "CelestialBody", "MeanOfTransportation", "Politician"}
_UNSEEN_3 = {"Film", "MusicalWork", "Scientist"}
CATEGORIES = _SEEN_2017 | _UNSEEN_2017 | _UNSEEN_3 | {"Company"}


def is_test_set(records: list[Record]) -> bool:
    """Whether these are an official test set, under whatever file name."""
    return len(records) in _TEST_SIZES and all(record.licence == LICENCE for record in records)


def subsets(categories: set[str]) -> dict[str, str]:
    """`seen` or `unseen` for a test set's categories. Release 3.0 trains on 2017's unseen ones."""
    unseen = _UNSEEN_3 if categories & (_UNSEEN_3 | {"Company"}) else _UNSEEN_2017
    return {name: "unseen" if name in unseen else "seen" for name in categories & CATEGORIES}


def read_webnlg(source: InputFile) -> Iterator[Record | Invalid]:
    from modeling.kg.readers import xml_files

    for entry in xml_files.elements(source, "{*}entry"):
        where = source.at(entry.sourceline)
        yield attempt(where, _record, entry, where)


def _record(entry: Any, where: str) -> Record:
    # Enriched WebNLG calls the members of this set <otriple>.
    if not (triples := entry.findall("{*}modifiedtripleset/*")):
        raise FactscribeError("the entry has no <modifiedtripleset> with <mtriple> elements")
    english = (lex for lex in entry.iterfind("{*}lex") if lex.get("lang", "en") in ("en", ""))
    texts = (clean(lex.findtext("{*}text") or lex.text or "") for lex in english)
    category = entry.get("category", "").strip()
    return Record(
        checked_graph(split_triple(clean(triple.text or ""), " | ") for triple in triples),
        where,
        id=entry.get("eid", "").strip(),
        texts=tuple(filter(None, texts)),
        category=category,
        licence=entry.get("licence") or (LICENCE if category in CATEGORIES else ""),
    )
