"""Asset versions in a data home.

A version is the folder `assets/NAME/FINGERPRINT`. Its manifest is written last, and only then does
the profile's pointer move, so a killed run leaves the last good version in place.
"""

import hashlib
import json
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from assets.store import locks
from modeling.errors import FactscribeError
from modeling.storage import files

FORMAT_VERSION = 1
# Parquet readers pass over names that begin with an underscore.
MANIFEST = "_manifest.json"
UNCHECKED = "_unchecked.json"
"""The manifest of a version whose files are complete, until its checks have run."""
STAGING = ".refresh-"
"""A refresh's own pointers are labelled with its profile, this and its number."""


@dataclass(frozen=True)
class Recipe:
    """All that decides an asset's content. Paths, runners and devices do not."""

    asset: str
    code_version: int
    settings: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Fingerprints of other assets, and checksums of the files that are read."""

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(asdict(self))

    def changes_since(self, old: "Recipe") -> Iterator[str]:
        if old.code_version != self.code_version:
            yield "its code changed"
        for name in _differing(old.settings, self.settings):
            before, after = (json.dumps(recipe.settings.get(name)) for recipe in (old, self))
            yield f"{name} changed from {before} to {after}"
        if inputs := _differing(old.inputs, self.inputs):
            yield f"{', '.join(inputs)} changed"


@dataclass(frozen=True)
class Manifest:
    recipe: Recipe
    built_at: str
    metadata: Mapping[str, Any]
    checks: Mapping[str, Any]
    """Each check's result. A version that fails a blocking one gets no manifest."""
    refers_to: list[str] = field(default_factory=list)
    """Files outside the home that the version names instead of holding."""


class Override(NamedTuple):
    """A value that one run laid over its profile."""

    value: Any
    usual: Any
    """What the profile itself had."""


@dataclass(frozen=True)
class Versions:
    """A data home, as one profile sees it."""

    home: str
    profile: str

    def folder(self, recipe: Recipe) -> str:
        return version_folder(self.home, recipe.asset, recipe.fingerprint)

    def find(self, recipe: Recipe) -> Manifest | None:
        """The finished version of a recipe, whichever profile built it."""
        return read_manifest(self.folder(recipe))

    def current(self, asset: str) -> Manifest | None:
        """The version that this profile built or reused last."""
        if not (record := self._read_pointer(asset)):
            return None
        stored_as = record.get("asset", asset)
        return read_manifest(version_folder(self.home, stored_as, record["fingerprint"]))

    def overrides(self, asset: str) -> dict[str, Override]:
        """Those of the run that made the current version current."""
        recorded = self._read_pointer(asset).get("overrides", {})
        return {setting: Override(**override) for setting, override in recorded.items()}

    def current_folder(self, asset: str, alternative: str = "") -> str:
        if manifest := self.current(asset):
            return self.folder(manifest.recipe)
        raise FactscribeError(
            f"the {self.profile} profile has no {asset} in {self.home}: "
            f"run `dagster asset materialize --select {asset}` {alternative}".rstrip()
        )

    def building(self, recipe: Recipe) -> AbstractContextManager[locks.Lock]:
        """Wait to be the only run that writes this version."""
        return locks.holding(
            self._lock(recipe.asset, recipe.fingerprint),
            f"Another run is building {recipe.asset} {recipe.fingerprint}: waiting for it",
        )

    def finish(self, manifest: Manifest) -> None:
        """By renaming, so that a kill or a full disk leaves either one manifest or the other."""
        self.note_unchecked(manifest)
        files.rename(files.join(self.folder(manifest.recipe), UNCHECKED), MANIFEST)

    def note_unchecked(self, manifest: Manifest) -> None:
        location = files.join(self.folder(manifest.recipe), UNCHECKED)
        files.write_json(location, {"format_version": FORMAT_VERSION, **asdict(manifest)})

    def delete(self, asset: str, fingerprint: str) -> bool:
        """Remove a version, finished or not; False if a run is building it."""
        lock = locks.lock_at(self._lock(asset, fingerprint))
        if not lock.take():
            return False
        try:
            folder = version_folder(self.home, asset, fingerprint)
            # First what vouches for files, so that a kill leaves no half version that looks whole.
            for name in (MANIFEST, UNCHECKED, "_scratch/done"):
                files.remove(files.join(folder, name))
            files.remove(folder)
        finally:
            lock.release()
        return True

    def point_to(
        self, recipe: Recipe, asset: str = "", overrides: Mapping[str, Override] | None = None
    ) -> None:
        """`asset` is for one that keeps its versions among another's, as they are often equal."""
        record = {
            "format_version": FORMAT_VERSION,
            "asset": recipe.asset,
            "fingerprint": recipe.fingerprint,
            "overrides": {name: override._asdict() for name, override in (overrides or {}).items()},
        }
        files.write_json(self._pointer(asset or recipe.asset), record)

    def unfinished_refreshes(self) -> list[str]:
        """The folders of their pointers."""
        folders = files.children(files.join(self.home, "profiles"))
        return [f for f in folders if posixpath.basename(f).startswith(self.profile + STAGING)]

    def _read_pointer(self, asset: str) -> dict[str, Any]:
        if not files.exists(pointer := self._pointer(asset)):
            return {}
        record = files.read_versioned_json(pointer, FORMAT_VERSION)
        if not isinstance(record.get("fingerprint"), str):
            raise FactscribeError(f"{pointer} is damaged: delete it and materialise {asset}")
        return record

    def _lock(self, asset: str, fingerprint: str) -> str:
        return files.join(self.home, "locks", f"{asset}-{fingerprint}")

    def _pointer(self, asset: str) -> str:
        return files.join(self.home, "profiles", self.profile, f"{asset}.json")


def fingerprint_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def version_folder(home: str, asset: str, fingerprint: str) -> str:
    return files.join(home, "assets", asset, fingerprint)


def read_manifest(folder: str, name: str = MANIFEST) -> Manifest | None:
    if not files.exists(location := files.join(folder, name)):
        return None
    record = files.read_versioned_json(location, FORMAT_VERSION)
    try:
        del record["format_version"]
        return Manifest(**{**record, "recipe": Recipe(**record["recipe"])})
    except (KeyError, TypeError) as error:
        raise FactscribeError(
            f"{location} is damaged: delete it to build the asset again"
        ) from error


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return [name for name in {**old, **new} if old.get(name) != new.get(name)]
