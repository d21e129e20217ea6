"""Which model a command uses."""

import os
from typing import NamedTuple

from modeling.errors import FactscribeError
from orchestration.environment import (
    data_home,
    is_unconfigured,
    profile_name,
    registry_location,
    versions_of,
)
from orchestration.registry import lookup
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.home_index import (
    MODEL,
    HomeIndex,
    has_version,
    model_folder,
    version_folder,
)


class ListedModel(NamedTuple):
    name: str
    folder: str
    promoted: bool
    """In the current profile."""


def resolve_model(name: str | None) -> str:
    """The folder, or "patterns", that `--model` stands for: by default the profile's model."""
    if name == "":  # What a failed `$(factscribe path ...)` leaves.
        raise FactscribeError("--model is empty: give a model's folder or name, or `patterns`")
    if name and (name == "patterns" or os.path.basename(name) != name or os.path.isdir(name)):
        return name
    if name:
        return _named(name)
    return lookup.model_in_use(registry_location(), versions_of(profile_name()))


def has_model() -> bool:
    """Whether the profile has promoted or built one."""
    if is_unconfigured():
        return False
    versions = versions_of(profile_name())
    return bool(
        lookup.promoted_model(registry_location(), versions.profile) or versions.current(MODEL)
    )


def list_models() -> list[ListedModel]:
    """The models in the home, newest first. With no registry they go by their fingerprints."""
    from orchestration.registry.promotion import all_models, promoted

    versions = versions_of(profile_name())
    index = HomeIndex(versions.home)
    names, in_use = {fingerprint: fingerprint for fingerprint in index.versions_of(MODEL)}, None
    if SqlRegistry(registry_location()).may_exist:
        with caught_up_registry().session() as session:
            names = {model.fingerprint: model.name for model in reversed(all_models(session))}
            in_use = (model := promoted(session, versions.profile)) and model.name
    return [
        ListedModel(name, index.folder(fingerprint), name == in_use)
        for fingerprint, name in names.items()
        if has_version(versions.home, MODEL, fingerprint)
    ]


def caught_up_registry() -> SqlRegistry:
    """The registry, with a record of every model in the home."""

    registry = SqlRegistry(registry_location())
    if registry.has_place:
        registry.record_models(data_home())
    return registry


def _named(name: str) -> str:
    home = data_home()
    if has_version(home, MODEL, name):
        return version_folder(home, MODEL, name)
    if not (fingerprint := lookup.fingerprint_of(registry_location(), name)):
        raise FactscribeError(
            f"{name} is not a model folder, `patterns` or a name from `factscribe models list`"
        )
    return model_folder(home, name, fingerprint)
