"""Opening the registry's database, and bringing its schema up to date."""

import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase

from orchestration.registry import address

_ALEMBIC = threading.Lock()  # It keeps its context in a global.
_LOCK_KEY = 0xFAC75C21BE


class Base(DeclarativeBase):
    pass


def now() -> datetime:
    """Times are stored in UTC without a zone, which SQLite would drop."""
    return datetime.now(UTC).replace(tzinfo=None)


def open_database(url_or_home: str) -> sa.Engine:
    """The database at a URL, or in a home, with the schema of this release."""
    url = address.required_url(url_or_home)
    engine = _sqlite(path) if (path := address.sqlite_file(url)) else _postgres(url)
    try:
        _migrate(engine, url)
    except sa.exc.DBAPIError as error:
        is_read_only = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_READONLY")
        if path and is_read_only:
            return _migrated_copy(path, url)
        raise address.unusable(url, error.orig or error) from error
    return engine


@contextmanager
def exclusive(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction that takes turns with all others like it, for a write that rests on a read."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_KEY)))
        yield connection


def _sqlite(path: str) -> sa.Engine:
    # Not in WAL mode, which needs shared memory: a home may be read-only or on a network disk.
    os.makedirs(os.path.dirname(path), exist_ok=True)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=path),
        connect_args={"timeout": address.SQLITE_WAIT_SECONDS},
    )
    sa.event.listen(engine, "connect", lambda dbapi, _: dbapi.execute("PRAGMA foreign_keys = ON"))
    return engine


def _migrated_copy(path: str, url: str) -> sa.Engine:
    """A read-only home of an earlier release is read through a copy, which refuses writes too."""
    folder = tempfile.mkdtemp()
    engine = _sqlite(shutil.copyfile(path, os.path.join(folder, "registry.sqlite")))
    weakref.finalize(engine, shutil.rmtree, folder)
    _migrate(engine, url)
    engine.dispose()
    sa.event.listen(engine, "connect", lambda dbapi, _: dbapi.execute("PRAGMA query_only = ON"))
    return engine


def _postgres(url: str) -> sa.Engine:
    address.psycopg()
    try:
        parsed = sa.make_url(url).set(drivername="postgresql+psycopg")
    except ValueError as error:
        raise address.unusable(url, ValueError("it is not a valid URL")) from error
    return sa.create_engine(
        parsed, pool_pre_ping=True, connect_args={"connect_timeout": address.POSTGRES_WAIT_SECONDS}
    )


def _migrate(engine: sa.Engine, url: str) -> None:
    if found := _revision(engine):
        address.require_known(url, found)
    if found == address.newest_schema():
        return
    from alembic import command, config

    # Alembic reads the revision again under the lock, so the second of two processes does nothing.
    with exclusive(engine) as connection, _ALEMBIC:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(address.MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")


def _revision(engine: sa.Engine) -> str | None:
    with engine.connect() as connection:
        if not sa.inspect(connection).has_table(address.VERSION_TABLE):
            return None
        found: str | None = connection.scalar(sa.text(address.ASK_VERSION))
        return found
