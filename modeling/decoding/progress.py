"""How far through its outline a text is: an exact coverage, read off the tokens so far."""

from typing import NamedTuple

import torch
from torch import Tensor

from modeling.encoders.batch import Batch
from modeling.encoders.vocabulary import FIRST_COPY, FIRST_TAG, FIRST_WORD, MAX_ENTITIES


class Progress(NamedTuple):
    named: Tensor  # (B, T): entities named, which is also the next one's place
    copy_kind: Tensor  # (B, T): of the next predicate to copy
    copy_due: Tensor  # (B, T)

    @classmethod
    def after(cls, tokens: Tensor, batch: Batch) -> "Progress":
        """The progress after each of `tokens`, (B, T)."""
        named = (place_of(tokens) + 1).cummax(1).values.minimum(batch.entities.unsqueeze(1))
        copied = ((tokens >= FIRST_COPY) & (tokens < FIRST_TAG)).cumsum(1)
        copied = copied.clamp(max=batch.copy_due.size(1) - 1)
        return cls(named, batch.copy_kind.gather(1, copied), batch.copy_due.gather(1, copied))

    def latest(self) -> "Progress":
        return Progress(*(values[:, -1:] for values in self))


def place_of(tokens: Tensor) -> Tensor:
    """The plan position that each tag names, and -1 for other tokens."""
    is_tag = (tokens >= FIRST_TAG) & (tokens < FIRST_WORD)
    return torch.where(is_tag, (tokens - FIRST_TAG) % MAX_ENTITIES, -1)
