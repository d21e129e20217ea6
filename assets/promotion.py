"""What Dagster's asset graph shows of refreshes and promotions."""

import dagster as dg

from assets import events
from assets.messages import plain_failure
from assets.store.blocked import BlockedDumps


@dg.asset_check(
    asset="articles",
    required_resource_keys={"profile"},
    description="The last refresh was not stopped for a corpus that shrank. If it was, `articles` "
    "is still the earlier corpus.",
)
def not_shrunk(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
    with plain_failure():
        blocked = BlockedDumps(context.resources.profile.versions).awaiting_a_decision()
    finding = blocked or "no dump is waiting to be accepted"
    return dg.AssetCheckResult(passed=not blocked, metadata={"finding": finding})


@dg.asset(
    deps=["evaluation_report"],
    group_name="models",
    code_version="1",
    required_resource_keys={"profile"},
)
def promoted_model(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
    """The model that `generate` uses. A refresh or `factscribe models promote` replaces it."""
    with plain_failure():
        builder = context.resources.profile
        return events.as_result(events.materialization(builder, context.instance, events.PROMOTED))
