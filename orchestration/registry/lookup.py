"""What `generate` asks. It goes to the bare driver, as SQLAlchemy is slow to import."""

from contextlib import closing
from functools import partial
from importlib import import_module
from typing import Any

from assets.store.versions import Versions
from orchestration.registry import address
from orchestration.registry.home_index import MODEL, model_folder


def model_in_use(location: str, versions: Versions) -> str:
    """The folder of the profile's promoted model, or else of its `gcp_model`."""
    if promoted := promoted_model(location, versions.profile):
        return model_folder(versions.home, *promoted)
    return versions.current_folder(MODEL, "or use --model patterns, which needs no training")


def promoted_model(location: str, profile: str) -> tuple[str, str] | None:
    """The name and fingerprint of the profile's promoted model."""
    rows = _ask(
        location,
        "SELECT name, fingerprint FROM promotions JOIN models ON models.id = model_id "
        "WHERE promotions.profile = ? AND undone_at IS NULL ORDER BY promotions.id DESC LIMIT 1",
        profile,
    )
    return rows[0] if rows else None


def fingerprint_of(location: str, name: str) -> str | None:
    rows = _ask(location, "SELECT fingerprint FROM models WHERE name = ?", name)
    return rows[0][0] if rows else None


def name_of(location: str, fingerprint: str) -> str | None:
    rows = _ask(location, "SELECT name FROM models WHERE fingerprint = ?", fingerprint)
    return rows[0][0] if rows else None


def _ask(location: str, query: str, value: str) -> list[Any]:
    """Nothing from a registry that has not been made yet."""
    url = address.database_url(location)
    if not url or not address.may_exist(url):
        return []
    driver: Any
    if path := address.sqlite_file(url):
        driver = import_module("sqlite3")
        connect = partial(driver.connect, path, timeout=address.SQLITE_WAIT_SECONDS)
        has_schema = f"SELECT 1 FROM sqlite_master WHERE name = '{address.VERSION_TABLE}'"
    else:
        driver, query = address.psycopg(), query.replace("?", "%s")
        connect = partial(driver.connect, url, connect_timeout=address.POSTGRES_WAIT_SECONDS)
        has_schema = f"SELECT 1 WHERE to_regclass('{address.VERSION_TABLE}') IS NOT NULL"
    try:
        with closing(connect()) as connection:
            if not connection.execute(has_schema).fetchall():
                return []
            address.require_known(url, connection.execute(address.ASK_VERSION).fetchone()[0])
            return list(connection.execute(query, (value,)))
    except driver.Error as error:
        raise address.unusable(url, error) from error
