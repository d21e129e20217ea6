"""Looking entities up in the catalogue's SQLite file, which stays on disk."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from fsspec.implementations.local import LocalFileSystem

from modeling.errors import FactscribeError
from modeling.kg.names import global_id
from modeling.storage import files
from pipelines.catalog.dbpedia_lookup import DbpediaLookup
from pipelines.wikitext.titles import normal_title

if TYPE_CHECKING:
    from sqlalchemy import Engine

DATABASE = "catalog.sqlite"
FORMAT_VERSION = 1
LOOKUP_CACHE_FOLDER = "lookup"


class CatalogEntry(NamedTuple):
    """Where a title leads. Titles that the dump lacks are entities too."""

    title: str
    page_id: int | None
    short_name: str | None
    """What prose calls a person after the first mention."""


class Catalog:
    """Global ids, pages, types and acronyms by title. A name may be spelled as in a link."""

    def __init__(self, folder: str) -> None:
        from sqlalchemy import URL, create_engine
        from sqlalchemy.exc import DatabaseError

        location = files.join(folder, DATABASE)
        address = Path(self._local_path(location)).as_uri()
        options = {"uri": "true", "mode": "ro", "immutable": "1"}
        self._engine: Engine = create_engine(URL.create("sqlite", database=address, query=options))
        try:
            files.require_format(location, self._rows("PRAGMA user_version")[0][0], FORMAT_VERSION)
            services = self._rows("SELECT url FROM lookup_service")
        except DatabaseError as error:
            raise FactscribeError(f"{location} is damaged: {error.orig}") from error
        cache = files.join(folder, LOOKUP_CACHE_FOLDER)
        self._service = DbpediaLookup(services[0][0], cache) if services else None

    @staticmethod
    def open(folder: str) -> "Catalog":
        """The catalogue of an `entity_catalog` folder, shared within the process."""
        location = files.join(folder, DATABASE)
        if not files.exists(location):
            raise FactscribeError(f"{location} is missing: build entity_catalog")
        filesystem, path = files.filesystem(location)
        return _shared(folder, filesystem.ukey(path))

    def entries(self, titles: Iterable[str]) -> dict[str, CatalogEntry]:
        """Follow many titles through their redirects, in one query."""
        normal = {title: normal_title(title) or title for title in set(titles)}
        rows = self._rows(
            """SELECT value, coalesce(target, value), page_id, short_name FROM json_each(?)
               LEFT JOIN redirects ON redirects.title = value
               LEFT JOIN pages ON pages.title = coalesce(target, value)
               WHERE target IS NOT NULL OR page_id IS NOT NULL""",
            json.dumps(list(set(normal.values()))),
        )
        known = {asked: CatalogEntry(*entry) for asked, *entry in rows}
        return {
            title: known.get(name) or CatalogEntry(name, None, None)
            for title, name in normal.items()
        }

    def resolve_all(self, titles: Iterable[str]) -> dict[str, str]:
        return {title: global_id(entry.title) for title, entry in self.entries(titles).items()}

    def resolve(self, title: str) -> str:
        return global_id(self._entry(title).title)

    def type_of(self, name: str) -> str | None:
        """The most specific type, as a phrase such as `soccer player`."""
        title = self._entry(name).title
        rows = self._rows("SELECT type FROM types WHERE title = ?", title)
        if not rows and self._service:
            rows = self._rows(
                """SELECT value FROM json_each(?) LEFT JOIN depths ON depths.type = value
                   ORDER BY coalesce(depth, 0) DESC, key""",
                json.dumps(self._service.types_of(title)),
            )
        return rows[0][0] if rows else None

    def acronyms_of(self, name: str) -> list[str]:
        """The commonest first."""
        rows = self._rows(
            "SELECT acronym FROM acronyms WHERE gid = ? ORDER BY count DESC, acronym",
            self.resolve(name),
        )
        return [acronym for (acronym,) in rows]

    def _entry(self, title: str) -> CatalogEntry:
        return self.entries([title])[title]

    def _rows(self, query: str, *parameters: str) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.exec_driver_sql(query, parameters).all()

    def _local_path(self, location: str) -> str:
        """SQLite reads only local files, so one in an object store is copied to disk."""
        filesystem, path = files.filesystem(location)
        if isinstance(filesystem, LocalFileSystem):
            return path
        self._download = tempfile.TemporaryDirectory(prefix="factscribe-")
        path = os.path.join(self._download.name, DATABASE)
        with files.open_bytes(location) as source, open(path, "wb") as copy:
            shutil.copyfileobj(source, copy)
        return path


@lru_cache(maxsize=2)
def _shared(folder: str, _file_version: str) -> Catalog:
    return Catalog(folder)
