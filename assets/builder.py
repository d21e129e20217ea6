"""Which version of each asset a profile asks for, and making it."""

import logging
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from assets.checks import checks_of
from assets.graph import STAGES, inputs_of
from assets.profile import Profile
from assets.stage import Metadata, Stage, Verdict, Work
from modeling.errors import FactscribeError
from modeling.storage.versions import Manifest, Recipe, Versions, describe_settings

_log = logging.getLogger(__name__)


class CheckFailed(FactscribeError):
    def __init__(self, message: str, verdicts: dict[str, Verdict]) -> None:
        super().__init__(message)
        self.verdicts = verdicts


@dataclass(frozen=True)
class Builder:
    """One run's view of a profile and a home. It identifies each source once."""

    profile: Profile
    versions: Versions
    _recipes: dict[str, Recipe] = field(default_factory=dict, init=False)

    def recipe(self, asset: str) -> Recipe:
        if asset not in self._recipes:
            stage = STAGES[asset]
            inputs = {n: self.recipe(n).fingerprint for n in inputs_of(asset, self.profile)}
            self._recipes[asset] = Recipe(
                asset,
                stage.code_version,
                describe_settings(getattr(self.profile, stage.section)) if stage.section else {},
                inputs | stage.outside(self.profile),
            )
        return self._recipes[asset]

    def folder(self, asset: str) -> str:
        return self.versions.folder(self.recipe(asset))

    def why_outdated(self, asset: str) -> list[str]:
        """Why the profile's current version is not the one it asks for; nothing if it is."""
        if not (current := self.versions.current(asset)):
            return ["not built yet"]
        reasons = list(self.recipe(asset).changes_since(current.recipe))
        if not reasons and current.refers_to != STAGES[asset].refers_to(self.profile):
            return ["its files moved"]
        return reasons

    def finished(self, asset: str) -> Manifest | None:
        """The version asked for, if any run has built it."""
        found = self.versions.find(self.recipe(asset))
        return found if found and found.refers_to == STAGES[asset].refers_to(self.profile) else None

    def build(self, asset: str) -> Manifest:
        """Build from finished inputs. The version counts only once it has passed its checks."""
        stage, used = STAGES[asset], inputs_of(asset, self.profile)
        work = Work(
            {name: self.folder(name) if name in used else None for name in stage.inputs},
            self.folder(asset),
            getattr(self.profile, stage.section) if stage.section else None,
            self.profile,
        )
        started = time.monotonic()
        metadata = stage.build(work)
        verdicts = _check(stage, work, metadata)
        manifest = Manifest(
            self.recipe(asset),
            datetime.now(UTC).isoformat(timespec="seconds"),
            {**metadata, "build_seconds": round(time.monotonic() - started, 1)},
            {name: verdict._asdict() for name, verdict in verdicts.items()},
            stage.refers_to(self.profile),
        )
        self.versions.finish(manifest)
        return manifest


def _check(stage: Stage, work: Work, metadata: Metadata) -> dict[str, Verdict]:
    verdicts = {}
    for check in checks_of(stage):
        verdicts[check.name] = passed, finding = check.run(work, metadata)
        if not passed and check.blocking:
            raise CheckFailed(f"{stage.name} failed its {check.name} check: {finding}", verdicts)
        if not passed:
            _log.warning(f"{stage.name} did not pass its {check.name} check: {finding}")
    return verdicts
