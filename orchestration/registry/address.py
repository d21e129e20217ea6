"""Where the registry is, and whether this release can use it. No database library is needed."""

import os
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

from modeling.errors import FactscribeError
from modeling.extras import require_extra

# Not Alembic's default, which Dagster uses and may share a database.
VERSION_TABLE = "factscribe_version"
ASK_VERSION = f"SELECT version_num FROM {VERSION_TABLE}"
MIGRATIONS = Path(__file__).parent / "migrations"
SQLITE_WAIT_SECONDS = 60
POSTGRES_WAIT_SECONDS = 10

_FILE = "registry.sqlite"
_SQLITE = "sqlite:///"
_POSTGRES = re.compile(r"^postgres(?:ql)?(?:\+\w+)?://")


def database_url(url_or_home: str) -> str | None:
    """None for a home in an object store, which cannot hold a SQLite file."""
    if _POSTGRES.match(url_or_home):
        return _POSTGRES.sub("postgresql://", url_or_home)
    if url_or_home.startswith(_SQLITE):
        return _SQLITE + os.path.abspath(url_or_home.removeprefix(_SQLITE))
    folder = url_or_home.removeprefix("file://")
    return None if "://" in folder else _SQLITE + os.path.abspath(os.path.join(folder, _FILE))


def required_url(url_or_home: str) -> str:
    if url := database_url(url_or_home):
        return url
    raise FactscribeError(
        f"{without_password(url_or_home)} cannot hold the registry: set FACTSCRIBE_REGISTRY to "
        "postgresql://USER@HOST/DATABASE or sqlite:///FILE"
    )


def sqlite_file(url: str) -> str | None:
    return url.removeprefix(_SQLITE) if url.startswith(_SQLITE) else None


def may_exist(url: str) -> bool:
    """False for a SQLite file that has not been made, which a reader should not make."""
    path = sqlite_file(url)
    return not path or os.path.exists(path)


def psycopg() -> ModuleType:
    require_extra("postgres", "a PostgreSQL registry")
    return import_module("psycopg")


def newest_schema() -> str:
    return max(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def require_known(url: str, schema: str) -> None:
    if schema > newest_schema():
        raise FactscribeError(
            f"the registry {shown(url)} has schema version {schema}, and this release reads up "
            f"to {newest_schema()}: upgrade Factscribe"
        )


def without_password(url: str) -> str:
    return re.sub(r"(://[^/:]*:).*(?=@)|(password=)[^&]*", r"\1\2***", url)


def unusable(url: str, error: BaseException) -> FactscribeError:
    cause = str(error).strip().partition("\n")[0].replace(url, without_password(url))
    return FactscribeError(f"cannot use the registry {shown(url)}: {cause}")


def shown(url: str) -> str:
    return sqlite_file(url) or without_password(url)
