"""The dumps that a refresh has stopped, which their profile may not use until they are accepted."""

import posixpath
from dataclasses import dataclass

from assets.store.versions import STAGING, Recipe, Versions
from modeling.errors import FactscribeError
from modeling.storage import files

_FORMAT_VERSION = 1


@dataclass(frozen=True)
class BlockedDumps:
    """Each is known by its content, whatever its files are called later."""

    versions: Versions

    def add(self, dump: Recipe, refresh: int, message: str) -> None:
        record = {"format_version": _FORMAT_VERSION, "refresh": refresh, "message": message}
        files.write_json(self._location(dump), record)

    def refuse(self, dump: Recipe) -> None:
        if files.exists(location := self._location(dump)):
            raise FactscribeError(files.read_versioned_json(location, _FORMAT_VERSION)["message"])

    def release(self, dump: Recipe) -> None:
        files.remove(self._location(dump))

    def awaiting_a_decision(self) -> str | None:
        """Why the last refresh was stopped, if it was."""
        unfinished = set(map(posixpath.basename, self.versions.unfinished_refreshes()))
        for location in files.children(self._folder, ".json"):
            record = files.read_versioned_json(location, _FORMAT_VERSION)
            if f"{self.versions.profile}{STAGING}{record['refresh']}" in unfinished:
                return str(record["message"])
        return None

    @property
    def _folder(self) -> str:
        return files.join(self.versions.home, "blocked", self.versions.profile)

    def _location(self, dump: Recipe) -> str:
        return files.join(self._folder, f"{dump.inputs['the dump']}.json")
