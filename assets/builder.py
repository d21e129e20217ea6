"""Which version of each asset a profile asks for, and making it."""

import logging
import time
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from assets.checks import checks_of
from assets.gpu import sole_use_of
from assets.graph import STAGES, inputs_of
from assets.profile import Profile
from assets.registry import Registry
from assets.sources import in_home
from assets.stage import BuildContext, Metadata, Stage, Verdict
from assets.store import build_once
from assets.store.versions import MANIFEST, UNCHECKED, Manifest, Recipe, Versions, read_manifest
from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.inventory import verify
from pipelines.fingerprints import describe_settings

_log = logging.getLogger(__name__)


class CheckFailed(FactscribeError):
    def __init__(self, message: str, verdicts: dict[str, Verdict]) -> None:
        super().__init__(message)
        self.verdicts = verdicts


@dataclass
class Builder:
    """One run's view of a profile and a home. It identifies each source once."""

    profile: Profile
    versions: Versions
    registry: Registry | None = None
    started_at: datetime | None = None
    """Review decisions made after this are left for the next run."""
    built: set[str] = field(default_factory=set, init=False)
    """The assets that this run built, rather than found."""
    _recipes: dict[str, Recipe] = field(default_factory=dict, init=False)
    _sound: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        self.profile = in_home(self.profile, self.versions)

    def overlaid(self, profile: Profile, shared: Iterable[str]) -> "Builder":
        """A view of another profile, which is known to ask for the same `shared` versions."""
        other = replace(self, profile=profile)
        other._recipes = {asset: self.recipe(asset) for asset in shared}
        other._sound = self._sound
        return other

    def stage(self, asset: str) -> Stage:
        return STAGES[asset]

    def recipe(self, asset: str) -> Recipe:
        if asset not in self._recipes:
            stage = self.stage(asset)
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
        if not reasons and current.refers_to != self._refers_to(asset):
            return ["its files moved"]
        return reasons

    def finished(self, asset: str) -> Manifest | None:
        """The version asked for, if any run has built it."""
        return build_once.finished(self.versions, self.recipe(asset), self._refers_to(asset))

    def build(self, asset: str) -> Manifest:
        """The version asked for, made from finished inputs unless another run has made it."""
        manifest, is_new = build_once.make_once(
            self.versions, self.recipe(asset), lambda: self._make(asset), self._refers_to(asset)
        )
        if is_new:
            self.built.add(asset)
            self._sound.add(self.folder(asset))
        self._verify(asset)
        return manifest

    def publish(self, manifest: Manifest) -> None:
        """Make a finished version the profile's current one."""
        self.versions.point_to(manifest.recipe)
        if self.registry:
            self.registry.published(self.versions, manifest)

    def _make(self, asset: str) -> Manifest:
        """A run that is killed during the checks, which can take hours, repeats only them."""
        stage, context = self.stage(asset), self._context(asset)
        note = files.join(context.out, UNCHECKED)
        files.remove(files.join(context.out, MANIFEST))  # There is one if the files it names moved.
        manifest = read_manifest(context.out, UNCHECKED)
        if manifest and manifest.refers_to == self._refers_to(asset):
            verify(context.out)
        else:
            files.remove(note)
            manifest = self._write(stage, context)
        started = time.monotonic()
        try:
            verdicts = _check(stage, context, manifest.metadata)
        except CheckFailed:
            files.remove(note)
            raise
        for leftover in files.children(context.out, files.PARTIAL):
            files.remove(leftover)
        seconds = round(manifest.metadata["build_seconds"] + time.monotonic() - started, 1)
        return replace(
            manifest,
            metadata={**manifest.metadata, "build_seconds": seconds},
            checks={name: verdict._asdict() for name, verdict in verdicts.items()},
        )

    def _write(self, stage: Stage, context: BuildContext) -> Manifest:
        recipe, named = self.recipe(stage.name), self._refers_to(stage.name)
        with sole_use_of(self.profile.device) if stage.trains else nullcontext():
            written = build_once.write_version(
                self.versions, recipe, lambda _: stage.build(context), named
            )
        self.versions.note_unchecked(written)
        return written

    def _refers_to(self, asset: str) -> list[str]:
        return self.stage(asset).refers_to(self.profile)

    def _context(self, asset: str) -> BuildContext:
        stage, used = self.stage(asset), inputs_of(asset, self.profile)
        for name in used:
            self._verify(name)
        return BuildContext(
            {name: self.folder(name) if name in used else None for name in stage.inputs},
            self.folder(asset),
            getattr(self.profile, stage.section) if stage.section else None,
            self.profile,
            self._previous(asset),
        )

    def _previous(self, asset: str) -> str | None:
        with suppress(FactscribeError):  # There is none, or it cannot be read.
            if (folder := self.versions.current_folder(asset)) != self.folder(asset):
                return folder
        return None

    def _verify(self, asset: str) -> None:
        if (folder := self.folder(asset)) not in self._sound:
            verify(folder)
            self._sound.add(folder)


def _check(stage: Stage, context: BuildContext, metadata: Metadata) -> dict[str, Verdict]:
    verdicts = {}
    for check in checks_of(stage):
        verdicts[check.name] = passed, finding = check.run(context, metadata)
        if not passed and check.blocking:
            raise CheckFailed(f"{stage.name} failed its {check.name} check: {finding}", verdicts)
        if not passed:
            _log.warning(f"{stage.name} did not pass its {check.name} check: {finding}")
    return verdicts
