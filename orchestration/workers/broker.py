"""What a run and its Celery workers agree on."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qs, urlsplit

from celery import Celery
from dagster._core.execution.retries import RetryMode
from dagster_celery.executor import CeleryExecutor
from dagster_celery.make_app import make_app

from orchestration.workers import CPU_QUEUE, VARIABLE

RELEASE = version("factscribe")
SURROUNDINGS = "factscribe_surroundings"
"""The header in which a step takes the run's variables and working folder to its worker."""


@dataclass(frozen=True)
class Worker:
    """A worker's answer to `survey`."""

    name: str
    release: str
    queues: list[str]
    gpus: int
    tasks: list[str]
    unseen: list[str]
    """Those of the locations asked about that it cannot find."""
    installed: list[str]
    """Those of the packages asked about that it has."""


def executor_arguments() -> dict[str, Any]:
    settings = {
        "task_default_queue": CPU_QUEUE,
        "task_track_started": True,
        # A step that waited inside a busy worker would be lost with it.
        "worker_disable_prefetch": True,
        # A process for each step: it gets its run's variables, and gives back all memory.
        "worker_max_tasks_per_child": 1,
        "worker_redirect_stdouts": False,
    }
    url = _verifying(os.environ[VARIABLE])
    return {"retries": RetryMode.ENABLED, "broker": url, "backend": url, "config_source": settings}


def _verifying(url: str) -> str:
    """Left alone, Celery's broker checks no certificate, and its result backend refuses the URL."""
    parts = urlsplit(url)
    if parts.scheme != "rediss" or "ssl_cert_reqs" in parse_qs(parts.query):
        return url
    return f"{url}{'&' if parts.query else '?'}ssl_cert_reqs=required"


def connect() -> Celery:
    return make_app(CeleryExecutor(**executor_arguments()).app_args())


def broker_address() -> str:
    """Without its password."""
    return urlsplit(os.environ[VARIABLE]).netloc.rpartition("@")[2]


def survey(
    app: Celery,
    locations: list[str],
    seconds: float,
    names: list[str] | None = None,
    packages: Sequence[str] = (),
) -> list[Worker]:
    """Every worker, or those named, that answers in time. Busy ones do too."""
    arguments = {"locations": locations, "packages": list(packages)}
    replies = app.control.broadcast("survey", arguments, names, reply=True, timeout=seconds)
    answers = (pair for reply in replies for pair in reply.items())
    # Other programs' workers may share the broker. They answer with an error.
    return [Worker(name, **answer) for name, answer in answers if "release" in answer]
