"""Training the graph network: its vocabulary, its first weights and its loss (Eq. 17 and 18)."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from modeling.decoding.drafter import GraphDrafter
from modeling.decoding.network import Network
from modeling.decoding.progress import Agenda
from modeling.embeddings.vectors import Embeddings
from modeling.encoders.batch import Batch, padded
from modeling.encoders.vocabulary import END, PAD, START, Vocabulary
from modeling.training.examples import Example
from modeling.training.loop import Course, batches_by_length
from modeling.training.settings import ModelSettings
from modeling.writing.knowledge import Knowledge

_LEAST_BATCHES = 20


def untrained_drafter(
    examples: Sequence[Example],
    knowledge: Knowledge,
    settings: ModelSettings,
    start: GraphDrafter | Embeddings | None,
) -> GraphDrafter:
    old = start.vocabulary if isinstance(start, GraphDrafter) else Vocabulary([], 0)
    written = _usual((e.target() for e in examples), settings.min_word_count)
    read = _usual((e.source.tokens() for e in examples), settings.min_word_count)
    vocabulary = Vocabulary.of(written.union(old.tokens[: old.writable]), read.union(old.tokens))
    network = Network(vocabulary, settings)
    if isinstance(start, GraphDrafter):
        _start_from_model(network, vocabulary, start)
    elif start:
        _start_from_vectors(network, vocabulary, start)
    return GraphDrafter(network, vocabulary, knowledge, settings.beam_width)


def course(drafter: GraphDrafter, examples: Sequence[Example], settings: ModelSettings) -> Course:
    network, vocabulary = drafter.network, drafter.vocabulary
    # A few hundred pairs still need a fair number of updates.
    size = max(1, min(settings.batch_size, len(examples) // _LEAST_BATCHES))

    def loss(batch: list[Example]) -> Tensor:
        sources, device = [example.source for example in batch], drafter.device
        texts = [[START, *vocabulary.written_ids(example.target()), END] for example in batch]
        tokens = padded(texts).to(device)
        agenda = Agenda.of([source.outline for source in sources], device)
        outputs = network(Batch.of(sources, vocabulary, device), agenda, tokens[:, :-1])
        return nn.functional.cross_entropy(
            network.logits(outputs).flatten(0, 1),
            tokens[:, 1:].flatten(),
            ignore_index=PAD,
            label_smoothing=settings.label_smoothing,
        )

    def losses(epoch: int, chance: random.Random) -> Iterator[Tensor]:
        varied = [example.varied(settings.anonymise, chance) for example in examples]
        return map(loss, batches_by_length(varied, size, chance))

    return Course(settings, math.ceil(len(examples) / size), losses)


def _usual(texts: Iterator[list[str]], least: int) -> set[str]:
    counts = Counter(token for text in texts for token in text)
    return {token for token, count in counts.items() if count >= least}


@torch.no_grad()
def _start_from_vectors(network: Network, vocabulary: Vocabulary, embeddings: Embeddings) -> None:
    """Give words and entities their TransR vectors."""
    found = {}
    for row, token in enumerate(vocabulary.tokens):
        vectors = (embeddings.vector(spelling) for spelling in (token, token.capitalize()))
        if (vector := next((v for v in vectors if v is not None), None)) is not None:
            found[row] = vector
    if len(found) > 1:
        table = network.embed.table
        width = min(embeddings.dimension, table.size(1))
        block = torch.from_numpy(np.stack(list(found.values())))[:, :width]
        block = (
            torch.nn.functional.normalize(block - block.mean(0)) * (width / table.size(1)) ** 0.5
        )
        table[list(found), :width] = block


@torch.no_grad()
def _start_from_model(network: Network, vocabulary: Vocabulary, base: GraphDrafter) -> None:
    """Copy the base's weights, moving each token's row to its place in the larger vocabulary."""
    rows = torch.tensor(vocabulary.ids(base.vocabulary.tokens))
    old = base.network.state_dict()
    for name, value in network.state_dict().items():
        if name in ("embed.table", "output_table", "output_bias"):
            value[rows[: len(old[name])]] = old[name]
        else:
            value.copy_(old[name])
