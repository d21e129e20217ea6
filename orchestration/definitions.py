"""What Dagster loads."""

from typing import Any

import click
import dagster as dg
from pydantic import Field

from assets.builder import Builder
from assets.experiments import experiment_assets
from assets.materialize import dagster_assets
from assets.messages import plain_failure
from assets.promotion import not_shrunk, promoted_model
from assets.sync import sync_sensor
from modeling.errors import FactscribeError
from orchestration.environment import profile_name
from orchestration.experiments import Catalogue
from orchestration.experiments.resource import experiments_resource
from orchestration.profiles import builder_for, load_profile
from orchestration.refresh import alerts, job, triggers
from orchestration.workers.executors import executor_for_environment


class _Settings(dg.ConfigurableResource[Any]):
    name: str = Field(
        default=profile_name(), description="A shipped profile, or the path of a TOML file."
    )
    overrides: dict[str, Any] = Field(
        default={}, description="Values laid over the profile, such as {model: {seed: 2}}."
    )


class ProfileResource(_Settings):
    """The settings of a run."""

    def create_resource(self, context: dg.InitResourceContext) -> Builder:
        with plain_failure():
            builder = builder_for(self.name, self.overrides)
        if self.name != profile_name() and context.log:
            context.log.warning(
                f"The UI shows the profile {profile_name()}, and this run builds {self.name}. "
                "To see that one, start Dagster with FACTSCRIBE_PROFILE set to it"
            )
        return builder


class RefreshResource(_Settings):
    """The settings of a refresh."""

    def create_resource(self, context: dg.InitResourceContext) -> job.RefreshRun:
        with plain_failure():
            return job.RefreshRun(self.name, self.overrides)


def definitions() -> dg.Definitions:
    try:
        profile = load_profile(profile_name())
        experiments = Catalogue(profile).names
        executor = executor_for_environment()
    except FactscribeError as error:
        # Dagster's command line prints this kind as one line, without a traceback.
        raise click.ClickException(str(error)) from None
    refresh = job.refresh_job(profile, RefreshResource())
    sync = sync_sensor(lambda: builder_for(profile_name()), lambda home: Catalogue(home.profile))
    return dg.Definitions(
        assets=[
            *dagster_assets(profile),
            *experiment_assets(profile, experiments),
            promoted_model,
        ],
        asset_checks=[not_shrunk],
        jobs=[refresh, alerts.refresh_alert],
        sensors=[sync, *triggers.sensors(refresh, profile.refresh)],
        schedules=[triggers.schedule(refresh, profile.refresh)],
        resources={"profile": ProfileResource(), "experiments": experiments_resource},
        executor=executor,
    )


defs = definitions()
