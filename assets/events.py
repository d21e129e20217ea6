"""The current versions in a home, as Dagster's events.

Dagster calls an asset stale if its definition has another code version than its last event, or an
input has another data version. So an asset's code version here covers its settings and those of
all that it is made from, and its data version is its fingerprint.
"""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import dagster as dg

from assets.builder import Builder, settings_of
from assets.checks import checks_of
from assets.graph import inputs_of, lineage_of, stage_of, stored_as
from assets.metadata import describe_version
from assets.overrides import SOURCES, in_words, values_of
from assets.profile import Profile
from assets.stage import Verdict
from assets.store.versions import Manifest, Versions, fingerprint_of, read_manifest, version_folder
from assets.trials import COMPARISON, MODELS, current_trials, trial_pointers
from modeling.comparison import texts
from modeling.errors import FactscribeError
from modeling.storage import files

PROMOTED = "promoted_model"
EXPERIMENT_INPUTS = ("text_pairs", "masked_pairs", "transr_embeddings", "deep_graphs")
CODE_VERSION, DATA_VERSION = "dagster/code_version", "dagster/data_version"
_INPUT_VERSION, _INPUT_EVENT = "dagster/input_data_version/", "dagster/input_event_pointer/"
_NEVER_BUILT = "INITIAL"
_WITH_A_MODEL = ("gcp_model", "evaluation_report")


def code_version_of(asset: str, profile: Profile) -> str:
    """It reads no source, so Dagster can load the definitions before any is there."""
    if asset == PROMOTED:
        return "1"
    if asset in (MODELS, COMPARISON):
        experiments = asdict(profile.experiments)
        defined = [experiments["budget"], experiments["define"], texts.CODE_VERSION]
        shown = [experiments["tables"], asdict(profile.report)] if asset == COMPARISON else []
        inputs = [code_version_of(name, profile) for name in ("gcp_model", "deep_graphs")]
        return fingerprint_of(repr([defined, shown, inputs]))
    values = values_of(profile)
    return fingerprint_of(
        [
            [name, stage_of(name).code_version, repr(settings_of(name, profile))]
            + [values[source] for source in SOURCES.get(stored_as(name), ())]
            for name in lineage_of(asset, profile)
        ]
    )


def materialization(
    builder: Builder, instance: dg.DagsterInstance, asset: str, partition: str | None = None
) -> dg.AssetMaterialization:
    """Of the asset's current version, which must exist."""
    versions = builder.versions
    if asset == PROMOTED:
        metadata = _describe_model_in_use(builder)
    elif partition:
        metadata = _describe_experiment(versions, partition)
    else:
        metadata = _describe(builder, asset)
    tags = _versions_of(builder, asset, partition)
    for name in _inputs(asset, builder.profile):
        latest = instance.fetch_materializations(dg.AssetKey(name), limit=1).records
        tags[_INPUT_EVENT + name] = str(latest[0].storage_id) if latest else "NULL"
    return dg.AssetMaterialization(asset, metadata=metadata, partition=partition, tags=tags)


def as_result(event: dg.AssetMaterialization, **more: Any) -> dg.MaterializeResult:
    """For the asset's own step. Dagster would note its inputs as they were before the step."""
    tags = event.tags or {}
    return dg.MaterializeResult(
        metadata={**event.metadata, **more},
        data_version=dg.DataVersion(tags[DATA_VERSION]),
        tags=tags,
    )


def is_reported(builder: Builder, instance: dg.DagsterInstance, asset: str) -> bool:
    return _versions_of(builder, asset).items() <= last_tags(instance, asset).items()


def data_version_of(builder: Builder, asset: str, partition: str | None = None) -> str | None:
    if asset == PROMOTED:
        folder = _model_in_use(builder)
        return posixpath.basename(folder) if folder else None
    versions = builder.versions
    found = current_trials(versions, partition) if partition else [versions.current(asset)]
    return "-".join(manifest.recipe.fingerprint for manifest in found if manifest) or None


def last_tags(
    instance: dg.DagsterInstance, asset: str, partition: str | None = None
) -> Mapping[str, str]:
    """Of the last event that Dagster has. Empty if it has none."""
    wanted = dg.AssetRecordsFilter(
        dg.AssetKey(asset), asset_partitions=[partition] if partition else None
    )
    for record in instance.fetch_materializations(wanted, limit=1).records:
        return (record.asset_materialization and record.asset_materialization.tags) or {}
    return {}


def check_results(asset: str, verdicts: Mapping[str, Verdict]) -> Iterator[dg.AssetCheckEvaluation]:
    for check in checks_of(stage_of(asset)):
        if verdict := verdicts.get(check.name):
            yield dg.AssetCheckEvaluation(
                asset_key=dg.AssetKey(asset),
                check_name=check.name,
                passed=verdict.passed,
                severity=dg.AssetCheckSeverity("ERROR" if check.blocking else "WARN"),
                metadata={"finding": dg.MetadataValue.text(verdict.finding)},
            )


def verdicts_of(manifest: Manifest) -> dict[str, Verdict]:
    return {name: Verdict(**verdict) for name, verdict in manifest.checks.items()}


def _versions_of(builder: Builder, asset: str, partition: str | None = None) -> dict[str, str]:
    inputs = _inputs(asset, builder.profile)
    return {
        CODE_VERSION: code_version_of(asset, builder.as_given),
        DATA_VERSION: data_version_of(builder, asset, partition) or _NEVER_BUILT,
        **{_INPUT_VERSION + n: data_version_of(builder, n) or _NEVER_BUILT for n in inputs},
    }


def _inputs(asset: str, profile: Profile) -> Iterable[str]:
    fixed = {MODELS: EXPERIMENT_INPUTS, COMPARISON: (MODELS,), PROMOTED: ("evaluation_report",)}
    return fixed[asset] if asset in fixed else inputs_of(asset, profile)


def _describe(builder: Builder, asset: str) -> dict[str, Any]:
    versions = builder.versions
    manifest = versions.current(asset)
    assert manifest
    origin = _origin(versions, versions, asset)
    if asset in _WITH_A_MODEL:
        origin |= _identify(
            builder, manifest.recipe.inputs.get("gcp_model") or manifest.recipe.fingerprint
        )
    table = None if asset == COMPARISON else stage_of(asset).table
    return describe_version(table, versions.folder(manifest.recipe), manifest, origin)


def _describe_experiment(versions: Versions, name: str) -> dict[str, Any]:
    first, *others = current_trials(versions, name)
    folder = versions.folder(first.recipe)
    network = next(asset for asset in first.recipe.inputs if asset.endswith("_model"))
    replanned = files.join(folder, "model")
    trained = version_folder(versions.home, network, first.recipe.inputs[network])
    origin = _origin(versions, trial_pointers(versions, name, 1), MODELS) | {
        "seeds": 1 + len(others),
        "model": dg.MetadataValue.path(replanned if files.exists(replanned) else trained),
        "made from": dict(first.recipe.inputs),
    }
    return describe_version(texts.TABLE, folder, first, origin)


def _describe_model_in_use(builder: Builder) -> dict[str, Any]:
    assert builder.registry
    folder = builder.registry.model_in_use(builder.versions)
    identity = _identify(builder, posixpath.basename(folder))
    return {"profile": builder.versions.profile, **identity, "path": dg.MetadataValue.path(folder)}


def _model_in_use(builder: Builder) -> str | None:
    try:
        return builder.registry.model_in_use(builder.versions) if builder.registry else None
    except FactscribeError:  # There is no model yet.
        return None


def _origin(versions: Versions, pointers: Versions, asset: str) -> dict[str, Any]:
    return {"profile": versions.profile, "overrides": in_words(pointers.overrides(asset)) or "none"}


def _identify(builder: Builder, model: str) -> dict[str, Any]:
    manifest = read_manifest(version_folder(builder.versions.home, "gcp_model", model))
    name = None
    with suppress(FactscribeError):  # A day's training need not fail because the registry is down.
        name = builder.registry and builder.registry.name_of(model)
    return {
        "seed": manifest.recipe.settings.get("seed") if manifest else None,
        "registry name": name or "not recorded",
    }
