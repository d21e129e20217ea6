"""The facts in an article's infoboxes, with cleaned values and readable predicates."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import resources
from typing import Any, NamedTuple

from modeling.kg.literals import NUMBER, find_dates
from modeling.kg.names import predicate_phrase

_LONGEST_VALUE = 80
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PIECE = re.compile(r"(?:[^,;\n]|,(?=\d{3}\b))+")
_NO_VALUE = re.compile(
    r"yes|no|y|n|n/a|none|unknown|\W*|.*(?:://|www\.|\.(?:jpe?g|png|svg|gif)$).*"
)
_UNIT_SUFFIX = re.compile(r"(?<=\w) (m|km|ft|f|mi|km2|sq mi|acre|ha)$")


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
            predicate, unit = _read_key(field["name"])
            if not predicate:
                continue
            for value, target in _values(field["text"], field["links"]):
                if len(value) <= _LONGEST_VALUE and not _NO_VALUE.fullmatch(value.lower()):
                    measured = unit and NUMBER.fullmatch(value)
                    yield Fact(predicate, f"{value} {unit}" if measured else value, target)


@lru_cache(maxsize=16_384)
def _read_key(key: str) -> tuple[str, str]:
    """`elevation_m` is `elevation`, in `m`. A key about layout has no predicate."""
    phrase, unit = predicate_phrase(key.replace("-", " ")), ""
    if suffix := _UNIT_SUFFIX.search(phrase):
        phrase, unit = phrase[: suffix.start()], {"f": "ft"}.get(suffix[1], suffix[1])
    ignored, predicates = _field_table()
    squashed = phrase.lower().replace(" ", "")
    unnumbered = re.sub(r"(?<=[a-z]{2}) ?\d+\b", "", phrase)
    predicate = predicates.get(squashed) or predicates.get(re.sub(r"\d", "", squashed))
    return predicate or ("" if ignored.search(unnumbered.lower()) else unnumbered), unit


@cache
def _field_table() -> tuple[re.Pattern[str], dict[str, str]]:
    table = tomllib.loads(resources.files(__package__).joinpath("fields.toml").read_text("utf-8"))
    names = table["predicates"].items()
    predicates = {key: predicate for predicate, keys in names for key in keys.split()}
    return re.compile(table["ignored"], re.VERBOSE), predicates


def _values(text: str, links: list[Mapping[str, Any]]) -> Iterator[tuple[str, str | None]]:
    """Split at lines, commas and semicolons, but not within a link, a date or brackets."""
    outline = _ASIDE.sub(lambda aside: "\n" * len(aside[0]), text)
    links = [link for link in links if outline[link["start"]] != "\n"]
    dates = [(start, end) for start, end, _ in find_dates(outline)] if "," in text else []
    for start, end in [*dates, *((link["start"], link["end"]) for link in links)]:
        outline = outline[:start] + "_" * (end - start) + outline[end:]
    for piece in _PIECE.finditer(outline):
        inside = [link for link in links if piece.start() <= link["start"] < piece.end()]
        value = text[piece.start() : piece.end()].strip(" ·").removeprefix("and ")
        # The links in `[[May 1]], [[1931]]` and `30 [[metre]]s` are no values.
        if not inside or _is_literal(value):
            yield value, None
        else:
            yield from ((text[link["start"] : link["end"]], link["target"]) for link in inside)


def _is_literal(value: str) -> bool:
    return any(find_dates(value)) or bool(re.fullmatch(rf"{NUMBER.pattern}(?: [a-z ²]+)?", value))
