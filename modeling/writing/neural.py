"""Drafts from a trained network."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from modeling.decoding.beam import beam_search
from modeling.decoding.constraints import Constraints
from modeling.decoding.network import Network
from modeling.encoders.batch import Batch, padded
from modeling.encoders.source import Source
from modeling.encoders.vocabulary import END, FIRST_WORD, MAX_ENTITIES, Vocabulary
from modeling.masking.template import SENTENCE_ENDS, Ref, Tag, Template
from modeling.writing.checks import most_mentions
from modeling.writing.knowledge import Knowledge
from modeling.writing.outline import COPIES, Draft, Outline
from modeling.writing.wordlist import allowed_words

_BATCH = 128


@dataclass(frozen=True)
class NeuralDrafter:
    network: Network
    vocabulary: Vocabulary
    knowledge: Knowledge
    beam_width: int

    def drafts(self, outlines: Sequence[Outline], verbatim: bool) -> list[list[Draft]]:
        drafts: list[list[Draft]] = [[] for _ in outlines]
        by_size = sorted(range(len(outlines)), key=lambda index: len(outlines[index].edges))
        for start in range(0, len(by_size), _BATCH):
            indexes = by_size[start : start + _BATCH]
            chunk = [outlines[index] for index in indexes]
            sources = [Source.of(outline, self.knowledge.lexicon.types) for outline in chunk]
            batch = Batch.of(sources, self.vocabulary, self.network.device)
            constraints = self._constraints(chunk, verbatim)
            found = beam_search(
                self.network, batch, constraints, self.beam_width, self.knowledge.guarantee
            )
            for index, hypotheses in zip(indexes, found, strict=True):
                drafts[index] = [
                    Draft(self._template(tokens, outlines[index]), score)
                    for tokens, score in hypotheses
                ]
        return drafts

    def _constraints(self, outlines: Sequence[Outline], verbatim: bool) -> Constraints:
        knowledge, vocabulary = self.knowledge, self.vocabulary
        allowed = torch.zeros(len(outlines), vocabulary.writable, dtype=torch.bool)
        allowed[:, FIRST_WORD:] = not knowledge.guarantee
        for row, outline in zip(allowed, outlines, strict=True):
            tokens = [str(Tag(place)) for place in range(len(outline.order))]
            tokens += [
                str(Tag(place, adjective=True))
                for place, term in enumerate(outline.order)
                if not verbatim
                and knowledge.lexicon.alias(outline.graph.entity(term).name, "adjective")
            ]
            if knowledge.guarantee:
                tokens += [*COPIES, *allowed_words(outline, knowledge.relations, knowledge.lexicon)]
            row[vocabulary.written_ids(tokens)] = True
        allowed[:, :END], allowed[:, END] = False, True
        ends_sentence = torch.zeros_like(allowed)
        ends_sentence[:, vocabulary.written_ids(SENTENCE_ENDS)] = True
        limits = padded([(most_mentions(o) + [0] * MAX_ENTITIES)[:MAX_ENTITIES] for o in outlines])
        return Constraints(*(t.to(self.network.device) for t in (allowed, limits, ends_sentence)))

    def _template(self, ids: list[int], outline: Outline) -> Template:
        tokens = (self.vocabulary.tokens[number] for number in ids)
        return [
            Ref(outline.order[tag.position], tag.adjective) if (tag := Tag.parse(token)) else token
            for token in tokens
        ]
