"""A refresh builds under pointers of its own, so its profile changes only if it succeeds."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from assets.builder import Builder
from assets.graph import lineage_of
from assets.store.blocked import BlockedDumps
from assets.store.versions import STAGING, Manifest, Versions
from modeling.errors import FactscribeError
from modeling.storage import files
from orchestration.refresh.watching import HOW_TO_ACCEPT
from orchestration.registry.home_index import MODEL, REPORT
from orchestration.registry.refreshes import Ledger, State, dump_name, target_of
from orchestration.registry.succession import promote_if_no_worse
from orchestration.registry.tables import Refresh

_DUMP, _CORPUS = "wikipedia_dump", "articles"
_PHRASEBOOK = "unreviewed_phrasebook"
_SIZES = {"rows": "articles", "sentences": "sentences"}


@dataclass(frozen=True)
class Staging:
    ledger: Ledger
    live: Versions
    entry: Refresh

    @property
    def versions(self) -> Versions:
        return replace(self.live, profile=f"{self.live.profile}{STAGING}{self.entry.id}")

    def begin(self) -> None:
        """Point to the last corpus, for its unchanged pages, and phrasebook, to compare with."""
        if self.entry.attempt > 1:
            return
        self._clear()
        for asset in (_CORPUS, _PHRASEBOOK):
            if last := self.live.current(asset):
                self.versions.point_to(last.recipe, asset)

    def check_size(self, limit: float) -> tuple[bool, str]:
        """Whether the corpus is large enough to go on with, and the figures."""
        if not (before := self.live.current(_CORPUS)):
            return True, "there is no earlier corpus"
        old, new = before.metadata, self._staged(_CORPUS).metadata
        figures = " and ".join(f"{old[k]:,} to {new[k]:,} {unit}" for k, unit in _SIZES.items())
        finding = f"the corpus shrank by more than {limit:.0%}, from {figures}"
        is_large = all(new[key] >= old[key] * (1 - limit) for key in _SIZES)
        if is_large or self.entry.accepted:
            self.unblock()
            accepted = f"{finding}, which was accepted"
            return True, f"the corpus went from {figures}" if is_large else accepted
        message = f"{dump_name(self.entry)} is blocked, as {finding}. {HOW_TO_ACCEPT}"
        BlockedDumps(self.live).add(self._staged(_DUMP).recipe, self.entry.id, message)
        self.ledger.end(target_of(self.entry), State.blocked, finding)
        return False, message

    def unblock(self) -> None:
        if dump := self.versions.current(_DUMP):
            BlockedDumps(self.live).release(dump.recipe)

    def finish(self, live: Builder, require_wanted: Callable[[], None]) -> str:
        """Make it all current, and say what became of the model. A kill only means a repeat."""
        if self.entry.state != State.running:
            raise FactscribeError(f"the refresh of {dump_name(self.entry)} is {self.entry.state}")
        passed, finding = self.check_size(live.profile.refresh.max_shrink)
        if not passed:  # A run of chosen steps can have left the check out.
            raise FactscribeError(finding)
        built = {asset: self._staged(asset) for asset in lineage_of(REPORT, live.profile)}
        # First, as `generate` follows the model's pointer until something has been promoted.
        model = built[MODEL].recipe.fingerprint
        outcome = promote_if_no_worse(self.ledger.registry, self.live, model, require_wanted)
        for asset, manifest in built.items():
            live.publish(manifest, asset)
        self.ledger.end(target_of(self.entry), State.done, outcome)
        self._clear()
        return outcome

    def _clear(self) -> None:
        """Let go of what this profile's refreshes have built, so that it can be pruned."""
        for folder in self.live.unfinished_refreshes():
            files.remove(folder)

    def _staged(self, asset: str) -> Manifest:
        if manifest := self.versions.current(asset):
            return manifest
        raise FactscribeError(f"this refresh has not built {asset}: run all of its steps")
