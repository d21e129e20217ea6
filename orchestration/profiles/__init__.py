"""Profiles: TOML files, parsed once into the stages' frozen settings."""

import difflib
import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from assets.builder import Builder
from assets.overrides import flattened, values_of
from assets.profile import Profile
from assets.store.versions import Override, Versions
from modeling.errors import FactscribeError
from orchestration.environment import (
    absolute,
    profile_file,
    registry_location,
    variable_overrides,
    versions_of,
)
from orchestration.registry.catalogue import SqlRegistry
from pipelines.fingerprints import names_file

Values = dict[str, Any]
_EXPONENT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)e[-+]?\d+", re.IGNORECASE)


class _Document(BaseModel):
    """Lends its strictness to the plain dataclasses inside it."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
    profile: Profile


def builder_for(
    name: str, overrides: Mapping[str, Any] | None = None, versions: Versions | None = None
) -> Builder:
    profile, given = load_profile(name, overrides), {}
    if overrides:
        values, usual = values_of(profile), _usual_values(name)
        given = {key: Override(values.get(key), usual.get(key)) for key in flattened(overrides)}
    return Builder(profile, versions or versions_of(name), SqlRegistry(registry_location()), given)


def _usual_values(name: str) -> Values:
    """None, if the profile is valid only with its overrides."""
    try:
        return values_of(load_profile(name))
    except FactscribeError:
        return {}


def load_profile(name: str, overrides: Mapping[str, Any] | None = None) -> Profile:
    """What the file extends, then the file, the variables and the overrides: the last wins."""
    values = _read(profile_file(name))
    for layer in (variable_overrides(), overrides or {}):
        values = merge(values, _normalise(layer, Profile(), Path(), "the overrides"))
    return _validated(values, f"profile {name}")


def overlaid(profile: Profile, changes: Mapping[str, Any], origin: str) -> Profile:
    """A loaded profile with some values changed. `origin` names the changes in a message."""
    normal = _normalise(changes, Profile(), Path(), origin)
    return _validated(merge(asdict(profile), normal), origin)


def _validated(values: Values, origin: str) -> Profile:
    try:
        # As JSON, strict mode takes a list for a tuple and a table for a dataclass.
        return _Document.model_validate_json(json.dumps({"profile": values}, default=str)).profile
    except ValidationError as error:
        raise FactscribeError(f"{origin}: {_explain(error)}") from error


def _read(path: Path, extended_by: tuple[Path, ...] = ()) -> Values:
    if path in extended_by:
        raise FactscribeError(f"{path} extends itself")
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise FactscribeError(f"{path} is not valid TOML in UTF-8: {error}") from error
    inherited = {}
    if parent := values.pop("extends", None):
        inherited = _read(profile_file(str(parent), path), (*extended_by, path))
    own = _normalise(values, Profile(), path.parent, str(path))
    # A failed `$(factscribe path ...)` leaves this, and training from scratch downloads a dump.
    if _start_from(own) == "" and not _start_from(inherited):
        raise FactscribeError(
            f"{path}: model.start_from is empty: give a model's folder, "
            "or remove it to train from scratch"
        )
    return merge(inherited, own)


def _start_from(values: Values) -> Any:
    model = values.get("model")
    return model.get("start_from") if isinstance(model, Mapping) else None


def _normalise(
    values: Mapping[str, Any], defaults: Any, folder: Path, origin: str, prefix: str = ""
) -> Values:
    """Refuse unknown keys while their file is known, and anchor paths in that file's folder."""
    settings = {setting.name: setting for setting in fields(defaults)}
    normal = {}
    for key, value in values.items():
        if key not in settings:
            raise FactscribeError(f"{origin}: {_unknown(key, list(settings), prefix)}")
        default = getattr(defaults, key)
        if is_dataclass(default) and isinstance(value, Mapping):
            value = _normalise(value, default, folder, origin, f"{prefix}{key}.")
        elif settings[key].metadata.get("overlays") and isinstance(value, Mapping):
            value = {name: _normalise_overlay(v, folder, origin) for name, v in value.items()}
        elif isinstance(default, tuple) and isinstance(value, str):
            value = [value]
        if "float" in str(settings[key].type):
            value = _with_exponents(value)
        normal[key] = _anchor(value, folder) if names_file(settings[key], value) else value
    return normal


def _normalise_overlay(entry: Any, folder: Path, origin: str) -> Any:
    """An experiment's tables are those of a profile; its other keys are its own."""
    if not isinstance(entry, Mapping):
        return entry
    tables = {key: value for key, value in entry.items() if isinstance(value, Mapping)}
    return {**entry, **_normalise(tables, Profile(), folder, origin)}


def _with_exponents(value: Any) -> Any:
    """The Launchpad's YAML reads 1e-3 as text."""
    if isinstance(value, list):
        return list(map(_with_exponents, value))
    return float(value) if isinstance(value, str) and _EXPONENT.fullmatch(value) else value


def _anchor(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_anchor(item, folder) for item in value]
    return absolute(value, folder) if value and isinstance(value, str) else value


def merge(base: Values, changes: Values) -> Values:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if nested else value
    return merged


def _unknown(key: str, known: list[str], prefix: str) -> str:
    close = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.7)
    advice = f"did you mean {prefix}{close[0]}?" if close else f"choose from {', '.join(known)}"
    return f"there is no setting {prefix}{key}; {advice}"


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    setting = ".".join(str(part) for part in first["loc"][1:])
    if first["type"] == "value_error":
        return f"[{setting}] {first['ctx']['error']}" if setting else str(first["ctx"]["error"])
    wanted = first["msg"].removeprefix("Input ").replace("an object", "a table")
    return f"{setting} {wanted}, not {json.dumps(first['input'])}"
