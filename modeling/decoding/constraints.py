"""Which tokens may come next, so that a finished text follows its outline."""

from typing import NamedTuple

import torch
from torch import Tensor

from modeling.decoding.progress import Progress, place_of
from modeling.encoders.batch import NEVER, Batch
from modeling.encoders.vocabulary import END, FIRST_COPY, FIRST_TAG, FIRST_WORD, MAX_ENTITIES
from modeling.writing.outline import COPIES, NOUN, NOUNS


class Constraints(NamedTuple):
    allowed: Tensor  # (B, vocabulary): the tokens that a graph's text may use at all
    most_mentions: Tensor  # (B, MAX_ENTITIES)
    ends_sentence: Tensor  # (B, vocabulary)

    def forbidden(self, tokens: Tensor, progress: Progress, batch: Batch) -> Tensor:
        """(B, vocabulary), for texts that have reached `tokens`, (B, T)."""
        forbidden = ~self.allowed
        named, copy_kind, copy_due = progress  # each (B, 1)
        places = torch.arange(MAX_ENTITIES, device=tokens.device)
        mentions = (place_of(tokens).unsqueeze(-1) == places).sum(1)
        # Entities are named in plan order, and none gets ahead of a predicate that is overdue.
        early = (places > named) | ((places == named) & (copy_due < named))
        forbidden[:, FIRST_TAG:FIRST_WORD] |= (early | (mentions >= self.most_mentions)).repeat(
            1, 2
        )
        kinds = torch.arange(len(COPIES), device=tokens.device)
        # A list of values may still take the singular: "the genre is A and B".
        singular = (kinds == COPIES.index(NOUN)) & (copy_kind == COPIES.index(NOUNS))
        fits = ((kinds == copy_kind) | singular) & (named >= copy_due - 1)
        forbidden[:, FIRST_COPY:FIRST_TAG] |= ~fits
        done = (named == batch.entities.unsqueeze(1)) & (copy_due == NEVER)
        forbidden[:, END : END + 1] |= ~(done & self.ends_sentence.gather(1, tokens[:, -1:]))
        return forbidden
