"""The `infobox_triples` job: the facts in Wikipedia's infoboxes, as a knowledge graph."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pyarrow as pa

from modeling.kg.names import fold
from modeling.storage.tables import Table
from pipelines import articles as articles_job
from pipelines.catalog.catalog import Catalog
from pipelines.catalog.dbpedia import type_name
from pipelines.parts import input_parts, part_name, summed
from pipelines.runner import RunnerSettings, start_job
from pipelines.wikitext.facts import InfoboxFact, infobox_facts, subject_type

CODE_VERSION = 1

TABLE = Table(
    pa.schema(
        [
            *((name, pa.string()) for name in ("subject", "predicate", "object", "subject_type")),
            # Qualifiers.
            *((name, pa.string()) for name in ("start", "end", "time", "role")),
            ("page_id", pa.int64()),
            # The title that the object links to, at the end of any redirects.
            ("target", pa.string()),
            ("infobox", pa.string()),
        ]
    )
)
"""Each part holds the pages of the `articles` part of the same name, in order."""

_COLUMNS = ("page_id", "title", "subject_names", "infoboxes")


def build(articles: str, catalog: str, out: str, runner: RunnerSettings) -> dict[str, Any]:
    with start_job(out, runner) as job:
        results = job.map(partial(_read_part, catalog=catalog, out=out), input_parts(articles))
    return dict(summed(results))


def fact_of(row: Mapping[str, Any]) -> InfoboxFact:
    return InfoboxFact(
        row["predicate"], row["object"], *(row[name] for name in InfoboxFact._fields[2:])
    )


def _read_part(part: str, catalog: str, out: str) -> dict[str, int]:
    counts = Counter(subjects=0)
    entities = Catalog.open(catalog)
    rows = [
        row
        for batch in articles_job.TABLE.part_batches(part, _COLUMNS, 1000)
        for page in batch.to_pylist()
        for row in _rows(page, entities, counts)
    ]
    entries = entities.entries(row["target"] for row in rows if row["target"])
    for row in rows:
        row["target"] = row["target"] and entries[row["target"]].title
    return {**counts, "rows": TABLE.write(out, rows, part_name(part))}


def _rows(page: dict[str, Any], catalog: Catalog, counts: Counter[str]) -> Iterator[dict[str, Any]]:
    main = [box for box in page["infoboxes"] if box["is_main"]]
    counts["dropped_other_infoboxes"] += len(page["infoboxes"]) - len(main)
    if not main:
        return
    if _names_another(main[0], page):
        counts["dropped_other_infoboxes"] += len(main)
        return
    facts = [fact for fact in infobox_facts(main) if fact.value != page["title"]]
    counts["subjects"] += bool(facts)
    box, known = main[0]["name"], catalog.type_of(page["title"])
    # Without a better source, the catalogue's type is the bare name of the box.
    kind = known if known and known != type_name(box) else subject_type(main)[0] or None
    shared = {"subject": page["title"], "page_id": page["page_id"], "infobox": box}
    for fact in facts:
        yield {**shared, **fact._asdict(), "object": fact.value, "subject_type": kind}


def _names_another(box: Mapping[str, Any], page: Mapping[str, Any]) -> bool:
    """A box at the top may be about the victim of a crime, or a company's one product."""
    name = next((field["text"] for field in box["fields"] if field["name"] == "name"), "")
    own = fold(" ".join([page["title"], *page["subject_names"]]))
    words = [word[:4] for word in fold(name).split() if word.isascii() and len(word) > 3]
    return bool(words) and not any(word in own for word in words)
