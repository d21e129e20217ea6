"""Which tokens may come next, so that a finished text follows its outline."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from modeling.decoding.progress import Agenda, place_of
from modeling.encoders.vocabulary import (
    END,
    FIRST_TAG,
    FIRST_WORD,
    MAX_ENTITIES,
    Vocabulary,
)
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import SENTENCE_ENDS, Tag
from modeling.writing.drafting.outline import Outline


class Constraints(NamedTuple):
    allowed: Tensor  # (B, vocabulary): the tokens that a graph's text may use at all
    most_mentions: Tensor  # (B, MAX_ENTITIES)
    ends_sentence: Tensor  # (B, vocabulary)

    @classmethod
    def of(
        cls,
        outlines: Sequence[Outline],
        words: Sequence[Iterable[str]],
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        device: torch.device,
    ) -> "Constraints":
        allowed = np.zeros((len(outlines), vocabulary.writable), bool)
        limits = np.zeros((len(outlines), MAX_ENTITIES), np.int64)
        for row, (outline, usable) in enumerate(zip(outlines, words, strict=True)):
            tokens = [*_tags(outline, lexicon), *usable]
            allowed[row, vocabulary.written_ids(tokens)] = True
            limits[row, : len(outline.order)] = outline.most_mentions()
        allowed[:, :END], allowed[:, END] = False, True
        ends_sentence = np.zeros_like(allowed)
        ends_sentence[:, vocabulary.written_ids(SENTENCE_ENDS)] = True
        return cls(
            *(torch.from_numpy(each).to(device) for each in (allowed, limits, ends_sentence))
        )

    def forbidden(self, tokens: Tensor, named: Tensor, agenda: Agenda) -> Tensor:
        """(B, vocabulary), for texts that have reached `tokens`, (B, T). `named` is (B, 1)."""
        forbidden = ~self.allowed
        places = torch.arange(MAX_ENTITIES, device=tokens.device)
        mentions = (place_of(tokens).unsqueeze(-1) == places).sum(1)
        # Entities are named in plan order.
        barred = (places > named) | (mentions >= self.most_mentions)
        forbidden[:, FIRST_TAG:FIRST_WORD] |= barred.repeat(1, 2)
        may_end = (named == agenda.entities) & self.ends_sentence.gather(1, tokens[:, -1:])
        forbidden[:, END : END + 1] |= ~may_end
        return forbidden


def _tags(outline: Outline, lexicon: Lexicon) -> list[str]:
    """An entity may be used as an adjective only if training gave it one."""
    return [
        str(Tag(place, adjective))
        for place, term in enumerate(outline.order)
        for adjective in {False, bool(lexicon.alias(outline.graph.entity(term).name, "adjective"))}
    ]
