"""All that a home holds, whichever profile built it."""

import os
import posixpath
from collections.abc import Iterable

from assets.store.versions import MANIFEST, Manifest, Versions, read_manifest, version_folder
from modeling.errors import FactscribeError
from modeling.storage import files

MODEL, REPORT = "gcp_model", "evaluation_report"


def has_version(home: str, asset: str, fingerprint: str) -> bool:
    return files.exists(files.join(version_folder(home, asset, fingerprint), MANIFEST))


def model_folder(home: str, name: str, fingerprint: str) -> str:
    if not has_version(home, MODEL, fingerprint):
        raise FactscribeError(
            f"the model {name} is no longer in {home}: choose another from `factscribe models list`"
        )
    return version_folder(home, MODEL, fingerprint)


class HomeIndex:
    """A listing made once. A fingerprint covers its asset's name, so it alone names a version."""

    def __init__(self, home: str) -> None:
        self.home = home
        self.asset_of = {
            fingerprint: asset
            for asset in _names(files.join(home, "assets"))
            for fingerprint in _names(files.join(home, "assets", asset))
        }
        self._manifests: dict[str, Manifest | None] = {}

    def folder(self, fingerprint: str) -> str:
        return version_folder(self.home, self.asset_of[fingerprint], fingerprint)

    def versions_of(self, asset: str) -> list[str]:
        return [fingerprint for fingerprint, name in self.asset_of.items() if name == asset]

    def manifest(self, fingerprint: str) -> Manifest | None:
        """None unless it is a finished version."""
        if fingerprint in self.asset_of and fingerprint not in self._manifests:
            self._manifests[fingerprint] = read_manifest(self.folder(fingerprint))
        return self._manifests.get(fingerprint)

    def lineage(self, fingerprints: Iterable[str]) -> dict[str, Manifest]:
        """These versions and all that they were made from, as far as the home still has them."""
        found: dict[str, Manifest] = {}
        waiting = list(fingerprints)
        while waiting:
            fingerprint = waiting.pop()
            if fingerprint not in found and (manifest := self.manifest(fingerprint)):
                found[fingerprint] = manifest
                waiting += manifest.recipe.inputs.values()
        return found

    def pointers(self) -> list[tuple[Versions, str]]:
        """Each profile's and experiment's view of the home, with each asset that it points to."""
        found = map(posixpath.split, files.sizes(files.join(self.home, "profiles")))
        return [
            (Versions(self.home, label), name.removesuffix(".json"))
            for label, name in sorted(found)
            if name.endswith(".json") and not name.startswith(".")
        ]


def changed_at(location: str) -> float:
    """A copy can keep a file's time of modification, but not its time of change."""
    fs, path = files.filesystem(location)
    return os.stat(path).st_ctime if files.is_local(location) else fs.modified(path).timestamp()


def _names(folder: str) -> list[str]:
    """A file manager's own files are passed over."""
    names = map(posixpath.basename, files.children(folder))
    return [name for name in names if not name.startswith(".")]
