"""What Dagster loads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
import dagster as dg
from pydantic import Field

from assets.builder import Builder
from assets.experiments import experiment_assets
from assets.materialize import dagster_assets
from assets.messages import plain_failure
from modeling.errors import FactscribeError
from orchestration.environment import profile_name
from orchestration.experiments import Catalogue
from orchestration.experiments.resource import experiments_resource
from orchestration.profiles import builder_for, load_profile
from orchestration.refresh import job, triggers
from orchestration.workers.executors import executor_for_environment


class ProfileResource(dg.ConfigurableResource[Builder]):
    """The settings of a run."""

    name: str = Field(
        default=profile_name(), description="sample, cpu, paper or the path of a TOML file."
    )
    overrides: dict[str, Any] = Field(
        default={}, description="Values laid over the profile, such as {model: {seed: 2}}."
    )

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Builder]:
        with plain_failure():
            if context.run and context.run.job_name == job.JOB_NAME:
                with job.refresh_builder(context, self.name, self.overrides) as builder:
                    yield builder
            else:
                yield builder_for(self.name, self.overrides)


def _definitions() -> dg.Definitions:
    try:
        profile = load_profile(profile_name())
        experiments = Catalogue(profile).names
        executor = executor_for_environment()
    except FactscribeError as error:
        # Dagster's command line prints this kind as one line, without a traceback.
        raise click.ClickException(str(error)) from None
    return dg.Definitions(
        assets=[
            *dagster_assets(profile),
            *experiment_assets(profile, experiments),
            job.promoted_model,
        ],
        asset_checks=[job.not_shrunk],
        jobs=[job.refresh_job],
        sensors=triggers.sensors(profile.refresh),
        schedules=[triggers.schedule(profile.refresh)],
        resources={"profile": ProfileResource(), "experiments": experiments_resource},
        executor=executor,
    )


defs = _definitions()
