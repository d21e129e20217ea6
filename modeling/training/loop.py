"""The training loop, with a moving average of weights and early stopping on dev BLEU."""

import logging
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from modeling.devices import mixed_precision
from modeling.errors import FactscribeError
from modeling.pace import Threads, in_words
from modeling.training.checkpoint import Record, load_checkpoint, save_checkpoint
from modeling.training.settings import ModelSettings

log = logging.getLogger(__name__)
_WARM_UP = 0.1
_MAX_GRADIENT_NORM = 1.0
_Example = TypeVar("_Example")


class TrainingTask(NamedTuple):
    """What a network is to learn."""

    settings: ModelSettings
    steps: int
    """In each epoch."""
    losses: Callable[[int], Iterator[Tensor]]
    """An epoch's losses, each computed when it is asked for."""


def fit(
    network: nn.Module, task: TrainingTask, dev_bleu: Callable[[], float | None], checkpoint: str
) -> Record:
    """Train in place, and leave the network with the weights that scored best."""
    settings = task.settings
    weights: list[Tensor] = [weight for weight in network.parameters() if weight.requires_grad]
    buffers = list(network.buffers())
    averaged, best = _copy_of(weights), _copy_of(weights + buffers)
    state = weights + averaged + best + buffers
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), fused=True)
    run = repr((settings, task.steps, sum(weight.numel() for weight in weights)))
    record = load_checkpoint(checkpoint, state, optimiser, run)
    with Threads(weights[0].device) as threads:
        for epoch in range(len(record.history) + 1, settings.epochs + 1):
            if epoch - 1 - record.best_epoch >= settings.patience:
                break
            started, worked = time.monotonic(), time.process_time()
            network.train()
            loss = _train_epoch(task, epoch, weights, averaged, optimiser, threads)
            network.eval()
            threads.play_safe()
            with _holding(weights, averaged):
                bleu = dev_bleu()
            if bleu is None or all(bleu > past["dev_bleu"] for past in record.history):
                record.best_epoch = epoch
                _assign(best, averaged + buffers)
            step = epoch * task.steps
            record.history.append({"step": step, "epoch": epoch, "loss": loss, "dev_bleu": bleu})
            record.seconds += (took := time.monotonic() - started)
            record.cpu_seconds += time.process_time() - worked
            save_checkpoint(checkpoint, state, optimiser, record)
            scored = "" if bleu is None else f", dev BLEU {bleu:.2f}"
            seconds_left = took * (settings.epochs - epoch)
            left = f", {in_words(seconds_left)} left" if seconds_left else ""
            log.info(f"Epoch {epoch} of {settings.epochs}: loss {loss:.3f}{scored}{left}")
    _assign(weights + buffers, best)
    return record


def batches_by_length(
    examples: Sequence[_Example],
    length: Callable[[_Example], int],
    size: int,
    chance: random.Random,
) -> Iterator[list[_Example]]:
    """Batches of like length, in random order."""
    ordered = sorted(examples, key=lambda example: length(example) + 3 * chance.random())
    starts = list(range(0, len(ordered), size))
    chance.shuffle(starts)
    return (ordered[start : start + size] for start in starts)


def _train_epoch(
    task: TrainingTask,
    epoch: int,
    weights: list[Tensor],
    averaged: list[Tensor],
    optimiser: torch.optim.Optimizer,
    threads: Threads,
) -> float:
    settings = task.settings
    # Seeding each epoch makes a resumed run equal to an unbroken one.
    torch.manual_seed(random.Random(f"{settings.seed} {epoch}").getrandbits(32))
    losses, upcoming = [], task.losses(epoch)
    for step in threads.watching(range((epoch - 1) * task.steps, epoch * task.steps)):
        with mixed_precision(weights[0].device):
            loss = next(upcoming)
        optimiser.param_groups[0]["lr"] = _rate(
            settings, (step + 1) / (task.steps * settings.epochs)
        )
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, _MAX_GRADIENT_NORM)
        optimiser.step()
        if settings.average:
            share = 1 - min(settings.average, step / (step + 9))
            torch._foreach_lerp_(averaged, [weight.detach() for weight in weights], share)
        losses.append(loss.detach())
    if not settings.average:
        _assign(averaged, weights)
    if not math.isfinite(mean := float(torch.stack(losses).mean())):
        raise FactscribeError("training diverged: lower the model's learning_rate")
    return mean


def _rate(settings: ModelSettings, done: float) -> float:
    if settings.schedule == "constant":
        return settings.learning_rate
    return settings.learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP) + 0.01)


def _copy_of(weights: list[Tensor]) -> list[Tensor]:
    return [weight.detach().clone() for weight in weights]


@torch.no_grad()
def _assign(weights: list[Tensor], values: list[Tensor]) -> None:
    for weight, value in zip(weights, values, strict=True):
        weight.copy_(value)


@contextmanager
def _holding(weights: list[Tensor], values: list[Tensor]) -> Iterator[None]:
    own = _copy_of(weights)
    _assign(weights, values)
    yield
    _assign(weights, own)
