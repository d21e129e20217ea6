"""Whether the workers can do a run. Celery itself would wait for ever, or fail hours in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kombu.exceptions import OperationalError
from redis import RedisError

from assets.gpu import GPU_QUEUE
from modeling.errors import FactscribeError
from modeling.extras import is_installed
from modeling.storage import files
from orchestration.workers.broker import RELEASE, Worker, broker_address, connect, survey

_PACKAGE = Path(__file__).parent.parent
_QUICK_SECONDS, _PATIENT_SECONDS = 1, 4


def ready_workers(
    queues: set[str],
    device: str,
    folders: Mapping[str, str],
    sources: list[str],
    run: str,
    packages: Sequence[str] = (),
) -> list[Worker]:
    """The workers of these queues, unless one of them would fail: any may be handed a step.

    `folders` maps each folder that must be shared to what it is. `sources` need only exist.
    `packages` enter fingerprints where they are installed, so all must have the same of them.
    """
    with _marked(folders, run) as marks:
        # What ships in the package is found wherever the worker has installed it.
        named = {s: s for s in sources if not Path(s).is_relative_to(_PACKAGE)} | marks
        workers = _workers_of(queues, list(named), packages)
    for worker in workers:
        if worker.release != RELEASE:
            raise FactscribeError(
                f"worker {worker.name} has Factscribe {worker.release}, and this run {RELEASE}"
            )
        if worker.unseen:
            raise FactscribeError(
                f"worker {worker.name} cannot see {named[worker.unseen[-1]]}: "
                "share it under the same name, or stop that worker"
            )
        if differing := set(worker.installed) ^ set(filter(is_installed, packages)):
            raise FactscribeError(
                f"only one of worker {worker.name} and this run has {min(differing)}, so they "
                "would ask for different versions: install it on both"
            )
        if GPU_QUEUE in queues.intersection(worker.queues):
            _require_device(worker, device)
    return workers


def _require_device(worker: Worker, device: str) -> None:
    if device.startswith("cuda") and worker.gpus <= int(device.partition(":")[2] or 0):
        raise FactscribeError(
            f"the device is {device}, but worker {worker.name} has {worker.gpus} CUDA devices"
        )


def _workers_of(queues: set[str], locations: list[str], packages: Sequence[str]) -> list[Worker]:
    with connect() as app:
        for seconds in (_QUICK_SECONDS, _PATIENT_SECONDS):
            try:
                workers = survey(app, locations, seconds, packages=packages)
            except (OperationalError, RedisError) as error:
                cause = f"cannot reach the broker at {broker_address()}: {error}"
                raise FactscribeError(cause) from error
            if not (unserved := queues.difference(*(worker.queues for worker in workers))):
                return [worker for worker in workers if queues.intersection(worker.queues)]
    queue = min(unserved)
    raise FactscribeError(
        f"no worker serves the {queue} queue at {broker_address()}: "
        f"start one with `factscribe worker {queue}`"
    )


@contextmanager
def _marked(folders: Mapping[str, str], run: str) -> Iterator[dict[str, str]]:
    """A worker may have a folder of the same name. Only this one holds the run's mark."""
    marks = {files.join(folder, f".run-{run}"): what for folder, what in folders.items()}
    with ExitStack() as cleanup:
        for mark in marks:
            files.write_bytes(mark, b"")
            cleanup.callback(files.remove, mark)
        yield marks
