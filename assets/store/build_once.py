"""Making a version once, however many runs ask for it."""

import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from assets.store.versions import Manifest, Recipe, Versions
from modeling.storage.inventory import take_inventory, verify

Write = Callable[[str], Mapping[str, Any]]
"""Fills a folder, and returns the version's metadata."""


def ensure(versions: Versions, recipe: Recipe, write: Write) -> Manifest:
    """A sound version of something that has no checks."""
    manifest, _ = make_once(versions, recipe, lambda: write_version(versions, recipe, write))
    verify(versions.folder(recipe))
    return manifest


def finished(versions: Versions, recipe: Recipe, refers_to: Sequence[str]) -> Manifest | None:
    """None also if the files that it names outside the home are now elsewhere."""
    found = versions.find(recipe)
    return found if found and found.refers_to == list(refers_to) else None


def make_once(
    versions: Versions, recipe: Recipe, make: Callable[[], Manifest], refers_to: Sequence[str] = ()
) -> tuple[Manifest, bool]:
    """The finished version, and whether this call made it."""
    if found := finished(versions, recipe, refers_to):
        return found, False
    with versions.building(recipe) as lock:
        if found := finished(versions, recipe, refers_to):
            return found, False
        manifest = make()
        lock.confirm()
        versions.finish(manifest)
    return manifest, True


def write_version(
    versions: Versions, recipe: Recipe, write: Write, refers_to: Sequence[str] = ()
) -> Manifest:
    """Write and list its files. The manifest is left for the caller to store."""
    folder, started = versions.folder(recipe), time.monotonic()
    metadata = write(folder)
    take_inventory(folder)
    return Manifest(
        recipe,
        datetime.now(UTC).isoformat(timespec="seconds"),
        {**metadata, "build_seconds": round(time.monotonic() - started, 1)},
        {},
        list(refers_to),
    )
