"""What people have said in reviews and rating studies, as the stages that take it in."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from assets.graph import STAGES
from assets.registry import Registry
from assets.stage import Stage
from assets.store.versions import fingerprint_of
from modeling.ratings.report import build_report
from pipelines.gkb_review import Decision

RATINGS_REPORT = "human_evaluation_report"


@dataclass
class Judgements:
    """It reads the registry once, so a version holds just what its fingerprint says."""

    registry: Registry | None
    until: datetime | None = None
    """Decisions made after this are left for the next run."""

    def review_of(self, stage: Stage, settings: Any) -> Stage | None:
        """The stage that makes an asset from its unreviewed version. None if they are the same."""
        if not (review := stage.review):
            return None
        decisions = {key: each for key, each in self._decisions.items() if review.owns(key)}
        if not decisions and settings == before_review(settings):
            return None
        return replace(
            stage,
            inputs=(stage.name,),
            build=lambda build: review.apply(
                build.inputs[stage.name], build.out, decisions, settings
            ),
            outside=lambda _: {"the review": fingerprint_of(decisions)},
        )

    @cached_property
    def ratings_report(self) -> Stage:
        studies = self.registry.studies() if self.registry else ()
        ratings = {"the ratings": fingerprint_of([asdict(study) for study in studies])}
        return replace(
            STAGES[RATINGS_REPORT],
            build=lambda context: build_report(studies, context.out),
            outside=lambda _: ratings,
        )

    @cached_property
    def _decisions(self) -> Mapping[str, Decision]:
        return self.registry.decisions(self.until) if self.registry else {}


def before_review(settings: Any) -> Any:
    is_limited = getattr(settings, "reviewed_only", False)
    return replace(settings, reviewed_only=False) if is_limited else settings
