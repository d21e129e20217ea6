"""Noticing that a refresh's run has failed or died, which Dagster's default launcher does not."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg

from modeling.errors import FactscribeError
from orchestration.refresh.ledger import Ledger, State
from orchestration.registry.database import now
from orchestration.registry.tables import Refresh

NUMBER_TAG, ATTEMPT_TAG = "factscribe/refresh", "factscribe/attempt"
_BEAT_SECONDS = 20
_LONGEST_QUEUE = timedelta(days=1)
_Event = dg.DagsterEventType


def tags_of(entry: Refresh) -> dict[str, str]:
    return {NUMBER_TAG: str(entry.id), ATTEMPT_TAG: str(entry.attempt)}


@contextmanager
def heartbeat(ledger: Ledger, number: int) -> Iterator[None]:
    """A step can work for hours and log nothing."""
    stopped = threading.Event()

    def beat() -> None:
        while True:
            with suppress(FactscribeError):  # The database may be back in time for the next.
                ledger.beat(number)
            if stopped.wait(_BEAT_SECONDS):
                return

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def review_runs(ledger: Ledger, instance: dg.DagsterInstance) -> None:
    """A run that succeeds says so itself."""
    for entry in ledger.entries(state=State.running):
        run = next(iter(instance.get_runs(dg.RunsFilter(tags=tags_of(entry)), limit=1)), None)
        if run and run.status == dg.DagsterRunStatus.CANCELED:
            ledger.fail(entry, "its run was cancelled", retry=False)
        elif run and run.is_finished:
            ledger.fail(entry, _cause(instance, run), retry=True)
        else:
            _give_up_if_silent(ledger, entry, instance, run)


def _give_up_if_silent(
    ledger: Ledger, entry: Refresh, instance: dg.DagsterInstance, run: dg.DagsterRun | None
) -> None:
    heard = _last_heard(entry, instance, run)
    if now() - heard <= _patience(ledger, instance, run):
        return
    cause = "its run was never started"
    if run:
        cause = f"its run has given no sign of life since {heard:%F %R} UTC"
        instance.report_run_failed(run, f"The refresh was given up: {cause}.")
    ledger.fail(entry, cause, retry=True)


def _last_heard(
    entry: Refresh, instance: dg.DagsterInstance, run: dg.DagsterRun | None
) -> datetime:
    """Dagster's events count too: a run that has just left a queue has not begun to beat."""
    last = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records if run else []
    logged = (datetime.fromtimestamp(event.timestamp, UTC).replace(tzinfo=None) for event in last)
    return max([entry.heard_at, *logged])


def _patience(ledger: Ledger, instance: dg.DagsterInstance, run: dg.DagsterRun | None) -> timedelta:
    """Nothing beats while a run or a step waits in a queue."""
    usual = timedelta(minutes=ledger.settings.orphan_minutes)
    if not run:
        return usual
    submitted = _steps(instance, run, _Event.ENGINE_EVENT, _Event.STEP_WORKER_STARTING)
    started = _steps(instance, run, _Event.STEP_START, _Event.RESOURCE_INIT_STARTED)
    if run.status == dg.DagsterRunStatus.QUEUED or submitted - started:
        return max(usual, _LONGEST_QUEUE)
    return usual


def _events(
    instance: dg.DagsterInstance, run: dg.DagsterRun, *kinds: _Event
) -> list[dg.DagsterEvent]:
    return [log.get_dagster_event() for log in instance.all_logs(run.run_id, of_type=set(kinds))]


def _steps(instance: dg.DagsterInstance, run: dg.DagsterRun, *kinds: _Event) -> set[str]:
    return {event.step_key for event in _events(instance, run, *kinds) if event.step_key}


def _cause(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str:
    for event in _events(instance, run, _Event.STEP_FAILURE):
        failure = event.step_failure_data
        told = failure.user_failure_data and failure.user_failure_data.description
        return f"{event.step_key}: {told or _innermost(failure.error)}"
    for event in _events(instance, run, _Event.RUN_FAILURE):
        error = getattr(event.event_specific_data, "error", None)
        return _innermost(error) or event.message or ""
    return "its run ended before its last step"


def _innermost(error: Any) -> str:
    while error and error.cause:
        error = error.cause
    return error.message.strip() if error else ""
