"""The word lists in `data/`, which hold what the rules cannot tell from a word's ending.

Inflection is done by rule and list, not by a library. `lemminflect`, which imports spaCy, and
`inflect` each take about 3 CPU seconds to import, some ten times the writer's whole start, and
`lemminflect` gives "equipments". These lists load in a few hundredths of a second.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def word_set(file: str, key: str) -> frozenset[str]:
    """A list that is written as words with spaces between them."""
    return frozenset(_file(file)[key].split())


def rows(file: str, key: str) -> list[list[str]]:
    """A list that is written as rows of words, with commas or line ends between the rows."""
    lines = _file(file)[key].replace(",", "\n").splitlines()
    return [words for line in lines if (words := line.split())]


def table(file: str, key: str) -> dict[str, str]:
    """A list that is written as lines of `key = value`."""
    pairs = (line.partition("=") for line in _file(file)[key].splitlines())
    return {left.strip(): right.strip() for left, _, right in pairs}
