"""The stages as Dagster assets."""

import gc
import json
import logging
from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg
import pyarrow as pa
from dagster._core.events import AssetMaterializationPlannedData

from assets import events
from assets.builder import Builder, CheckFailed
from assets.checks import checks_of
from assets.gpu import card_of, training_tags
from assets.graph import (
    GROUPS,
    STAGES,
    UNREVIEWED,
    built_before,
    graph_of,
    lineage_of,
    stage_of,
    stored_as,
    upstream_of,
)
from assets.messages import logging_to, plain_failure
from assets.metadata import describe_table
from assets.overrides import in_words, nested
from assets.profile import Profile
from assets.run_sources import selected_stages, settle_sources
from assets.store.versions import Manifest
from modeling.errors import FactscribeError

Context = dg.AssetExecutionContext | dg.OpExecutionContext

_REMOTE_EXECUTORS = ("celery", "k8s")
_GROUP_OF = {stage.name: group for group, stages in GROUPS.items() for stage in stages}


def dagster_assets(profile: Profile) -> list[dg.AssetsDefinition]:
    """The profile decides the edges and what is stale. A run brings its own, as a resource."""
    return [_asset(name, inputs, profile) for name, inputs in graph_of(profile).items()]


def description_of(asset: str) -> str:
    if asset == stored_as(asset):
        return stage_of(asset).description
    return (
        f"`{stored_as(asset)}` as it is before any review. The assets that read all of Wikipedia "
        "are made from this, so that a review decision does not rebuild them."
    )


def _asset(name: str, inputs: list[str], profile: Profile) -> dg.AssetsDefinition:
    stage = stage_of(name)

    @dg.asset(
        name=name,
        description=description_of(name),
        group_name=_GROUP_OF[stage.name],
        deps=inputs,
        code_version=events.code_version_of(name, profile),
        metadata=describe_table(stage.table) if stage.table else None,
        op_tags=training_tags(profile) if stage.trains else None,
        required_resource_keys={"profile"},
        check_specs=[
            dg.AssetCheckSpec(c.name, asset=name, description=c.description, blocking=c.blocking)
            for c in checks_of(stage)
        ],
    )
    def materialize(context: dg.AssetExecutionContext):  # type: ignore[no-untyped-def]
        builder = context.resources.profile
        with plain_failure():
            prepare(context, builder, name, selected_stages(context))
            yield from materialize_inputs(
                context, _left_to_this_step(context, name, builder), builder
            )
            try:
                manifest = build(context, builder, name)
            except CheckFailed as error:
                yield from map(_as_own, events.check_results(name, error.verdicts))
                raise
            event = events.materialization(builder, context.instance, name)
            yield events.as_result(event, reused=stage.name not in builder.built)
            yield from map(_as_own, events.check_results(name, events.verdicts_of(manifest)))

    return materialize


def _left_to_this_step(
    context: dg.AssetExecutionContext, asset: str, builder: Builder
) -> list[str]:
    """What it is not made from waits for its own step, or for a worker that may build it."""
    upstream, selected = upstream_of(asset, builder.profile), selected_stages(context)
    return [
        name
        for name in built_before(asset, builder.profile)
        if name in upstream
        or (name not in selected and (not _is_remote(context) or builder.finished(name)))
    ]


def prepare(context: Context, builder: Builder, asset: str, wanted: Sequence[str]) -> None:
    """A missing dataset or GPU should stop the run now, not after the corpus is built."""
    with logging_to(context.log):
        settle_sources(context, builder, wanted)
    lineages = [lineage_of(name, builder.profile) for name in wanted]
    # Only what this step leads to: an unrelated asset's trouble is that asset's own.
    needed = dict.fromkeys(name for lineage in lineages if asset in lineage for name in lineage)
    for name in needed:
        builder.recipe(name)
    local_gpu = builder.profile.device.startswith("cuda") and not _is_remote(context)
    if local_gpu and any(stage_of(name).trains and not builder.finished(name) for name in needed):
        card_of(builder.profile.device)


def build(context: Context, builder: Builder, asset: str) -> Manifest:
    """Build or find the version that the run asks for, and make it current."""
    is_new = not builder.finished(asset)
    with logging_to(context.log):
        manifest = builder.build(asset)
        builder.publish(manifest, asset)
    if is_new:
        _release_memory()
    outcome = "was built" if is_new else "is unchanged"
    if builder.is_as_unreviewed(asset):
        outcome = f"has no review decisions, so it is the same as {UNREVIEWED}{asset}"
    context.log.info(f"{asset} {outcome}: {builder.folder(asset)}")
    return manifest


def materialize_inputs(
    context: dg.AssetExecutionContext, names: Sequence[str], builder: Builder
) -> Iterator[Any]:
    """`--select gcp_model` runs one step, so that step builds what it lacks, and reports each.

    A remote worker refuses instead, as it would do other queues' work on its own hardware.
    """
    asset, instance = context.asset_key.to_user_string(), context.instance
    outdated = [name for name in names if builder.why_outdated(name)]
    _refuse_to_undo(asset, outdated, builder)
    if _is_remote(context) and (missing := [n for n in outdated if not builder.finished(n)]):
        selection = ",".join(f"*{name}" for name in ([asset] if asset in STAGES else missing))
        raise FactscribeError(
            f"{asset} needs {', '.join(missing)}, and a remote worker builds only its own step: "
            f"run `dagster asset materialize --select '{selection}'`"
        )
    for name in names:
        if name in outdated:
            context.log.info(f"Input {outdated.index(name) + 1} of {len(outdated)}: {name}")
            _announce(context, name)
            try:
                build(context, builder, name)
            except CheckFailed as error:
                yield from events.check_results(name, error.verdicts)
                raise
            except FactscribeError as error:
                raise FactscribeError(f"{name} could not be built: {error}") from error
        elif events.is_reported(builder, instance, name):
            continue
        yield from report(builder, instance, name)


def report(builder: Builder, instance: dg.DagsterInstance, asset: str) -> Iterator[Any]:
    """The events for an asset's current version, from a step that is not that asset's own."""
    event = events.materialization(builder, instance, asset)
    yield event.with_metadata({**event.metadata, "reused": stored_as(asset) not in builder.built})
    if manifest := builder.versions.current(asset):
        yield from events.check_results(asset, events.verdicts_of(manifest))


def _refuse_to_undo(asset: str, outdated: Sequence[str], builder: Builder) -> None:
    """Nobody asked for an input to go back to the profile's settings."""
    if not (changed := {name: o for name in outdated if (o := builder.overrides_lacked(name))}):
        return
    last, overrides = list(changed)[-1], {k: v for o in changed.values() for k, v in o.items()}
    config = {"resources": {"profile": {"config": {"overrides": nested(overrides)}}}}
    raise FactscribeError(
        f"{last} was built with the overrides {in_words(overrides)}, and building {asset} without "
        "them would replace it. To keep them, put them in the profile's file, or give this run the "
        f"same configuration, in the Launchpad or with --config-json: {json.dumps(config)}. "
        f"To go back to the profile's settings, materialise {last} with its inputs: '*{last}'"
    )


def _announce(context: dg.AssetExecutionContext, asset: str) -> None:
    """The UI then shows the asset as being materialised by this run."""
    planned = dg.DagsterEvent.build_asset_materialization_planned_event(
        context.job_name,
        context.op_execution_context.op.name,
        AssetMaterializationPlannedData(dg.AssetKey(asset)),
    )
    context.instance.report_dagster_event(planned, context.run.run_id, logging.DEBUG)


def _as_own(result: dg.AssetCheckEvaluation) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=result.check_name,
        passed=result.passed,
        severity=result.severity,
        metadata=result.metadata,
    )


def _is_remote(context: Context) -> bool:
    return context.job_def.executor_def.name in _REMOTE_EXECUTORS


def _release_memory() -> None:
    """Steps share a process, and Arrow would keep one stage's peak through the next."""
    gc.collect()
    pa.default_memory_pool().release_unused()
