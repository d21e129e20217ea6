"""A network for any inputs and texts: its vocabulary, its first weights and its batches."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from modeling.decoding.network import Network
from modeling.embeddings.glove import read_vectors
from modeling.embeddings.vectors import Embeddings, Floats
from modeling.encoders.encoder import View
from modeling.encoders.vocabulary import Vocabulary
from modeling.errors import FactscribeError
from modeling.training.loop import TrainingTask, batches_by_length
from modeling.training.settings import ModelSettings

Pair = tuple[View, Sequence[str]]
"""An input, and the tokens of its text."""
_Example = TypeVar("_Example")
_LEAST_BATCHES = 20


def untrained_network(
    pairs: Sequence[Pair], settings: ModelSettings, start: Network | Embeddings | None = None
) -> Network:
    old = start.vocabulary if isinstance(start, Network) else Vocabulary([], 0)
    written = _usual((text for _, text in pairs), settings.min_word_count)
    read = _usual((view.tokens() for view, _ in pairs), settings.min_word_count)
    vocabulary = Vocabulary.of(written.union(old.tokens[: old.writable]), read.union(old.tokens))
    network = Network(vocabulary, settings.network)
    if isinstance(start, Network):
        _start_from_network(network, start)
    elif settings.word_vectors:
        if not (vectors := read_vectors(settings.word_vectors, set(vocabulary.tokens))):
            raise FactscribeError(f"{settings.word_vectors} has none of the training words")
        _start_from_vectors(network, vectors)
    elif start:
        _start_from_vectors(network, _vectors_in(start, vocabulary.tokens))
    return network


def seq2seq_task(
    network: Network,
    settings: ModelSettings,
    examples: Sequence[_Example],
    as_pair: Callable[[_Example, random.Random], Pair] = lambda pair, _: pair,  # type: ignore
) -> TrainingTask:
    """Passes over the examples, which `as_pair` may vary, cut into the settings' epochs."""
    # A few hundred pairs still need a fair number of updates.
    size = max(1, min(settings.batch_size, len(examples) // _LEAST_BATCHES))
    per_pass = math.ceil(len(examples) / size)
    steps = math.ceil(settings.updates / settings.epochs) or per_pass

    def batches(first_pass: int) -> Iterator[list[Pair]]:
        for number in count(first_pass):
            chance = random.Random(f"{settings.seed} pass {number}")
            pairs = [as_pair(example, chance) for example in examples]
            yield from batches_by_length(pairs, lambda pair: len(pair[1]), size, chance)

    def losses(epoch: int) -> Iterator[Tensor]:
        first_pass, skipped = divmod((epoch - 1) * steps, per_pass)
        for batch in islice(batches(first_pass), skipped, skipped + steps):
            yield network.loss([view for view, _ in batch], [text for _, text in batch])

    return TrainingTask(settings, steps, losses)


def _usual(texts: Iterable[Sequence[str]], least: int) -> set[str]:
    counts = Counter(token for text in texts for token in text)
    return {token for token, uses in counts.items() if uses >= least}


def _vectors_in(embeddings: Embeddings, tokens: Sequence[str]) -> dict[str, Floats]:
    return {
        token: vector
        for token in tokens
        for spelling in (token.capitalize(), token)
        if (vector := embeddings.vector(spelling)) is not None
    }


@torch.no_grad()
def _start_from_vectors(network: Network, vectors: Mapping[str, Floats]) -> None:
    """Centred and scaled to the table's own rows. Columns that they lack stay random."""
    if len(vectors) < 2:
        return
    table = network.embed.table
    block = torch.from_numpy(np.stack(list(vectors.values())))[:, : table.size(1)]
    width = block.size(1)
    block = torch.nn.functional.normalize(block - block.mean(0)) * (width / table.size(1)) ** 0.5
    table[network.vocabulary.ids(vectors), :width] = block


@torch.no_grad()
def _start_from_network(network: Network, base: Network) -> None:
    """Copy the base's weights, moving each token's row to its place in the larger vocabulary."""
    rows = torch.tensor(network.vocabulary.ids(base.vocabulary.tokens))
    old = base.state_dict()
    for name, value in network.state_dict().items():
        if name in ("embed.table", "output_table", "output_bias"):
            value[rows[: len(old[name])]] = old[name]
        else:
            value.copy_(old[name])
