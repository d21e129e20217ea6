"""What became of each of a profile's dumps. Dagster queues and retries the runs."""

import enum
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from modeling.errors import FactscribeError
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.database import now
from orchestration.registry.tables import Refresh


class State(enum.StrEnum):
    waiting = enum.auto()
    """Someone has accepted it, or asked for another try."""
    running = enum.auto()
    done = enum.auto()
    failed = enum.auto()
    blocked = enum.auto()
    superseded = enum.auto()
    unreachable = enum.auto()
    """Not a dump's state: the place to look for one could not be read."""


SETTLED = (State.done, State.blocked, State.superseded)


class Target(NamedTuple):
    """The dump that a run is to refresh from."""

    dump: str
    date: str | None
    overrides: dict[str, Any]


@dataclass(frozen=True)
class Ledger:
    registry: SqlRegistry
    profile: str

    def entries(self, **values: Any) -> list[Refresh]:
        """Oldest first."""
        if not self.registry.may_exist:
            return []
        with self.registry.session() as session:
            return self._entries(session, **values)

    def begin(self, target: Target) -> Refresh:
        """Record a run. One that has nothing to do finds the entry in another state."""
        with self.registry.session(write=True) as session:
            if (entry := self._entry(session, target)).state not in SETTLED:
                for older in self._entries(session):
                    if older.id < entry.id and older.state in (State.waiting, State.running):
                        _move(older, State.superseded, "a newer dump came")
                entry.attempt += 1
                _move(entry, State.running, "")
            return entry

    def end(self, target: Target, state: State, outcome: str, attempt: int | None = None) -> None:
        """With `attempt`, nothing happens if the refresh has ended or another run has begun."""
        with self.registry.session(write=True) as session:
            entry = self._entry(session, target)
            is_open = entry.state in (State.waiting, State.running)
            if attempt is None or (is_open and entry.attempt == attempt):
                _move(entry, state, outcome)

    def update(self, seen: Refresh, **values: Any) -> None:
        with self.registry.session(write=True) as session:
            session.execute(
                sa.update(Refresh).filter_by(id=seen.id, attempt=seen.attempt).values(values)
            )

    def reopen(self, *, accept: bool) -> Refresh:
        """Ask for the last dump to be refreshed from again."""
        wanted = [State.blocked] if accept else [State.failed, State.blocked]
        if not (dumps := [entry for entry in self.entries() if entry.state != State.unreachable]):
            raise FactscribeError(f"the {self.profile} profile has had no refresh")
        with self.registry.session(write=True) as session:
            if (entry := session.get_one(Refresh, dumps[-1].id)).state not in wanted:
                raise FactscribeError(
                    f"the last refresh of {self.profile} is {entry.state}, not {wanted[0]}"
                )
            entry.accepted = entry.accepted or accept
            _move(entry, State.waiting, "accepted" if accept else "to be tried again")
            return entry

    def _entry(self, session: Session, target: Target) -> Refresh:
        for entry in self._entries(session, dump=target.dump):
            return entry
        entry = Refresh(dump=target.dump, dump_date=target.date, overrides=target.overrides)
        entry.profile, entry.state = self.profile, State.waiting
        session.add(entry)
        session.flush()
        return entry

    def _entries(self, session: Session, **values: Any) -> list[Refresh]:
        query = sa.select(Refresh).filter_by(profile=self.profile, **values)
        return list(session.scalars(query.order_by(Refresh.id)))


def _move(entry: Refresh, state: State, outcome: str) -> None:
    entry.state, entry.outcome = state, outcome
    entry.changed_at = entry.heard_at = now()
    entry.alert_due = state in (State.failed, State.blocked, State.unreachable)


def target_of(entry: Refresh) -> Target:
    return Target(entry.dump, entry.dump_date, entry.overrides)


def dump_name(entry: Refresh) -> str:
    return f"the dump of {entry.dump_date}" if entry.dump_date else f"the dump {entry.dump[:8]}"
