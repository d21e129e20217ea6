"""A trial is one experiment with one seed. This finds its versions and builds them.

Its network is an ordinary `gcp_model` version of the overlaid profile, so trials share with each
other, and with the profile, whatever has the same fingerprint.
"""

import logging
import posixpath
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, takewhile
from typing import NamedTuple, Protocol

from assets.builder import Builder
from assets.gpu import sole_use_of
from assets.graph import built_before, graph_of, lineage_of, stage_of
from assets.overrides import bearing_on
from assets.profile import Profile
from assets.stage import Metadata
from assets.store.versions import Manifest, Recipe, Versions
from modeling.comparison import texts
from modeling.comparison.tables import Layout, Published
from modeling.deep import settings as deep_settings
from modeling.encoders.registry import trust
from modeling.storage import files
from pipelines.fingerprints import describe_settings

MODELS, COMPARISON = "experiment_models", "comparison_report"
_DEFINING_TABLES = ("model", "experiments.budget", "experiments.define")
_log = logging.getLogger(__name__)


class Experiment(NamedTuple):
    name: str
    label: str
    task: str
    profile: Profile
    trained_with: Profile
    """Another experiment's profile, where this one only gives that network a new planner."""


class Experiments(Protocol):
    names: list[str]
    tables: dict[str, Layout]
    published: dict[str, Published]

    def experiment(self, name: str, profile: Profile) -> Experiment: ...

    def built_trials(self, name: str, builder: Builder) -> "list[Trial]": ...


@dataclass(frozen=True)
class Trial:
    experiment: Experiment
    number: int
    """From 1. The first has the profile's own seed."""
    base: Builder

    @property
    def name(self) -> str:
        return f"{self.experiment.name}@{self.number}"

    @cached_property
    def own(self) -> Builder:
        return self._builder(self.experiment.profile)

    @cached_property
    def trainer(self) -> Builder:
        return self._builder(self.experiment.trained_with) if self._replans else self.own

    @cached_property
    def network(self) -> Recipe:
        if self.experiment.task == "deep":
            return _deep_recipe(self.own)
        return self.trainer.recipe("gcp_model")

    @cached_property
    def recipe(self) -> Recipe:
        """Of its `experiment_models` version: the test texts, and any replanned model."""
        inputs = [self.network, self.own.recipe(self.test_set)]
        settings = {}
        if self._replans:
            inputs += [self.own.recipe("masked_pairs"), self.own.recipe("transr_embeddings")]
            settings["planner"] = self.own.profile.model.planner
        fingerprints = {recipe.asset: recipe.fingerprint for recipe in inputs}
        return Recipe(MODELS, texts.CODE_VERSION, settings, fingerprints)

    @property
    def test_set(self) -> str:
        return "deep_graphs" if self.experiment.task == "deep" else "text_pairs"

    @property
    def folder(self) -> str:
        return self.base.versions.folder(self.recipe)

    @property
    def model_folder(self) -> str:
        if self._replans:
            return files.join(self.folder, "model")
        return self.base.versions.folder(self.network)

    def finished(self) -> Manifest | None:
        return self.base.versions.find(self.recipe)

    def shared_inputs(self) -> list[str]:
        """The assets that it needs just as the profile has them. No source is read."""
        return self._shared_with(self.experiment.profile)

    def profile_inputs(self) -> list[str]:
        """The profile's own assets, which are materialised before it."""
        return ["deep_graphs"] if self.experiment.task == "deep" else self.shared_inputs()

    def build(self) -> Manifest:
        if not self.finished():
            self._train()
            self._build_inputs(self.own)
        manifest = self.base.build_recipe(self.recipe, self._test)
        self.keep(self.recipe)
        return manifest

    def keep(self, recipe: Recipe, asset: str = "") -> None:
        """Pointers of its own save its versions from pruning, and leave the profile's alone."""
        inputs = self._inputs(self.base.profile)
        overrides = bearing_on(inputs, self.base.overrides, *_DEFINING_TABLES)
        pointers = trial_pointers(self.base.versions, self.experiment.name, self.number)
        pointers.point_to(recipe, asset, overrides)

    @property
    def _replans(self) -> bool:
        return self.experiment.trained_with != self.experiment.profile

    def _builder(self, profile: Profile) -> Builder:
        model = replace(profile.model, seed=profile.model.seed + self.number - 1)
        profile = replace(profile, model=model)
        return self.base.overlaid(profile, self._shared_with(profile))

    def _shared_with(self, profile: Profile) -> list[str]:
        untouched = _untouched(self.base.profile, profile)
        return [asset for asset in self._inputs(profile) if asset in untouched]

    def _inputs(self, profile: Profile) -> list[str]:
        if self.experiment.task == "deep":
            return lineage_of("deep_graphs", profile)
        return built_before("gcp_model", profile)

    def _build_inputs(self, builder: Builder) -> None:
        for asset in self._inputs(builder.profile):
            self.keep(builder.build(asset).recipe, asset)

    def _train(self) -> None:
        _log.info(f"{self.name}: its network is {self.base.versions.folder(self.network)}")
        self._build_inputs(self.trainer)
        if self.experiment.task == "deep":
            self.base.build_recipe(self.network, self._train_realiser)
        else:
            self.trainer.build("gcp_model")

    def _train_realiser(self, out: str) -> Metadata:
        from modeling.deep.train import train_realiser

        profile = self.own.profile
        with sole_use_of(profile.device):
            graphs = self.own.folder("deep_graphs")
            return train_realiser(graphs, out, profile.model, profile.deep, profile.device)

    def _test(self, out: str) -> Metadata:
        own = self.own
        trust(self.trainer.profile.model.encoder)  # The user's own profile named it.
        if self._replans:
            from modeling.training.train import replan_model

            replan_model(
                self.trainer.folder("gcp_model"),
                own.folder("masked_pairs"),
                own.folder("transr_embeddings"),
                self.model_folder,
                own.profile.model.planner,
            )
        _log.info(f"{self.name}: generating the test texts")
        write = texts.realise_texts if self.experiment.task == "deep" else texts.generate_texts
        return {"rows": texts.write_texts(out, write(self.model_folder, own.folder(self.test_set)))}


def trial_pointers(versions: Versions, experiment: str, number: int) -> Versions:
    return replace(versions, profile=f"{versions.profile}/experiments/{experiment}@{number}")


def tried_experiments(versions: Versions) -> list[str]:
    """Those that have pointers, finished or not."""
    folders = files.children(files.join(versions.home, "profiles", versions.profile, "experiments"))
    return sorted({posixpath.basename(folder).partition("@")[0] for folder in folders})


def current_trials(versions: Versions, experiment: str) -> list[Manifest]:
    """The versions of `experiment_models` that were built last, a seed each."""
    found = (trial_pointers(versions, experiment, n).current(MODELS) for n in count(1))
    return list(filter(None, takewhile(bool, found)))


def finished_trials(experiment: Experiment, base: Builder) -> list[Trial]:
    """Seeds are built in order, so the first that is missing ends the search."""
    trials = (Trial(experiment, number, base) for number in count(1))
    return list(takewhile(Trial.finished, trials))


def _untouched(profile: Profile, overlaid: Profile) -> set[str]:
    """The assets that an overlay changes neither directly nor through an input."""
    shared: set[str] = set()
    usual = graph_of(profile)
    for name, inputs in graph_of(overlaid).items():
        same_inputs = inputs == usual.get(name) and shared.issuperset(inputs)
        section = stage_of(name).section
        if same_inputs and (not section or getattr(profile, section) == getattr(overlaid, section)):
            shared.add(name)
    return shared


def _deep_recipe(builder: Builder) -> Recipe:
    settings = describe_settings(builder.profile.model)
    graphs = {"deep_graphs": builder.recipe("deep_graphs").fingerprint}
    return Recipe("deep_model", deep_settings.CODE_VERSION, settings, graphs)
