"""A run sees one dump and one state of the review from start to end, on every worker."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

import dagster as dg

from assets.builder import Builder
from assets.graph import graph_of, lineage_of
from assets.sources import fetch_sources

DUMP_TAG, START_TAG = "factscribe/dump", "factscribe/started_at"


def settle_sources(
    context: dg.AssetExecutionContext | dg.OpExecutionContext,
    builder: Builder,
    wanted: Iterable[str],
) -> None:
    """Fetch what these assets are made from. It comes before any recipe.

    The first step chooses the dump, and tags the run with it for the others.
    """
    run = context.instance.get_run_by_id(context.run.run_id) or context.run
    if not (started := run.tags.get(START_TAG)):
        started = datetime.now(UTC).isoformat()
        context.instance.add_run_tags(run.run_id, {START_TAG: started})
    builder.judgements.until = builder.judgements.until or datetime.fromisoformat(started)
    chosen = run.tags.get(DUMP_TAG)
    profile = replace(builder.profile, dump=chosen or builder.profile.dump)
    needed = {name for stage in wanted for name in lineage_of(stage, profile)}
    builder.profile = fetch_sources(profile, needed)
    if not chosen and "wikipedia_dump" in needed:
        context.instance.add_run_tags(run.run_id, {DUMP_TAG: str(builder.profile.dump)})


def selected_stages(context: dg.AssetExecutionContext) -> list[str]:
    keys = context.job_def.asset_layer.executable_asset_keys
    graph = graph_of(context.resources.profile.profile)
    return [name for key in keys if (name := key.to_user_string()) in graph]
