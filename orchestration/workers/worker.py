"""A Celery worker for Dagster's steps. `factscribe worker` starts it."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

from celery import signals
from celery.worker import state
from celery.worker.control import inspect_command
from dagster_celery.tasks import create_task

from assets.gpu import GPU_QUEUE
from modeling.extras import is_installed
from modeling.storage import files
from orchestration.workers import VARIABLE
from orchestration.workers.broker import RELEASE, SURROUNDINGS, connect


def main(queues: list[str]) -> None:
    gpus = _count_gpus() if GPU_QUEUE in queues else 0

    @inspect_command(name="survey")
    def describe(_: Any, locations: list[str], packages: list[str]) -> dict[str, Any]:
        return {
            "release": RELEASE,
            "queues": queues,
            "gpus": gpus,
            "tasks": [request.id for request in state.reserved_requests],
            "unseen": [location for location in locations if not _sees(location)],
            "installed": list(filter(is_installed, packages)),
        }

    signals.task_prerun.connect(_enter_surroundings)
    app = connect()
    create_task(app)
    name = f"{'+'.join(queues)}-{os.getpid()}@%h"
    # One step at a time: each takes every core, or the whole GPU.
    options = ["--concurrency=1", f"--queues={','.join(queues)}", f"--hostname={name}"]
    app.worker_main(["worker", *options, "--without-gossip", "--without-mingle", "--loglevel=INFO"])


def _count_gpus() -> int:
    """In another process, as CUDA does not work in the forks of one that has used it."""
    count = "import torch; print(torch.cuda.device_count())"
    return int(subprocess.check_output([sys.executable, "-P", "-c", count]))


def _sees(location: str) -> bool:
    with suppress(Exception):  # Each object store has errors of its own, such as for credentials.
        return files.exists(location)
    return False


def _enter_surroundings(task: Any, **_: Any) -> None:
    """The run chooses the profile, the home and the sources, whatever this worker's are."""
    surroundings = task.request.get(SURROUNDINGS)
    for name in [name for name in os.environ if name.startswith("FACTSCRIBE_")]:
        if name != VARIABLE:
            del os.environ[name]
    os.environ.update(surroundings["variables"])
    with suppress(OSError):  # It matters only to relative paths, which the run has had checked.
        os.chdir(surroundings["folder"])


if __name__ == "__main__":
    main(sys.argv[1:])
