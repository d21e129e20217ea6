"""Training the graph network on examples."""

import random
from collections.abc import Sequence

from modeling.decoding.drafter import GraphDrafter
from modeling.embeddings.vectors import Embeddings
from modeling.encoders.registry import encoder_class
from modeling.training.examples import Example
from modeling.training.loop import TrainingTask
from modeling.training.seq2seq import Pair, seq2seq_task, untrained_network
from modeling.training.settings import ModelSettings
from modeling.writing.learned_data import LearnedData


def untrained_drafter(
    examples: Sequence[Example],
    learned: LearnedData,
    settings: ModelSettings,
    start: GraphDrafter | Embeddings | None,
) -> GraphDrafter:
    view = encoder_class(settings.encoder).view
    pairs = [(view(example.source, settings.network), example.target()) for example in examples]
    first = start.network if isinstance(start, GraphDrafter) else start
    return GraphDrafter(untrained_network(pairs, settings, first), learned)


def training_task(
    drafter: GraphDrafter, examples: Sequence[Example], settings: ModelSettings
) -> TrainingTask:
    def as_pair(example: Example, chance: random.Random) -> Pair:
        varied = example.varied(settings.anonymise, chance)
        return drafter.view(varied.source), varied.target()

    return seq2seq_task(drafter.network, settings, examples, as_pair)
