"""The FACTSCRIBE_ variables. `generate` reads them at start-up, so this module stays light."""

import os
from pathlib import Path
from typing import Any

from assets.store.versions import Versions
from modeling.errors import FactscribeError
from modeling.storage import files

SHIPPED_PROFILES = Path(__file__).parent / "profiles"
_DEFAULT_HOME = ".factscribe"


def profile_name() -> str:
    return os.environ.get("FACTSCRIBE_PROFILE") or "sample"


def profile_file(name: str, extended_by: Path | None = None) -> Path:
    """The file of a shipped profile, or the user's own."""
    shipped = {path.stem: path for path in sorted(SHIPPED_PROFILES.glob("*.toml"))}
    folder = extended_by.parent if extended_by else Path()
    path = shipped.get(name) or folder / Path(name).expanduser()
    if not path.is_file():
        purpose = f" for {extended_by} to extend" if extended_by else ""
        raise FactscribeError(
            f"there is no profile {name!r}{purpose}: "
            f"name {', '.join(shipped)} or the path of a TOML file"
        )
    return path.resolve()


def versions_of(profile: str) -> Versions:
    path = profile_file(profile)
    # The suffix keeps a user's own cpu.toml from moving the pointers of the shipped `cpu`.
    label = path.stem if path.parent == SHIPPED_PROFILES.resolve() else f"{path.stem}.toml"
    return Versions(data_home(), label)


def data_home() -> str:
    home = absolute(os.environ.get("FACTSCRIBE_HOME") or _DEFAULT_HOME)
    try:
        files.exists(home)
    except Exception as error:  # Each object store has errors of its own, such as for credentials.
        raise FactscribeError(f"cannot use FACTSCRIBE_HOME={home}: {error}") from error
    return home


def is_unconfigured() -> bool:
    """Whether nothing can have been built. Unlike opening the home, asking takes no time."""
    settings = (os.environ.get(f"FACTSCRIBE_{name}") for name in ("HOME", "PROFILE", "REGISTRY"))
    return not (any(settings) or os.path.exists(_DEFAULT_HOME))


def registry_location() -> str:
    """What `open_database` takes: the URL that is set, or else the home."""
    if not (url := os.environ.get("FACTSCRIBE_REGISTRY")):
        return data_home()
    if not url.startswith(("postgres", "sqlite:///")) or "://" not in url:
        raise FactscribeError(
            "FACTSCRIBE_REGISTRY must be postgresql://USER@HOST/DATABASE or sqlite:///FILE"
        )
    return url


def variable_overrides() -> dict[str, Any]:
    overrides: dict[str, Any] = {}
    if dump := os.environ.get("FACTSCRIBE_DUMP"):
        overrides["dump"] = dump
    if dataset := os.environ.get("FACTSCRIBE_DATASET"):
        sources = [dataset] if os.path.exists(dataset) else dataset.split(",")
        overrides["dataset"] = [source.strip() for source in sources if source.strip()]
    if deep := os.environ.get("FACTSCRIBE_DEEP"):
        overrides["deep"] = {"source": deep}
    if webhook := os.environ.get("FACTSCRIBE_WEBHOOK"):
        overrides["refresh"] = {"webhook": webhook}
    return overrides


def absolute(location: str, beside: Path = Path()) -> str:
    """A location that means the same in any working directory."""
    if "://" in location:
        return location
    return os.path.abspath(beside / os.path.expanduser(location))
