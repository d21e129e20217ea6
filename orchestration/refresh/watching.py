"""Whether a profile has a new dump."""

import glob
import posixpath
import time
from dataclasses import dataclass, replace

from assets.graph import upstream_of
from assets.profile import Profile
from assets.sources import in_home, newest_dump
from assets.store.versions import Manifest, Versions
from modeling.errors import FactscribeError
from modeling.storage import files
from orchestration.environment import registry_location, versions_of
from orchestration.profiles import load_profile
from orchestration.registry import address
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.home_index import MODEL, HomeIndex, changed_at
from orchestration.registry.refreshes import SETTLED, Ledger, State, Target, dump_name
from pipelines.downloads.choose import NewDump, known_dump
from pipelines.downloads.settings import is_web_address
from pipelines.dumps.locate import is_index

HOW_TO_ACCEPT = "To use it all the same, run `factscribe refresh accept`"
_DUMP = "wikipedia_dump"


@dataclass(frozen=True)
class Watch:
    profile: Profile
    """As its file has it, so not held to the dump that was built last."""
    versions: Versions
    ledger: Ledger

    @classmethod
    def of(cls, name: str) -> "Watch":
        profile, versions = load_profile(name), versions_of(name)
        registry = SqlRegistry(registry_location())
        return cls(profile, versions, Ledger(registry, versions.profile))

    @property
    def is_on_the_web(self) -> bool:
        return not self.profile.dump or is_web_address(self.profile.dump)

    def look(self, *, again: bool = False) -> Target | str:
        """The newest dump if it is new, or else why there is none. It changes nothing.

        `again` counts a dump whose refresh has not been seen through.
        """
        if _DUMP not in upstream_of(MODEL, self.profile):
            return "this profile adapts a model, and reads no dump"
        address.required_url(self.ledger.registry.location)
        if not (found := newest_dump(self.profile, self.versions)):
            return self._why_none(str(self.profile.dump))
        for seen in self.ledger.entries(dump=found.key):
            if not again or seen.state in SETTLED:
                advice = f". {HOW_TO_ACCEPT}" if seen.state == State.blocked else ""
                return f"no new dump: the refresh of {dump_name(seen)} is {seen.state}{advice}"
        if self._is_being_copied(found):
            return "a dump's files are still changing"
        if (built := self._built()) and not self._is_newer(found, built):
            return "no new dump: the model was built from the newest"
        return Target(found.key, found.date, found.overrides)

    def _why_none(self, source: str) -> str:
        """A disk that is not mounted must not pass for a quiet month."""
        if not (self.is_on_the_web or glob.has_magic(source) or files.exists(source)):
            raise FactscribeError(f"{source} does not exist")
        return f"{source} holds no complete dump"

    def _is_being_copied(self, found: NewDump) -> bool:
        """The part that is on its way may have a hidden name, as rsync gives it."""
        if self.is_on_the_web:
            return False
        folders = {posixpath.dirname(location) for location in found.files}
        beside = (child for folder in folders for child in files.children(folder))
        names = (name for name in beside if ".xml" in posixpath.basename(name) or is_index(name))
        quiet = self.profile.refresh.quiet_seconds
        return any(abs(time.time() - changed_at(name)) < quiet for name in {*names, *found.files})

    def _built(self) -> Manifest | None:
        """The dump behind the profile's current model."""
        model = self.versions.current(MODEL)
        lineage = HomeIndex(self.versions.home).lineage([model.recipe.fingerprint] if model else [])
        return next((m for m in lineage.values() if m.recipe.asset == _DUMP), None)

    def _is_newer(self, found: NewDump, built: Manifest) -> bool:
        if found.date and found.date < built.metadata.get("dump_date", ""):
            return False
        identity = built.recipe.inputs["the dump"]
        if not self.profile.dump:
            return found.key != identity
        size = sum(size or 0 for name, size in found.files.items() if not is_index(name))
        if size != built.metadata["bytes"]:
            return True
        # The same files may have been touched, or copied again. Only then are they read.
        download = replace(in_home(self.profile, self.versions).download, date=found.date or "")
        return known_dump(self.profile.dump, download).identity != identity
