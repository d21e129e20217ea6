"""From the trials that are built to `comparison_report`. Nothing is trained or generated here."""

import hashlib
import logging
from dataclasses import asdict
from functools import cached_property

from assets.builder import Builder
from assets.graph import STAGES
from assets.stage import Metadata
from assets.store.versions import Manifest, Recipe
from assets.trials import COMPARISON, MODELS, Experiments, Trial
from modeling.comparison import report, scores
from modeling.comparison.systems import Run, System
from modeling.errors import FactscribeError
from modeling.evaluation.settings import REFERENCE_METRICS
from modeling.storage import files
from modeling.storage.inventory import verify

_log = logging.getLogger(__name__)


class Comparison:
    def __init__(self, experiments: Experiments, builder: Builder) -> None:
        self._experiments, self._builder = experiments, builder
        self._built: dict[str, list[Trial]] = {}
        self._not_built: dict[str, str] = {}
        for name in experiments.names:
            try:
                if trials := experiments.built_trials(name, builder):
                    self._built[name] = trials
                else:
                    self._not_built[name] = ""
            except FactscribeError as error:
                self._not_built[name] = str(error)
        self._trials = [trial for trials in self._built.values() for trial in trials]
        self._layouts = list(experiments.tables.values())
        self._budget = asdict(builder.profile.experiments.budget)
        asked = ("bleu", *builder.profile.report.metrics)
        self._metrics = [name for name in REFERENCE_METRICS if name in asked]

    @cached_property
    def recipe(self) -> Recipe:
        labels = [trials[0].experiment.label for trials in self._built.values()]
        shown = (labels, self._not_built, self._layouts, self._budget, self._experiments.published)
        return Recipe(
            COMPARISON,
            report.CODE_VERSION,
            {"tables": hashlib.sha256(repr(shown).encode()).hexdigest()[:16]},
            {name: recipe.fingerprint for name, recipe in self._scores.items()},
        )

    def build(self) -> Manifest:
        self._score()
        manifest = self._builder.build_recipe(self.recipe, self._write)
        self._builder.versions.point_to(self.recipe)
        return manifest

    @cached_property
    def _scores(self) -> dict[str, Recipe]:
        """The `experiment_scores` version of each trial, by name."""
        meteor = STAGES["evaluation_report"].outside(self._builder.profile)
        return {
            trial.name: Recipe(
                "experiment_scores",
                scores.CODE_VERSION,
                {"metrics": self._metrics},
                {MODELS: trial.recipe.fingerprint, **meteor},
            )
            for trial in self._trials
        }

    def _score(self) -> None:
        versions, wanted = self._builder.versions, {}
        for trial in self._trials:
            trial.keep(recipe := self._scores[trial.name])
            verify(trial.folder)
            if versions.find(recipe):
                verify(versions.folder(recipe))
            else:
                wanted[trial.folder] = recipe
        if wanted:
            _log.info(f"Scoring the texts of {len(wanted)} model{'s' * (len(wanted) > 1)}")
        jar = self._builder.profile.report.meteor_jar
        for folder, found in scores.score_folders(wanted, self._metrics, jar):
            self._builder.build_recipe(wanted[folder], found.save)

    def _write(self, out: str) -> Metadata:
        systems = {name: self._system(trials) for name, trials in self._built.items()}
        return report.build_comparison(systems, self._not_built, self._layouts, self._budget, out)

    def _system(self, trials: list[Trial]) -> System:
        versions, first = self._builder.versions, trials[0]
        runs = [
            Run(
                trial.folder,
                scores.TextScores.load(versions.folder(self._scores[trial.name])),
                files.read_json(files.join(versions.folder(trial.network), "training.json")),
            )
            for trial in trials
        ]
        name, label, task, *_ = first.experiment
        embeddings = task != "deep" and first.own.finished("transr_embeddings")
        search = embeddings.metadata.get("search", ()) if embeddings else ()
        return System(name, label, runs, self._experiments.published.get(name), search)
