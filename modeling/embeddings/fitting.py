"""The training loop, with a checkpoint from which a killed run carries on unchanged."""

import json
import logging
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

import torch
from safetensors import SafetensorError
from safetensors import torch as tensors
from torch import Tensor

from modeling.embeddings.settings import METHODS, EmbeddingSettings
from modeling.embeddings.transr import TransR
from modeling.embeddings.triples import NumberedGraph
from modeling.embeddings.vectors import Embeddings
from modeling.errors import FactscribeError
from modeling.pace import Forecast, Threads, in_words
from modeling.storage import files

FORMAT_VERSION = 1
_CHECKPOINT_SECONDS = 30.0
_WORK_PER_SAVE = 20
"""A large model saves less often, so that saving takes a twentieth of the time at most."""
_PROGRESS_LINES = 10
_log = logging.getLogger(__name__)


@dataclass
class _Progress:
    run: str
    step: int = 0
    losses: list[float] = field(default_factory=list)
    total: float = 0.0
    """The loss summed since the last entry of `losses`."""
    format_version: int = FORMAT_VERSION


def describe_run(graph: NumberedGraph, settings: EmbeddingSettings, device: str) -> str:
    """What a run must share with a killed one to take over its work."""
    return json.dumps([asdict(settings), graph.checksum, torch.device(device).type])


def fit(
    graph: NumberedGraph, settings: EmbeddingSettings, device: str, checkpoint: str
) -> tuple[Embeddings, list[float]]:
    """Trained vectors, and the mean loss of each tenth of the steps."""
    model, steps, name = TransR(graph, settings, device), settings.steps, METHODS[settings.method]
    progress = _resume(checkpoint, model, describe_run(graph, settings, device))
    if progress.step:
        _log.info(f"{name}: carrying on from step {progress.step:,}")
    marks = sorted({steps * n // _PROGRESS_LINES for n in range(_PROGRESS_LINES + 1)})
    total, due = torch.tensor(progress.total), time.monotonic() + _CHECKPOINT_SECONDS
    for loss in paced_steps(model, steps - progress.step, name):
        total = total + loss
        progress.step += 1
        start, stop = marks[len(progress.losses) :][:2]
        if progress.step == stop:
            if not total.isfinite():
                raise FactscribeError(f"{name} diverged: lower the embeddings' learning_rate")
            progress.losses.append(round(total.item() / (stop - start), 4))
            _log.info(f"{name}: step {stop:,} of {steps:,}, loss {progress.losses[-1]:.4f}")
            total = torch.tensor(0.0)
        if (now := time.monotonic()) >= due:
            progress.total = total.item()
            _save(checkpoint, model.state(), progress)
            due = now + max(_CHECKPOINT_SECONDS, _WORK_PER_SAVE * (time.monotonic() - now))
    return model.embeddings(), progress.losses


def paced_steps(model: TransR, steps: int, name: str) -> Iterator[Tensor]:
    """Each step's loss."""
    forecast = Forecast(steps)
    with Threads(model.device) as threads:
        for _ in threads.watching(range(steps)):
            loss = model.step()
            if seconds := forecast.after_step():
                _log.info(f"{name}: {in_words(seconds)} left")
            yield loss


def _save(location: str, state: dict[str, Tensor], progress: _Progress) -> None:
    # One file, so that the record and the weights are always of the same step.
    record = torch.tensor(list(json.dumps(asdict(progress)).encode()), dtype=torch.uint8)
    state = {name: tensor.cpu() for name, tensor in state.items()}
    files.write_bytes(location, tensors.save(state | {"record": record}))


def _resume(location: str, model: TransR, run: str) -> _Progress:
    """Restore the model in place, unless there is no checkpoint, or only another run's."""
    if not files.exists(location):
        return _Progress(run)
    try:
        state = tensors.load(files.read_bytes(location))
        record = json.loads(bytes(state["record"].tolist()))
        files.require_format(location, record["format_version"], FORMAT_VERSION)
    except (SafetensorError, KeyError, ValueError) as error:
        raise FactscribeError(f"{location} is damaged: delete it to train afresh") from error
    if record["run"] != run:
        return _Progress(run)
    model.restore(state)
    return _Progress(**record)
