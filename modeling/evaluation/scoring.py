"""Every measure of a system's outputs, taken once and summed over any subset."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from modeling.errors import FactscribeError
from modeling.evaluation import faithfulness
from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.meteor import Meteor, MeteorUnavailable
from modeling.evaluation.metrics import Bleu, Chrf, Metric, Statistics, prepare
from modeling.evaluation.settings import ScoreSettings
from modeling.evaluation.ter import Ter

Figures = dict[str, float]


@dataclass
class Scores:
    statistics: dict[str, Statistics] = field(default_factory=dict)
    """For each figure, a row for each entry."""
    formulas: dict[str, Callable[[Statistics], float | None]] = field(default_factory=dict)
    signatures: dict[str, str] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    """Why a metric could not be measured on this machine."""

    def over(self, rows: Sequence[int]) -> Figures:
        """The figures that are defined for these entries."""
        figures = {
            name: self.formulas[name](statistics[list(rows)].sum(axis=0))
            for name, statistics in self.statistics.items()
        }
        return {name: value for name, value in figures.items() if value is not None}

    def by(self, groups: Mapping[str, Sequence[int]]) -> dict[str, Figures]:
        return {name: self.over(rows) for name, rows in groups.items()}


def score_systems(
    systems: Mapping[str, Sequence[Output]], entries: Sequence[Entry], settings: ScoreSettings
) -> dict[str, Scores]:
    """Score systems together, as METEOR is slow to load."""
    outputs = [output for system in systems.values() for output in system]
    together = _score(outputs, [*entries] * len(systems), settings)
    return {
        name: Scores(
            {k: np.split(rows, len(systems))[n] for k, rows in together.statistics.items()},
            together.formulas,
            together.signatures,
            together.missing,
        )
        for n, name in enumerate(systems)
    }


def _score(outputs: list[Output], entries: list[Entry], settings: ScoreSettings) -> Scores:
    scores = Scores()
    metrics: dict[str, Callable[[], Metric]] = {
        "bleu": Bleu,
        "meteor": partial(Meteor, settings.meteor_jar),
        "ter": Ter,
        "chrf": Chrf,
    }
    need_triples = set(settings.metrics) - set(metrics)
    if need_triples and not all(entry.graph.triples for entry in entries):
        raise FactscribeError(
            f"{min(need_triples)} needs each entry's triples: "
            "give WebNLG XML or a file of pairs as the references"
        )
    texts = prepare([output.text for output in outputs], [entry.references for entry in entries])
    measures = {}
    for name in (name for name in metrics if name in settings.metrics):
        try:
            metric = metrics[name]()
        except MeteorUnavailable as error:
            scores.missing[name] = str(error)
            continue
        measures[name] = (
            partial(_by_subset, metric, entries) if name == "bleu" else metric.statistics
        )
        scores.formulas[name], scores.signatures[name] = metric.score, metric.signature
    # One thread waits for METEOR's program while the other works.
    with ThreadPoolExecutor(2) as threads:
        rows = threads.map(lambda measure: measure(*texts), measures.values())
        scores.statistics.update(zip(measures, rows, strict=True))
    if "faithfulness" in settings.metrics:
        _add_shares(scores, faithfulness.shares(outputs, entries))
    return scores


def _by_subset(
    metric: Metric,
    entries: Sequence[Entry],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
) -> Statistics:
    """So that GKB, with one reference each, is not given empty ones to match WebNLG's three."""
    groups: dict[str, list[int]] = {}
    for row, entry in enumerate(entries):
        groups.setdefault(entry.subset, []).append(row)
    measured = [
        metric.statistics([outputs[row] for row in rows], [references[row] for row in rows])
        for rows in groups.values()
    ]
    return np.concatenate(measured)[np.argsort(np.concatenate(list(groups.values())))]


def _add_shares(scores: Scores, rows: Sequence[Mapping[str, tuple[int, int]]]) -> None:
    for name in rows[0]:
        scores.statistics[name] = np.array([row[name] for row in rows], np.float64)
        scores.formulas[name] = _share


def _share(totals: Statistics) -> float | None:
    part, whole = totals
    return float(part / whole) if whole else None
