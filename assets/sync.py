"""The sensor that tells Dagster what has changed in the home outside its own runs."""

from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from assets import events
from assets.builder import Builder
from assets.graph import STAGES, stored_as
from assets.states import State, states_of
from assets.trials import Experiments
from modeling.errors import FactscribeError

_DESCRIPTION = (
    "Keeps the UI equal to `factscribe status`. It reports versions that were built outside this "
    "Dagster instance, and marks those whose dump, pairs, reviews or files have changed. "
    "It builds nothing."
)
_OUTDATED = "outdated"
"""No definition has this code version, so Dagster calls the asset stale."""


def sync_sensor(
    open_home: Callable[[], Builder], experiments: Callable[[Builder], Experiments]
) -> dg.SensorDefinition:
    @dg.sensor(
        description=_DESCRIPTION,
        minimum_interval_seconds=30,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def home_sync(context: dg.SensorEvaluationContext) -> dg.SensorResult | dg.SkipReason:
        assert context.repository_def
        try:
            builder = open_home()
            states = list(states_of(builder, lambda: experiments(builder)))
            mirror = _Mirror(builder, context.instance, context.repository_def.asset_graph)
            found = [event for state in states for event in mirror.corrections(state)]
            found += mirror.model_in_use()
        except FactscribeError as error:
            return dg.SkipReason(str(error))
        return dg.SensorResult(asset_events=found) if found else dg.SkipReason("they agree")

    return home_sync


class _Mirror:
    def __init__(self, builder: Builder, instance: dg.DagsterInstance, graph: Any) -> None:
        self._builder, self._instance, self._graph = builder, instance, graph
        self._shown = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
        self._moved: set[dg.AssetKey] = set()
        """The assets that this tick gives another data version."""

    def corrections(self, state: State) -> Iterator[Any]:
        asset, partition, key = state.asset, state.partition, dg.AssetKey(state.asset)
        if not self._graph.has(key):  # The profile's file has changed since Dagster loaded it.
            return
        last = events.last_tags(self._instance, asset, partition)
        is_shown_fresh = self._shown.get_status(key, partition) == StaleStatus.FRESH
        if not state.current:
            if is_shown_fresh:  # An event cannot be taken back.
                tags = {**last, events.CODE_VERSION: _OUTDATED}
                why = {"stale because": "the home no longer has it"}
                yield dg.AssetMaterialization(key, metadata=why, tags=tags)
            return
        version = events.data_version_of(self._builder, asset, partition)
        if is_moved := version != last.get(events.DATA_VERSION):
            self._moved.add(key)
        is_known = not state.problem
        if is_moved or (is_known and self._disagrees(key, is_shown_fresh, state.why_stale)):
            yield self._event(asset, partition, state.why_stale)
        if is_moved and stored_as(asset) in STAGES:
            yield from events.check_results(asset, events.verdicts_of(state.current))

    def model_in_use(self) -> Iterator[dg.AssetMaterialization]:
        key = dg.AssetKey(events.PROMOTED)
        if not (version := events.data_version_of(self._builder, events.PROMOTED)):
            return
        is_moved = version != events.last_tags(self._instance, events.PROMOTED).get(
            events.DATA_VERSION
        )
        if is_moved or self._disagrees(key, self._shown.get_status(key) == StaleStatus.FRESH, ""):
            yield self._event(events.PROMOTED, None, "")

    def _disagrees(self, key: dg.AssetKey, is_shown_fresh: bool, why_stale: str) -> bool:
        if why_stale:
            return is_shown_fresh
        return not is_shown_fresh or bool(self._moved & self._graph.get(key).parent_keys)

    def _event(self, asset: str, partition: str | None, why_stale: str) -> dg.AssetMaterialization:
        event = events.materialization(self._builder, self._instance, asset, partition)
        loaded = self._graph.get(event.asset_key).code_version
        tags = {**(event.tags or {}), events.CODE_VERSION: _OUTDATED if why_stale else loaded}
        why = {"stale because": why_stale} if why_stale else {}
        return dg.AssetMaterialization(
            asset, "Found in the home.", {**why, **event.metadata}, partition, tags
        )
