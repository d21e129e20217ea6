"""From `word_entity_graph` to `transr_embeddings`."""

import logging
import time
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from modeling.devices import pick_device
from modeling.embeddings.fitting import fit
from modeling.embeddings.quality import held_out_scores
from modeling.embeddings.search import search
from modeling.embeddings.settings import METHODS, EmbeddingSettings
from modeling.embeddings.triples import NumberedGraph, read_graph
from modeling.embeddings.vectors import FORMAT_VERSION, Embeddings, Floats
from modeling.storage import files

_log = logging.getLogger(__name__)


def train_embeddings(
    graph: str, out: str, settings: EmbeddingSettings, device: str = "auto"
) -> dict[str, Any]:
    device, scratch = str(pick_device(device)), files.join(out, "checkpoints")
    whole, counts = read_graph(graph, settings)
    training, held_out = whole.split(settings.held_out, settings.seed)
    searched = {}
    if settings.searches:
        settings, searched["search"] = search(
            training, settings, device, files.join(scratch, "search.json")
        )
    _announce(training, settings, device)
    started = time.perf_counter()
    if settings.joint:
        embeddings, losses = fit(training, settings, device, files.join(scratch, "all.safetensors"))
    else:
        embeddings, losses = _fit_apart(training, settings, device, scratch)
    seconds = time.perf_counter() - started
    metadata = {
        "nodes": len(whole.nodes),
        "relations": len(whole.relations),
        "triples": len(training.triples),
        "held_out_triples": len(held_out),
        **counts,
        **searched,
        "loss": losses[-1],
        **held_out_scores(embeddings, whole, held_out),
        "device": device,
        "seconds": round(seconds, 1),
    }
    embeddings.save(out)
    record = {"format_version": FORMAT_VERSION, "settings": asdict(settings), "losses": losses}
    files.write_json(files.join(out, "training.json"), record | metadata)
    files.remove(scratch)
    return metadata


def _fit_apart(
    graph: NumberedGraph, settings: EmbeddingSettings, device: str, scratch: str
) -> tuple[Embeddings, list[float]]:
    """Entities and words as two models that never meet. They share the budget of steps."""
    sides = {"entities": graph.among(graph.is_entity), "words": graph.among(~graph.is_entity)}
    sides = {name: side for name, side in sides.items() if side.nodes}
    size, steps = settings.dimension, -(-settings.steps // len(sides))
    vectors: Floats = np.zeros((len(graph.nodes), size), np.float32)
    translations: Floats = np.zeros((len(graph.relations), size), np.float32)
    projections: Floats = np.zeros((len(graph.relations), size, size), np.float32)
    curves = []
    for number, (name, side) in enumerate(sides.items()):
        own = replace(settings, steps=steps, seed=settings.seed + number)
        part, losses = fit(side, own, device, files.join(scratch, f"{name}.safetensors"))
        vectors[_rows(side.nodes, graph.nodes)] = part.vectors
        relations = _rows(side.relations, graph.relations)
        translations[relations], projections[relations] = part.translations, part.projections
        curves.append(losses)
    embeddings = Embeddings(graph.nodes, graph.relations, vectors, translations, projections)
    return embeddings, np.mean(curves, axis=0).round(4).tolist()


def _rows(some: list[str], names: list[str]) -> list[int]:
    rows = {name: row for row, name in enumerate(names)}
    return [rows[name] for name in some]


def _announce(graph: NumberedGraph, settings: EmbeddingSettings, device: str) -> None:
    _log.info(
        f"{METHODS[settings.method]}: {len(graph.nodes):,} nodes, {len(graph.relations):,} "
        f"relations and {len(graph.triples):,} triples. {settings.steps:,} steps on {device} will "
        f"need {_gigabytes(graph, settings.dimension):.1f} GB."
    )


def _gigabytes(graph: NumberedGraph, dimension: int) -> float:
    """The libraries, the triples with their sampling tables, and the weights while being saved."""
    weights = 4 * dimension * (len(graph.nodes) + len(graph.relations) * dimension)
    return 0.6 + (80 * len(graph.triples) + 3 * weights + 100 * len(graph.nodes)) / 1e9
