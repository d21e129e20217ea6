"""The names by which an article goes on to mention its subject and what it has linked."""

from collections.abc import Mapping
from typing import Any

from spacy.lang.en.stop_words import STOP_WORDS

from modeling.english.literals import MONTHS
from modeling.kg.names import without_qualifier
from pipelines.catalog.catalog import CatalogEntry

_NOT_NAMES = frozenset(
    [*STOP_WORDS, *map(str.capitalize, STOP_WORDS), *MONTHS, *map(str.lower, MONTHS)]
)


def subject_aliases(article: Mapping[str, Any], entry: CatalogEntry) -> set[str]:
    name = without_qualifier(article["title"])
    names = {
        name,
        name.partition(", ")[0].strip(),
        entry.short_name,
        *map(str.strip, article["subject_names"]),
    }
    # A title cannot show that its subject is a common noun, but the article's own use does.
    lower = name[:1].lower() + name[1:]
    if 2 * article["text"].count(f" {lower}") > article["text"].count(f" {name}"):
        names.add(lower)
    return _usable(names)


def link_aliases(anchor: str, entry: CatalogEntry) -> set[str]:
    """An anchor such as `that year` or `2004` describes its target only where it stands."""
    name = without_qualifier(entry.title)
    if anchor[0].islower():
        lower = name[:1].lower() + name[1:]
        return _usable({name, lower, anchor} if anchor.startswith(lower) else {name})
    return _usable({name, entry.short_name, anchor if anchor[0].isupper() else None})


def _usable(names: set[str | None]) -> set[str]:
    return {
        name for name in names - _NOT_NAMES if name and name[1:].strip() and not name.isdecimal()
    }
