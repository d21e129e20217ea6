"""Rating studies, their raters and their ratings."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from modeling.errors import FactscribeError
from modeling.ratings.criteria import CRITERIA
from modeling.ratings.study import Item, Rating, Study
from orchestration.registry.database import Base, exclusive, now


class StudyRow(Base):
    __tablename__ = "studies"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    seed: Mapped[int] = mapped_column(sa.BigInteger)
    models: Mapped[list[str]] = mapped_column(sa.JSON)
    size: Mapped[int]
    made_at: Mapped[datetime]


class ItemRow(Base):
    __tablename__ = "study_items"

    study_id: Mapped[int] = mapped_column(sa.ForeignKey("studies.id"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    triples: Mapped[list[list[str]]] = mapped_column(sa.JSON)
    subset: Mapped[str]
    texts: Mapped[dict[str, str]] = mapped_column(sa.JSON)


class RaterRow(Base):
    __tablename__ = "raters"

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(sa.ForeignKey("studies.id"))
    name: Mapped[str]
    secret: Mapped[str] = mapped_column(unique=True)
    revoked: Mapped[bool] = mapped_column(server_default=sa.false())


class RatingRow(Base):
    __tablename__ = "ratings"

    rater_id: Mapped[int] = mapped_column(sa.ForeignKey("raters.id"), primary_key=True)
    item: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[int] = mapped_column(primary_key=True)
    correctness: Mapped[int]
    grammar: Mapped[int]
    fluency: Mapped[int]
    made_at: Mapped[datetime]


class NotFound(FactscribeError):
    """No study or rater has the name."""


class Summary(NamedTuple):
    name: str
    models: list[str]
    size: int


class Rater(NamedTuple):
    id: int
    name: str
    secret: str
    """What their link holds."""
    revoked: bool
    study_id: int
    size: int
    """Graphs in their study."""


Scores = Mapping[int, Mapping[str, int]]
"""For one item: by the place of the text, then by criterion."""

_RATERS = sa.select(
    RaterRow.id, RaterRow.name, RaterRow.secret, RaterRow.revoked, StudyRow.id, StudyRow.size
).join(StudyRow)
_ITEMS = sa.select(ItemRow.triples, ItemRow.subset, ItemRow.texts)
_SCORES = [getattr(RatingRow, name) for name in CRITERIA]


@dataclass(frozen=True)
class Studies:
    """Each write is committed before its method returns."""

    engine: sa.Engine

    def create(self, study: Study, raters: int) -> None:
        row = {"name": study.name, "seed": study.seed, "models": study.models, "made_at": now()}
        with exclusive(self.engine) as connection:
            _require_new(connection, study.name)
            adding = sa.insert(StudyRow).values(**row, size=len(study.items))
            study_id = connection.execute(adding.returning(StudyRow.id)).scalar_one()
            items = ({**asdict(item), "place": place} for place, item in enumerate(study.items))
            connection.execute(sa.insert(ItemRow), [{**i, "study_id": study_id} for i in items])
            for _ in range(raters):
                _add_rater(connection, study_id)

    def require_new(self, name: str) -> None:
        with self.engine.connect() as connection:
            _require_new(connection, name)

    def add_rater(self, name: str) -> None:
        with exclusive(self.engine) as connection:
            _add_rater(connection, _id_of(connection, name))

    def revoke(self, name: str, rater: str) -> None:
        """Close a rater's link. Their ratings stay."""
        self._change_rater(name, rater, revoked=True)

    def renew(self, name: str, rater: str) -> None:
        """Give a rater a new link to the same work, in place of the old one."""
        self._change_rater(name, rater, revoked=False, secret=_new_secret())

    def delete(self, name: str) -> None:
        """With its raters and their ratings."""
        with exclusive(self.engine) as connection:
            study_id = _id_of(connection, name)
            raters = sa.select(RaterRow.id).where(RaterRow.study_id == study_id)
            connection.execute(sa.delete(RatingRow).where(RatingRow.rater_id.in_(raters)))
            for table in (RaterRow, ItemRow):
                connection.execute(sa.delete(table).where(table.study_id == study_id))
            connection.execute(sa.delete(StudyRow).where(StudyRow.id == study_id))

    def summaries(self) -> list[Summary]:
        studies = sa.select(StudyRow.name, StudyRow.models, StudyRow.size).order_by(StudyRow.id)
        with self.engine.connect() as connection:
            return [Summary(*row) for row in connection.execute(studies)]

    def all(self) -> list[Study]:
        return [self.study(summary.name) for summary in self.summaries()]

    def study(self, name: str) -> Study:
        with self.engine.connect() as connection:
            study_id = _id_of(connection, name)
            about = sa.select(StudyRow.seed, StudyRow.models).where(StudyRow.id == study_id)
            seed, models = connection.execute(about).one()
            items = _ITEMS.where(ItemRow.study_id == study_id).order_by(ItemRow.place)
            ratings = (
                sa.select(RaterRow.name, RatingRow.item, RatingRow.text, *_SCORES)
                .join_from(RatingRow, RaterRow)
                .where(RaterRow.study_id == study_id)
                .order_by(RaterRow.id, RatingRow.item, RatingRow.text)
            )
            return Study(
                name,
                seed,
                models,
                [Item(*row) for row in connection.execute(items)],
                [Rating(*row) for row in connection.execute(ratings)],
            )

    def raters(self, name: str) -> list[Rater]:
        with self.engine.connect() as connection:
            raters = _RATERS.where(StudyRow.id == _id_of(connection, name)).order_by(RaterRow.id)
            return [Rater(*row) for row in connection.execute(raters)]

    def rater(self, secret: str) -> Rater | None:
        with self.engine.connect() as connection:
            row = connection.execute(_RATERS.where(RaterRow.secret == secret)).first()
        return Rater(*row) if row else None

    def item(self, rater: Rater, place: int) -> Item:
        query = _ITEMS.where(ItemRow.study_id == rater.study_id, ItemRow.place == place)
        with self.engine.connect() as connection:
            return Item(*connection.execute(query).one())

    def rated_items(self, rater: Rater) -> set[int]:
        query = sa.select(RatingRow.item).where(RatingRow.rater_id == rater.id).distinct()
        with self.engine.connect() as connection:
            return set(connection.scalars(query))

    def scores(self, rater: Rater, item: int) -> Scores:
        query = sa.select(RatingRow.text, *_SCORES).where(*_given(rater, item))
        with self.engine.connect() as connection:
            rows = connection.execute(query).all()
        return {text: dict(zip(CRITERIA, scores, strict=True)) for text, *scores in rows}

    def rate(self, rater: Rater, item: int, scores: Scores) -> None:
        """All of an item's texts at once, in place of the rater's earlier scores for it."""
        shared = {"rater_id": rater.id, "item": item, "made_at": now()}
        rows = [{**shared, "text": text, **given} for text, given in scores.items()]
        with exclusive(self.engine) as connection:
            connection.execute(sa.delete(RatingRow).where(*_given(rater, item)))
            connection.execute(sa.insert(RatingRow), rows)

    def _change_rater(self, name: str, rater: str, **values: object) -> None:
        with exclusive(self.engine) as connection:
            chosen = RaterRow.study_id == _id_of(connection, name), RaterRow.name == rater
            if not connection.execute(sa.update(RaterRow).where(*chosen).values(values)).rowcount:
                raise NotFound(f"the study {name!r} has no rater named {rater!r:.80}")


def _given(rater: Rater, item: int) -> Sequence[sa.ColumnElement[bool]]:
    return RatingRow.rater_id == rater.id, RatingRow.item == item


def _find(connection: sa.Connection, name: str) -> int | None:
    return connection.scalar(sa.select(StudyRow.id).where(StudyRow.name == name))


def _id_of(connection: sa.Connection, name: str) -> int:
    if (study_id := _find(connection, name)) is None:
        raise NotFound(f"there is no study named {name!r:.80}")
    return study_id


def _require_new(connection: sa.Connection, name: str) -> None:
    if _find(connection, name) is not None:
        raise FactscribeError(f"a study named {name!r} exists already")


def _add_rater(connection: sa.Connection, study_id: int) -> None:
    count = connection.execute(sa.select(sa.func.count()).where(RaterRow.study_id == study_id))
    rater = {"name": f"rater {count.scalar_one() + 1}", "secret": _new_secret()}
    connection.execute(sa.insert(RaterRow), {**rater, "study_id": study_id})


def _new_secret() -> str:
    return secrets.token_hex(16)
