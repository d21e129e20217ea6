"""Drafts from a trained network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor, nn

from modeling.decoding.beam import beam_search
from modeling.decoding.constraints import Constraints
from modeling.decoding.copying import with_whole_numbers
from modeling.decoding.network import Network
from modeling.decoding.progress import Agenda
from modeling.decoding.search import search_freely, steps_of
from modeling.encoders.encoder import View
from modeling.encoders.source import SourceGraph
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import Template, from_tags
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.outline import Draft, Outline
from modeling.writing.drafting.wordlist import allowed_words

_TOKENS_PER_TRIPLE = 16


class TrainedDrafter(ABC):
    """Searches in batches of like size. It holds no state between calls."""

    network: nn.Module
    takes_words: bool
    batch_size: int

    def __init__(self, learned: LearnedData, beam_width: int) -> None:
        self.learned, self.beam_width = learned, beam_width

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    @torch.inference_mode()
    def drafts(self, outlines: Sequence[Outline], verbatim: bool) -> list[list[Draft]]:
        lexicon = Lexicon() if verbatim else self.learned.lexicon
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
    takes_words = False
    batch_size = 256

    def __init__(self, network: Network, learned: LearnedData) -> None:
        super().__init__(learned, network.settings.beam_width)
        self.network = network

    def view(self, source: SourceGraph) -> View:
        network = self.network
        return network.encoder.view(source.as_known(network.vocabulary.index), network.settings)

    def search(self, outlines: list[Outline], lexicon: Lexicon) -> list[list[Draft]]:
        types, settings = self.learned.lexicon.types, self.network.settings
        views = [self.view(SourceGraph.of(outline, types, settings)) for outline in outlines]
        if self.learned.guarantee:
            found = self._search_within_constraints(outlines, views, lexicon)
        else:
            agenda = Agenda.of(outlines, self.device) if settings.masked else None
            limits = length_limits(outlines)
            found = search_freely(self.network, views, limits, self.beam_width, agenda)
        return [
            [Draft(self._template(tokens, outline), score) for tokens, score in each]
            for outline, each in zip(outlines, found, strict=True)
        ]

    def _template(self, tokens: list[str], outline: Outline) -> Template:
        if not self.network.settings.masked:
            names = [outline.graph.entity(term).name for term in outline.order]
            tokens = with_whole_numbers(tokens, names)
        return from_tags(tokens, outline.order)

    def _search_within_constraints(
        self, outlines: list[Outline], views: list[View], lexicon: Lexicon
    ) -> list[list[tuple[list[str], float]]]:
        learned, vocabulary = self.learned, self.network.vocabulary
        words = [allowed_words(each, learned.relations, learned.lexicon) for each in outlines]
        constraints = Constraints(outlines, words, lexicon, vocabulary, self.device)
        steps = steps_of(self.network, views, self.beam_width)

        def step(choices: Tensor, rows: Tensor) -> Tensor:
            constraints.follow(choices, rows)
            scores = steps(constraints.last, rows, constraints.named)
            return constraints.in_turn(constraints.shortlisted(scores))

        found = beam_search(step, length_limits(outlines), self.beam_width, self.device)
        return [
            [(constraints.tokens(graph, choices), score) for choices, score in each]
            for graph, each in enumerate(found)
        ]

    def to_json(self) -> dict[str, Any]:
        return {"vocabulary": asdict(self.network.vocabulary)}
