"""dagster-celery's executor, checking the workers first and watching them after."""

import os
from collections.abc import Iterator
from typing import Any

import dagster as dg
from celery import signals
from dagster._core.storage.runs import SqliteRunStorage
from dagster_celery.core_execution_loop import core_celery_execution_loop
from dagster_celery.executor import CeleryExecutor, _submit_task
from dagster_celery.tags import DAGSTER_CELERY_QUEUE_TAG

from assets.gpu import GPU_QUEUE
from assets.messages import plain_failure
from modeling.storage import files
from orchestration.environment import data_home, profile_file, profile_name
from orchestration.profiles import load_profile
from orchestration.workers import CPU_QUEUE
from orchestration.workers.broker import SURROUNDINGS, executor_arguments
from orchestration.workers.readiness import ready_workers
from orchestration.workers.watch import WatchedStep

_FOR_STEPS = tuple(
    f"FACTSCRIBE_{name}"
    for name in ("PROFILE", "DUMP", "DATASET", "DEEP", "REGISTRY", "TRUST_ENCODER")
)
"""The broker stores them, so the web app's token and the webhook stay behind."""
_PATIENCE = dg.Field(
    float, default_value=30.0, description="How long a step's worker may be silent, in seconds."
)


@dg.executor(
    name="celery",
    config_schema={"patience": _PATIENCE},
    requirements=dg.multiple_process_executor_requirements(),
)
def queued_executor(context: dg.InitExecutorContext) -> dg.Executor:
    config: Any = context.executor_config
    return _QueuedExecutor(config["patience"])


class _QueuedExecutor(CeleryExecutor):
    def __init__(self, patience: float) -> None:
        super().__init__(**executor_arguments())
        self._patience = patience

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        steps = execution_plan.get_steps_to_execute_in_topo_order()
        queues = {step.tags.get(DAGSTER_CELERY_QUEUE_TAG, CPU_QUEUE) for step in steps}
        with plain_failure():
            _check_workers(plan_context, queues)
        signals.before_task_publish.connect(_add_surroundings)
        yield from core_celery_execution_loop(plan_context, execution_plan, self._submit)

    def _submit(self, app: Any, context: Any, step: Any, queue: str, *more: Any) -> WatchedStep:
        result = _submit_task(app, context, step, queue, *more)
        return WatchedStep(result, queue, context.for_step(step), self._patience)


def _check_workers(context: Any, queues: set[str]) -> None:
    chosen = _profile_config(context)
    profile = load_profile(chosen["name"], chosen["overrides"])
    home, instance = data_home(), context.instance
    folders = {home: f"the run's home, {home}"}
    if isinstance(instance.run_storage, SqliteRunStorage):
        folders[instance.root_directory] = f"Dagster's storage, {instance.root_directory}"
    named = [str(profile_file(chosen["name"])), profile.dump, *profile.dataset]
    sources = [s for s in named if s and "://" not in s and files.exists(s)]
    packages = [profile.masking.parser, profile.deep.recogniser]
    for worker in ready_workers(queues, profile.device, folders, sources, context.run_id, packages):
        trains = GPU_QUEUE in queues.intersection(worker.queues)
        if trains and profile.device == "auto" and not worker.gpus:
            context.log.warning(
                f"Worker {worker.name} has no CUDA device, so it will train on its CPU. "
                'To refuse that, set device = "cuda" in the profile'
            )


def _profile_config(context: Any) -> dict[str, Any]:
    given = context.dagster_run.run_config.get("resources", {}).get("profile", {}).get("config", {})
    return {"name": profile_name(), "overrides": {}} | given


def _add_surroundings(headers: dict[str, Any], **_: Any) -> None:
    variables = {name: os.environ[name] for name in _FOR_STEPS if name in os.environ}
    variables["FACTSCRIBE_HOME"] = data_home()
    headers[SURROUNDINGS] = {"variables": variables, "folder": os.getcwd()}
