"""Locks that end with the process that holds them."""

import logging
import posixpath
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from modeling.errors import FactscribeError
from modeling.storage import files

LEASE_SECONDS = 60.0
_POLL_SECONDS = 0.5
_RELEASED = b"released"
_log = logging.getLogger(__name__)


class Lock(Protocol):
    def take(self) -> bool:
        """Without waiting; False if another holds it."""

    def confirm(self) -> None:
        """Raise unless it is still held. Call this before publishing what it guarded."""

    def release(self) -> None: ...


def lock_at(location: str) -> Lock:
    return _KernelLock(location) if files.is_local(location) else _Lease(location)


@contextmanager
def holding(location: str, waiting_message: str) -> Iterator[Lock]:
    lock = lock_at(location)
    if not lock.take():
        _log.info(waiting_message)
        while not lock.take():
            time.sleep(_POLL_SECONDS)
    try:
        yield lock
    finally:
        lock.release()


class _KernelLock:
    def __init__(self, location: str) -> None:
        from filelock import FileLock

        # The empty file stays behind, and the next to want the lock may be another account.
        self._lock = FileLock(files.filesystem(location)[1], mode=0o666)

    def take(self) -> bool:
        with suppress(TimeoutError):
            self._lock.acquire(blocking=False)
        return self._lock.is_locked

    def confirm(self) -> None:
        """Nothing can take it from a living process."""

    def release(self) -> None:
        self._lock.release()


class _Lease:
    """An object store has no locks, but lets only one writer create an object.

    Each holder creates the next numbered object in a folder and keeps rewriting it. One that has
    not changed for a while is a dead run's. The waiter times that itself, so clocks may differ.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._seen: tuple[int, bytes] | None = None
        self._seen_at = 0.0
        self._turn = 0
        self._released = threading.Event()
        self._renewing = threading.Thread(target=self._renew, daemon=True)

    def take(self) -> bool:
        last = self._last_turn()
        if last and not self._is_over(last):
            return False
        if not files.create_bytes(self._location(last + 1), uuid.uuid4().bytes):
            return False
        self._turn = last + 1
        self._renewing.start()
        return True

    def confirm(self) -> None:
        if self._last_turn() != self._turn:
            raise FactscribeError(
                f"another run took over {self._folder}, which this one could not renew for "
                f"{LEASE_SECONDS:.0f} seconds"
            )

    def release(self) -> None:
        self._released.set()
        self._renewing.join()
        self._write(_RELEASED)

    def _is_over(self, turn: int) -> bool:
        content = files.read_bytes(self._location(turn))
        if (turn, content) != self._seen:
            self._seen, self._seen_at = (turn, content), time.monotonic()
        return content == _RELEASED or time.monotonic() - self._seen_at > LEASE_SECONDS

    def _renew(self) -> None:
        while not self._released.wait(LEASE_SECONDS / 6):
            self._write(uuid.uuid4().bytes)

    def _write(self, content: bytes) -> None:
        # Each store has errors of its own. A write that fails only lets the lease run out.
        with suppress(Exception):
            files.write_bytes(self._location(self._turn), content)

    def _last_turn(self) -> int:
        turns = (posixpath.basename(turn) for turn in files.children(self._folder, ".lease"))
        return max((int(turn.removesuffix(".lease")) for turn in turns), default=0)

    def _location(self, turn: int) -> str:
        return files.join(self._folder, f"{turn}.lease")
