"""`gcp_model`: from masked pairs and TransR vectors to a model folder."""

import logging
import os
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from modeling.decoding.drafter import TrainedDrafter
from modeling.devices import device_name, pick_device
from modeling.embeddings.vectors import Embeddings
from modeling.encoders.registry import trust
from modeling.errors import FactscribeError
from modeling.evaluation.metrics import bleu
from modeling.extras import require_extra
from modeling.generator import Generator
from modeling.kg.graph import Graph
from modeling.kg.names import fold
from modeling.kg.pair_rows import pair_from_row
from modeling.model_folder import FORMAT_VERSION, Model
from modeling.patterns.mined import Mined
from modeling.patterns.phrasebook import Phrasebook
from modeling.storage import files
from modeling.storage.schemas import MASKED_PAIRS
from modeling.training import graph_network, prepare
from modeling.training.examples import Example, Row, learn_lexicon, make_examples
from modeling.training.history import CHECKPOINT, TRAINING, save_history
from modeling.training.loop import TrainingTask, fit
from modeling.training.rehearsal import rehearsal_examples
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.learned_data import LearnedData

log = logging.getLogger(__name__)
_COLUMNS = [name for name in MASKED_PAIRS.schema.names if not name.endswith("tokens")]


def train_model(
    masked_pairs: str,
    embeddings: str | None,
    out: str,
    settings: ModelSettings,
    device: str = "auto",
    phrasebook: str | None = None,
) -> dict[str, Any]:
    target = pick_device(device)
    trust(settings.encoder)
    rows = _rows(masked_pairs)
    training = [row for row in rows if row["split"] == "train"]
    base = Model.load(settings.start_from) if settings.start_from else None
    lexicon = learn_lexicon(training)
    if base:
        settings = prepare.adapted_settings(settings, base)
        lexicon = base.drafter.learned.lexicon.extended(lexicon)
    examples, dropped = make_examples(training, lexicon, settings)
    left_out = "".join(f"; {count:,} where {reason}" for reason, count in dropped.most_common())
    if not examples:
        raise FactscribeError(f"{masked_pairs} has no usable training pairs{left_out}")
    log.info(
        "Training on %s pairs%s", f"{len(examples):,}", left_out.replace("; ", "; left out ", 1)
    )

    vectors = Embeddings.load(embeddings) if embeddings else None
    licences = {row["licence"] for row in training}
    learned = prepare.learn_data(
        examples, lexicon, licences, settings, vectors, base.drafter.learned if base else None
    )
    torch.manual_seed(settings.seed)
    drafter, task = _learner(examples, learned, settings, base, vectors)
    network = drafter.network.to(target)
    mined = Mined.of_asset(phrasebook) if phrasebook else base.mined if base else Mined()
    model = Model(settings.recorded(), drafter, mined)
    checkpoint = files.join(out, CHECKPOINT)
    record = fit(
        network, task, partial(_dev_bleu, _dev_entries(rows, task.settings), model), checkpoint
    )
    model.save(out)
    summary = {
        "parameters": sum(parameter.numel() for parameter in network.parameters()),
        **record.summary(),
        "vectors": vectors_used(settings, bool(vectors)),
        "device": device_name(target),
        "licence": learned.licence,
        "demonstration": learned.is_demonstration,
        "pairs": len(examples),
        "left_out": dict(dropped),
    }
    save_history(out, summary, record.history)
    return summary


def replan_model(
    model: str, masked_pairs: str, embeddings: str | None, out: str, planner: str
) -> dict[str, Any]:
    """A model's network with another planner, which acts only when a text is generated."""
    base = Model.load(model)
    settings, learned = (
        replace(ModelSettings(**base.settings), planner=planner),
        base.drafter.learned,
    )
    training = [row for row in _rows(masked_pairs) if row["split"] == "train"]
    examples, _ = make_examples(training, learned.lexicon, settings)
    vectors = Embeddings.load(embeddings) if embeddings else None
    fitted = prepare.learn_planner(examples, settings, vectors)
    base.drafter.learned = replace(learned, planner=fitted)
    Model(settings.recorded(), base.drafter, base.mined).save(out)
    record = files.read_versioned_json(files.join(model, TRAINING), FORMAT_VERSION)
    files.write_json(files.join(out, TRAINING), record)
    return {key: value for key, value in record.items() if key not in ("format_version", "history")}


def vectors_used(settings: ModelSettings, has_embeddings: bool) -> str:
    """What the embedding table started from."""
    if settings.start_from or settings.pretrained:
        return "the base model's"
    if settings.word_vectors:
        return os.path.basename(settings.word_vectors)
    return "transr_embeddings" if has_embeddings else "random"


def _rows(masked_pairs: str) -> list[Row]:
    return [row for row in MASKED_PAIRS.rows(masked_pairs, _COLUMNS) if row["split"] != "test"]


def _learner(
    examples: list[Example],
    learned: LearnedData,
    settings: ModelSettings,
    base: Model | None,
    vectors: Embeddings | None,
) -> tuple[TrainedDrafter, TrainingTask]:
    start: Any = base.drafter if base else None
    rehearsed = rehearsal_examples(start, examples, settings) if base and settings.rehearsal else []
    if not settings.pretrained:
        drafter = graph_network.untrained_drafter(examples, learned, settings, start or vectors)
        task = graph_network.training_task(drafter, examples, settings)
        if rehearsed:
            task = graph_network.with_rehearsal(task, drafter, start, rehearsed)
        return drafter, task
    require_extra("pretrained", "a pretrained model")
    from modeling.training import t5

    t5_drafter = t5.untrained_drafter(examples, learned, settings, start)
    mixed = [*examples, *rehearsed[: round(settings.rehearsal * len(examples))]]
    return t5_drafter, t5.training_task(t5_drafter, mixed, settings)


def _dev_entries(rows: Sequence[Row], settings: ModelSettings) -> list[tuple[Graph, list[str]]]:
    """Bare graphs, as users give them, each with its references."""
    entries: dict[str, tuple[Graph, list[str]]] = {}
    for pair in (pair_from_row(row) for row in rows if row["split"] == "dev"):
        entries.setdefault(pair.entry, (Graph(pair.graph.triples), []))[1].append(pair.text)
    return random.Random(0).sample(list(entries.values()), min(len(entries), settings.dev_graphs))


def _dev_bleu(entries: list[tuple[Graph, list[str]]], model: Model) -> float | None:
    if not entries:
        return None
    generator = Generator(model.composer(), Phrasebook(mined=model.mined))
    results = generator.generate(graph for graph, _ in entries)
    return bleu([result.text for result in results], [texts for _, texts in entries], fold)
