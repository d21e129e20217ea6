"""What Beam's local runner needs to be fit for a user's machine. It has options for none of it."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import grpc
from apache_beam.portability.api import beam_fn_api_pb2
from apache_beam.runners.portability.fn_api_runner import FnApiRunner, worker_handlers
from apache_beam.transforms.environments import SubprocessSDKEnvironment

# -P: a `pipelines` folder in the user's directory must not stand in for this package.
_WORKER_COMMAND = (sys.executable, "-P", "-m", "pipelines.beam_worker")


def local_runner(processes: int) -> FnApiRunner:
    """With one process it is the caller's own, which starts at once."""
    workers = SubprocessSDKEnvironment.from_command_string(" ".join(_WORKER_COMMAND))
    return FnApiRunner(workers if processes > 1 else None)


@contextmanager
def on_loopback() -> Iterator[None]:
    """Beam opens its unauthenticated ports for local workers on every interface."""
    make_server = grpc.server

    def make_loopback_server(*arguments: Any, **options: Any) -> grpc.Server:
        server = make_server(*arguments, **options)
        listen = server.add_insecure_port
        server.add_insecure_port = lambda address: listen(address.replace("[::]", "127.0.0.1"))
        return server

    with mock.patch.object(grpc, "server", make_loopback_server):
        yield


@contextmanager
def watched_workers(on_death: Callable[[int], None]) -> Iterator[None]:
    """Beam waits for ever for a worker that died, as one does when memory runs out.

    Workers end without tidying up, so their temporary files go in a folder that is deleted here.
    """
    processes: list[subprocess.Popen[bytes]] = []
    finished = threading.Event()

    def start_worker(handler: Any) -> None:
        control = f'url: "{handler.control_address}"'
        variables = {
            "CONTROL_API_SERVICE_DESCRIPTOR": control,
            "WORKER_ID": handler.worker_id,
            "TMPDIR": temporary,
        }
        process = subprocess.Popen(
            _WORKER_COMMAND, stdin=subprocess.PIPE, env=os.environ | variables
        )
        processes.append(process)
        threading.Thread(target=watch, args=(process, handler.control_conn), daemon=True).start()

    def watch(process: subprocess.Popen[bytes], connection: Any) -> None:
        if process.wait() and not finished.is_set():
            on_death(process.returncode)
            while not finished.is_set():
                for request in list(connection._futures_by_id.values()):
                    request.set(beam_fn_api_pb2.InstructionResponse(error="the worker died"))
                time.sleep(0.1)

    def report(failure: Any, report_other: Any = threading.excepthook) -> None:
        if not isinstance(failure.exc_value, grpc.RpcError):  # A dead worker's broken connection.
            report_other(failure)

    handler = worker_handlers.SubprocessSdkWorkerHandler
    with (
        tempfile.TemporaryDirectory(prefix="factscribe-") as temporary,
        mock.patch.multiple(handler, start_worker=start_worker, stop_worker=lambda _: None),
        mock.patch.object(threading, "excepthook", report),
    ):
        try:
            yield
        finally:
            finished.set()
            for process in processes:
                process.communicate()
