"""Mapping files: which predicates are said, and in what words."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from functools import cache
from importlib import resources
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.names import predicate_key
from modeling.kg.readers import nodes
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import clean
from modeling.kg.readers.source import open_source

MAX_PATH_STEPS = 4
_SHIPPED = ("default", "wikidata")


@dataclass(frozen=True)
class Mapping:
    """A pattern is an IRI node, perhaps ending in `*`, or a predicate's words in lower case."""

    prefixes: dict[str, str] = field(default_factory=dict)
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    rename: dict[str, str] = field(default_factory=dict)
    paths: dict[tuple[str, ...], str] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    genders: tuple[str, ...] = ()
    gender_values: dict[str, str] = field(default_factory=dict)
    need_labels: tuple[str, ...] = ()
    label_twins: dict[str, str] = field(default_factory=dict)
    padded_dates: bool = False

    def over(self, base: "Mapping") -> "Mapping":
        """This mapping's rules, then the other's."""
        merged: dict[str, Any] = {}
        for name in (setting.name for setting in fields(self)):
            own, other = getattr(self, name), getattr(base, name)
            merged[name] = own + other if isinstance(own, tuple) else other | own
        return Mapping(**merged)


def first_match(patterns: tuple[str, ...], node: str, name: str = "") -> int | None:
    for place, pattern in enumerate(patterns):
        if pattern in (node, predicate_key(name)) or (
            pattern[-1] == "*" and node.startswith(pattern[:-1])
        ):
            return place
    return None


def canonical(iri: str) -> str:
    """schema.org's terms are written with either scheme."""
    return iri.replace("<https://schema.org/", "<http://schema.org/", 1)


@cache
def shipped(name: str) -> Mapping:
    return _parse((resources.files(__package__) / "mappings" / f"{name}.toml").read_text("utf-8"))


def load_mapping(location: str | None) -> Mapping:
    if location is None or location in _SHIPPED:
        return shipped(location) if location else Mapping()
    with open_source(location, ReadOptions()) as source:
        text = source.text()
    try:
        return _parse(text)
    except (ValueError, RecursionError) as error:
        raise FactscribeError(f"{location}: {error}") from error


def _parse(text: str) -> Mapping:
    written = {key.strip().lower(): value for key, value in tomllib.loads(text).items()}
    defaults = vars(Mapping())
    for key, value in written.items():
        if key not in defaults:
            raise FactscribeError(f"unknown key {key!r}: the keys are {', '.join(defaults)}")
        _require_shape(key, value, defaults[key])
    prefixes = nodes.PREFIXES | written.pop("prefixes", {})
    settings: dict[str, Any] = {"prefixes": prefixes}
    for key, value in written.items():
        if key == "paths":
            value = {
                tuple(_pattern(step, prefixes) for step in path.split(" / ")): clean(name)
                for path, name in value.items()
            }
        elif key == "label_twins":
            value = {_pattern(a, prefixes): _pattern(b, prefixes) for a, b in value.items()}
        elif isinstance(value, dict):
            value = {_pattern(term, prefixes): clean(name) for term, name in value.items()}
        elif isinstance(value, list):
            value = tuple(_pattern(term, prefixes) for term in value)
        settings[key] = value
    if any(not 2 <= len(path) <= MAX_PATH_STEPS for path in settings.get("paths", ())):
        raise FactscribeError(f'a path is 2 to {MAX_PATH_STEPS} predicates with " / " between them')
    return Mapping(**settings)


def _require_shape(key: str, value: Any, default: object) -> None:
    kinds: dict[type, tuple[Any, str]] = {
        bool: (bool, "true or false"),
        tuple: (list, "a list"),
        dict: (dict, "a table"),
    }
    kind, description = kinds[type(default)]
    if type(value) is not kind:
        raise FactscribeError(f"{key} must be {description}")
    members = [*value, *value.values()] if isinstance(value, dict) else value
    if kind is not bool and not all(
        isinstance(member, str) and predicate_key(clean(member)) for member in members
    ):
        raise FactscribeError(f"{key} must hold only words in quotation marks")


def _pattern(written: str, prefixes: dict[str, str]) -> str:
    if iri := nodes.written_iri(written := clean(written), prefixes):
        return canonical(iri)
    if re.fullmatch(r"\w*:\S*", written):
        raise FactscribeError(f"the prefix of {written!r} is not under [prefixes]")
    if not predicate_key(written):
        raise FactscribeError("a path has an empty step")
    return predicate_key(written)
