"""A system is an experiment's trials taken together: its figures over seeds, and its cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np

from modeling.comparison import significance
from modeling.comparison.scores import TextScores
from modeling.comparison.tables import Published
from modeling.evaluation.metrics import Statistics

STILL_RISING = 1.0
"""A run that gained more dev BLEU than this in its last quarter had not converged."""
_FEW_PAIRS = 1000

Curve = tuple[tuple[int, float], ...]


class Run(NamedTuple):
    texts: str
    scores: TextScores
    training: Mapping[str, Any]


@dataclass(frozen=True)
class Figure:
    mean: float
    deviation: float | None
    """The sample's standard deviation, where there are several seeds."""
    by_seed: list[float]
    low: float
    high: float


@dataclass(frozen=True)
class System:
    name: str
    label: str
    runs: Sequence[Run]
    published: Published | None = None
    search: Sequence[Mapping[str, Any]] = ()
    """The trials of the grid search that chose its embeddings."""

    @property
    def scores(self) -> TextScores:
        return self.runs[0].scores

    @property
    def is_demonstration(self) -> bool:
        training = self.runs[0].training
        return training.get("demonstration") or training.get("pairs", _FEW_PAIRS) < _FEW_PAIRS

    @cached_property
    def figures(self) -> dict[str, dict[str, Figure]]:
        """By metric, then by column."""
        figures: dict[str, dict[str, Figure]] = {}
        for column, rows in self.scores.columns.items():
            for metric, (low, high) in significance.intervals(self.statistics(column)).items():
                totals = [run.scores.statistics[metric][rows].sum(axis=0) for run in self.runs]
                values = significance.score(metric, np.stack(totals)).tolist()
                deviation = stdev(values) if len(values) > 1 else None
                figure = Figure(fmean(values), deviation, values, low, high)
                figures.setdefault(metric, {})[column] = figure
        return figures

    def figure(self, metric: str, column: str) -> Figure | None:
        return self.figures.get(metric, {}).get(column)

    def published_figure(self, metric: str, column: str) -> float | None:
        return self.published.figures.get(metric, {}).get(column) if self.published else None

    def statistics(self, column: str) -> dict[str, Statistics]:
        """Each sentence's mean over seeds, so that systems pair up whatever their seeds."""
        rows = self.scores.columns[column]
        means = {
            metric: np.mean([run.scores.statistics[metric][rows] for run in self.runs], axis=0)
            for metric in sorted(self.scores.statistics)
        }
        return {m: s for m, s in means.items() if significance.is_defined(m, s.sum(axis=0))}

    @cached_property
    def training(self) -> dict[str, Any]:
        """Means over seeds. What a training's record lacks is None."""
        records = [run.training for run in self.runs]
        gain = _mean([late_gain(record.get("history", ())) for record in records])
        return {
            "seeds": len(records),
            "parameters": records[0].get("parameters"),
            "updates": _mean([_updates(record) for record in records]),
            "seconds": _mean([record.get("seconds") for record in records]),
            "cpu_seconds": _mean([record.get("cpu_seconds") for record in records]),
            "device": records[0].get("device"),
            "vectors": records[0].get("vectors"),
            "late_gain": gain,
            "converged": None if gain is None else gain <= STILL_RISING,
        }

    @property
    def curve(self) -> Curve:
        return tuple(_dev_points(self.runs[0].training.get("history", ())))


def late_gain(history: Sequence[Mapping[str, Any]]) -> float | None:
    """How far the last quarter of training raised the best dev BLEU, if it ever passed zero."""
    points = _dev_points(history)
    earlier = [bleu for step, bleu in points if step <= 0.76 * points[-1][0]]
    best = max((bleu for _, bleu in points), default=0)
    return best - max(earlier) if earlier and best else None


def _dev_points(history: Sequence[Mapping[str, Any]]) -> list[tuple[int, float]]:
    return [(p["step"], p["dev_bleu"]) for p in history if p.get("dev_bleu") is not None]


def _updates(record: Mapping[str, Any]) -> int | None:
    return max((point["step"] for point in record.get("history", ())), default=None)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
