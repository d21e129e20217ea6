"""Training the graph network on examples."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import kl_div

from modeling.decoding.drafter import GraphDrafter
from modeling.embeddings.vectors import Embeddings
from modeling.encoders.registry import encoder_class
from modeling.training.examples import Example
from modeling.training.loop import TrainingTask, batches_by_length
from modeling.training.seq2seq import Pair, seq2seq_task, untrained_network
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.learned_data import LearnedData

_BATCH_SIZE = 16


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
    return seq2seq_task(drafter.network, settings, examples, partial(_as_pair, drafter, settings))


def with_rehearsal(
    task: TrainingTask, drafter: GraphDrafter, base: GraphDrafter, rehearsed: Sequence[Example]
) -> TrainingTask:
    """Each step also holds the network to the base's predictions along some `rehearsed` texts.

    Training on the texts themselves would drift too, towards the base's likeliest words.
    """
    network, settings = drafter.network, task.settings
    old = base.network.vocabulary
    columns = network.vocabulary.ids(old.tokens[: old.writable])

    def batches(chance: random.Random) -> Iterator[list[Example]]:
        while True:
            yield from batches_by_length(rehearsed, lambda e: len(e.template), _BATCH_SIZE, chance)

    def losses(epoch: int) -> Iterator[Tensor]:
        chance = random.Random(f"{settings.seed} rehearsal {epoch}")
        teacher = base.network.to(network.device)
        for loss, batch in zip(task.losses(epoch), batches(chance), strict=False):
            views, texts = zip(*(_as_pair(base, settings, e, chance) for e in batch), strict=True)
            with torch.no_grad():
                wanted = teacher.predictions(views, texts).softmax(1)
            given = network.predictions(views, texts).log_softmax(1)[:, columns]
            yield loss + settings.rehearsal * kl_div(given, wanted, reduction="batchmean")

    return task._replace(losses=losses)


def _as_pair(
    drafter: GraphDrafter, settings: ModelSettings, example: Example, chance: random.Random
) -> Pair:
    varied = example.varied(settings.anonymise, chance)
    return drafter.view(varied.source), varied.target()
