"""Review: a log of what reviewers did, from which the decision on each pair follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from modeling.kg.graph import Triple
from orchestration.registry.database import Base, exclusive, now
from pipelines.gkb_review import Decision

CLAIM_LASTS = timedelta(minutes=15)


class ActionRow(Base):
    __tablename__ = "review_actions"

    id: Mapped[int] = mapped_column(primary_key=True)
    pair: Mapped[str] = mapped_column(index=True)
    """The hash of its text and triples, which a new dump does not change."""
    verdict: Mapped[str | None]
    dropped: Mapped[list[str]] = mapped_column(sa.JSON)
    """The triple, if the action drops or restores one rather than giving a verdict."""
    restores: Mapped[bool] = mapped_column(server_default=sa.false())
    reviewer: Mapped[str] = mapped_column(index=True)
    made_at: Mapped[datetime]
    undone_at: Mapped[datetime | None]


class ClaimRow(Base):
    """The pair that a reviewer has open, which others are not given meanwhile."""

    __tablename__ = "review_claims"

    reviewer: Mapped[str] = mapped_column(primary_key=True)
    pair: Mapped[str]
    made_at: Mapped[datetime]


class Action(NamedTuple):
    id: int
    pair: str
    verdict: str | None
    restores: bool
    reviewer: str


_STANDING = ActionRow.undone_at.is_(None)
_IS_VERDICT = ActionRow.verdict.is_not(None)


@dataclass(frozen=True)
class Reviews:
    """Each write is committed before its method returns."""

    engine: sa.Engine

    def judge(self, reviewer: str, pair: str, verdict: str, seen: str | None = None) -> bool:
        """False, with nothing stored, if it would replace another's verdict that was not `seen`."""
        with exclusive(self.engine) as connection:
            standing = _latest(connection, ActionRow.pair == pair, _IS_VERDICT)
            is_anothers = standing is not None and standing.reviewer != reviewer
            if standing and is_anothers and standing.verdict not in (seen, verdict):
                return False
            _log(connection, reviewer=reviewer, pair=pair, verdict=verdict, dropped=[])
        return True

    def drop(self, reviewer: str, pair: str, triple: Triple) -> None:
        with self.engine.begin() as connection:
            _log(connection, reviewer=reviewer, pair=pair, dropped=triple)

    def restore(self, reviewer: str, pair: str, triple: Triple) -> None:
        with self.engine.begin() as connection:
            _log(connection, reviewer=reviewer, pair=pair, dropped=triple, restores=True)

    def undo(self, reviewer: str) -> Action | None:
        """Take back the reviewer's latest action that still stands, and return it."""
        with exclusive(self.engine) as connection:
            if last := _latest(connection, ActionRow.reviewer == reviewer):
                undoing = sa.update(ActionRow).where(ActionRow.id == last.id)
                connection.execute(undoing.values(undone_at=now()))
        return last

    def claim(self, reviewer: str, pairs: Iterable[str]) -> str | None:
        """The first of `pairs` that has no verdict and that no other reviewer has open."""
        lapsed = (ClaimRow.reviewer == reviewer) | (ClaimRow.made_at < now() - CLAIM_LASTS)
        with exclusive(self.engine) as connection:
            connection.execute(sa.delete(ClaimRow).where(lapsed))
            taken = {*connection.scalars(sa.select(ClaimRow.pair)), *_verdicts(connection)}
            if pair := next((pair for pair in pairs if pair not in taken), None):
                claim = {"reviewer": reviewer, "pair": pair, "made_at": now()}
                connection.execute(sa.insert(ClaimRow), claim)
        return pair

    def last_action(self, reviewer: str) -> Action | None:
        with self.engine.connect() as connection:
            return _latest(connection, ActionRow.reviewer == reviewer)

    def standing_verdict(self, pair: str) -> Action | None:
        with self.engine.connect() as connection:
            return _latest(connection, ActionRow.pair == pair, _IS_VERDICT)

    def verdicts(self) -> dict[str, str]:
        """The latest on each pair. Cheaper than `decisions`."""
        with self.engine.connect() as connection:
            return _verdicts(connection)

    def decisions(self, pair: str | None = None, at: datetime | None = None) -> dict[str, Decision]:
        """By pair, in the order of their first actions. With `at`, as they stood then."""
        query = sa.select(ActionRow.pair, ActionRow.verdict, ActionRow.dropped, ActionRow.restores)
        if at is None:
            query = query.where(_STANDING)
        else:
            then = at.astimezone(UTC).replace(tzinfo=None)
            query = query.where(ActionRow.made_at <= then, _STANDING | (ActionRow.undone_at > then))
        if pair is not None:
            query = query.where(ActionRow.pair == pair)
        with self.engine.connect() as connection:
            actions = connection.execute(query.order_by(ActionRow.id)).all()
        decisions: dict[str, Decision] = {}
        for key, verdict, triple, restores in actions:
            before, named = decisions.get(key, Decision()), {Triple(*triple)} if triple else set()
            dropped = {*before.dropped} - named if restores else {*before.dropped} | named
            decisions[key] = Decision(verdict or before.verdict, tuple(sorted(dropped)))
        return {key: decision for key, decision in decisions.items() if any(decision)}


def _log(connection: sa.Connection, **action: Any) -> None:
    connection.execute(sa.insert(ActionRow), {**action, "made_at": now()})


def _latest(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> Action | None:
    actions = sa.select(*(getattr(ActionRow, name) for name in Action._fields))
    newest_first = actions.where(_STANDING, *conditions).order_by(ActionRow.id.desc())
    row = connection.execute(newest_first.limit(1)).first()
    return Action(*row) if row else None


def _verdicts(connection: sa.Connection) -> dict[str, str]:
    latest = sa.select(sa.func.max(ActionRow.id)).group_by(ActionRow.pair)
    given = ActionRow.id.in_(latest.where(_STANDING, _IS_VERDICT))
    rows = connection.execute(sa.select(ActionRow.pair, ActionRow.verdict).where(given))
    return {pair: verdict for pair, verdict in rows.all() if verdict}
