"""The training loop: Eq. 17 and 18, with early stopping on dev BLEU."""

import copy
import logging
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from modeling.decoding.network import Network
from modeling.encoders.batch import Batch, padded
from modeling.encoders.vocabulary import END, PAD, START
from modeling.training.checkpoint import Record, load_checkpoint, save_checkpoint
from modeling.training.examples import Example
from modeling.training.folder import Model
from modeling.training.settings import ModelSettings

log = logging.getLogger(__name__)
_LEAST_BATCHES = 20
_WARM_UP = 0.1
_MAX_GRADIENT_NORM = 1.0


def fit(
    model: Model,
    examples: Sequence[Example],
    dev_bleu: Callable[[Model], float | None],
    checkpoint: str,
) -> Record:
    """Train `model.network` in place, and leave it with the weights that scored best."""
    settings, network = model.settings, model.network
    averaged, best = copy.deepcopy(network), copy.deepcopy(network)
    networks = nn.ModuleList([network, averaged, best])
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    record = load_checkpoint(checkpoint, networks, optimiser)
    # A few hundred pairs still need a fair number of updates.
    size = max(1, min(settings.batch_size, len(examples) // _LEAST_BATCHES))
    steps = math.ceil(len(examples) / size)
    for epoch in range(len(record.history) + 1, settings.epochs + 1):
        if epoch - 1 - record.best_epoch >= settings.patience:
            break
        started = time.monotonic()
        # Seeding each epoch makes a resumed run equal to an unbroken one.
        chance = random.Random(f"{settings.seed} {epoch}")
        torch.manual_seed(chance.getrandbits(32))
        network.train()
        losses = []
        for step, batch in enumerate(
            _batches(examples, size, settings, chance), (epoch - 1) * steps
        ):
            optimiser.param_groups[0]["lr"] = _rate(
                settings, (step + 1) / (steps * settings.epochs)
            )
            losses.append(_update(model, batch, optimiser))
            _follow(averaged, network, min(settings.average, step / (step + 9)))
        bleu = dev_bleu(replace(model, network=averaged))
        if bleu is None or all(bleu >= past["dev_bleu"] for past in record.history):
            record.best_epoch = epoch
            best.load_state_dict(averaged.state_dict())
        loss = float(torch.stack(losses).mean())
        record.history.append(
            {"step": epoch * steps, "epoch": epoch, "loss": loss, "dev_bleu": bleu}
        )
        record.seconds += time.monotonic() - started
        save_checkpoint(checkpoint, networks, optimiser, record)
        scored = "" if bleu is None else f", dev BLEU {bleu:.2f}"
        log.info(
            "Epoch %d of %d: loss %.3f%s, %.0f s",
            epoch,
            settings.epochs,
            loss,
            scored,
            record.seconds,
        )
    network.load_state_dict(best.state_dict())
    return record


def _batches(
    examples: Sequence[Example], size: int, settings: ModelSettings, chance: random.Random
) -> Iterator[list[Example]]:
    """Batches of like length, in random order."""
    varied = [example.varied(settings.anonymise, chance) for example in examples]
    varied.sort(key=lambda example: len(example.template) + 3 * chance.random())
    starts = list(range(0, len(varied), size))
    chance.shuffle(starts)
    return (varied[start : start + size] for start in starts)


def _update(model: Model, examples: list[Example], optimiser: torch.optim.Optimizer) -> Tensor:
    network, vocabulary = model.network, model.vocabulary
    batch = Batch.of([example.source for example in examples], vocabulary, network.device)
    texts = [[START, *vocabulary.written_ids(example.target()), END] for example in examples]
    tokens = padded(texts).to(network.device)
    loss = nn.functional.cross_entropy(
        network.logits(network(batch, tokens[:, :-1])).flatten(0, 1),
        tokens[:, 1:].flatten(),
        ignore_index=PAD,
        label_smoothing=model.settings.label_smoothing,
    )
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(network.parameters(), _MAX_GRADIENT_NORM)
    optimiser.step()
    return loss.detach()


def _rate(settings: ModelSettings, done: float) -> float:
    if settings.schedule == "constant":
        return settings.learning_rate
    return settings.learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP) + 0.01)


@torch.no_grad()
def _follow(averaged: Network, network: Network, decay: float) -> None:
    for average, latest in zip(averaged.parameters(), network.parameters(), strict=True):
        average.lerp_(latest, 1 - decay)
