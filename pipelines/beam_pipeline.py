"""The one shape of pipeline that jobs use: Create, Map and GroupByKey, with no sink.

These are the transforms that every runner gets right. Dask's silently drops all but the last sink.
Beam is imported inside the functions, as it takes a second and logs while it loads.
"""

import logging
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from unittest import mock

from modeling.errors import FactscribeError
from pipelines.runner import BEAM_RUNNERS, RunnerSettings, Task


def run_pipeline(
    runner: RunnerSettings, shards: list[tuple[str, Any]], first: Task, then: Task | None
) -> None:
    with _quiet(), _on_loopback() if runner.name == "local" else nullcontext():
        import apache_beam as beam

        pipeline = _new_pipeline(runner, len(shards))
        elements = pipeline | beam.Create(shards).with_output_types(Any)
        if then is None:
            _ = elements | beam.Map(_apply, first)
        else:
            groups = elements | beam.FlatMap(_split, first) | beam.GroupByKey()
            _ = groups | beam.Map(_merge, then)
        result = pipeline.run()
        try:
            result.wait_until_finish()
        finally:
            if runner.name == "dask":
                result.client.close()  # Beam opens a client for each pipeline, and leaves it open.


def _apply(shard: Any, task: Task) -> None:
    task(*shard)


def _split(shard: Any, task: Task) -> Iterator[tuple[str, Any]]:
    yield from (task(*shard) or {}).items()


def _merge(group: Any, task: Task) -> None:
    key, references = group
    task(key, key, sorted(references))


def _new_pipeline(runner: RunnerSettings, tasks: int) -> Any:
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner
    from apache_beam.transforms.environments import SubprocessSDKEnvironment

    if runner.name == "local":
        processes = runner.processes(tasks)
        # -P: a `pipelines` folder in the user's directory must not stand in for this package.
        command = shlex.join([sys.executable, "-P", "-m", "pipelines.beam_worker"])
        workers = SubprocessSDKEnvironment.from_command_string(command) if processes > 1 else None
        options = PipelineOptions([f"--direct_num_workers={processes}", *runner.options])
        return beam.Pipeline(FnApiRunner(workers), options)
    try:
        return beam.Pipeline(BEAM_RUNNERS[runner.name], PipelineOptions(list(runner.options)))
    except (ImportError, ValueError) as error:
        cause = " ".join(str(error).split())
        raise FactscribeError(f"the {runner.name} runner cannot start: {cause}") from error


@contextmanager
def _on_loopback() -> Iterator[None]:
    """Beam's local runner opens its unauthenticated ports on every interface, with no option."""
    import grpc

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
    """Beam warns on the root logger too, which would give that logger a handler for good."""
    logger = logging.getLogger("apache_beam")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with mock.patch.object(logging, "warning", logger.warning):
            yield
    finally:
        logger.setLevel(level)
