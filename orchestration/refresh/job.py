"""The `refresh` job: a step for each asset up to the report, and then a promotion.

Its steps are ops, as an asset's step would show the new version as current. That happens only in
the last one, which reports them all.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from assets import events, materialize
from assets.builder import Builder
from assets.gpu import training_tags
from assets.graph import inputs_of, lineage_of, stage_of
from assets.messages import logging_to, plain_failure
from assets.profile import Profile
from modeling.errors import FactscribeError
from orchestration.profiles import builder_for, merge
from orchestration.refresh import runs
from orchestration.refresh.staging import Staging
from orchestration.refresh.watching import Watch
from orchestration.registry.home_index import REPORT
from orchestration.registry.refreshes import State, dump_name
from orchestration.registry.retention import prune

_STEP: dict[str, Any] = {"required_resource_keys": {"profile"}, "pool": "factscribe_refresh"}
_AFTER = {"after": dg.In(dg.Nothing)}


class RefreshRun:
    """What the steps of one run share."""

    def __init__(self, profile: str, overrides: dict[str, Any]) -> None:
        self._profile, self._overrides = profile, overrides
        self.watch = Watch.of(profile)
        self._staged: Builder | None = None

    def live(self) -> Builder:
        return builder_for(self._profile, self._overrides)

    def staged(self, staging: Staging) -> Builder:
        overrides = merge(self._overrides, staging.entry.overrides)
        self._staged = self._staged or builder_for(self._profile, overrides, staging.versions)
        return self._staged

    @contextmanager
    def step(self, context: dg.OpExecutionContext) -> Iterator[Staging]:
        """While it is open, the refresh is known to be alive."""
        with plain_failure():
            target = runs.target_of(runs.reread(context))
            if not target or not (entries := self.watch.ledger.entries(dump=target.dump)):
                raise FactscribeError(
                    "a refresh runs all of its steps. To build one asset, materialise that asset"
                )
            with runs.heartbeat(self.watch.ledger, entries[0]):
                yield Staging(self.watch.ledger, self.watch.versions, entries[0])


@dg.op(out=dg.Out(dg.Nothing, is_required=False), **_STEP)
def choose_dump(context: dg.OpExecutionContext) -> Iterator[dg.Output]:
    """Takes the dump that the run was started for, or the newest. With none, all is skipped."""
    refresh, run = context.resources.profile, runs.reread(context)
    watch, settings = refresh.watch, refresh.watch.profile.refresh
    with plain_failure():
        target = runs.target_of(run) or watch.look(again=True)
        if isinstance(target, str):
            context.log.info(f"There is nothing to refresh: {target}")
            return
        if (entry := watch.ledger.begin(target)).state != State.running:
            context.log.info(f"The refresh of {dump_name(entry)} is {entry.state} already")
            return
    context.instance.add_run_tags(run.run_id, runs.tags_of(watch.ledger, target, entry.attempt))
    if settings.retries and not context.instance.run_retries_enabled:
        context.log.warning("This run will not be retried: enable run_retries in dagster.yaml")
    with refresh.step(context) as staging:
        staging.begin()
        if runs.RETRY_NUMBER_TAG in run.tags:  # Dagster retries at once.
            context.log.info(f"Waiting {settings.retry_minutes:g} minutes before trying again")
            time.sleep(settings.retry_minutes * 60)
    yield dg.Output(None)


def _building(asset: str, profile: Profile) -> dg.OpDefinition:
    tags = training_tags(profile) if stage_of(asset).trains else None
    description = materialize.description_of(asset)

    @dg.op(
        name=f"build_{asset}",
        description=description,
        ins=_AFTER,
        out=dg.Out(dg.Nothing),
        tags=tags,
        **_STEP,
    )
    def build(context: dg.OpExecutionContext) -> None:
        with context.resources.profile.step(context) as staging:
            builder = context.resources.profile.staged(staging)
            materialize.prepare(context, builder, asset, [REPORT])
            if missing := [n for n in inputs_of(asset, builder.profile) if not builder.finished(n)]:
                raise FactscribeError(f"this refresh has not built {missing[0]}: run all its steps")
            materialize.build(context, builder, asset)

    return build


@dg.op(ins=_AFTER, out=dg.Out(dg.Nothing), **_STEP)
def check_not_shrunk(context: dg.OpExecutionContext) -> Iterator[Any]:
    """Stops the refresh if the corpus has lost more than refresh.max_shrink of its size."""
    with context.resources.profile.step(context) as staging:
        limit = context.resources.profile.staged(staging).profile.refresh.max_shrink
        passed, finding = staging.check_size(limit)
        yield dg.AssetCheckEvaluation(
            asset_key=dg.AssetKey("articles"),
            check_name="not_shrunk",
            passed=passed,
            metadata={"finding": dg.MetadataValue.text(finding)},
        )
        if not passed:
            context.instance.add_run_tags(context.run_id, {runs.MAX_RETRIES_TAG: "0"})
            raise FactscribeError(finding)
    yield dg.Output(None)


@dg.op(ins=_AFTER, out={}, **_STEP)
def promote(context: dg.OpExecutionContext) -> Iterator[Any]:
    """Makes the new versions current, promotes the model if it is no worse, and prunes."""

    def require_wanted() -> None:
        """A step on a worker can outlive its run."""
        if runs.reread(context).status != dg.DagsterRunStatus.STARTED:
            raise FactscribeError("the refresh was cancelled or given up, so it goes no further")

    with context.resources.profile.step(context) as staging:
        live = context.resources.profile.live()
        with logging_to(context.log):
            context.log.info(outcome := staging.finish(live, require_wanted))
        for asset in lineage_of(REPORT, live.profile):
            yield from materialize.report(live, context.instance, asset)
        event = events.materialization(live, context.instance, events.PROMOTED)
        yield event.with_metadata({"outcome": outcome, **event.metadata})
        try:
            require_wanted()
            for version in prune(staging.ledger.registry, staging.live, live.profile):
                context.log.info(f"Pruned {version.asset} {version.fingerprint}")
        except FactscribeError as error:
            context.log.warning(f"Not pruned this time: {error}")


def refresh_job(profile: Profile, resource: Any) -> dg.JobDefinition:
    @dg.job(
        name=runs.JOB_NAME,
        description="Builds a corpus, a model and a report from the newest dump, if it is new. "
        "The assets change only when all of it has succeeded.",
        resource_defs={"profile": resource},
        # Finished versions are found again, and the first step has to record each run.
        run_tags={
            runs.MAX_RETRIES_TAG: profile.refresh.retries,
            "dagster/retry_strategy": "ALL_STEPS",
        },
    )
    def refresh() -> None:
        chosen = choose_dump()
        done: dict[str, Any] = {}
        for asset in lineage_of(REPORT, profile):
            after = [done[name] for name in inputs_of(asset, profile)] or [chosen]
            done[asset] = _building(asset, profile)(after=after)
            if asset == "articles":
                done[asset] = check_not_shrunk(after=done[asset])
        promote(after=done[REPORT])

    return refresh
