"""A table with its figures filled in. The page and every export are written from this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from modeling.comparison import significance
from modeling.comparison.systems import Curve, Figure, System
from modeling.comparison.tables import Layout, Published
from modeling.comparison.texts import SHUFFLED
from modeling.evaluation import labels
from modeling.evaluation.settings import REFERENCE_METRICS

SIGNIFICANT = 0.05
ORDER = "plan_accuracy"
_TESTED = (*REFERENCE_METRICS, ORDER)
_METRICS_SHOWN = 3
_LONGEST_CURVE = 1.5


class Cell(NamedTuple):
    metric: str
    column: str
    figure: Figure | None
    p: float | None
    best: bool
    published: float | None

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANT

    @property
    def mean(self) -> str:
        return self.written(self.figure.mean) if self.figure else "–"

    @property
    def deviation(self) -> str:
        deviation = self.figure.deviation if self.figure else None
        return "" if deviation is None else self.written(deviation).rstrip("%")

    def written(self, value: float) -> str:
        return labels.written({self.metric: value}, self.metric)


@dataclass(frozen=True)
class Result:
    layout: Layout
    systems: list[System]
    """The rows that are built. There is at least one."""

    @classmethod
    def of(cls, layout: Layout, built: Mapping[str, System]) -> "Result | None":
        systems = [built[name] for name in layout.rows if name in built]
        return cls(layout, systems) if systems else None

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.rows if all(s.name != name for s in self.systems)]

    @property
    def note(self) -> str:
        shown = {system.name for system in self.systems}
        true_here = (note.text for note in self.layout.notes if shown.issuperset(note.about))
        return " ".join(filter(None, (self.layout.note, *true_here)))

    @property
    def notice(self) -> str | None:
        return demonstration_notice(self.systems)

    def graphs(self, column: str) -> int:
        """In the reference row's test set, or else in that of the first row with the column."""
        counts = (len(s.scores.columns.get(column, ())) for s in (self.against, *self.systems))
        return next(filter(None, counts), 0)

    @cached_property
    def against(self) -> System:
        return next((s for s in self.systems if s.name == self.layout.against), self.systems[0])

    @cached_property
    def columns(self) -> list[str]:
        """A dataset with no seen and unseen parts is shown whole."""
        found = {column for system in self.systems for column in system.scores.columns}
        columns = [column for column in self.layout.columns if column in found]
        return columns if set(columns) - {"gkb", SHUFFLED} else ["all", *columns]

    @cached_property
    def headings(self) -> dict[str, list[str]]:
        """The columns of each metric that is shown."""
        found = {metric for system in self.systems for metric in system.figures}
        metrics = [metric for metric in REFERENCE_METRICS if metric in found][:_METRICS_SHOWN]
        headings = dict.fromkeys(metrics, self.columns)
        ordered = [column for column in self.columns if column != "gkb"]
        return headings | ({ORDER: ordered} if ORDER in found else {})

    @cached_property
    def p_values(self) -> dict[str, dict[str, dict[str, float]]]:
        """By row, column and metric, for the rows that have the reference row's test set."""
        paired = [s for s in self.systems if s is not self.against and self.is_comparable(s)]
        return {
            system.name: {
                column: self._test(system, column)
                for column in self.columns
                if column in system.scores.columns
            }
            for system in paired
        }

    @property
    def sources(self) -> list[Published]:
        """One for each paper and split whose figures are shown."""
        shown = (s.published for s in self.systems if s.published and self.has_published(s))
        return list({(source.paper, source.split): source for source in shown}.values())

    @cached_property
    def curves(self) -> list[tuple[System, Curve]]:
        """One for each network. A much longer run is cut, as it would squeeze the others."""
        drawn: dict[Curve, System] = {}
        for system in (self.against, *self.systems):
            if system.curve:
                drawn.setdefault(system.curve, system)
        last = _LONGEST_CURVE * median([curve[-1][0] for curve in drawn] or [0])
        return [(row, tuple(p for p in curve if p[0] <= last)) for curve, row in drawn.items()]

    @property
    def incomparable(self) -> list[System]:
        return [system for system in self.systems if not self.is_comparable(system)]

    def is_comparable(self, system: System) -> bool:
        return system.scores.test_set == self.against.scores.test_set

    def has_published(self, system: System) -> bool:
        return any(cell.published is not None for cell in self.cells(system))

    def cells(self, system: System) -> list[Cell]:
        return [self.cell(system, m, c) for m, columns in self.headings.items() for c in columns]

    def cell(self, system: System, metric: str, column: str) -> Cell:
        figure = system.figure(metric, column)
        rivals = [s.figure(metric, column) for s in self.systems if self.is_comparable(s)]
        means = [rival.mean for rival in rivals if rival]
        best = (min if metric == "ter" else max)(means) if len(set(means)) > 1 else None
        return Cell(
            metric,
            column,
            figure,
            self.p_values.get(system.name, {}).get(column, {}).get(metric),
            figure is not None and figure.mean == best,
            system.published_figure(metric, column),
        )

    def _test(self, system: System, column: str) -> dict[str, float]:
        tested = {m: rows for m, rows in system.statistics(column).items() if m in _TESTED}
        return significance.p_values(tested, self.against.statistics(column))


def demonstration_notice(systems: Iterable[System]) -> str | None:
    if not any(system.is_demonstration for system in systems):
        return None
    return (
        "These figures are a demonstration: they come from models trained on a few hundred pairs, "
        "and say nothing about the systems or the published figures."
    )


def metric_name(metric: str) -> str:
    return "Entity order" if metric == ORDER else labels.FIGURES[metric][0]
