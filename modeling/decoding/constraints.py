"""Which tokens may come next, so that a finished text follows its outline."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from modeling.decoding.beam import of_graphs
from modeling.decoding.progress import place_of
from modeling.encoders.batch import padded
from modeling.encoders.vocabulary import (
    END,
    FIRST_TAG,
    FIRST_WORD,
    MAX_ENTITIES,
    PAD,
    Vocabulary,
)
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import SENTENCE_ENDS
from modeling.writing.drafting.outline import Outline


class _Shortlists(NamedTuple):
    ids: Tensor  # (N, K): each choice's number in the vocabulary
    penalties: Tensor  # (N, K): minus infinity where a text may never use it, and otherwise zero
    entities: Tensor  # (N, 1)


class Constraints:
    """Follows the N texts of a search, each of which chooses from its graph's shortlist of K.

    A shortlist is a small part of the vocabulary, so the search has far fewer scores to rank. It
    has the reserved tokens and the tags in their usual places, and then the graph's own words.
    """

    def __init__(
        self,
        outlines: Sequence[Outline],
        words: Sequence[Iterable[str]],
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        device: torch.device,
    ) -> None:
        self._tokens, reserved = vocabulary.tokens, range(FIRST_WORD)
        own = (set(vocabulary.written_ids(each)).difference(reserved) for each in words)
        self._ids = [[*reserved, *sorted(each)] for each in own]
        ids = padded(self._ids)
        allowed = ids >= FIRST_WORD
        allowed[:, END] = True
        allowed[:, FIRST_TAG:FIRST_WORD] = padded([_tags(each, lexicon) for each in outlines])
        entities = padded([[len(outline.order)] for outline in outlines])
        tables = (ids, torch.where(allowed, 0.0, -torch.inf), entities)
        self._shortlists = _Shortlists(*(table.to(device) for table in tables))
        self._ends_sentence = torch.zeros(vocabulary.writable, dtype=torch.bool, device=device)
        self._ends_sentence[vocabulary.written_ids(SENTENCE_ENDS)] = True
        self._places = torch.arange(MAX_ENTITIES, device=device)
        self._mentions_left = padded([_by_place(o.most_mentions()) for o in outlines]).to(device)
        self.named = torch.zeros_like(self._shortlists.entities)
        """How many entities each text has named, (N, 1)."""
        self.last = torch.full_like(self.named, PAD)
        """The number in the vocabulary of each text's last token, (N, 1)."""

    def follow(self, choices: Tensor, rows: Tensor) -> None:
        """Takes the arguments of each `beam.Step` in turn."""
        self._shortlists = of_graphs(self._shortlists, rows)
        self.last = self._shortlists.ids.gather(1, choices[:, -1:])
        place = place_of(self.last)
        named = self.named.index_select(0, rows).maximum(place + 1)
        self.named = named.minimum(self._shortlists.entities)
        said = (place == self._places).long()
        self._mentions_left = self._mentions_left.index_select(0, rows).sub_(said)

    def shortlisted(self, scores: Tensor) -> Tensor:
        """From (N, vocabulary) to (N, K)."""
        return scores.gather(1, self._shortlists.ids).add_(self._shortlists.penalties)

    def in_turn(self, scores: Tensor) -> Tensor:
        """Rules out, in place, the choices that may not come next. Entities go in plan order."""
        barred = (self._places > self.named) | (self._mentions_left <= 0)
        scores[:, FIRST_TAG:FIRST_WORD].masked_fill_(barred.repeat(1, 2), -torch.inf)
        may_end = (self.named == self._shortlists.entities) & self._ends_sentence[self.last]
        scores[:, END : END + 1].masked_fill_(~may_end, -torch.inf)
        return scores

    def tokens(self, graph: int, choices: Iterable[int]) -> list[str]:
        tokens, ids = self._tokens, self._ids[graph]
        return [tokens[ids[choice]] for choice in choices]


def _tags(outline: Outline, lexicon: Lexicon) -> list[int]:
    """Whether each may be used. An entity is an adjective only if training gave it one."""
    names = [outline.graph.entity(term).name for term in outline.order]
    adjectives = [int(bool(lexicon.alias(name, "adjective"))) for name in names]
    return _by_place([1] * len(names)) + _by_place(adjectives)


def _by_place(values: list[int]) -> list[int]:
    return values + [0] * (MAX_ENTITIES - len(values))
