"""The facts in an article's infoboxes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from modeling.kg.names import predicate_phrase


class Fact(NamedTuple):
    """A triple whose subject is the article."""

    predicate: str
    value: str
    """As the infobox words it."""
    target: str | None
    """The title that the value links to."""


def infobox_facts(infoboxes: Iterable[Mapping[str, Any]]) -> Iterator[Fact]:
    """The facts in one cell of the `infoboxes` column of `articles`."""
    for infobox in infoboxes:
        for field in infobox["fields"]:
            for link in field["links"]:
                value = field["text"][link["start"] : link["end"]]
                yield Fact(predicate_phrase(field["name"]), value, link["target"])
