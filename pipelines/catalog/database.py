"""Filling the catalogue's SQLite file. SQL does the joins, on disk, so memory stays flat."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from sqlalchemy import URL, Connection, create_engine

from modeling.kg.names import global_id
from pipelines.catalog.acronyms import abbreviates
from pipelines.catalog.catalog import FORMAT_VERSION

_BATCH = 50_000
_SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -200000;
CREATE TABLE pages (title TEXT PRIMARY KEY, page_id INT, short_name TEXT) WITHOUT ROWID;
CREATE TABLE redirects (title TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
CREATE TABLE types (title TEXT PRIMARY KEY, type TEXT) WITHOUT ROWID;
CREATE TABLE acronyms (gid TEXT, acronym TEXT, count INT, PRIMARY KEY (gid, acronym)) WITHOUT ROWID;
CREATE TABLE depths (type TEXT PRIMARY KEY, depth INT) WITHOUT ROWID;
CREATE TABLE lookup_service (url TEXT);
CREATE TEMP TABLE candidate_types (title TEXT, type TEXT, source_rank INT);
CREATE TEMP TABLE acronym_uses (title TEXT, acronym TEXT)
"""
# Each round doubles the length of chain that is followed.
_REDIRECT_ROUNDS = 10


class Database:
    def __init__(self, connection: Connection) -> None:
        self._sql = connection.exec_driver_sql
        driver: Any = connection.connection.driver_connection
        driver.create_function("global_id", 1, global_id, deterministic=True)
        driver.create_function("abbreviates", 2, abbreviates, deterministic=True)
        for statement in _SCHEMA.split(";"):
            self._sql(statement)

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        """The first row with a key stays."""
        remaining = map(tuple, rows)
        while batch := list(islice(remaining, _BATCH)):
            places = ", ".join("?" * len(batch[0]))
            self._sql(f"INSERT OR IGNORE INTO {table} VALUES ({places})", batch)

    def count(self, table: str) -> int:
        return int(self._sql(f"SELECT count(*) FROM {table}").scalar_one())

    def flatten_redirects(self) -> int:
        """Point each redirect at the end of its chain. Drops and counts those that never end."""
        self._sql("DELETE FROM redirects WHERE title IN (SELECT title FROM pages)")
        for _ in range(_REDIRECT_ROUNDS):
            moved = self._sql(
                """UPDATE redirects SET target = next.target FROM redirects AS next
                   WHERE next.title = redirects.target AND next.target != redirects.target"""
            )
            if not moved.rowcount:
                break
        # Listed first: SQLite's DELETE would see its own deletions, and spare part of a loop.
        self._sql(
            "CREATE TEMP TABLE endless AS"
            " SELECT title FROM redirects WHERE target IN (SELECT title FROM redirects)"
        )
        return self._sql("DELETE FROM redirects WHERE title IN endless").rowcount

    def choose_types(self) -> None:
        """From an entity's best source, the deepest type; among equals, the rarest."""
        self._sql(
            """INSERT OR IGNORE INTO types
               SELECT coalesce(target, title) AS entity, type FROM candidate_types
               JOIN (SELECT type, count(*) AS members FROM candidate_types GROUP BY type)
                 USING (type)
               LEFT JOIN redirects USING (title) LEFT JOIN depths USING (type)
               ORDER BY entity, source_rank, coalesce(depth, 0) DESC, members, type"""
        )

    def count_acronyms(self) -> None:
        self._sql(
            "INSERT INTO acronym_uses SELECT target, title FROM redirects"
            " WHERE title = upper(title) AND abbreviates(target, title)"
        )
        self._sql(
            """INSERT INTO acronyms
               SELECT global_id(coalesce(target, title)) AS gid, acronym, count(*)
               FROM acronym_uses LEFT JOIN redirects USING (title) GROUP BY gid, acronym"""
        )

    def titles(self) -> Iterator[Sequence[Mapping[Any, Any]]]:
        """Batches of the catalogue's main table: articles, then redirects."""
        result = self._sql(
            """SELECT name AS title, global_id(entity) AS gid, page_id, target AS redirect_to, type,
                      (SELECT group_concat(acronym, ' ') FROM acronyms
                       WHERE gid = global_id(entity)) AS acronyms
               FROM (SELECT title AS name, title AS entity, NULL AS target FROM pages
                     UNION ALL SELECT title, target, target FROM redirects)
               LEFT JOIN pages ON pages.title = entity LEFT JOIN types ON types.title = entity"""
        )
        return result.mappings().partitions(4 * _BATCH)


@contextmanager
def new_database(path: str) -> Iterator[Database]:
    engine = create_engine(URL.create("sqlite", database=path))
    try:
        with engine.begin() as connection:
            yield Database(connection)
    finally:
        engine.dispose()
