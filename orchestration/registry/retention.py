"""Pruning: deleting the versions that nothing needs."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from assets.graph import lineage_of
from assets.profile import Profile
from modeling.errors import FactscribeError
from modeling.storage import files, locks
from modeling.storage.settings import checksum_of
from modeling.storage.versions import Versions
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.promotion import all_models, promotions
from orchestration.registry.recording import record_models
from orchestration.registry.stock import MODEL, REPORT, Stock, changed_at
from orchestration.registry.tables import Promotion

_RESUMABLE_SECONDS = 7 * 24 * 3600
_PRUNABLE = lineage_of(REPORT, Profile())[::-1]
"""Each before its inputs. Other assets, such as experiments, are kept, with all that they need."""


class Pruned(NamedTuple):
    asset: str
    fingerprint: str
    bytes: int


def prune(
    registry: SqlRegistry, versions: Versions, profile: Profile, *, dry_run: bool = False
) -> list[Pruned]:
    """A profile gives up only its own models. It stops at any manifest that it cannot read."""
    stock = Stock(versions.home)
    if not stock.asset_of:
        return []
    _require_no_build(stock)
    record_models(registry, versions.home)
    # The lock keeps a model from being promoted between the choice and its deletion.
    with registry.session(write=True) as session:
        kept = _kept_models(session, stock, versions.profile, profile, dry_run)
        needed = _needed(stock, kept)
        unneeded = [
            fingerprint
            for asset in _PRUNABLE
            for fingerprint in stock.versions_of(asset)
            if fingerprint not in needed and not _is_resumable(stock, fingerprint)
        ]
        models = [fingerprint for fingerprint in unneeded if stock.asset_of[fingerprint] == MODEL]
        pruned = list(_delete(stock, versions, models, dry_run))
    rest = [fingerprint for fingerprint in unneeded if fingerprint not in models]
    return [*pruned, *_delete(stock, versions, rest, dry_run)]


def _require_no_build(stock: Stock) -> None:
    """What a build reads is not on record until it has finished."""
    for location in files.children(files.join(stock.home, "locks")):
        if stock.manifest(location.rpartition("-")[2]):
            continue
        lock = locks.lock_at(location)
        if not (free := lock.take()) and not files.is_local(location):
            time.sleep(locks.LEASE_SECONDS + 1)  # Only then is a dead run's lease seen to be over.
            free = lock.take()
        if not free:
            raise FactscribeError(f"a run is building {location.rpartition('/')[2]}: prune later")
        lock.release()


def _kept_models(
    session: Session, stock: Stock, label: str, profile: Profile, dry_run: bool
) -> set[str]:
    keep = profile.refresh.keep
    stored = [model for model in all_models(session) if stock.manifest(model.fingerprint)]
    own = [model for model in stored if model.profile == label]
    beyond_undo = promotions(session, label)[keep + 1 :]
    standing = session.scalars(sa.select(Promotion).filter_by(undone_at=None, expired=False))
    wanted = {promotion.model for promotion in standing if promotion not in beyond_undo}
    for promotion in () if dry_run else beyond_undo:
        promotion.expired = True
    given_up = {m.fingerprint for m in own[:-keep] if not m.kept and m not in wanted}
    adapted = (profile.model.start_from or "").rstrip("/").rpartition("/")[2]
    return set(stock.versions_of(MODEL)) - (given_up - {adapted} - _bases(stock, given_up))


def _bases(stock: Stock, models: set[str]) -> set[str]:
    """Those that any profile's model was adapted from. Its recipe knows them only by checksum."""
    manifests = filter(None, map(stock.manifest, stock.versions_of(MODEL)))
    if not (used := {m.recipe.settings.get("start_from") for m in manifests} - {None, ""}):
        return set()
    return {model for model in models if checksum_of(stock.folder(model), "start_from") in used}


def _needed(stock: Stock, models: set[str]) -> set[str]:
    others = [fingerprint for fingerprint, name in stock.asset_of.items() if name not in _PRUNABLE]
    needed = set(stock.lineage([*models, *others, *_current(stock)]))
    reports = [
        fingerprint
        for fingerprint in stock.versions_of(REPORT)
        if (report := stock.manifest(fingerprint)) and report.recipe.inputs.get(MODEL) in needed
    ]
    return needed | set(stock.lineage(reports))


def _current(stock: Stock) -> list[str]:
    current = (versions.current(asset) for versions, asset in stock.pointers())
    return [manifest.recipe.fingerprint for manifest in current if manifest]


def _is_resumable(stock: Stock, fingerprint: str) -> bool:
    """Unfinished, and recent enough for a run to carry on from it."""
    if stock.manifest(fingerprint):
        return False
    folder = stock.folder(fingerprint)
    times = (changed_at(files.join(folder, name)) for name in files.sizes(folder))
    return any(time.time() - changed < _RESUMABLE_SECONDS for changed in times)


def _delete(
    stock: Stock, versions: Versions, fingerprints: list[str], dry_run: bool
) -> Iterator[Pruned]:
    for fingerprint in fingerprints:
        # A run that began meanwhile may have taken it up.
        if fingerprint in Stock(stock.home).lineage(_current(stock)):
            continue
        asset = stock.asset_of[fingerprint]
        size = sum(files.sizes(stock.folder(fingerprint)).values())
        if dry_run or versions.delete(asset, fingerprint):
            yield Pruned(asset, fingerprint, size)
