"""What Dagster loads."""

from typing import Any

import click
import dagster as dg
from pydantic import Field

from assets.builder import Builder
from assets.materialize import dagster_assets
from modeling.errors import FactscribeError
from orchestration.environment import profile_name
from orchestration.profiles import builder_for, load_profile


class ProfileResource(dg.ConfigurableResource[Builder]):
    """The settings of a run."""

    name: str = Field(
        default=profile_name(), description="sample, cpu, paper or the path of a TOML file."
    )
    overrides: dict[str, Any] = Field(
        default={}, description="Values laid over the profile, such as {model: {seed: 2}}."
    )

    def create_resource(self, context: dg.InitResourceContext) -> Builder:
        try:
            return builder_for(self.name, self.overrides)
        except FactscribeError as error:
            raise dg.Failure(str(error)) from None


def _definitions() -> dg.Definitions:
    try:
        profile = load_profile(profile_name())
    except FactscribeError as error:
        # Dagster's command line prints this kind as one line, without a traceback.
        raise click.ClickException(str(error)) from None
    return dg.Definitions(
        assets=dagster_assets(profile),
        resources={"profile": ProfileResource()},
        # Each stage already uses every core, and a process for each would only add start-up time.
        executor=dg.in_process_executor,
    )


defs = _definitions()
