"""Records of models, made from the manifests in the home.

So a home that is older than its registry, or a run killed before it could tell, loses nothing.
"""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from assets.graph import STAGES
from assets.store.versions import STAGING, Manifest
from modeling.errors import FactscribeError
from orchestration.registry.home_index import MODEL, REPORT, HomeIndex
from orchestration.registry.tables import Model

_EXPERIMENT = "experiment_models"
_NOT_SCORES = ("rows", "build_seconds")
_log = logging.getLogger(__name__)


def record_models(open_session: Callable[..., AbstractContextManager[Session]], home: str) -> None:
    """Add the models that have no record, and the scores of reports made since."""
    index = HomeIndex(home)
    if not (models := _finished(index, MODEL)):
        return
    reports = {report.recipe.inputs.get(MODEL): report for report in _finished(index, REPORT)}
    owners = _owners(index)

    def changes(session: Session) -> Iterator[tuple[Model, dict[str, Any]]]:
        recorded = {row.fingerprint: row for row in session.scalars(sa.select(Model))}
        for model in models:
            fingerprint = model.recipe.fingerprint
            row = recorded.get(fingerprint) or Model(fingerprint=fingerprint, profile="")
            values: dict[str, Any] = _provenance(index, model) if row.id is None else {}
            values["scores"] = (row.scores or {}) | _scores(model, reports.get(fingerprint))
            values["profile"] = row.profile or owners.get(fingerprint, "")
            if any(getattr(row, column) != value for column, value in values.items()):
                yield row, values

    with open_session() as session:
        if not any(changes(session)):
            return  # Without a write, so that a home that is read-only can be listed.
    with open_session(write=True) as session:
        for row, values in changes(session):
            for column, value in values.items():
                setattr(row, column, value)
            row.name = row.name or _next_name(session, row.profile)
            session.add(row)


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    """One damaged version must not hide the others."""
    try:
        yield
    except FactscribeError as error:
        _log.warning(error)


def _finished(index: HomeIndex, asset: str) -> list[Manifest]:
    """Oldest first."""
    found: list[Manifest] = []
    for fingerprint in index.versions_of(asset):
        with _passing_over_damage():
            found += filter(None, [index.manifest(fingerprint)])
    return sorted(found, key=lambda manifest: manifest.built_at)


def _owners(index: HomeIndex) -> dict[str, str]:
    """A profile comes before its experiments, whose labels begin with its own."""
    owners: dict[str, str] = {}
    for versions, asset in index.pointers():
        with _passing_over_damage():
            if asset in (MODEL, _EXPERIMENT) and (current := versions.current(asset)):
                model = current.recipe.inputs.get(MODEL, current.recipe.fingerprint)
                owners.setdefault(model, versions.profile.partition(STAGING)[0])
    return owners


def _provenance(index: HomeIndex, model: Manifest) -> dict[str, Any]:
    lineage = [model]
    with _passing_over_damage():
        lineage = list(index.lineage([model.recipe.fingerprint]).values())
    recipes = [manifest.recipe for manifest in reversed(lineage)]  # So that the nearest wins.
    dates = (manifest.metadata.get("dump_date") for manifest in lineage)
    return {
        "built_at": datetime.fromisoformat(model.built_at).replace(tzinfo=None),
        "settings": {
            f"{STAGES[recipe.asset].section}.{name}": value
            for recipe in recipes
            for name, value in recipe.settings.items()
        },
        "seed": model.recipe.settings.get("seed"),
        "code_version": model.recipe.code_version,
        "dump_date": next(filter(None, dates), None),
        "inputs": {name: value for recipe in recipes for name, value in recipe.inputs.items()},
    }


def _scores(model: Manifest, report: Manifest | None) -> dict[str, float]:
    figures = {"dev_bleu": model.metadata.get("dev_bleu"), **(report.metadata if report else {})}
    return {
        name: value
        for name, value in figures.items()
        if isinstance(value, int | float) and math.isfinite(value) and name not in _NOT_SCORES
    }


def _next_name(session: Session, profile: str) -> str:
    stem = profile.rpartition("/")[2].removesuffix(".toml") or "model"
    stems = [name.rpartition("-")[0] for name in session.scalars(sa.select(Model.name))]
    return f"{stem}-{stems.count(stem) + 1}"
