"""The models that the server offers. A request picks one by name, and never gives a path."""

import posixpath
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from modeling.errors import FactscribeError
from modeling.generator import PATTERNS, Generator
from modeling.storage import files
from orchestration.environment import data_home
from orchestration.models import caught_up_registry, list_models, resolve_model
from orchestration.registry.home_index import HomeIndex

_MODELS_IN_MEMORY = 4
_SECONDS_BETWEEN_LISTINGS = 5


class OfferedModels:
    """Those of `--model`, then the home's, then the patterns. The first is the default."""

    def __init__(self, given: Sequence[str] = ()) -> None:
        self._given = {_name_of(model): resolve_model(model) for model in given}
        if len(self._given) < len(set(given)):
            raise FactscribeError("two models have the same name: rename one of their folders")
        with suppress(FactscribeError, OSError):  # In a read-only home they go by fingerprints.
            caught_up_registry()
        self._folders, self._listed_at = self._listed(), time.monotonic()
        self._load = lru_cache(_MODELS_IN_MEMORY)(Generator.load)
        self._loading = threading.Lock()

    def names(self) -> list[str]:
        return list(self._current())

    def generator(self, name: str | None = None) -> Generator:
        """By its name, or by its fingerprint, as `--model` takes them."""
        offered = self._current()
        folders = {_name_of(folder): folder for folder in offered.values()} | offered
        if name and name not in folders:
            raise FactscribeError(f"there is no model {name!r:.80}: choose {', '.join(offered)}")
        with self._loading:
            return self._load(folders[name or next(iter(offered))])

    def _current(self) -> dict[str, str]:
        """A model that is built or promoted while the server runs is soon on offer."""
        if time.monotonic() - self._listed_at > _SECONDS_BETWEEN_LISTINGS:
            self._listed_at = time.monotonic()
            with suppress(FactscribeError):  # Generating goes on while the registry is down.
                self._folders = self._listed()
        return self._folders

    def _listed(self) -> dict[str, str]:
        return self._given | {name: at for name, at in _in_the_home() if name not in self._given}


def _in_the_home() -> list[tuple[str, str]]:
    try:
        default = resolve_model(None)
    except FactscribeError:  # The profile has no model yet.
        default = PATTERNS
    listed = [(model.name, model.folder) for model in list_models()]
    listed += [*_replanned(), (PATTERNS, PATTERNS)]
    return sorted(listed, key=lambda model: model[1] != default)


def _replanned() -> Iterator[tuple[str, str]]:
    """An experiment that gives another's network a new planner has no `gcp_model` of its own."""
    for versions, asset in HomeIndex(data_home()).pointers():
        if asset == "experiment_models" and (built := versions.current(asset)):
            folder = files.join(versions.folder(built.recipe), "model")
            if files.exists(folder):
                yield versions.profile, folder


def _name_of(model: str) -> str:
    return posixpath.basename(model.rstrip("/"))
