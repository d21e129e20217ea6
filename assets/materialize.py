"""The stages as Dagster assets."""

import gc
from collections.abc import Iterator, Mapping, Sequence

import dagster as dg
import pyarrow as pa

from assets.builder import Builder, CheckFailed
from assets.checks import checks_of
from assets.gpu import card_of, training_tags
from assets.graph import GROUPS, STAGES, inputs_of, lineage_of, upstream_of
from assets.messages import logging_to, plain_failure
from assets.metadata import describe_table, describe_version
from assets.profile import Profile
from assets.run_sources import selected_stages, settle_sources
from assets.stage import Stage, Verdict
from modeling.errors import FactscribeError

Results = Iterator[dg.MaterializeResult | dg.AssetCheckResult]
_REMOTE_EXECUTORS = ("celery", "k8s")


def dagster_assets(profile: Profile) -> list[dg.AssetsDefinition]:
    """The profile decides only which edges are drawn: a run brings its own, as a resource."""
    return [_asset(stage, group, profile) for group, stages in GROUPS.items() for stage in stages]


def _asset(stage: Stage, group: str, profile: Profile) -> dg.AssetsDefinition:
    @dg.asset(
        name=stage.name,
        description=stage.description,
        group_name=group,
        deps=inputs_of(stage.name, profile),
        code_version=str(stage.code_version),
        metadata=describe_table(stage.table) if stage.table else None,
        op_tags=training_tags(profile) if stage.trains else None,
        required_resource_keys={"profile"},
        check_specs=[
            dg.AssetCheckSpec(
                c.name, asset=stage.name, description=c.description, blocking=c.blocking
            )
            for c in checks_of(stage)
        ],
    )
    def materialize(context: dg.AssetExecutionContext):  # type: ignore[no-untyped-def]
        with plain_failure():
            try:
                yield from _materialize(context, stage, context.resources.profile)
            except CheckFailed as error:
                yield from _check_results(stage, error.verdicts)
                raise

    return materialize


def _materialize(context: dg.AssetExecutionContext, stage: Stage, builder: Builder) -> Results:
    with logging_to(context.log):
        settle_sources(context, builder)
    _foresee_failure(context, stage.name, builder)
    materialize_inputs(context, upstream_of(stage.name, builder.profile), builder)
    with logging_to(context.log):
        manifest = builder.build(stage.name)
    if not (reused := stage.name not in builder.built):
        _release_memory()
    builder.publish(manifest)
    folder = builder.folder(stage.name)
    context.log.info(f"{stage.name} {'is unchanged' if reused else 'was built'}: {folder}")
    yield dg.MaterializeResult(
        metadata={**describe_version(stage.table, folder, manifest), "reused": reused},
        data_version=dg.DataVersion(manifest.recipe.fingerprint),
    )
    yield from _check_results(stage, {name: Verdict(**v) for name, v in manifest.checks.items()})


def _foresee_failure(context: dg.AssetExecutionContext, asset: str, builder: Builder) -> None:
    """A missing dataset or GPU should stop the run now, not after the corpus is built."""
    lineages = [lineage_of(name, builder.profile) for name in selected_stages(context)]
    # Only what this step leads to: an unrelated asset's trouble is that asset's own.
    needed = {name for lineage in lineages if asset in lineage for name in lineage}
    stages = [stage for name, stage in STAGES.items() if name in needed]
    for stage in stages:
        builder.recipe(stage.name)
    local_gpu = builder.profile.device.startswith("cuda") and not _is_remote(context)
    if local_gpu and any(stage.trains and not builder.finished(stage.name) for stage in stages):
        card_of(builder.profile.device)


def _is_remote(context: dg.AssetExecutionContext) -> bool:
    return context.job_def.executor_def.name in _REMOTE_EXECUTORS


def materialize_inputs(
    context: dg.AssetExecutionContext, names: Sequence[str], builder: Builder
) -> None:
    """`--select gcp_model` runs one step, so that step asks Dagster for what it lacks.

    A remote worker refuses instead, as it would do other queues' work on its own hardware.
    """
    asset = context.asset_key.to_user_string()
    if not (outdated := [name for name in names if builder.why_outdated(name)]):
        return
    if _is_remote(context) and (missing := [n for n in outdated if not builder.finished(n)]):
        selection = ",".join(f"*{name}" for name in ([asset] if asset in STAGES else missing))
        raise FactscribeError(
            f"{asset} needs {', '.join(missing)}, and a remote worker builds only its own step: "
            f"run `dagster asset materialize --select '{selection}'`"
        )
    context.log.info(f"{asset} first needs {', '.join(outdated)}")
    result = dg.materialize(
        dagster_assets(builder.profile),
        selection=outdated,
        instance=context.instance,
        resources={"profile": builder},
        run_config={"loggers": {"console": {"config": {"log_level": "INFO"}}}},
        tags={"factscribe/needed_by": context.run.run_id},
        raise_on_error=False,
    )
    for event in result.get_step_failure_events():
        failure = event.step_failure_data
        cause = failure.user_failure_data.description if failure.user_failure_data else "see above"
        raise FactscribeError(f"{event.step_key} could not be built: {cause}")
    if not result.success:
        raise FactscribeError(f"the run that builds the inputs of {asset} did not finish")


def _check_results(stage: Stage, verdicts: Mapping[str, Verdict]) -> Results:
    for check in checks_of(stage):
        if verdict := verdicts.get(check.name):
            yield dg.AssetCheckResult(
                check_name=check.name,
                passed=verdict.passed,
                severity=dg.AssetCheckSeverity("ERROR" if check.blocking else "WARN"),
                metadata={"finding": verdict.finding},
            )


def _release_memory() -> None:
    """Steps share a process, and Arrow would keep one stage's peak through the next."""
    gc.collect()
    pa.default_memory_pool().release_unused()
