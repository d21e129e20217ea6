"""What is declared about an asset. Fingerprints, `status` and Dagster all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from assets.profile import Profile
from modeling.storage.tables import Table
from pipelines.gkb_review import Decision

Metadata = Mapping[str, Any]


@dataclass(frozen=True)
class BuildContext:
    """What a stage and its checks are given."""

    inputs: Mapping[str, Any]
    """The folder of each input, in the declared order; None for one the profile does without."""
    out: str
    settings: Any
    profile: Profile
    previous: str | None = None
    """The folder of the version that this one will replace. It has not been verified."""


class Verdict(NamedTuple):
    passed: bool
    finding: str


@dataclass(frozen=True)
class Check:
    name: str
    description: str
    run: Callable[[BuildContext, Metadata], Verdict]
    blocking: bool = True
    """Otherwise a failure is only a warning."""


@dataclass(frozen=True)
class Review:
    """How people's decisions change an asset. It is first built as `unreviewed_NAME`."""

    apply: Callable[[str, str, Mapping[str, Decision], Any], Metadata]
    """Takes the unreviewed folder, the folder to write, the decisions and the settings."""
    owns: Callable[[str], bool] = lambda _: True
    """Whether the decision with this key is about this asset."""


@dataclass(frozen=True)
class Stage:
    name: str
    description: str
    code_version: int
    build: Callable[[BuildContext], Metadata]
    inputs: tuple[str, ...] = ()
    section: str | None = None
    """The field of the profile that holds its settings."""
    table: Table | None = None
    may_be_empty: bool = False
    checks: tuple[Check, ...] = ()
    """Beyond those that every table has."""
    outside: Callable[[Profile], dict[str, str]] = lambda _: {}
    """Identifies what it reads from outside the home, for the fingerprint."""
    refers_to: Callable[[Profile], list[str]] = lambda _: []
    """Files that it names without copying, so that it is written again when they move."""
    trains: bool = False
    """It runs on the profile's device, so belongs on a GPU worker."""
    review: Review | None = None


def beam_job(
    job: ModuleType,
    description: str,
    inputs: tuple[str, ...],
    section: str,
    *checks: Check,
    **more: Any,
) -> Stage:
    """The stage of a module in `pipelines`, which is named as its asset."""
    return Stage(
        job.__name__.rpartition(".")[2],
        description,
        job.CODE_VERSION,
        lambda context: job.build(
            *context.inputs.values(), context.out, context.settings, context.profile.runner
        ),
        inputs,
        section,
        job.TABLE,
        checks=checks,
        **more,
    )
