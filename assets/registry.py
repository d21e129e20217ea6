"""What assets ask of the registry, which lives a floor above them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Protocol

from assets.store.versions import Manifest, Versions
from modeling.ratings.study import Study
from pipelines.gkb_review import Decision


class Registry(Protocol):
    def published(self, versions: Versions, manifest: Manifest) -> None:
        """A version has become a profile's current one."""

    def name_of(self, fingerprint: str) -> str | None:
        """A model's name, once it is recorded."""

    def model_in_use(self, versions: Versions) -> str:
        """The folder of the model that `generate` uses."""

    def decisions(self, at: datetime | None = None) -> Mapping[str, Decision]:
        """What GKB's reviewers had decided by then, or have by now."""

    def studies(self) -> Sequence[Study]:
        """The rating studies, with their ratings."""
