"""How far through its outline a text is: an exact coverage, read off the tokens so far."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from modeling.encoders.batch import padded, sent
from modeling.encoders.vocabulary import FIRST_TAG, FIRST_WORD, MAX_ENTITIES
from modeling.writing.drafting.outline import Outline


class Agenda(NamedTuple):
    """What each text has to name."""

    entities: Tensor  # (B, 1)

    @classmethod
    def of(cls, outlines: Sequence[Outline], device: torch.device) -> "Agenda":
        return cls(sent(padded([[len(outline.order)] for outline in outlines]), device))

    def named(self, tokens: Tensor) -> Tensor:
        """How many entities each of `tokens`, (B, T), leaves named: the next one's place."""
        return (place_of(tokens) + 1).cummax(1).values.minimum(self.entities)


def place_of(tokens: Tensor) -> Tensor:
    """The plan position that each tag names, and -1 for other tokens."""
    is_tag = (tokens >= FIRST_TAG) & (tokens < FIRST_WORD)
    return torch.where(is_tag, (tokens - FIRST_TAG) % MAX_ENTITIES, -1)
