"""Changing one wording in a wordings file, and leaving the rest as its author wrote it."""

from typing import Any, NamedTuple

import tomlkit

from modeling.kg.names import predicate_key
from modeling.patterns.wordings import parse_wordings

_NAME = "your wordings"


class Mend(NamedTuple):
    predicate: str
    value: str
    """The object of the triple whose wording is mended."""
    old: str
    new: str


def has_entries(wordings: str) -> bool:
    return any(line.strip()[:1] not in ("", "#") for line in wordings.splitlines())


def mended(wordings: str, mend: Mend) -> str:
    if has_entries(wordings):
        parse_wordings(wordings, _NAME)
    entries = tomlkit.parse(wordings)
    same = (name for name in entries if predicate_key(name) == predicate_key(mend.predicate))
    entry = entries.get(name := next(same, mend.predicate))
    if condition := _condition(entry, mend):
        if not isinstance(entry, dict):
            entries.pop(name, None)
            entries[name] = {"say": entry} if entry else {}
        table: Any = entries[name]
        table.setdefault("when", tomlkit.inline_table())[condition] = mend.new
    elif isinstance(entry, dict):
        entry["say"] = mend.new
    else:
        entries[name] = mend.new
    parse_wordings(text := tomlkit.dumps(entries), _NAME)
    return text


def _condition(entry: object, mend: Mend) -> str | None:
    """The variant that is mended, or None for the general wording."""
    variants = entry.get("when", {}) if isinstance(entry, dict) else {}
    for condition, given in variants.items():
        if mend.old in ([given] if isinstance(given, str) else given):
            return str(condition)
    # "is in stock" is true of one value alone, and must not become the wording of all.
    if mend.value.lower() in ("true", "false"):
        return mend.value.lower()
    return f"= {mend.value}" if "object}" not in mend.old + mend.new else None
