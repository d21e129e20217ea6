"""The broad classes of things, such as `person` and `film`, and which types belong to each."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from modeling.kg.names import predicate_key
from modeling.kg.properties import VOCABULARIES, lookup

_TAIL = re.compile(r" (?:\(|(?:of|in|for|with|by|from|on|at|to|that|which|without) )")


@lru_cache(maxsize=8192)
def of_type(name: str) -> frozenset[str]:
    """The type's class and those above it: `drama film` is a `film` and a `work`.

    A type is known whole, or by the last words before any preposition.
    """
    key = predicate_key(name)
    words = _TAIL.split(key)[0].split()
    for candidate in (key, *(" ".join(words[start:]) for start in range(len(words)))):
        if found := _by_type().get(candidate):
            return frozenset(lineage(found))
    return frozenset()


def of_subject(types: Iterable[str], predicates: Iterable[str]) -> frozenset[str]:
    """From its types. Predicates narrow a type's class, or stand in where no type is known."""
    return _of_subject(frozenset(types), frozenset(predicates))


@lru_cache(maxsize=8192)
def _of_subject(types: frozenset[str], predicates: frozenset[str]) -> frozenset[str]:
    typed = frozenset().union(*map(of_type, types))
    shown = (lineage(p.subject) for p in map(lookup, predicates) if p and p.subject)
    return typed.union(*(line for line in shown if not typed or line[-1] in typed))


@cache
def lineage(name: str) -> tuple[str, ...]:
    """The class, then each one above it."""
    parent = table().get(name, {}).get("is")
    return (name, *lineage(parent)) if parent else (name,)


def noun_of(classes: Iterable[str]) -> str | None:
    """The word in "the film", from the narrowest class that has one and lies under all the rest."""
    known = set(classes)
    lines = [line for line in map(lineage, sorted(known)) if known <= set(line)]
    nouns = (table().get(name, {}).get("noun") for line in lines for name in line)
    return next(filter(None, nouns), None)


def is_past(classes: Iterable[str]) -> bool:
    """Whether such a thing is no more, as a historical country is."""
    return any(table().get(name, {}).get("past") for name in classes)


@cache
def table() -> dict[str, dict[str, Any]]:
    return tomllib.loads((VOCABULARIES / "classes.toml").read_text(encoding="utf-8"))


@cache
def _by_type() -> dict[str, str]:
    return {
        kind.lower(): name
        for name, entry in table().items()
        for kind in (name, *entry.get("types", ()))
    }
