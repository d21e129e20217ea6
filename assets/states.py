"""What a home holds for a profile, and what of it is stale.

`factscribe status` prints this, and Dagster is told the same.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from assets.builder import Builder
from assets.graph import graph_of, inputs_of, lineage_of
from assets.overrides import in_words
from assets.store.versions import Manifest
from assets.trials import (
    COMPARISON,
    MODELS,
    Experiments,
    Trial,
    current_trials,
    trial_pointers,
    tried_experiments,
)
from modeling.errors import FactscribeError
from modeling.storage.inventory import first_fault


class State(NamedTuple):
    asset: str
    partition: str | None
    current: Manifest | None
    why_stale: str = ""
    problem: str = ""
    """Why it could not be compared with its sources."""

    @property
    def name(self) -> str:
        if not self.current:
            return "missing"
        return "stale" if self.why_stale else "built" if self.problem else "fresh"


def states_of(builder: Builder, experiments: Callable[[], Experiments]) -> Iterator[State]:
    """The assets up to the report, and any others that are built."""
    versions = builder.versions
    main_line = lineage_of("evaluation_report", builder.profile)
    for asset in graph_of(builder.profile):
        if (current := versions.current(asset)) or asset in main_line:
            yield _state(builder, State(asset, None, current), _changes(builder, asset))
    comparison = versions.current(COMPARISON)
    if comparison or tried_experiments(versions):
        yield from experiment_states(builder, catalogue := experiments())
    if comparison:
        changes = _comparison_changes(builder, catalogue, comparison)
        yield _state(builder, State(COMPARISON, None, comparison), changes)


def experiment_states(builder: Builder, experiments: Experiments) -> Iterator[State]:
    for name in experiments.names:
        if trials := current_trials(builder.versions, name):
            changes = _experiment_changes(builder, experiments, name, trials[0])
            yield _state(builder, State(MODELS, name, trials[0]), changes)


def _state(builder: Builder, state: State, changes: Iterable[str]) -> State:
    """`changes` reads the sources as it is iterated."""
    if not state.current:
        return state
    if fault := first_fault(builder.versions.folder(state.current.recipe), checksums=False):
        return state._replace(why_stale=f"{fault}: delete its folder to have it built again")
    try:
        return state._replace(why_stale="; ".join(changes))
    except FactscribeError as error:
        return state._replace(problem=str(error))


def _changes(builder: Builder, asset: str) -> Iterator[str]:
    if reasons := builder.why_outdated(asset):
        if lacked := builder.overrides_lacked(asset):
            yield f"it was built with the overrides {in_words(lacked)}"
        yield from reasons
        return
    for name in inputs_of(asset, builder.profile):
        current = builder.versions.current(name)
        if not current or current.recipe != builder.recipe(name):
            yield f"{name} is no longer the version that it was made from"


def _experiment_changes(
    builder: Builder, experiments: Experiments, name: str, current: Manifest
) -> Iterator[str]:
    wanted = Trial(experiments.experiment(name, builder.profile), 1, builder).recipe
    if wanted != current.recipe:
        if lacked := builder.overrides_lacked(MODELS, trial_pointers(builder.versions, name, 1)):
            yield f"it was built with the overrides {in_words(lacked)}"
        else:
            yield from wanted.changes_since(current.recipe)


def _comparison_changes(
    builder: Builder, experiments: Experiments, current: Manifest
) -> Iterator[str]:
    from assets.comparison import Comparison

    if Comparison(experiments, builder).recipe != current.recipe:
        yield "the experiments or their tables changed"
