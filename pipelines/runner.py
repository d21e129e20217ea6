"""Running plain functions over shards through Beam, on any runner.

Elements are small descriptions of work, and data moves through files. Each finished task leaves
its result in the job's scratch folder: that is how results reach the caller on every runner, and
how a killed job resumes.
"""

import hashlib
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.tasks import Task

Shard = TypeVar("Shard")

BEAM_RUNNERS = {
    "local": "FnApiRunner",
    "dask": "apache_beam.runners.dask.dask_runner.DaskRunner",
    "portable": "PortableRunner",
    "flink": "FlinkRunner",
    "spark": "SparkRunner",
    "dataflow": "DataflowRunner",
}


@dataclass(frozen=True)
class RunnerSettings:
    """Where jobs run. None of this changes their output."""

    name: str = "local"
    workers: int = 0
    """Processes of the local runner; 0 is one for each core, up to a container's limit."""
    options: tuple[str, ...] = ()
    """Beam's own flags, such as `--dask_client_address=tcp://scheduler:8786`."""

    def __post_init__(self) -> None:
        if self.name not in BEAM_RUNNERS:
            raise FactscribeError(f"runner {self.name!r} is not one of {', '.join(BEAM_RUNNERS)}")
        if self.workers < 0:
            raise FactscribeError(f"runner workers must be 0 or more, not {self.workers}")
        if stray := [option for option in self.options if not option.startswith("--")]:
            raise FactscribeError(f"runner options look like --name=value, not {stray[0]!r}")

    def processes(self, tasks: int) -> int:
        return min(self.workers or usable_cores(), tasks)


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A container sees all of its host's cores, and its limit only in its control group."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # There is no such group, or it has no limit.
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
            if quota > 0:
                return min(cores or 1, math.ceil(quota / period))
    return cores or 1


@dataclass(frozen=True)
class Job:
    """The Beam pipelines that build one asset.

    Functions are top-level, or `functools.partial` of one, and return small JSON values. A shard is
    any picklable value whose `repr` is the same in every run, such as a path or a dataclass.
    Results are kept by the function's name and the shard, so a job maps each function once.
    """

    runner: RunnerSettings
    scratch: str
    """A folder for intermediate files, which every worker can reach."""

    def map(self, function: Callable[[Shard], Any], shards: Sequence[Shard]) -> list[Any]:
        """`function(shard)` for each shard, in the order of the shards."""
        task = self._task(function)
        identified = _identify(shards)
        unfinished = task.unfinished(identity for identity, _ in identified)
        self._run([pair for pair in identified if pair[0] in unfinished], task)
        return [task.result(identity) for identity, _ in identified]

    def map_reduce(
        self,
        split: Callable[[Shard], Mapping[str, Any]],
        shards: Sequence[Shard],
        merge: Callable[[str, list[Any]], Any],
    ) -> dict[str, Any]:
        """Group the references that `split(shard)` returns by their keys.

        Each group, sorted and distinct, goes to `merge(key, references)`, whose results return.
        """
        merging = self._task(merge)
        self._run(_identify(shards), self._task(split), merging)
        records = files.children(merging.folder, ".json")
        keys = (record.rpartition("/")[2].removesuffix(".json") for record in records)
        return {key: merging.result(key) for key in keys}

    @property
    def _failure(self) -> str:
        return files.join(self.scratch, "failure.json")

    def _task(self, function: Callable[..., Any]) -> Task:
        name = getattr(function, "func", function).__name__
        return Task(function, files.join(self.scratch, "done", name), self._failure)

    def _run(self, shards: list[tuple[str, Any]], first: Task, then: Task | None = None) -> None:
        if not shards:
            return
        from pipelines.beam_pipeline import Engine, run_pipeline

        files.remove(self._failure)
        name, processes = self.runner.name, self.runner.processes(len(shards))
        engine = Engine(name, BEAM_RUNNERS[name], processes, self.runner.options)
        run_pipeline(engine, shards, first, then)
        if files.exists(self._failure):
            raise FactscribeError(files.read_json(self._failure))


@contextmanager
def start_job(out: str, runner: RunnerSettings) -> Iterator[Job]:
    """A job that writes to `out`. Success deletes its scratch."""
    job = Job(runner, files.join(out, "_scratch"))
    yield job
    # The records go first: one that outlived its task's files would mislead the next run.
    files.remove(files.join(job.scratch, "done"))
    files.remove(job.scratch)


def _identify(shards: Sequence[Shard]) -> list[tuple[str, Shard]]:
    return [(hashlib.sha256(repr(shard).encode()).hexdigest()[:24], shard) for shard in shards]
