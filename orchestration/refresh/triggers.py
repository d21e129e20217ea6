"""The sensors and the schedule. They only ask for runs, so a preview of one changes nothing."""

import json
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import dagster as dg

from assets.refresh_settings import RefreshSettings
from modeling.errors import FactscribeError
from orchestration.environment import profile_name
from orchestration.refresh import runs
from orchestration.refresh.alerts import alert_request, refresh_alert
from orchestration.refresh.watching import Watch
from orchestration.registry.database import now
from orchestration.registry.refreshes import State, Target, target_of

Tick = dg.RunRequest | dg.SkipReason

_HOUR = 3600
_DAY = 24 * _HOUR
_ON, _OFF = dg.DefaultSensorStatus.RUNNING, dg.DefaultSensorStatus.STOPPED


def sensors(job: dg.JobDefinition, settings: RefreshSettings) -> list[dg.SensorDefinition]:
    watching: dict[str, Any] = {
        "monitored_jobs": [job],
        "request_job": refresh_alert,
        "default_status": _ON,
    }
    return [
        dg.sensor(
            jobs=[job, refresh_alert],
            description="Starts a refresh when the profile's folder or site has a new dump. It "
            "looks at a folder every minute, and asks a site once an hour.",
            minimum_interval_seconds=min(max(settings.quiet_seconds, 5), 60),
            default_status=_ON if settings.sensor else _OFF,
        )(new_dump),
        dg.sensor(
            jobs=[job, refresh_alert],
            description="Starts the refresh that `factscribe refresh accept` or `retry` asked for, "
            "and notices a run that has died without a word. It looks for no dump.",
            minimum_interval_seconds=60,
            default_status=_ON,
        )(refresh_monitor),
        dg.run_failure_sensor(
            name="refresh_failed",
            description="Sends an alert when a refresh is blocked, or has failed its last retry.",
            **watching,
        )(alert_of_ending),
        dg.run_status_sensor(
            dg.DagsterRunStatus.CANCELED,
            name="refresh_cancelled",
            description="Sends an alert when a refresh is cancelled. It is not retried.",
            **watching,
        )(alert_of_ending),
    ]


def schedule(job: dg.JobDefinition, settings: RefreshSettings) -> dg.ScheduleDefinition:
    status = dg.DefaultScheduleStatus
    return dg.schedule(
        f"0 3 {settings.day} * *",
        job=job,
        description="Starts a refresh monthly, if the profile's folder or site has a new dump.",
        execution_timezone="UTC",
        default_status=status.RUNNING if settings.schedule else status.STOPPED,
    )(monthly_refresh)


def new_dump(context: dg.SensorEvaluationContext) -> Tick:
    watch = Watch.of(profile_name())
    times = json.loads(context.cursor or "{}")
    if watch.is_on_the_web and time.time() - times.get("looked", 0) < _HOUR:
        return dg.SkipReason("the site was asked less than an hour ago")
    times["looked"] = time.time()
    try:
        tick = _request(watch, context.instance, watch.look())
        times.pop("failing_since", None)
    except (FactscribeError, OSError) as error:
        tick = dg.SkipReason(str(error))
        if time.time() - times.setdefault("failing_since", time.time()) > _DAY:
            tick = _outage_alert(str(error))
    context.update_cursor(json.dumps(times))
    return tick


def monthly_refresh(context: dg.ScheduleEvaluationContext) -> Tick:
    watch = Watch.of(profile_name())
    try:
        return _request(watch, context.instance, watch.look())
    except (FactscribeError, OSError):
        # The run looks for itself, is retried, and ends in an alert if it cannot either.
        return dg.RunRequest(tags={runs.PROFILE_TAG: watch.ledger.profile})


def refresh_monitor(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
    watch, instance = Watch.of(profile_name()), context.instance
    ledger, patience = watch.ledger, timedelta(minutes=watch.profile.refresh.orphan_minutes)
    for run in (unfinished := runs.unfinished(instance, ledger)):
        if heard := runs.silent_since(instance, ledger, run, patience):
            cause = f"its run has given no sign of life since {heard:%F %R} UTC"
            yield alert_request(f"dead {run.run_id}", dead_run=run.run_id, cause=cause)
    for entry in ledger.entries():
        key, age = f"{ledger.profile} {entry.dump} {entry.changed_at}", now() - entry.heard_at
        if entry.state == State.waiting and not unfinished:
            tags = runs.tags_of(ledger, target_of(entry), entry.attempt)
            yield dg.RunRequest(key, tags=tags, job_name=runs.JOB_NAME)
        elif entry.state == State.running and not unfinished and age > patience:
            cause = "Dagster no longer has its run"
            yield alert_request(f"lost {key}", target_of(entry), attempt=entry.attempt, cause=cause)
        elif entry.alert_due and (hours := age // timedelta(hours=1)):
            yield alert_request(f"alert {key} {hours}")


def alert_of_ending(context: dg.RunStatusSensorContext) -> Tick:
    run, watch = context.dagster_run, Watch.of(profile_name())
    run = context.instance.get_run_by_id(run.run_id) or run
    if run.tags.get("dagster/will_retry") == "true":
        return dg.SkipReason("Dagster will retry it")
    if run.tags.get(runs.PROFILE_TAG) != watch.ledger.profile:
        return dg.SkipReason("it had not begun a refresh of this profile")
    cause = runs.cause_of(context.instance, run)
    if not (target := runs.target_of(run)):
        return _outage_alert(cause)
    return alert_request(run.run_id, target, attempt=int(run.tags[runs.ATTEMPT_TAG]), cause=cause)


def _outage_alert(cause: str) -> dg.RunRequest:
    """A failure to look is recorded under its month, so that it alerts once a month at most."""
    month = f"{State.unreachable} {now():%Y-%m}"
    return alert_request(month, Target(month, None, {}), state=State.unreachable.value, cause=cause)


def _request(watch: Watch, instance: dg.DagsterInstance, found: Target | str) -> Tick:
    if isinstance(found, str):
        return dg.SkipReason(found)
    if runs.unfinished(instance, watch.ledger):
        return dg.SkipReason("a new dump is waiting for the refresh before it")
    tags = runs.tags_of(watch.ledger, found, 0)
    return dg.RunRequest(f"{watch.ledger.profile} {found.dump}", tags=tags, job_name=runs.JOB_NAME)
