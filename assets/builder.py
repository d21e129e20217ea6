"""Which version of each asset a profile asks for, and making it."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from assets.checks import checks_of
from assets.gpu import sole_use_of
from assets.graph import UNREVIEWED, inputs_of, lineage_of, stage_of, stored_as
from assets.judgements import RATINGS_REPORT, Judgements, before_review
from assets.overrides import Overrides, bearing_on, in_words, values_of
from assets.profile import Profile
from assets.registry import Registry
from assets.sources import in_home
from assets.stage import BuildContext, Metadata, Stage, Verdict
from assets.store.blocked import BlockedDumps
from assets.store.versions import MANIFEST, UNCHECKED, Manifest, Recipe, Versions, read_manifest
from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.inventory import take_inventory, verify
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
    overrides: Overrides = field(default_factory=dict)
    """Those of the profile's values that the run gave."""
    as_given: Profile = field(init=False)
    """The profile before it was held to a dump."""
    judgements: Judgements = field(init=False)
    built: set[str] = field(default_factory=set, init=False)
    """The assets that this run built, rather than found."""
    _recipes: dict[str, Recipe] = field(default_factory=dict, init=False)
    _sound: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        self.as_given, self.judgements = self.profile, Judgements(self.registry)
        self.profile = in_home(self.profile, self.versions)

    def overlaid(self, profile: Profile, shared: Iterable[str] = ()) -> "Builder":
        """A view of another profile, which is known to ask for the same `shared` versions."""
        other = replace(self, profile=profile)
        other._recipes = {asset: self.recipe(asset) for asset in shared}
        other._sound, other.judgements = self._sound, self.judgements
        return other

    def stage(self, asset: str) -> Stage:
        if asset == RATINGS_REPORT:
            return self.judgements.ratings_report
        return self._review(asset) or stage_of(asset)

    def recipe(self, asset: str) -> Recipe:
        if asset not in self._recipes:
            self._recipes[asset] = self._recipe(asset)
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

    def overrides_lacked(self, asset: str, pointers: Versions | None = None) -> Overrides:
        """Those that the current version was built with, and that nobody has changed since."""
        if not (recorded := (pointers or self.versions).overrides(asset)):
            return {}
        values = values_of(self.as_given)
        return {
            name: override
            for name, override in recorded.items()
            if name not in self.overrides and values.get(name) == override.usual
        }

    def finished(self, asset: str) -> Manifest | None:
        """The version asked for, if any run has built it."""
        return self._finished(self.recipe(asset), self._refers_to(asset))

    def build(self, asset: str) -> Manifest:
        """The version asked for, made from finished inputs unless another run has made it."""
        if self.is_as_unreviewed(asset):
            return self.build(UNREVIEWED + asset)
        if asset == "wikipedia_dump":
            BlockedDumps(self.versions).refuse(self.recipe(asset))
        return self._once(self.recipe(asset), lambda: self._make(asset), self._refers_to(asset))

    def build_recipe(self, recipe: Recipe, write: Callable[[str], Metadata]) -> Manifest:
        """As `build`, for what is no stage, and so has no checks. `write` fills its folder."""
        return self._once(recipe, lambda: self._write(recipe, write))

    def publish(self, manifest: Manifest, asset: str = "") -> None:
        """Make a finished version the profile's current one."""
        asset = asset or manifest.recipe.asset
        if lacked := self.overrides_lacked(asset):
            _log.warning(
                f"{asset} goes back to the profile's settings from {in_words(lacked)}. "
                "That version is kept, and a run with the same overrides makes it current again"
            )
        overrides = bearing_on(lineage_of(asset, self.profile), self.overrides)
        self.versions.point_to(manifest.recipe, asset, overrides)
        if self.registry:
            self.registry.published(self.versions, manifest)

    def is_as_unreviewed(self, asset: str) -> bool:
        is_reviewable = asset == stored_as(asset) and stage_of(asset).review
        return bool(is_reviewable and not self._review(asset))

    def _review(self, asset: str) -> Stage | None:
        if asset != stored_as(asset):
            return None
        return self.judgements.review_of(stage_of(asset), settings_of(asset, self.profile))

    def _recipe(self, asset: str) -> Recipe:
        if self.is_as_unreviewed(asset):
            return self.recipe(UNREVIEWED + asset)
        stage, settings = self.stage(asset), settings_of(asset, self.profile)
        inputs = {stored_as(n): self.recipe(n).fingerprint for n in inputs_of(asset, self.profile)}
        return Recipe(
            stage.name,
            stage.code_version,
            describe_settings(settings) if settings else {},
            inputs | stage.outside(self.profile),
        )

    def _finished(self, recipe: Recipe, refers_to: Sequence[str]) -> Manifest | None:
        """None also if the files that it names outside the home are now elsewhere."""
        found = self.versions.find(recipe)
        return found if found and found.refers_to == list(refers_to) else None

    def _once(
        self, recipe: Recipe, make: Callable[[], Manifest], refers_to: Sequence[str] = ()
    ) -> Manifest:
        """However many runs ask for it."""
        folder = self.versions.folder(recipe)
        if not (manifest := self._finished(recipe, refers_to)):
            with self.versions.building(recipe) as lock:
                if not (manifest := self._finished(recipe, refers_to)):
                    manifest = make()
                    lock.confirm()
                    self.versions.finish(manifest)
                    self.built.add(recipe.asset)
                    self._sound.add(folder)
        self._verify(folder)
        return manifest

    def _make(self, asset: str) -> Manifest:
        """A run that is killed during the checks, which can take hours, repeats only them."""
        stage, context, named = self.stage(asset), self._context(asset), self._refers_to(asset)
        note = files.join(context.out, UNCHECKED)
        files.remove(files.join(context.out, MANIFEST))  # There is one if the files it names moved.
        manifest = read_manifest(context.out, UNCHECKED)
        if manifest and manifest.refers_to == named:
            verify(context.out)
        else:
            files.remove(note)
            with sole_use_of(self.profile.device) if stage.trains else nullcontext():
                manifest = self._write(self.recipe(asset), lambda _: stage.build(context), named)
            self.versions.note_unchecked(manifest)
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

    def _write(
        self, recipe: Recipe, write: Callable[[str], Metadata], refers_to: Sequence[str] = ()
    ) -> Manifest:
        """Write and list its files. The manifest is left for the caller to store."""
        folder, started = self.versions.folder(recipe), time.monotonic()
        metadata = write(folder)
        take_inventory(folder)
        return Manifest(
            recipe,
            datetime.now(UTC).isoformat(timespec="seconds"),
            {**metadata, "build_seconds": round(time.monotonic() - started, 1)},
            {},
            list(refers_to),
        )

    def _refers_to(self, asset: str) -> list[str]:
        return self.stage(asset).refers_to(self.profile)

    def _context(self, asset: str) -> BuildContext:
        used = {stored_as(name): self.folder(name) for name in inputs_of(asset, self.profile)}
        for folder in used.values():
            self._verify(folder)
        return BuildContext(
            {name: used.get(name) for name in self.stage(asset).inputs},
            self.folder(asset),
            settings_of(asset, self.profile),
            self.profile,
            self._previous(asset),
        )

    def _previous(self, asset: str) -> str | None:
        with suppress(FactscribeError):  # There is none, or it cannot be read.
            if (folder := self.versions.current_folder(asset)) != self.folder(asset):
                return folder
        return None

    def _verify(self, folder: str) -> None:
        if folder not in self._sound:
            verify(folder)
            self._sound.add(folder)


def settings_of(asset: str, profile: Profile) -> Any:
    section = stage_of(asset).section
    settings = getattr(profile, section) if section else None
    return settings if asset == stored_as(asset) else before_review(settings)


def _check(stage: Stage, context: BuildContext, metadata: Metadata) -> dict[str, Verdict]:
    verdicts = {}
    for check in checks_of(stage):
        verdicts[check.name] = passed, finding = check.run(context, metadata)
        if not passed and check.blocking:
            raise CheckFailed(f"{stage.name} failed its {check.name} check: {finding}", verdicts)
        if not passed:
            _log.warning(f"{stage.name} did not pass its {check.name} check: {finding}")
    return verdicts
