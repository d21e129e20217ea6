"""A profile's refreshes, in the registry. Every trigger goes through here, so a dump runs once."""

import enum
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from assets.refresh_settings import RefreshSettings
from modeling.errors import FactscribeError
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.database import now
from orchestration.registry.tables import Refresh
from pipelines.downloads.choose import NewDump


class State(enum.StrEnum):
    waiting = enum.auto()
    running = enum.auto()
    done = enum.auto()
    failed = enum.auto()
    blocked = enum.auto()
    superseded = enum.auto()
    unreachable = enum.auto()
    """Not a dump's state: the place to look for one could not be read."""


@dataclass(frozen=True)
class Ledger:
    registry: SqlRegistry
    profile: str
    settings: RefreshSettings

    def entries(self, **values: Any) -> list[Refresh]:
        """Oldest first."""
        if not self.registry.may_exist:
            return []
        with self.registry.session() as session:
            return self._entries(session, **values)

    def entry(self, number: int) -> Refresh:
        for entry in self.entries(id=number):
            return entry
        raise FactscribeError(f"the registry has no refresh {number} of the {self.profile} profile")

    def offer(self, dump: NewDump) -> None:
        """Queue a dump that has not been seen, in place of any older one that waits."""
        with self.registry.session(write=True) as session:
            if self._entries(session, dump=dump.key):
                return
            for entry in self._entries(session, state=State.waiting):
                _move(entry, State.superseded, "a newer dump came")
            entry = Refresh(dump=dump.key, dump_date=dump.date, overrides=dump.overrides)
            entry.profile, entry.state = self.profile, State.waiting
            session.add(entry)

    def claim(self) -> Refresh | None:
        """The refresh that the caller must now run, if one is due and none is running."""
        if not self.entries(state=State.waiting):
            return None
        retry_after = timedelta(minutes=self.settings.retry_minutes)
        with self.registry.session(write=True) as session:
            if self._entries(session, state=State.running):
                return None
            for entry in self._entries(session, state=State.waiting):
                if not entry.retries_used or now() - entry.changed_at >= retry_after:
                    entry.attempt, entry.heard_at = entry.attempt + 1, now()
                    _move(entry, State.running, "")
                    return entry
        return None

    def beat(self, number: int) -> None:
        with self.registry.session(write=True) as session:
            session.get_one(Refresh, number).heard_at = now()

    def fail(self, seen: Refresh, cause: str, *, retry: bool) -> None:
        """Nothing happens if it has moved on since it was seen."""
        with self.registry.session(write=True) as session:
            entry = session.get_one(Refresh, seen.id)
            if (entry.state, entry.attempt) != (State.running, seen.attempt):
                return
            if self._entries(session, state=State.waiting):
                _move(entry, State.superseded, cause)
            elif retry and entry.retries_used < self.settings.retries:
                entry.retries_used += 1
                _move(entry, State.waiting, cause)
            else:
                _move(entry, State.failed, cause)

    def end(self, number: int, state: State, outcome: str) -> None:
        with self.registry.session(write=True) as session:
            _move(session.get_one(Refresh, number), state, outcome)

    def note_unreachable(self, cause: str) -> None:
        """At most once a month."""
        month = f"{State.unreachable} {now():%Y-%m}"
        with self.registry.session(write=True) as session:
            if not self._entries(session, dump=month):
                session.add(entry := Refresh(profile=self.profile, dump=month))
                _move(entry, State.unreachable, cause)

    def note_alerted(self, seen: Refresh) -> None:
        with self.registry.session(write=True) as session:
            for entry in self._entries(session, id=seen.id, attempt=seen.attempt):
                entry.alert_due = False

    def reopen(self, *, accept: bool) -> Refresh:
        """Queue the last dump again, with all its retries."""
        wanted = [State.blocked] if accept else [State.failed, State.blocked]
        never = FactscribeError(f"the {self.profile} profile has had no refresh")
        if self.registry.is_unmade:
            raise never
        with self.registry.session(write=True) as session:
            dumps = [e for e in self._entries(session) if e.state != State.unreachable]
            if not dumps:
                raise never
            if (entry := dumps[-1]).state not in wanted:
                raise FactscribeError(
                    f"the last refresh of {self.profile} is {entry.state}, not {wanted[0]}"
                )
            entry.retries_used, entry.accepted = 0, entry.accepted or accept
            _move(entry, State.waiting, "accepted" if accept else "to be tried again")
            return entry

    def _entries(self, session: Session, **values: Any) -> list[Refresh]:
        query = sa.select(Refresh).filter_by(profile=self.profile, **values)
        return list(session.scalars(query.order_by(Refresh.id)))


def _move(entry: Refresh, state: State, outcome: str) -> None:
    entry.state, entry.outcome, entry.changed_at = state, outcome, now()
    entry.alert_due = state in (State.failed, State.blocked, State.unreachable)


def dump_name(entry: Refresh) -> str:
    return f"the dump of {entry.dump_date}" if entry.dump_date else f"the dump {entry.dump[:8]}"
