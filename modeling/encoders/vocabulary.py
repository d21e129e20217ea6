"""One table of words, tags, global ids and types. The decoder writes only its first part."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from modeling.kg.names import UNKNOWN_ID
from modeling.masking.template import Tag

MAX_ENTITIES = 16
PAD, UNKNOWN, START, END = range(4)
PADDING, UNKNOWN_TYPE = "<pad>", "[name]"
_UNUSED = ("PRED-noun", "PRED-nouns", "PRED-verb")
"""Never written. They keep the tags where the weights of format 1 have them."""
FIRST_TAG = END + 1 + len(_UNUSED)
FIRST_WORD = FIRST_TAG + 2 * MAX_ENTITIES
_RESERVED = (
    *(PADDING, "<unk>", "<s>", "</s>"),
    *_UNUSED,
    *(str(Tag(place, adjective)) for adjective in (False, True) for place in range(MAX_ENTITIES)),
)


@dataclass(frozen=True)
class Vocabulary:
    tokens: list[str]
    writable: int
    """How many of the tokens the decoder can write."""

    @classmethod
    def of(cls, written: Iterable[str], read: Iterable[str]) -> "Vocabulary":
        first = dict.fromkeys([*_RESERVED, *sorted(written)])
        return cls(
            list(first | dict.fromkeys([UNKNOWN_ID, UNKNOWN_TYPE, *sorted(read)])), len(first)
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    def ids(self, tokens: Iterable[str]) -> list[int]:
        return [self.index.get(token, UNKNOWN) for token in tokens]

    def written_ids(self, tokens: Iterable[str]) -> list[int]:
        return [number if number < self.writable else UNKNOWN for number in self.ids(tokens)]
