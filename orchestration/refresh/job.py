"""The `refresh` job: the assets up to the report, with a check before and a promotion after."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from assets.builder import Builder
from assets.messages import plain_failure
from assets.store.versions import Versions
from modeling.errors import FactscribeError
from orchestration.environment import registry_location
from orchestration.profiles import builder_for, merge
from orchestration.refresh.staging import Staging
from orchestration.refresh.supervision import NUMBER_TAG, heartbeat, review_runs, tags_of
from orchestration.refresh.watching import Watch
from orchestration.registry.home_index import REPORT
from orchestration.registry.lookup import model_in_use
from orchestration.registry.retention import prune

JOB_NAME = "refresh"


@contextmanager
def refresh_builder(
    context: dg.InitResourceContext, profile: str, overrides: dict[str, Any]
) -> Iterator[Builder]:
    """For a run of the job. While it is open, the refresh is known to be alive."""
    assert context.instance and context.run
    watch, run_id = Watch.of(profile), context.run.run_id
    # Read anew, as another step may have tagged it.
    run = context.instance.get_run_by_id(run_id) or context.run
    if number := run.tags.get(NUMBER_TAG):
        staging = Staging(watch.ledger, watch.versions, watch.ledger.entry(int(number)))
    else:
        staging = _start_by_hand(watch, context.instance)
        context.instance.add_run_tags(run_id, tags_of(staging.entry))
    with heartbeat(watch.ledger, staging.entry.id):
        yield builder_for(profile, merge(overrides, staging.entry.overrides), staging.versions)


def _start_by_hand(watch: Watch, instance: dg.DagsterInstance) -> Staging:
    review_runs(watch.ledger, instance)
    found = watch.look()
    if not (staging := start_next(watch)):
        raise FactscribeError(f"there is nothing to refresh: {found}")
    return staging


def start_next(watch: Watch) -> Staging | None:
    if not (entry := watch.ledger.claim()):
        return None
    staging = Staging(watch.ledger, watch.versions, entry)
    staging.begin()
    return staging


@dg.asset_check(
    asset="articles",
    blocking=True,
    required_resource_keys={"profile"},
    description="In a refresh, the corpus has lost no more than refresh.max_shrink of its size.",
)
def not_shrunk(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    with plain_failure():
        staging = Staging.of(context.resources.profile)
        passed, finding = staging.check_size() if staging else (True, "this is not a refresh")
    return dg.AssetCheckResult(passed=passed, metadata={"finding": finding})


@dg.asset(deps=[REPORT], group_name="models", required_resource_keys={"profile"})
def promoted_model(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
    """The model that `generate` uses. A refresh replaces it here, if its own is no worse."""
    builder = context.resources.profile
    with plain_failure():
        if not (staging := Staging.of(builder)):
            return _described(builder.versions, "unchanged: this is not a refresh")
        context.log.info(outcome := staging.finish(builder.profile))
        try:
            for version in prune(staging.ledger.registry, staging.live, builder.profile):
                context.log.info(f"Pruned {version.asset} {version.fingerprint}")
        except FactscribeError as error:
            context.log.warning(f"Not pruned this time: {error}")
        return _described(staging.live, outcome)


refresh_job = dg.define_asset_job(
    JOB_NAME,
    dg.AssetSelection.assets(promoted_model).upstream(),
    description="Builds a corpus, a model and a report from the newest dump, if it is new.",
)


def _described(versions: Versions, outcome: str) -> dg.MaterializeResult:
    folder = model_in_use(registry_location(), versions)
    return dg.MaterializeResult(
        metadata={"path": dg.MetadataValue.path(folder), "outcome": outcome}
    )
