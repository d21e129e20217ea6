"""`experiment_models` and `comparison_report` as Dagster assets."""

from collections.abc import Sequence

import dagster as dg

from assets.gpu import training_tags
from assets.materialize import materialize_inputs
from assets.messages import logging_to, plain_failure
from assets.metadata import describe_version
from assets.profile import Profile
from assets.run_sources import settle_sources
from assets.trials import Trial
from modeling.comparison import texts

_RESOURCES = {"profile", "experiments"}


def experiment_assets(profile: Profile, names: Sequence[str]) -> list[dg.AssetsDefinition]:
    @dg.asset(
        description="An experiment's models, one for each seed, and their texts for the test set.",
        group_name="experiments",
        deps=["masked_pairs", "transr_embeddings"],
        partitions_def=dg.StaticPartitionsDefinition(names),
        code_version=str(texts.CODE_VERSION),
        op_tags=training_tags(profile),
        required_resource_keys=_RESOURCES,
    )
    def experiment_models(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        builder = context.resources.profile
        with plain_failure():
            trials = _trials(context)
            if unfinished := [trial for trial in trials if not trial.finished()]:
                materialize_inputs(context, unfinished[0].shared_inputs(), builder)
            with logging_to(context.log):
                manifests = [trial.build() for trial in trials]
        return dg.MaterializeResult(
            metadata={
                **describe_version(texts.TABLE, trials[0].folder, manifests[0]),
                "model": dg.MetadataValue.path(trials[0].model_folder),
                "seeds": len(trials),
                "reused": not unfinished,
            },
            data_version=dg.DataVersion("-".join(trial.recipe.fingerprint for trial in trials)),
        )

    @dg.asset(
        description="The experiments built so far, beside the published figures: report.html.",
        group_name="experiments",
        deps=[experiment_models],
        required_resource_keys=_RESOURCES,
    )
    def comparison_report(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        from assets.comparison import compare

        builder = context.resources.profile
        with plain_failure(), logging_to(context.log):
            manifest = compare(context.resources.experiments, builder)
        folder = builder.versions.folder(manifest.recipe)
        context.log.info(f"comparison_report is in {folder}")
        return dg.MaterializeResult(
            metadata=describe_version(None, folder, manifest),
            data_version=dg.DataVersion(manifest.recipe.fingerprint),
        )

    return [experiment_models, comparison_report]


def _trials(context: dg.AssetExecutionContext) -> list[Trial]:
    builder, experiments = context.resources.profile, context.resources.experiments
    if experiments.experiment(context.partition_key, builder.profile).task != "deep":
        with logging_to(context.log):
            settle_sources(context, builder, ["gcp_model"])
    experiment = experiments.experiment(context.partition_key, builder.profile)
    return [Trial(experiment, n + 1, builder) for n in range(builder.profile.experiments.seeds)]
