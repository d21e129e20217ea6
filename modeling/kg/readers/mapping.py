"""Mapping files: which predicates are said, and in what words."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.names import predicate_key
from modeling.kg.readers import nodes
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import clean
from modeling.kg.readers.source import open_source

MAX_PATH_STEPS = 4
SHIPPED = ("nobel", "wikidata", "dbpedia", "cidoc-crm", "schema.org")
"""Each applies to a graph that uses its vocabulary. Where two have a rule, the earlier wins."""

_OTHER_SPELLINGS = {
    re.compile(r"^<https?://([\w-]+\.)?schema\.org/"): nodes.SCHEMA,
    re.compile(r"^<https?://(www\.)?(erlangen-crm\.org/\w+|cidoc-crm\.org/cidoc-crm)/"): nodes.CRM,
}


class Step(NamedTuple):
    predicate: str
    kinds: tuple[str, ...] = ()
    """If there are any, the node that the step reaches must have one of them as its type."""


Path = tuple[Step, ...]


@dataclass(frozen=True)
class Mapping:
    """A pattern is an IRI node, perhaps ending in `*`, or a predicate's words in lower case."""

    prefixes: dict[str, str] = field(default_factory=dict)
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    rename: dict[str, str] = field(default_factory=dict)
    """Predicates and types."""
    paths: dict[Path, str] = field(default_factory=dict)
    incoming: tuple[str, ...] = ()
    """Predicates that are worth saying of their object too."""
    trivia: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    fallback_labels: tuple[str, ...] = ()
    """Predicates that name a node which has no label."""
    types: tuple[str, ...] = ()
    classifiers: tuple[str, ...] = ()
    """Predicates whose values a path's filter matches, as it does types."""
    broad_types: tuple[str, ...] = ()
    """Types that give way to any other, the broadest first."""
    empty_types: tuple[str, ...] = ()
    """Types that say nothing."""
    parts: tuple[str, ...] = ()
    """Nodes, or their types, that only serve to describe others and get no text."""
    descriptions: tuple[str, ...] = ()
    genders: tuple[str, ...] = ()
    gender_values: dict[str, str] = field(default_factory=dict)
    need_labels: tuple[str, ...] = ()
    label_twins: dict[str, str] = field(default_factory=dict)
    padded_dates: bool = False
    applies_to: tuple[str, ...] = ()
    """The namespaces that call for a shipped mapping."""

    def over(self, base: "Mapping") -> "Mapping":
        """This mapping's rules, then the other's."""
        merged: dict[str, Any] = {}
        for name in (setting.name for setting in fields(self)):
            own, other = getattr(self, name), getattr(base, name)
            merged[name] = own + other if isinstance(own, tuple) else other | own
        return Mapping(**merged)


def first_match(patterns: tuple[str, ...], node: str, name: str = "") -> int | None:
    words = predicate_key(name)
    for place, pattern in enumerate(patterns):
        if pattern in (node, words) or (pattern[-1] == "*" and node.startswith(pattern[:-1])):
            return place
    return None


@lru_cache(maxsize=4096)
def canonical(iri: str) -> str:
    """Some vocabularies are written with several namespaces."""
    for spelling, namespace in _OTHER_SPELLINGS.items():
        iri = spelling.sub(namespace, iri)
    return iri


@cache
def shipped(name: str) -> Mapping:
    return _parse((resources.files(__package__) / "mappings" / f"{name}.toml").read_text("utf-8"))


def load_mapping(location: str | None) -> Mapping:
    if location is None or location in (*SHIPPED, "default"):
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
            value = {_path(path, prefixes): clean(name) for path, name in value.items()}
        elif key == "label_twins":
            value = {_pattern(a, prefixes): _pattern(b, prefixes) for a, b in value.items()}
        elif isinstance(value, dict):
            value = {_pattern(term, prefixes): clean(name) for term, name in value.items()}
        elif isinstance(value, list):
            value = tuple(_pattern(term, prefixes) for term in value)
        settings[key] = value
    return Mapping(**settings)


def _path(written: str, prefixes: dict[str, str]) -> Path:
    """`a [Type | Other] / b` is two steps, the first with a filter."""
    path: Path = ()
    for step in written.split(" / "):
        predicate, _, kinds = step.strip().removesuffix("]").partition("[")
        filters = tuple(_pattern(kind, prefixes) for kind in kinds.split("|") if kind)
        path += (Step(_pattern(predicate, prefixes), filters),)
    if len(path) > MAX_PATH_STEPS or (len(path) == 1 and not path[0].kinds):
        raise FactscribeError(f'a path is 2 to {MAX_PATH_STEPS} predicates with " / " between them')
    return path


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
