"""Drafts from a trained network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from modeling.decoding.beam import beam_search, of_graphs
from modeling.decoding.constraints import Constraints
from modeling.decoding.network import Network
from modeling.decoding.progress import Agenda
from modeling.encoders.batch import Batch
from modeling.encoders.source import Source
from modeling.encoders.vocabulary import FIRST_COPY, FIRST_TAG, FIRST_WORD, Vocabulary
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import from_tags
from modeling.writing.knowledge import Knowledge
from modeling.writing.outline import Draft, Outline
from modeling.writing.wordlist import allowed_words

_TOKENS_PER_TRIPLE = 16


class TrainedDrafter(ABC):
    """Searches in batches of like size. It holds no state between calls."""

    network: nn.Module
    copies: bool
    batch_size: int

    def __init__(self, knowledge: Knowledge, beam_width: int) -> None:
        self.knowledge, self.beam_width = knowledge, beam_width

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    @torch.inference_mode()
    def drafts(self, outlines: Sequence[Outline], verbatim: bool) -> list[list[Draft]]:
        lexicon = Lexicon() if verbatim else self.knowledge.lexicon
        drafts: dict[int, list[Draft]] = {}
        by_size = sorted(range(len(outlines)), key=lambda index: len(outlines[index].edges))
        for start in range(0, len(by_size), self.batch_size):
            indexes = by_size[start : start + self.batch_size]
            found = self.search([outlines[index] for index in indexes], lexicon)
            drafts.update(zip(indexes, found, strict=True))
        return [drafts[index] for index in range(len(outlines))]

    @abstractmethod
    def search(self, outlines: list[Outline], lexicon: Lexicon) -> list[list[Draft]]:
        """`lexicon` has the adjectives that may be used."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """All but the weights."""


def length_limits(outlines: Sequence[Outline]) -> list[int]:
    return [_TOKENS_PER_TRIPLE * (len(outline.edges) + 1) for outline in outlines]


class GraphDrafter(TrainedDrafter):
    network: Network
    batch_size = 128

    def __init__(
        self, network: Network, vocabulary: Vocabulary, knowledge: Knowledge, beam_width: int
    ) -> None:
        super().__init__(knowledge, beam_width)
        self.network, self.vocabulary, self.copies = network, vocabulary, knowledge.guarantee

    def search(self, outlines: list[Outline], lexicon: Lexicon) -> list[list[Draft]]:
        knowledge, vocabulary, network = self.knowledge, self.vocabulary, self.network
        words = [
            allowed_words(outline, knowledge.relations, knowledge.lexicon)
            if knowledge.guarantee
            else vocabulary.tokens[FIRST_WORD : vocabulary.writable]
            for outline in outlines
        ]
        constraints = Constraints.of(outlines, words, lexicon, vocabulary, self.device)
        agenda = Agenda.of(outlines, self.device)
        sources = [Source.of(outline, knowledge.lexicon.types) for outline in outlines]
        encoded, recurrent = network.start(Batch.of(sources, vocabulary, self.device))
        if not knowledge.guarantee:
            constraints.allowed[:, FIRST_COPY:FIRST_TAG] = False

        def step(tokens: Tensor, rows: Tensor) -> Tensor:
            nonlocal agenda, constraints, encoded, recurrent
            agenda, encoded = of_graphs(agenda, rows), of_graphs(encoded, rows)
            constraints = of_graphs(constraints, rows)
            progress = agenda.progress(tokens).latest()
            outputs, recurrent = network.decoder(
                network.embed(tokens[:, -1:]),
                encoded,
                progress,
                (recurrent[0][rows], recurrent[1][rows]),
            )
            forbidden = (
                constraints.forbidden(tokens, progress, agenda)
                if knowledge.guarantee
                else ~constraints.allowed
            )
            return (
                network.logits(outputs.squeeze(1))
                .log_softmax(-1)
                .masked_fill_(forbidden, -torch.inf)
            )

        found = beam_search(step, length_limits(outlines), self.beam_width, self.device)
        return [
            [
                Draft(from_tags([vocabulary.tokens[n] for n in ids], outline.order), score)
                for ids, score in each
            ]
            for outline, each in zip(outlines, found, strict=True)
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "vocabulary": {"tokens": self.vocabulary.tokens, "writable": self.vocabulary.writable}
        }
