"""The GCP paper's grid search (section 4.2), on a subgraph, judged by held-out triples."""

import logging
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from modeling.embeddings.fitting import describe_run, paced_steps
from modeling.embeddings.quality import held_out_scores
from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.transr import TransR
from modeling.embeddings.triples import NumberedGraph
from modeling.errors import FactscribeError
from modeling.storage import files

FORMAT_VERSION = 1
_SEARCHED = ("dimension", "learning_rate", "margin")
_HELD_OUT = 300
_RIVALS = 500
_log = logging.getLogger(__name__)

Trial = dict[str, Any]


def search(
    graph: NumberedGraph, settings: EmbeddingSettings, device: str, record: str
) -> tuple[EmbeddingSettings, list[Trial]]:
    """The winning settings, and every trial, best first. `record` keeps trials across a kill."""
    subgraph = graph.among(commonest(graph, settings.search_nodes))
    training, held_out = subgraph.split(_HELD_OUT, settings.seed)
    if not len(held_out):
        raise FactscribeError(
            f"a subgraph of {len(subgraph.triples):,} triples has none to spare for judging the "
            "grid: raise the embeddings' search_nodes, or use more text"
        )
    run = describe_run(subgraph, settings, device)
    earlier = files.read_versioned_json(record, FORMAT_VERSION) if files.exists(record) else {}
    trials: list[Trial] = earlier["trials"] if earlier.get("run") == run else []
    axes = (getattr(settings, f"search_{name}s") or [getattr(settings, name)] for name in _SEARCHED)
    grid = [dict(zip(_SEARCHED, values, strict=True)) for values in product(*axes)]
    for point in grid[len(trials) :]:
        tried = replace(settings, **point)
        trials.append(point | _scores(subgraph, training, held_out, tried, device))
        files.write_json(record, {"format_version": FORMAT_VERSION, "run": run, "trials": trials})
        _log.info(f"Grid search, {len(trials)} of {len(grid)}: {trials[-1]}")
    trials.sort(key=lambda trial: -trial["link_mrr"])
    return replace(settings, **{name: trials[0][name] for name in _SEARCHED}), trials


def commonest(graph: NumberedGraph, count: int) -> NDArray[np.bool_]:
    """As many entities as words, or few facts would be left. Nodes are numbered commonest first."""
    entity = graph.is_entity
    return np.where(entity, np.cumsum(entity), np.cumsum(~entity)) <= count / 2


def _scores(
    whole: NumberedGraph,
    training: NumberedGraph,
    held_out: NDArray[np.int32],
    settings: EmbeddingSettings,
    device: str,
) -> dict[str, float]:
    model = TransR(training, settings, device)
    *_, loss = paced_steps(model, settings.search_steps, "This trial")
    if not loss.isfinite():  # No rival is ever nearer than NaN, so it would rank first.
        return {"link_mrr": 0.0}
    return held_out_scores(model.embeddings(), whole, held_out, _RIVALS)
