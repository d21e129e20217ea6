"""The job that acts on what the sensors notice, so that evaluating a sensor changes nothing."""

import html
import json
from typing import Any

import dagster as dg
import httpx

from orchestration.environment import profile_name
from orchestration.refresh.watching import Watch
from orchestration.registry.refreshes import State, Target, dump_name
from orchestration.registry.tables import Refresh

_WAIT_SECONDS = 10
_FOR_AN_HOUR = dg.RetryPolicy(max_retries=55, delay=60)


class Ending(dg.Config):
    """With neither a target nor a dead run, only the alerts that are due are sent."""

    target: str = ""
    attempt: int = 0
    state: str = State.failed.value
    cause: str = ""
    dead_run: str = ""


@dg.op(retry_policy=_FOR_AN_HOUR)
def record_and_alert(context: dg.OpExecutionContext, config: Ending) -> None:
    """An alert stays due until the webhook has taken it."""
    watch, instance = Watch.of(profile_name()), context.instance
    if (run := instance.get_run_by_id(config.dead_run)) and not run.is_finished:
        instance.report_run_failed(run, config.cause)  # Dagster retries it, as any other.
    if config.target:
        target = Target(*json.loads(config.target))
        watch.ledger.end(target, State(config.state), config.cause, config.attempt)
    for entry in watch.ledger.entries(alert_due=True):
        context.log.error(_text(entry))
        if (webhook := watch.profile.refresh.webhook) and (fault := _post(webhook, entry)):
            raise dg.Failure(f"The webhook {fault}, so this alert will be sent again")
        watch.ledger.update(entry, alert_due=False)


# In its own process, as the workers may be what has failed.
@dg.job(executor_def=dg.in_process_executor)
def refresh_alert() -> None:
    """Records why a refresh stopped, and tells the webhook. The sensors start it."""
    record_and_alert()


def alert_request(key: str, target: Target | None = None, **ending: Any) -> dg.RunRequest:
    config = {"target": json.dumps(target) if target else "", **ending}
    run_config = {"ops": {record_and_alert.name: {"config": config}}}
    return dg.RunRequest(key, run_config, job_name=refresh_alert.name)


def _post(webhook: str, entry: Refresh) -> str | None:
    """What went wrong, without the address, which is a secret."""
    alert = {
        # Chat services show this field, and read <...> in it as a link or a mention.
        "text": html.escape(_text(entry), quote=False),
        "id": f"{entry.id}-{entry.attempt}",
        "profile": entry.profile,
        "state": entry.state,
        "dump_date": entry.dump_date,
        "attempts": entry.attempt,
        "cause": entry.outcome,
    }
    try:
        response = httpx.post(webhook, json=alert, timeout=_WAIT_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return f"could not be reached ({type(error).__name__})"
    return None if response.is_success else f"answered {response.status_code}"


def _text(entry: Refresh) -> str:
    subject = f"Factscribe's {entry.profile} profile"
    if entry.state == State.unreachable:
        return f"{subject} cannot look for a new dump: {entry.outcome}"
    advice = "accept` to go on" if entry.state == State.blocked else "retry` to try again"
    return (
        f"{subject} was not refreshed from {dump_name(entry)}: {entry.outcome}. "
        f"Run `factscribe refresh {advice}."
    )
