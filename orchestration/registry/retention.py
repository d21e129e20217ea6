"""Pruning: deleting the versions that nothing needs."""

import time
from collections.abc import Collection, Iterator
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from assets.graph import lineage_of
from assets.profile import Profile
from assets.store import locks
from assets.store.versions import Versions
from assets.trials import COMPARISON, MODELS
from modeling.errors import FactscribeError
from modeling.storage import files
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.home_index import MODEL, REPORT, HomeIndex, changed_at
from orchestration.registry.promotion import all_models, promotions
from orchestration.registry.tables import Promotion
from pipelines.fingerprints import checksum_of

_RESUMABLE_SECONDS = 7 * 24 * 3600
_OF_EXPERIMENTS = (COMPARISON, "experiment_scores", MODELS, "deep_model", "deep_graphs")
_PRUNABLE = (*_OF_EXPERIMENTS, *lineage_of(REPORT, Profile())[::-1])
"""Each before its inputs. Other assets are kept, with all that they need."""


class Pruned(NamedTuple):
    asset: str
    fingerprint: str
    bytes: int


def prune(
    registry: SqlRegistry,
    versions: Versions,
    profile: Profile,
    *,
    experiments: Collection[str] = (),
    dry_run: bool = False,
) -> list[Pruned]:
    """A profile gives up only its own models. It stops at any manifest that it cannot read.

    `experiments` are the profile's to give up too, by name.
    """
    index = HomeIndex(versions.home)
    if not index.asset_of:
        return []
    _require_no_build(index)
    registry.record_models(versions.home)
    own = f"{versions.profile}/experiments/"
    given_up = {
        view.profile
        for view, _ in index.pointers()
        if view.profile.startswith(own)
        and view.profile[len(own) :].partition("@")[0] in experiments
    }
    for label in () if dry_run else given_up:
        files.remove(files.join(versions.home, "profiles", label))
    # The lock keeps a model from being promoted between the choice and its deletion.
    with registry.session(write=True) as session:
        kept = _kept_models(session, index, versions.profile, profile, dry_run)
        needed = _needed(index, kept, given_up)
        unneeded = [
            fingerprint
            for asset in _PRUNABLE
            for fingerprint in index.versions_of(asset)
            if fingerprint not in needed and not _is_resumable(index, fingerprint)
        ]
        models = [fingerprint for fingerprint in unneeded if index.asset_of[fingerprint] == MODEL]
        pruned = list(_delete(index, versions, models, given_up, dry_run))
    rest = [fingerprint for fingerprint in unneeded if fingerprint not in models]
    return [*pruned, *_delete(index, versions, rest, given_up, dry_run)]


def _require_no_build(index: HomeIndex) -> None:
    """What a build reads is not on record until it has finished."""
    for location in files.children(files.join(index.home, "locks")):
        if index.manifest(location.rpartition("-")[2]):
            continue
        lock = locks.lock_at(location)
        if not (free := lock.take()) and not files.is_local(location):
            time.sleep(locks.LEASE_SECONDS + 1)  # Only then is a dead run's lease seen to be over.
            free = lock.take()
        if not free:
            raise FactscribeError(f"a run is building {location.rpartition('/')[2]}: prune later")
        lock.release()


def _kept_models(
    session: Session, index: HomeIndex, label: str, profile: Profile, dry_run: bool
) -> set[str]:
    keep = profile.refresh.keep
    stored = [model for model in all_models(session) if index.manifest(model.fingerprint)]
    own = [model for model in stored if model.profile == label]
    beyond_undo = promotions(session, label)[keep + 1 :]
    standing = session.scalars(sa.select(Promotion).filter_by(undone_at=None, expired=False))
    wanted = {promotion.model for promotion in standing if promotion not in beyond_undo}
    for promotion in () if dry_run else beyond_undo:
        promotion.expired = True
    tried = _models_of_experiments(index)
    # What an experiment still points to is kept for that reason.
    experimental = [
        model
        for model in stored
        if model.profile.startswith(f"{label}/experiments/")
        or (not model.profile and model.fingerprint in tried)
    ]
    old = [*own[:-keep], *experimental]
    given_up = {model.fingerprint for model in old if not model.kept and model not in wanted}
    adapted = (profile.model.start_from or "").rstrip("/").rpartition("/")[2]
    return set(index.versions_of(MODEL)) - (given_up - {adapted} - _bases(index, given_up))


def _models_of_experiments(index: HomeIndex) -> set[str | None]:
    trials = filter(None, map(index.manifest, index.versions_of(MODELS)))
    return {trial.recipe.inputs.get(MODEL) for trial in trials}


def _bases(index: HomeIndex, models: set[str]) -> set[str]:
    """Those that any profile's model was adapted from. Its recipe knows them only by checksum."""
    manifests = filter(None, map(index.manifest, index.versions_of(MODEL)))
    if not (used := {m.recipe.settings.get("start_from") for m in manifests} - {None, ""}):
        return set()
    return {model for model in models if checksum_of(index.folder(model), "start_from") in used}


def _needed(index: HomeIndex, models: set[str], given_up: set[str]) -> set[str]:
    others = [fingerprint for fingerprint, name in index.asset_of.items() if name not in _PRUNABLE]
    needed = set(index.lineage([*models, *others])) | _in_use(index, given_up)
    reports = [
        fingerprint
        for fingerprint in index.versions_of(REPORT)
        if (report := index.manifest(fingerprint)) and report.recipe.inputs.get(MODEL) in needed
    ]
    return needed | set(index.lineage(reports))


def _in_use(index: HomeIndex, given_up: set[str]) -> set[str]:
    """What is pointed to, and all that it was made from. A comparison needs nothing to be read."""
    pointers = ((view, asset) for view, asset in index.pointers() if view.profile not in given_up)
    current = [manifest.recipe for view, asset in pointers if (manifest := view.current(asset))]
    made = index.lineage(recipe.fingerprint for recipe in current if recipe.asset != COMPARISON)
    return {*made, *(recipe.fingerprint for recipe in current)}


def _is_resumable(index: HomeIndex, fingerprint: str) -> bool:
    """Unfinished, and recent enough for a run to carry on from it."""
    if index.manifest(fingerprint):
        return False
    folder = index.folder(fingerprint)
    times = (changed_at(files.join(folder, name)) for name in files.sizes(folder))
    return any(time.time() - changed < _RESUMABLE_SECONDS for changed in times)


def _delete(
    index: HomeIndex, versions: Versions, fingerprints: list[str], given_up: set[str], dry_run: bool
) -> Iterator[Pruned]:
    for fingerprint in fingerprints:
        # A run that began meanwhile may have taken it up.
        if fingerprint in _in_use(HomeIndex(index.home), given_up):
            continue
        asset = index.asset_of[fingerprint]
        size = sum(files.sizes(index.folder(fingerprint)).values())
        if dry_run or versions.delete(asset, fingerprint):
            yield Pruned(asset, fingerprint, size)
