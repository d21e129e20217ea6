"""The one shape of pipeline that jobs use: Create, Map and GroupByKey, with no sink.

These are the transforms that every runner gets right. Dask's silently drops all but the last sink.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions

from pipelines.runner import BEAM_RUNNERS, RunnerSettings, Task


def run_pipeline(
    runner: RunnerSettings, shards: list[tuple[str, Any]], first: Task, then: Task | None
) -> None:
    with ExitStack() as stack:
        if runner.name == "local":
            stack.enter_context(_on_loopback())
        stack.enter_context(_quiet())
        options = PipelineOptions([*_flags(runner, len(shards)), *runner.options])
        pipeline = beam.Pipeline(BEAM_RUNNERS[runner.name], options)
        elements = pipeline | beam.Create(shards).with_output_types(Any)
        if then is None:
            _ = elements | beam.Map(_apply, first)
        else:
            groups = elements | beam.FlatMap(_split, first) | beam.GroupByKey()
            _ = groups | beam.Map(_merge, then)
        pipeline.run().wait_until_finish()


def _apply(shard: Any, task: Task) -> None:
    task(*shard)


def _split(shard: Any, task: Task) -> Iterator[tuple[str, Any]]:
    yield from (task(*shard) or {}).items()


def _merge(group: Any, task: Task) -> None:
    key, references = group
    task(key, key, sorted(references))


def _flags(runner: RunnerSettings, tasks: int) -> list[str]:
    if runner.name != "local" or (processes := runner.processes(tasks)) == 1:
        return []
    return ["--direct_running_mode=multi_processing", f"--direct_num_workers={processes}"]


@contextmanager
def _on_loopback() -> Iterator[None]:
    """Beam's local runner opens its unauthenticated ports on every interface, with no option."""
    make_server = grpc.server

    def make_loopback_server(*arguments: Any, **options: Any) -> grpc.Server:
        server = make_server(*arguments, **options)
        listen = server.add_insecure_port
        server.add_insecure_port = lambda address: listen(address.replace("[::]", "127.0.0.1"))
        return server

    with mock.patch.object(grpc, "server", make_loopback_server):
        yield


@contextmanager
def _quiet() -> Iterator[None]:
    logger = logging.getLogger("apache_beam")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)
