"""The `entity_catalog` job: every title's global id, type and acronyms."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.tables import Table, parts
from pipelines import articles as articles_job
from pipelines.catalog.acronyms import find_acronyms
from pipelines.catalog.catalog import DATABASE, Catalog
from pipelines.catalog.dbpedia import type_name
from pipelines.catalog.hierarchy import type_depths
from pipelines.catalog.people import short_name
from pipelines.catalog.type_files import read_instance_types, read_type_table
from pipelines.parts import input_parts, part_name
from pipelines.runner import RunnerSettings, start_job
from pipelines.wikitext.titles import normal_title

if TYPE_CHECKING:
    from pipelines.catalog.database import Database

__all__ = ["CODE_VERSION", "TABLE", "Catalog", "CatalogSettings", "build"]

CODE_VERSION = 1

TABLE = Table(
    pa.schema(
        [
            ("title", pa.string()),
            # For a redirect, the rest describes the page at the end of its chain.
            ("redirect_to", pa.string()),
            ("gid", pa.string()),
            ("page_id", pa.int64()),
            ("type", pa.string()),
            ("acronyms", pa.list_(pa.string())),
        ]
    )
)

_PAGES = Table(
    pa.schema(
        [
            ("title", pa.string()),
            ("page_id", pa.int64()),
            ("short_name", pa.string()),
            ("type", pa.string()),
        ]
    )
)
_ACRONYM_USES = Table(pa.schema([("title", pa.string()), ("acronym", pa.string())]))
_USER, _DBPEDIA, _INFOBOX = range(3)


@dataclass(frozen=True)
class CatalogSettings:
    """Sources of types. `types` outranks `instance_types`, which outranks the infobox."""

    types: str | None = field(default=None, metadata={"file": True})
    """The user's own table, with the columns `entity` and `type`."""
    instance_types: str | None = field(default=None, metadata={"file": True})
    """One of DBpedia's instance-types files."""
    hierarchy: str | None = field(default=None, metadata={"file": True})
    """The DBpedia ontology's OWL file or WordNet's `dict` folder, to choose the deepest type."""
    lookup_url: str | None = None
    """A DBpedia Lookup search endpoint, asked about entities that have no other type."""

    def __post_init__(self) -> None:
        if self.lookup_url and not self.lookup_url.startswith(("http://", "https://")):
            raise FactscribeError(f"lookup_url must be an http(s) address, not {self.lookup_url!r}")


def build(
    articles: str, out: str, settings: CatalogSettings, runner: RunnerSettings
) -> dict[str, Any]:
    from pipelines.catalog.database import new_database

    with start_job(out, runner) as job, tempfile.TemporaryDirectory(prefix="factscribe-") as local:
        path = os.path.join(local, DATABASE)
        with new_database(path) as database:
            _load_type_sources(database, settings)  # First, so that a bad file fails at once.
            job.map(partial(_describe_pages, scratch=job.scratch), input_parts(articles))
            _load_pages(database, articles, job.scratch)
            metadata = _finish(database, out)
        if not metadata["articles"]:
            raise FactscribeError(f"{articles} holds no articles")
        filesystem, target = files.filesystem(files.join(out, DATABASE))
        filesystem.put_file(path, target)
    return metadata


def _describe_pages(part: str, scratch: str) -> None:
    pages, uses = [], []
    for batch in articles_job.TABLE.part_batches(part, size=256):
        for article in batch.to_pylist():
            infoboxes = [box for box in article["infoboxes"] if box["is_main"]]
            kind = type_name(infoboxes[0]["name"]) if infoboxes else ""
            page = {"title": article["title"], "page_id": article["page_id"], "type": kind}
            pages.append({**page, "short_name": short_name(article)})
            uses += [{"title": normal_title(n), "acronym": a} for n, a in find_acronyms(article)]
    _PAGES.write(files.join(scratch, "pages"), pages, part_name(part))
    _ACRONYM_USES.write(files.join(scratch, "acronyms"), uses, part_name(part))


def _load_type_sources(database: "Database", settings: CatalogSettings) -> None:
    if settings.hierarchy:
        database.insert("depths", type_depths(settings.hierarchy).items())
    if settings.types:
        database.insert("candidate_types", ((*r, _USER) for r in read_type_table(settings.types)))
    if settings.instance_types:
        rows = read_instance_types(settings.instance_types)
        database.insert("candidate_types", ((*row, _DBPEDIA) for row in rows))
    if settings.lookup_url:
        database.insert("lookup_service", [[settings.lookup_url]])


def _load_pages(database: "Database", articles: str, scratch: str) -> None:
    for part in parts(files.join(scratch, "pages")):
        pages = _PAGES.read_part(part).to_pylist()
        database.insert("pages", ((p["title"], p["page_id"], p["short_name"]) for p in pages))
        typed = ((page["title"], page["type"], _INFOBOX) for page in pages if page["type"])
        database.insert("candidate_types", typed)
    database.insert("acronym_uses", _values(_ACRONYM_USES, files.join(scratch, "acronyms")))
    redirects = files.join(articles, articles_job.REDIRECTS_FOLDER)
    database.insert("redirects", _values(articles_job.REDIRECTS, redirects))


def _values(table: Table, folder: str) -> Iterator[tuple[Any, ...]]:
    return (tuple(row.values()) for row in table.rows(folder, table.schema.names))


def _finish(database: "Database", out: str) -> dict[str, Any]:
    loops = database.flatten_redirects()
    database.choose_types()
    database.count_acronyms()
    rows = sum(
        TABLE.write(out, ({**t, "acronyms": (t["acronyms"] or "").split()} for t in titles), number)
        for number, titles in enumerate(database.titles())
    )
    return {
        "rows": rows,
        "articles": database.count("pages"),
        "redirects": database.count("redirects"),
        "dropped_redirect_loops": loops,
        "typed_entities": database.count("types"),
        "acronyms": database.count("acronyms"),
    }
