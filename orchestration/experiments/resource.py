"""The catalogue of a run's profile, as a Dagster resource."""

import dagster as dg

from assets.messages import plain_failure
from orchestration.experiments import Catalogue


@dg.resource(required_resource_keys={"profile"}, description="The profile's experiments.")
def experiments_resource(context: dg.InitResourceContext) -> Catalogue:
    with plain_failure():
        return Catalogue(context.resources.profile.profile)
