"""The first pass of the `phrasebook` job, over one part of the dump.

It leaves in the job's scratch folder each frame that was seen with a fact's value, the frames that
each page uses with any value, and a sample of the sentences that only a parser can read.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from modeling.storage import files
from modeling.storage.tables import Table
from pipelines.mining import leads
from pipelines.mining.clauses import read_clauses
from pipelines.mining.own_words import own_readings
from pipelines.mining.pages import Page, SourcePart
from pipelines.mining.tokens import Outline, outlines
from pipelines.mining.wordings import Reading, echoes, readings

_TEXTS = pa.list_(pa.string())
_SOURCE = [("page_id", pa.int64()), *((name, pa.string()) for name in ("title", "type", "example"))]

SIGHTINGS = Table(
    pa.schema(
        [
            *_SOURCE,
            # The kind of value and the fields of a `Pattern`, as JSON.
            ("pattern", pa.string()),
            # All that have this value.
            ("predicates", _TEXTS),
            ("is_past", pa.bool_()),
            ("is_direct", pa.bool_()),
            # It was found where only the fact's value was looked for, so no miss could be.
            ("is_unopposed", pa.bool_()),
        ]
    )
)
USES = Table(pa.schema([("predicates", _TEXTS), ("patterns", _TEXTS)]))
OPEN = Table(
    pa.schema([*_SOURCE, ("predicates", _TEXTS), ("outline", pa.string()), ("draw", pa.string())])
)


def read_part(part: SourcePart, scratch: str, most_parsed: int) -> dict[str, int]:
    counts = Counter(pages=0)
    sightings: list[dict[str, Any]] = []
    uses, unread = [], []
    stated = leads.LeadCounts()
    for page in part.pages(counts):
        if page.split != "train":
            counts["held_out_pages"] += 1
            continue
        stated.add(page)
        patterns: set[str] = set()
        for sentence, outline in outlines(page):
            source = _source(page, sentence.text)
            found = list(_readings(outline, page))
            patterns.update(map(pattern_key, found))
            sightings += rows_of(found, source)
            if predicates := _left_open(outline, found):
                draw = hashlib.sha256(sentence.text.encode()).hexdigest()[:12]
                row = {"predicates": predicates, "outline": json.dumps(outline), "draw": draw}
                unread.append(source | row)
        for example, reading in own_readings(page):
            sightings += rows_of([reading], _source(page, example), is_unopposed=True)
        predicates = sorted({fact.predicate for fact in page.facts})
        uses.append({"predicates": predicates, "patterns": sorted(patterns)})
    counts["alignments"] = SIGHTINGS.write(files.join(scratch, "sightings"), sightings, part.name)
    USES.write(files.join(scratch, "uses"), uses, part.name)
    OPEN.write(files.join(scratch, "open"), drawn(unread, most_parsed), part.name)
    stated.write(files.join(scratch, "leads"), part.name)
    return counts


def pattern_key(reading: Reading) -> str:
    return json.dumps([reading.token.kind, *reading.pattern])


def rows_of(
    found: Iterable[Reading], source: Mapping[str, Any], is_unopposed: bool = False
) -> Iterator[dict[str, Any]]:
    for reading in found:
        claimed = (claim.predicate for claim in reading.token.claims)
        if predicates := [p for p in claimed if not reading.needs or echoes(reading.needs, p)]:
            row = {
                "pattern": pattern_key(reading),
                "predicates": predicates,
                "is_unopposed": is_unopposed,
            }
            yield {**source, **row, "is_past": reading.is_past, "is_direct": reading.is_direct}


def drawn(rows: Iterable[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """At most so many sentences for each predicate, by a hash: the same on any runner."""
    kept: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in rows:
        for predicate in row["predicates"]:
            kept[predicate].append(row)
            if len(kept[predicate]) > 2 * most:
                kept[predicate] = _first(kept[predicate], most)
    chosen = {row["draw"]: row for each in kept.values() for row in _first(each, most)}
    return _first(list(chosen.values()), len(chosen))


def _first(rows: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: (row["draw"], row["page_id"]))[:most]


def _source(page: Page, example: str) -> dict[str, Any]:
    return {
        "page_id": page.page_id,
        "title": page.title,
        "type": page.subject_type,
        "example": example,
    }


def _readings(outline: Outline, page: Page) -> Iterator[Reading]:
    for clause in read_clauses(outline, page.is_person):
        yield from readings(clause)


def _left_open(outline: Outline, found: list[Reading]) -> list[str]:
    if outline.reference not in ("name", "pronoun"):
        return []
    read = {reading.token.end for reading in found}
    unread = (token for token in outline.fronted + outline.rest if token.end not in read)
    return sorted({claim.predicate for token in unread for claim in token.claims})
