"""The values that a run lays over its profile, by their names in it, such as `model.seed`."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from assets.graph import stage_of, stored_as
from assets.profile import Profile
from assets.store.versions import Override

Overrides = Mapping[str, Override]

SOURCES = {
    "wikipedia_dump": (
        "dump",
        *(f"download.{name}" for name in ("wiki", "date", "parts", "max_pages", "layout")),
    ),
    "text_pairs": ("dataset",),
}
"""The settings that say what an asset reads. Fingerprints hold the content in their place."""


def flattened(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = prefix + key
        flat |= flattened(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat


def nested(overrides: Overrides) -> dict[str, Any]:
    """As the Launchpad takes them."""
    values: dict[str, Any] = {}
    for name, override in overrides.items():
        *tables, key = name.split(".")
        table = values
        for part in tables:
            table = table.setdefault(part, {})
        table[key] = override.value
    return values


def values_of(profile: Profile) -> dict[str, Any]:
    return flattened(json.loads(json.dumps(asdict(profile), default=str)))


def bearing_on(assets: Iterable[str], overrides: Overrides, *also: str) -> dict[str, Override]:
    """Those that change one of the assets, or one of the tables named."""
    owned = list(also)
    for asset in assets:
        owned += filter(None, [stage_of(asset).section, *SOURCES.get(stored_as(asset), ())])
    return {
        name: override
        for name, override in overrides.items()
        if override.value != override.usual and any(f"{name}.".startswith(f"{o}.") for o in owned)
    }


def in_words(overrides: Overrides) -> str:
    return ", ".join(f"{name} = {json.dumps(each.value)}" for name, each in overrides.items())
