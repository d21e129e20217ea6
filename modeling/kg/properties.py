"""What is known of the predicates that people use, from the files in `vocabularies/`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

VOCABULARIES = Path(__file__).with_name("vocabularies")
THEMES = tuple(
    """identity name maker location origin education career production content features size
    government people relations works family honours commerce status other end contact
    reference""".split()
)
"""In the order of a description."""
ORDINARY = 5
"""The importance of a predicate of which nothing is known. 9 is the most, and 0 is housekeeping."""

_NAMESPACE = re.compile(r"^(?:\w+://\S*[/#]|[a-z]\w*:(?=\w))")
_SEPARATORS = re.compile(r"[\s_,'’-]+")
_NAMES = re.compile(r'\n(?:id|also) = ("\w+"|\[[^\]]*\])')


class Variant(NamedTuple):
    """Wordings, best first, for the statements that meet all the conditions."""

    conditions: tuple[str, ...]
    wordings: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Property:
    label: str
    variants: tuple[Variant, ...] = ()
    ids: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    theme: str = "other"
    role: str | None = None
    """What the writer may do with it beyond its wordings, such as `birth date` or `genre`."""
    subject: str | None = None
    object: str | None = None
    """Classes that its ends surely have."""
    value: str | None = None
    """`date`, `amount`, `code`, `common` (a common noun) or `text`, where all values are."""
    timeless: bool = False
    """It stays in the present tense when its subject is no more."""
    impersonal: bool = False
    """It is never said of a person, so its subject may be "it"."""
    before: tuple[Variant, ...] = ()
    """Words that say it before the noun of an opening, such as `{object}-bedroom`."""
    importance: Mapping[str, int] = field(default_factory=dict)

    def importance_for(self, classes: frozenset[str]) -> int:
        if classes.isdisjoint(self.importance):
            return self.importance.get("any", ORDINARY)
        return max(value for name, value in self.importance.items() if name in classes)


@lru_cache(maxsize=8192)
def lookup(predicate: str) -> Property | None:
    """By Wikidata ID or by any spelling of a name, with or without a namespace."""
    text = _index().get(spelling_key(_NAMESPACE.sub("", predicate.strip())))
    return _parsed(text) if text else None


def all_properties() -> list[Property]:
    return [_parsed(text) for text in _entries()]


def spelling_key(name: str) -> str:
    """`birthPlace`, `birth_place`, `Birthplace` and `BIRTH PLACE` are one. `price ($)` is not
    `price`."""
    return _SEPARATORS.sub("", name.lower())


def variants_of(entry: Mapping[str, Any]) -> tuple[Variant, ...]:
    """From the keys `when` and `say`, which users' wordings have too."""
    conditional = [
        Variant(
            tuple(part.strip() for part in re.split(r"(?<=[^+])\+(?=\s*[\w=])", key)),
            _strings(wordings),
        )
        for key, wordings in entry.get("when", {}).items()
    ]
    return (*conditional, *([Variant((), _strings(entry["say"]))] if "say" in entry else []))


def _strings(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _entries() -> Iterator[str]:
    for path in sorted(VOCABULARIES.glob("*.toml")):
        if path.stem != "classes":
            yield from (f"[{text}" for text in path.read_text(encoding="utf-8").split("\n[")[1:])


@cache
def _index() -> dict[str, str]:
    """Each entry's text, by its names. Parsing all of the TOML would slow every start."""
    index: dict[str, str] = {}
    for text in _entries():
        label = text[1 : text.index("]\n")].strip('"')
        names = "".join(_NAMES.findall(text)).split('"')[1::2]
        index |= dict.fromkeys(spelling_key("|".join([label, *names])).split("|"), text)
    # An exported edge type loses the brackets of `CNC film rating (France)`.
    return {
        key.replace("(", "").replace(")", ""): index[key] for key in index if "(" in key
    } | index


@cache
def _parsed(text: str) -> Property:
    ((label, entry),) = tomllib.loads(text).items()
    importance = entry.pop("importance", {})
    return Property(
        label,
        variants_of(entry),
        ids=_strings(entry.pop("id", [])),
        also=tuple(entry.pop("also", ())),
        before=variants_of({"when": entry.pop("before", {})}),
        importance=importance if isinstance(importance, dict) else {"any": importance},
        **{key: value for key, value in entry.items() if key not in ("say", "when")},
    )
