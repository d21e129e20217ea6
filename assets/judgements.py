"""Bringing what people have said, in GKB reviews and rating studies, into a build.

A review decision changes a few pairs. It must not cost a pass over Wikipedia, so the assets of that
scale are made from the pairs as they were before any review, and keep their fingerprints.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import cast

from assets.builder import Builder
from assets.graph import STAGES, lineage_of, upstream_of
from assets.profile import Profile
from assets.stage import BuildContext, Metadata, Stage
from assets.store.versions import Manifest, Recipe, fingerprint_of
from modeling.ratings.report import build_report
from pipelines.gkb_review import Decision, apply_decisions

_GKB, _REPORT = "gkb_dataset", "human_evaluation_report"


class JudgedBuilder(Builder):
    """It reads the registry once, so a version holds just what its fingerprint says."""

    def stage(self, asset: str) -> Stage:
        if asset == _GKB and self._is_reviewed:
            return replace(STAGES[asset], build=self._review, outside=lambda _: self._review_inputs)
        return self._report if asset == _REPORT else super().stage(asset)

    def recipe(self, asset: str) -> Recipe:
        if self._sets_review_aside(asset):
            return self._unreviewed.recipe(asset)
        return super().recipe(asset)

    def build(self, asset: str) -> Manifest:
        if self._sets_review_aside(asset):
            manifest = self._build_unreviewed(asset)
            self.built.update(self._unreviewed.built & {asset})
            return manifest
        if asset == _GKB and self._is_reviewed and not self.finished(asset):
            self._build_unreviewed(asset)
        return super().build(asset)

    def overlaid(self, profile: Profile, shared: Iterable[str]) -> Builder:
        other = cast(JudgedBuilder, super().overlaid(profile, shared))
        other._decisions = self._decisions
        return other

    def _context(self, asset: str) -> BuildContext:
        if asset != _GKB or not self._is_reviewed:
            return super()._context(asset)
        # Without the corpus, which would be read through for its checksums.
        aligned = {_GKB: self._unreviewed.folder(_GKB)}
        return BuildContext(aligned, self.folder(asset), self.profile.gkb, self.profile)

    @cached_property
    def _decisions(self) -> Mapping[str, Decision]:
        return self.registry.decisions(self.started_at) if self.registry else {}

    @property
    def _is_reviewed(self) -> bool:
        return self.profile.gkb.reviewed_only or bool(self._decisions)

    @cached_property
    def _unreviewed(self) -> Builder:
        profile = replace(self.profile, gkb=replace(self.profile.gkb, reviewed_only=False))
        return Builder(profile, self.versions)

    def _sets_review_aside(self, asset: str) -> bool:
        follow = {_GKB, "text_pairs"}
        # Pairs that only score a model do not change it, so it is not trained again for them.
        if self.profile.pairs.gkb != "evaluate":
            follow.add("masked_pairs")
        at_scale = set(lineage_of("transr_embeddings", self.profile))
        return asset in at_scale - follow and self._is_reviewed

    def _build_unreviewed(self, asset: str) -> Manifest:
        """Dagster has made the reviewed inputs. Their twins are made here, once for each corpus."""
        if not self._unreviewed.finished(asset):
            for name in upstream_of(asset, self.profile):
                if not self._unreviewed.finished(name):
                    self._unreviewed.build(name)
        return self._unreviewed.build(asset)

    @property
    def _review_inputs(self) -> dict[str, str]:
        # Naming the unreviewed version as an input keeps it from being pruned.
        aligned = self._unreviewed.recipe(_GKB).fingerprint
        return {_GKB: aligned, "the review": fingerprint_of(self._decisions)}

    def _review(self, context: BuildContext) -> Metadata:
        aligned = context.inputs[_GKB]
        return apply_decisions(
            aligned, context.out, self._decisions, context.settings.reviewed_only
        )

    @cached_property
    def _report(self) -> Stage:
        studies = self.registry.studies() if self.registry else ()
        ratings = {"the ratings": fingerprint_of([asdict(study) for study in studies])}
        return replace(
            STAGES[_REPORT],
            build=lambda context: build_report(studies, context.out),
            outside=lambda _: ratings,
        )
