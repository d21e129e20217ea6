"""From `word_entity_graph` to `transr_embeddings`."""

import logging
import time
from dataclasses import asdict
from typing import Any

import torch

from modeling.devices import pick_device
from modeling.embeddings.quality import held_out_scores
from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.transr import TransR
from modeling.embeddings.triples import NumberedGraph, read_graph
from modeling.embeddings.vectors import FORMAT_VERSION
from modeling.errors import FactscribeError
from modeling.storage import files

_REHEARSAL_STEPS = 20
_PROGRESS_LINES = 10
_log = logging.getLogger(__name__)


def train_embeddings(
    graph: str, out: str, settings: EmbeddingSettings, device: str = "auto"
) -> dict[str, Any]:
    device = str(pick_device(device))
    whole, counts = read_graph(graph, settings)
    training, held_out = whole.split(settings.held_out, settings.seed)
    _announce(training, settings, device)
    model = TransR(training, settings, device)
    started = time.perf_counter()
    losses = _fit(model, settings.steps)
    seconds = time.perf_counter() - started
    embeddings = model.embeddings()
    metadata = {
        "nodes": len(whole.nodes),
        "relations": len(whole.relations),
        "triples": len(training.triples),
        "held_out_triples": len(held_out),
        **counts,
        "loss": losses[-1],
        **held_out_scores(embeddings, whole, held_out),
        "device": device,
        "seconds": round(seconds, 1),
    }
    embeddings.save(out)
    record = {"format_version": FORMAT_VERSION, "settings": asdict(settings), "losses": losses}
    files.write_json(files.join(out, "training.json"), record | metadata)
    return metadata


def _announce(graph: NumberedGraph, settings: EmbeddingSettings, device: str) -> None:
    """State the cost before paying it, timing a few steps of a model that is then discarded."""
    model = TransR(graph, settings, device)
    model.step().item()
    started = time.perf_counter()
    for _ in range(_REHEARSAL_STEPS):
        model.step().item()
    minutes = (time.perf_counter() - started) / _REHEARSAL_STEPS * settings.steps / 60
    _log.info(
        f"TransR: {len(graph.nodes):,} nodes, {len(graph.relations):,} relations and "
        f"{len(graph.triples):,} triples. {settings.steps:,} steps on {device} will take about "
        f"{minutes:.1f} minutes and {_gigabytes(graph, settings.dimension):.1f} GB."
    )


def _gigabytes(graph: NumberedGraph, dimension: int) -> float:
    """The libraries, the triples with their sampling tables, and the weights while being saved."""
    weights = 4 * dimension * (len(graph.nodes) + len(graph.relations) * dimension)
    return 0.6 + (80 * len(graph.triples) + 3 * weights + 100 * len(graph.nodes)) / 1e9


def _fit(model: TransR, steps: int) -> list[float]:
    """Train, and return the mean loss of each tenth of the steps."""
    losses: list[float] = []
    done = 0
    for stop in sorted({steps * n // _PROGRESS_LINES for n in range(1, _PROGRESS_LINES + 1)} - {0}):
        total = sum((model.step() for _ in range(done, stop)), start=torch.tensor(0.0))
        if not total.isfinite():
            raise FactscribeError("TransR diverged: lower the embeddings' learning_rate")
        losses.append(round(total.item() / (stop - done), 4))
        _log.info(f"TransR: step {stop:,} of {steps:,}, loss {losses[-1]:.4f}")
        done = stop
    return losses
