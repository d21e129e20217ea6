"""Finding recorded models, and which one each profile uses."""

import difflib

import sqlalchemy as sa
from sqlalchemy.orm import Session

from assets.store.versions import Versions
from modeling.errors import FactscribeError
from orchestration.registry.database import now
from orchestration.registry.home_index import model_folder
from orchestration.registry.tables import Model, Promotion


def all_models(session: Session) -> list[Model]:
    """Oldest first."""
    return list(session.scalars(sa.select(Model).order_by(Model.built_at, Model.id)))


def find_model(session: Session, name: str) -> Model:
    """By its name, or the fingerprint that `factscribe status` shows."""
    models = all_models(session)
    for model in models:
        if name in (model.name, model.fingerprint):
            return model
    close = difflib.get_close_matches(name.lower(), [model.name for model in models], n=1)
    advice = f"did you mean {close[0]}?" if close else "see `factscribe models list`"
    raise FactscribeError(f"there is no model {name!r}; {advice}")


def promotions(session: Session, profile: str) -> list[Promotion]:
    """The one in force, then those that undoing would go back to."""
    standing = sa.select(Promotion).filter_by(profile=profile, undone_at=None)
    return list(session.scalars(standing.order_by(Promotion.id.desc())))


def history(session: Session, model: Model) -> list[Promotion]:
    return list(session.scalars(sa.select(Promotion).filter_by(model=model).order_by(Promotion.id)))


def promoted(session: Session, profile: str) -> Model | None:
    return next((promotion.model for promotion in promotions(session, profile)), None)


def promote(session: Session, versions: Versions, model: Model, reason: str) -> None:
    model_folder(versions.home, model.name, model.fingerprint)
    if promoted(session, versions.profile) is not model:
        session.add(Promotion(profile=versions.profile, model=model, reason=reason))


def undo(session: Session, versions: Versions) -> Model | None:
    """Take back the last promotion, and return the model that is promoted now."""
    if not (standing := promotions(session, versions.profile)):
        raise FactscribeError(f"the {versions.profile} profile has no promotion to undo")
    standing[0].undone_at = now()
    if len(standing) == 1:
        return None
    earlier = standing[1]
    model_folder(versions.home, earlier.model.name, earlier.model.fingerprint)
    earlier.expired = False
    return earlier.model
