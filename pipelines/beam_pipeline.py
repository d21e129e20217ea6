"""The one shape of pipeline that jobs use: Create, Map and GroupByKey, with no sink.

These are the transforms that every runner gets right. Dask's silently drops all but the last sink.
Beam is imported inside the functions, as it takes a second and logs while it loads.
"""

import gc
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple
from unittest import mock

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.tasks import Task

# A full disk has no room for the failure file either. Then only the runner's traceback says why.
_DISK_FULL = re.compile(rf"cannot write [^\n{{]*?{files.DISK_FULL}")


class Engine(NamedTuple):
    name: str
    beam_runner: str
    processes: int
    options: tuple[str, ...]


def run_pipeline(
    runner: Engine, shards: list[tuple[str, Any]], first: Task, then: Task | None
) -> None:
    """A failure that the user can mend is left in the tasks' failure file."""
    deaths: list[int] = []  # Not in the failure file, as the disk may be full.
    with _quiet(), collecting_rarely():
        from pipelines.beam_local import on_loopback, watched_workers

        with on_loopback(), watched_workers(deaths.append):
            try:
                _finish(_start(runner, shards, first, then))
            except (RuntimeError, FactscribeError) as error:
                if full := _DISK_FULL.search(str(error)):
                    raise FactscribeError(full[0]) from error
                if deaths:
                    raise FactscribeError(
                        f"a worker process died with status {deaths[0]}. If memory ran out, "
                        "lower the runner's workers. A new run continues from here"
                    ) from error
                if not files.exists(first.failure):
                    raise


def _start(runner: Engine, shards: list[tuple[str, Any]], first: Task, then: Task | None) -> Any:
    import apache_beam as beam
    import grpc
    from apache_beam.options.pipeline_options import PipelineOptions

    from pipelines.beam_local import local_runner

    def run(engine: Any, *flags: str) -> Any:
        pipeline = beam.Pipeline(engine, PipelineOptions([*flags, *runner.options]))
        elements = pipeline | beam.Create(shards).with_output_types(Any)
        if then is None:
            _ = elements | beam.Map(_apply, first)
        else:
            groups = elements | beam.FlatMap(_split, first) | beam.GroupByKey()
            _ = groups | beam.Map(_merge, then)
        return pipeline.run()

    if runner.name == "local":
        return run(local_runner(runner.processes), f"--direct_num_workers={runner.processes}")
    # Left alone, Dask gives 128 shards to one worker and none to the next.
    flags = ["--dask_partition_size=1"] if runner.name == "dask" else []
    try:
        return run(runner.beam_runner, *flags)
    except (ImportError, OSError, ValueError, grpc.FutureTimeoutError) as error:
        cause = " ".join(str(error).split()) or "its job service does not answer"
        raise FactscribeError(f"the {runner.name} runner cannot start: {cause}") from error


def _finish(result: Any) -> None:
    if client := getattr(result, "client", None):
        # Beam opens a Dask client for each pipeline, and leaves it open. Its own wait runs on the
        # loop of whichever client the caller has open, and never ends if the fetch fails.
        with client:
            client.gather(result.futures)
    else:
        result.wait_until_finish()


def _apply(shard: Any, task: Task) -> None:
    task(*shard)


def _split(shard: Any, task: Task) -> Iterator[tuple[str, Any]]:
    yield from (task(*shard) or {}).items()


def _merge(group: Any, task: Task) -> None:
    key, references = group
    # A runner that retries work may deliver a reference twice.
    task(key, key, [reference for reference, _ in groupby(sorted(references))])


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Jobs, and importing Beam, make millions of small objects, and hardly any cycles."""
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _quiet() -> Iterator[None]:
    """Beam warns on the root logger too, which would give that logger a handler for good."""
    logger = logging.getLogger("apache_beam")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with mock.patch.object(logging, "warning", logger.warning):
            yield
    finally:
        logger.setLevel(level)
