"""GKB review: a log of what reviewers did, from which each pair's decision follows."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from modeling.kg.graph import Triple
from orchestration.registry.database import Base, now
from pipelines.gkb_review import Decision


class ActionRow(Base):
    __tablename__ = "review_actions"

    id: Mapped[int] = mapped_column(primary_key=True)
    pair: Mapped[str] = mapped_column(index=True)
    """The hash of its text and triples, which a new dump does not change."""
    verdict: Mapped[str | None]
    dropped: Mapped[list[str]] = mapped_column(sa.JSON)
    """The triple, if the action drops one rather than giving a verdict."""
    reviewer: Mapped[str] = mapped_column(index=True)
    made_at: Mapped[datetime]
    undone_at: Mapped[datetime | None]


class Action(NamedTuple):
    id: int
    pair: str
    verdict: str | None


_STANDING = ActionRow.undone_at.is_(None)


@dataclass(frozen=True)
class Reviews:
    """Each write is committed before its method returns."""

    engine: sa.Engine

    def judge(self, reviewer: str, pair: str, verdict: str) -> None:
        self._log(reviewer=reviewer, pair=pair, verdict=verdict, dropped=[])

    def drop(self, reviewer: str, pair: str, triple: Triple) -> None:
        self._log(reviewer=reviewer, pair=pair, dropped=triple)

    def undo(self, reviewer: str, action: int) -> str | None:
        """The pair of the action, or None if it is not this reviewer's. Twice is as once."""
        chosen = ActionRow.id == action, ActionRow.reviewer == reviewer
        first_time = sa.func.coalesce(ActionRow.undone_at, now())
        undoing = sa.update(ActionRow).where(*chosen).values(undone_at=first_time)
        with self.engine.begin() as connection:
            return connection.scalar(undoing.returning(ActionRow.pair))

    def last_action(self, reviewer: str) -> Action | None:
        actions = sa.select(ActionRow.id, ActionRow.pair, ActionRow.verdict)
        own = actions.where(_STANDING, ActionRow.reviewer == reviewer)
        with self.engine.connect() as connection:
            row = connection.execute(own.order_by(ActionRow.id.desc()).limit(1)).first()
        return Action(*row) if row else None

    def verdicts(self) -> dict[str, str]:
        """The latest on each pair. Cheaper than `decisions`."""
        latest = sa.select(sa.func.max(ActionRow.id)).group_by(ActionRow.pair)
        given = ActionRow.id.in_(latest.where(_STANDING, ActionRow.verdict.is_not(None)))
        with self.engine.connect() as connection:
            rows = connection.execute(sa.select(ActionRow.pair, ActionRow.verdict).where(given))
            return {pair: verdict for pair, verdict in rows.all() if verdict}

    def decisions(self, pair: str | None = None, at: datetime | None = None) -> dict[str, Decision]:
        """By pair: for one, or for all that have any. With `at`, as they stood then."""
        query = sa.select(ActionRow.pair, ActionRow.verdict, ActionRow.dropped)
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
        for key, verdict, triple in actions:
            before = decisions.get(key, Decision())
            dropped = {*before.dropped, Triple(*triple)} if triple else before.dropped
            decisions[key] = Decision(verdict or before.verdict, tuple(sorted(dropped)))
        return decisions

    def _log(self, **action: Any) -> None:
        with self.engine.begin() as connection:
            connection.execute(sa.insert(ActionRow), {**action, "made_at": now()})
