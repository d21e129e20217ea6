"""Wordings for any predicate, from its own words."""

from functools import lru_cache

from modeling.patterns.grammar import read_predicate
from modeling.patterns.spelling import split_predicate

_KINDS = {"date": "date", "year": "year", "number": "number", "quantity": "number"}


@lru_cache(maxsize=8192)
def derive(predicate: str, kind: str, classes: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """Best first, for a value of this kind and a subject of these classes."""
    boolean = kind in ("true", "false")
    reading = read_predicate(predicate, "boolean" if boolean else _KINDS.get(kind, "name"))
    value = f"{{object}} {reading.unit}".strip()
    if reading.kind == "verb":
        return (f"{{subject}} {reading.words} {value}",)
    return (f"{{subject}}'s {reading.words} is {value}",)


def plain_words(predicate: str) -> str:
    return " ".join(split_predicate(predicate, numeric=False)[0])
