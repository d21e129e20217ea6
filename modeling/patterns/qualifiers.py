"""The qualifiers that the writer knows, under the names that sources give them."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from modeling.english import nouns
from modeling.kg.names import predicate_key, predicate_phrase
from modeling.kg.properties import lookup, spelling_key
from modeling.patterns.spelling import split_predicate


@lru_cache(maxsize=4096)
def qualifier_key(name: str) -> str:
    """`since`, `startDate` and `P580` are all `start`. An unknown one keeps its own words."""
    known = lookup(name)
    label = known.label if known and name.endswith(known.ids) else name
    return _keys().get(spelling_key(label)) or predicate_key(label)


def qualifier_wording(key: str, is_count: bool = False) -> str:
    """Words to put after the value, with `{}` for the qualifier's own."""
    if wording := _table().get(key, {}).get("say"):
        return str(wording)
    name = predicate_phrase(key).replace("{", "(")
    if is_count and name.isalpha() and nouns.is_plural(name):
        return f"({{amount}} {name})"
    words, unit = split_predicate(name, numeric=True) if is_count else ([], "")
    return f"({' '.join(words)}: {{amount}} {unit})" if unit else f"({name}: {{}})"


def qualifier_order(key: str) -> tuple[int, str]:
    keys = list(_table())
    return (keys.index(key) if key in keys else len(keys)), key


@cache
def _table() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _keys() -> dict[str, str]:
    return {
        spelling_key(name): key
        for key, entry in _table().items()
        for name in (key, *entry.get("also", ()))
    }
