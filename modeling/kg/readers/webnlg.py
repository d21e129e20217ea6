"""WebNLG XML, releases 2017 to 3.0."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph
from modeling.kg.readers.records import Record

LICENCE = "CC BY-NC-SA 4.0"
TEST_FILES = ("testdata_with_lex.xml", "rdf-to-text-generation-test-data-with-refs-en.xml")
_SEEN_2017 = frozenset(
    "Airport Astronaut Building City ComicsCharacter Food Monument SportsTeam University "
    "WrittenWork".split()
)
_UNSEEN_2017 = frozenset("Artist Athlete CelestialBody MeanOfTransportation Politician".split())
_UNSEEN_3 = frozenset("Film MusicalWork Scientist".split())
CATEGORIES = _SEEN_2017 | _UNSEEN_2017 | _UNSEEN_3 | {"Company"}


def subsets(categories: set[str]) -> dict[str, str]:
    """`seen` or `unseen` for a test set's categories. Release 3.0 trains on 2017's unseen ones."""
    unseen = _UNSEEN_3 if categories & (_UNSEEN_3 | {"Company"}) else _UNSEEN_2017
    return {name: "unseen" if name in unseen else "seen" for name in categories & CATEGORIES}


def read_webnlg(stream: IO[bytes], name: str) -> Iterator[Record]:
    try:
        for _, entry in etree.iterparse(stream, tag="entry", resolve_entities=False):
            triples = [t.text.split(" | ", 2) for t in entry.iterfind("modifiedtripleset/mtriple")]
            texts = tuple(filter(None, ((lex.text or "").strip() for lex in entry.iterfind("lex"))))
            where = f"{name}, line {entry.sourceline}"
            yield Record(
                Graph.of(triples),
                where,
                entry.get("eid", ""),
                texts,
                "",
                entry.get("category", ""),
                LICENCE,
            )
    except etree.XMLSyntaxError as error:
        raise FactscribeError(f"{name} is not complete XML: {error.msg}") from error
