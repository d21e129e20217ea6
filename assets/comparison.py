"""From the trials that are built to `comparison_report`. Nothing is trained or generated here."""

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import asdict

from assets.builder import Builder
from assets.graph import STAGES
from assets.store.build_once import ensure
from assets.store.versions import Manifest, Recipe
from assets.trials import Experiments, Trial, built_trials
from modeling.comparison import report, scores
from modeling.comparison.systems import Run, System
from modeling.errors import FactscribeError
from modeling.evaluation.settings import REFERENCE_METRICS
from modeling.storage import files
from modeling.storage.inventory import verify

_log = logging.getLogger(__name__)


def compare(experiments: Experiments, builder: Builder) -> Manifest:
    built: dict[str, list[Trial]] = {}
    not_built: dict[str, str] = {}
    for name in experiments.names:
        try:
            if trials := built_trials(experiments.experiment(name, builder.profile), builder):
                built[name] = trials
            else:
                not_built[name] = ""
        except FactscribeError as error:
            not_built[name] = str(error)
    scored = _score([trial for trials in built.values() for trial in trials], builder)
    layouts, budget = list(experiments.tables.values()), asdict(builder.profile.experiments.budget)

    def make(out: str) -> dict[str, object]:
        systems = {name: _system(trials, scored, experiments) for name, trials in built.items()}
        return report.build_comparison(systems, not_built, layouts, budget, out)

    labels = [trials[0].experiment.label for trials in built.values()]
    shown = repr((labels, not_built, layouts, budget, experiments.published))
    recipe = Recipe(
        "comparison_report",
        report.CODE_VERSION,
        {"tables": hashlib.sha256(shown.encode()).hexdigest()[:16]},
        {name: found.fingerprint for name, found in scored.items()},
    )
    manifest = ensure(builder.versions, recipe, make)
    builder.versions.point_to(recipe)
    return manifest


def _score(trials: Iterable[Trial], builder: Builder) -> dict[str, Recipe]:
    """The `experiment_scores` version of each trial, by name. Those that are new are made now."""
    settings, versions = builder.profile.report, builder.versions
    metrics = [name for name in REFERENCE_METRICS if name in ("bleu", *settings.metrics)]
    meteor = STAGES["evaluation_report"].outside(builder.profile)
    recipes, wanted = {}, {}
    for trial in trials:
        inputs = {"experiment_models": trial.recipe.fingerprint, **meteor}
        recipe = Recipe("experiment_scores", scores.CODE_VERSION, {"metrics": metrics}, inputs)
        recipes[trial.name] = recipe
        trial.keep(recipe)
        verify(trial.folder)
        if versions.find(recipe):
            verify(versions.folder(recipe))
        else:
            wanted[trial.folder] = recipe
    if wanted:
        _log.info(f"Scoring the texts of {len(wanted)} model{'s' * (len(wanted) > 1)}")
    for folder, found in scores.score_folders(wanted, metrics, settings.meteor_jar):
        ensure(versions, wanted[folder], found.save)
    return recipes


def _system(trials: list[Trial], scored: dict[str, Recipe], experiments: Experiments) -> System:
    first = trials[0]
    versions, name = first.base.versions, first.experiment.name
    runs = [
        Run(
            trial.folder,
            scores.TextScores.load(versions.folder(scored[trial.name])),
            files.read_json(files.join(versions.folder(trial.network), "training.json")),
        )
        for trial in trials
    ]
    embeddings = first.experiment.task != "deep" and first.own.finished("transr_embeddings")
    search = embeddings.metadata.get("search", ()) if embeddings else ()
    return System(name, first.experiment.label, runs, experiments.published.get(name), search)
