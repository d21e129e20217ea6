"""`experiment_models` and `comparison_report` as Dagster assets."""

from collections.abc import Sequence

import dagster as dg

from assets import events
from assets.gpu import training_tags
from assets.materialize import materialize_inputs
from assets.messages import logging_to, plain_failure
from assets.profile import Profile
from assets.run_sources import selected_stages, settle_sources
from assets.trials import COMPARISON, MODELS, Trial

_RESOURCES = {"profile", "experiments"}


def experiment_assets(profile: Profile, names: Sequence[str]) -> list[dg.AssetsDefinition]:
    @dg.asset(
        description="An experiment's models, one for each seed, and their texts for the test set. "
        "One that changes an input, as an ablation does, builds its own version of it too.",
        group_name="experiments",
        deps=events.EXPERIMENT_INPUTS,
        partitions_def=dg.StaticPartitionsDefinition(names),
        code_version=events.code_version_of(MODELS, profile),
        op_tags=training_tags(profile),
        required_resource_keys=_RESOURCES,
    )
    def experiment_models(context: dg.AssetExecutionContext):  # type: ignore[no-untyped-def]
        builder = context.resources.profile
        with plain_failure():
            trials = _trials(context)
            if unfinished := [trial for trial in trials if not trial.finished()]:
                yield from materialize_inputs(context, unfinished[0].profile_inputs(), builder)
            with logging_to(context.log):
                for trial in trials:
                    trial.build()
            event = events.materialization(builder, context.instance, MODELS, context.partition_key)
            yield events.as_result(event, reused=not unfinished)

    @dg.asset(
        description="The experiments built so far, beside the published figures: report.html.",
        group_name="experiments",
        deps=[experiment_models],
        code_version=events.code_version_of(COMPARISON, profile),
        required_resource_keys=_RESOURCES,
    )
    def comparison_report(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        from assets.comparison import Comparison

        builder = context.resources.profile
        with plain_failure(), logging_to(context.log):
            manifest = Comparison(context.resources.experiments, builder).build()
            context.log.info(f"comparison_report is in {builder.versions.folder(manifest.recipe)}")
            return events.as_result(events.materialization(builder, context.instance, COMPARISON))

    return [experiment_models, comparison_report]


def _trials(context: dg.AssetExecutionContext) -> list[Trial]:
    builder, experiments = context.resources.profile, context.resources.experiments
    if experiments.experiment(context.partition_key, builder.profile).task != "deep":
        with logging_to(context.log):
            settle_sources(context, builder, [*selected_stages(context), "gcp_model"])
    experiment = experiments.experiment(context.partition_key, builder.profile)
    return [Trial(experiment, n + 1, builder) for n in range(builder.profile.experiments.seeds)]
