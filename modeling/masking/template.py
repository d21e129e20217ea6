"""A template is a text as tokens, with its entities left open."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

# A tag has a hyphen and `WORD` splits at hyphens, so no word of a user's text can pass for one.
WORD = re.compile(r"['’]s\b|\w+(?:['’](?!s\b)\w+)*|[^\w\s]")
_TAG = re.compile(r"(ENT|ADJ)-(\d+)")
SENTENCE_ENDS = frozenset(".!?")
CLINGING = SENTENCE_ENDS | {",", ";", ":", ")", "'s"}
"""These take no space before them."""
GLUE = ""
"""A token that joins its neighbours with no space."""


class Ref(NamedTuple):
    """A mention of an entity."""

    term: str
    adjective: bool = False
    """`American` rather than `United States`."""


Template = list[str | Ref]


class Tag(NamedTuple):
    """The paper's local id, numbered in plan order: what a decoder writes for a `Ref`."""

    position: int
    adjective: bool = False

    def __str__(self) -> str:
        return f"{'ADJ' if self.adjective else 'ENT'}-{self.position + 1}"

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(token: str) -> "Tag | None":
        match = _TAG.fullmatch(token)
        return Tag(int(match[2]) - 1, match[1] == "ADJ") if match else None


def from_tags(tokens: Iterable[str], order: Sequence[str]) -> Template:
    return [
        Ref(order[tag.position], tag.adjective) if (tag := Tag.parse(token)) else token
        for token in tokens
    ]


def sentence_plan(template: Template) -> tuple[tuple[str, ...], ...]:
    """Terms in order of first mention, a tuple for each sentence that brings a new one."""
    sentences: list[list[str]] = [[]]
    seen = set()
    for token in template:
        if isinstance(token, Ref) and token.term not in seen:
            seen.add(token.term)
            sentences[-1].append(token.term)
        elif token in SENTENCE_ENDS:
            sentences.append([])
    return tuple(tuple(sentence) for sentence in sentences if sentence)
