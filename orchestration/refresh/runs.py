"""A refresh's Dagster runs: their tags, why one failed, and whether one has died unnoticed."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg

from modeling.errors import FactscribeError
from orchestration.registry.database import now
from orchestration.registry.refreshes import Ledger, Target
from orchestration.registry.tables import Refresh

JOB_NAME = "refresh"
PROFILE_TAG, TARGET_TAG = "factscribe/profile", "factscribe/refresh_from"
ATTEMPT_TAG = "factscribe/attempt"
MAX_RETRIES_TAG, RETRY_NUMBER_TAG = "dagster/max_retries", "dagster/retry_number"
_BEAT_SECONDS = 20
_LONGEST_QUEUE = timedelta(days=1)
_Event, _Status = dg.DagsterEventType, dg.DagsterRunStatus
_UNFINISHED = list(set(_Status) - {_Status.SUCCESS, _Status.FAILURE, _Status.CANCELED})


def tags_of(ledger: Ledger, target: Target, attempt: int) -> dict[str, str]:
    return {PROFILE_TAG: ledger.profile, TARGET_TAG: json.dumps(target), ATTEMPT_TAG: str(attempt)}


def target_of(run: dg.DagsterRun) -> Target | None:
    return Target(*json.loads(run.tags[TARGET_TAG])) if TARGET_TAG in run.tags else None


def reread(context: dg.OpExecutionContext) -> dg.DagsterRun:
    """Another step may have tagged the run, or someone may have cancelled it."""
    return context.instance.get_run_by_id(context.run_id) or context.run


def unfinished(instance: dg.DagsterInstance, ledger: Ledger) -> Sequence[dg.DagsterRun]:
    tags = {PROFILE_TAG: ledger.profile}
    return instance.get_runs(dg.RunsFilter(job_name=JOB_NAME, statuses=_UNFINISHED, tags=tags))


@contextmanager
def heartbeat(ledger: Ledger, entry: Refresh) -> Iterator[None]:
    """A step can work for hours and log nothing, and Dagster's default launcher watches no run."""
    stopped = threading.Event()

    def beat() -> None:
        while not stopped.wait(_BEAT_SECONDS):
            with suppress(FactscribeError):  # The database may be back in time for the next.
                ledger.update(entry, heard_at=now())

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def silent_since(
    instance: dg.DagsterInstance, ledger: Ledger, run: dg.DagsterRun, patience: timedelta
) -> datetime | None:
    """None while it may be alive. Nothing beats while a run or a step waits in a queue."""
    submitted = _steps(instance, run, _Event.ENGINE_EVENT, _Event.STEP_WORKER_STARTING)
    started = _steps(instance, run, _Event.STEP_START, _Event.RESOURCE_INIT_STARTED)
    if run.status == _Status.QUEUED or submitted - started:
        patience = max(patience, _LONGEST_QUEUE)
    last = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
    logged = [datetime.fromtimestamp(event.timestamp, UTC).replace(tzinfo=None) for event in last]
    target = target_of(run)
    beats = [entry.heard_at for entry in ledger.entries(dump=target.dump)] if target else []
    heard = max([*logged, *beats], default=now())
    return heard if now() - heard > patience else None


def _events(
    instance: dg.DagsterInstance, run: dg.DagsterRun, *kinds: dg.DagsterEventType
) -> list[dg.DagsterEvent]:
    return [log.get_dagster_event() for log in instance.all_logs(run.run_id, of_type=set(kinds))]


def _steps(
    instance: dg.DagsterInstance, run: dg.DagsterRun, *kinds: dg.DagsterEventType
) -> set[str]:
    return {event.step_key for event in _events(instance, run, *kinds) if event.step_key}


def cause_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str:
    if run.status == _Status.CANCELED:
        return "its run was cancelled"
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
