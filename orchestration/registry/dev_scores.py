"""Scoring two models on the same dev pairs."""

import random
from typing import NamedTuple

from assets.store.versions import version_folder
from modeling.errors import FactscribeError
from modeling.evaluation.entries import Entry, entries_of
from modeling.evaluation.metrics import bleu
from modeling.generator import Generator
from modeling.kg.graph import Graph, Pair
from modeling.kg.pair_rows import pair_from_row
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.registry.home_index import has_version, model_folder
from orchestration.registry.tables import Model

_MOST_GRAPHS = 2000


class DevScores(NamedTuple):
    graphs: int
    first: float
    second: float


def score_both(home: str, first: Model, second: Model) -> DevScores:
    """BLEU on the second's dev graphs, less any that the first was trained on.

    The dev scores in their records will not do: each was taken on its own day's pairs.
    """
    folders = [model_folder(home, model.name, model.fingerprint) for model in (first, second)]
    learned = {frozenset(pair.graph.triples) for pair in _pairs(home, first, "train")}
    dev = _pairs(home, second, "dev")
    entries = entries_of(pair for pair in dev if frozenset(pair.graph.triples) not in learned)
    if not entries:
        raise FactscribeError(
            f"{second.name} has no dev pairs that {first.name} was not trained on"
        )
    entries = random.Random(0).sample(entries, min(len(entries), _MOST_GRAPHS))
    return DevScores(len(entries), *(_bleu(folder, entries) for folder in folders))


def _pairs(home: str, model: Model, split: str) -> list[Pair]:
    if not has_version(home, "text_pairs", fingerprint := model.inputs.get("text_pairs", "")):
        return []
    rows = TEXT_PAIRS.rows(version_folder(home, "text_pairs", fingerprint))
    return [pair_from_row(row) for row in rows if row["split"] == split]


def _bleu(folder: str, entries: list[Entry]) -> float:
    """From bare triples, as users give them."""
    texts = Generator.load(folder).generate(Graph(entry.graph.triples) for entry in entries)
    return bleu([text.text for text in texts], [entry.references for entry in entries])
