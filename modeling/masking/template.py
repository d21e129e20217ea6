"""A template is a text as tokens, with its entities and copied predicates left open."""

import re
from typing import NamedTuple

_TAG = re.compile(r"(ENT|ADJ|NOUN|VERB)-(\d+)")
WORD = re.compile(r"['’]s\b|\w+(?:['’](?!s\b)\w+)*|[^\w\s]")
SENTENCE_ENDS = frozenset(".!?")


class Ref(NamedTuple):
    """A mention of an entity."""

    term: str
    adjective: bool = False
    """`American` rather than `United States`."""


Template = list[str | Ref]


class Tag(NamedTuple):
    """What a decoder writes for a `Ref` (ENT, ADJ) or a copied predicate (NOUN, VERB)."""

    kind: str
    position: int
    """From 0: an entity's place in the plan, or a predicate's among those to copy."""

    def __str__(self) -> str:
        return f"{self.kind}-{self.position + 1}"

    @classmethod
    def parse(cls, token: str) -> "Tag | None":
        # `WORD` splits at hyphens, so no word of a user's text can pass for a tag.
        match = _TAG.fullmatch(token)
        return cls(match[1], int(match[2]) - 1) if match else None

    @property
    def is_entity(self) -> bool:
        return self.kind in ("ENT", "ADJ")
