"""A worker process of the local runner: Beam's own, without its forty lines of log."""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress

from pipelines.beam_pipeline import collecting_rarely


def main() -> None:
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.addFilter(lambda record: record.name.startswith(("pipelines", "modeling")))
    logging.basicConfig(format="%(message)s", handlers=[handler])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_driver, daemon=True).start()
    # spaCy imports torch wherever it finds it: seconds and hundreds of megabytes, for nothing.
    sys.modules["torch"] = None  # type: ignore[assignment]
    # Tasks report their errors to the driver. What is left is the connection to a dead one.
    threading.excepthook = lambda _: None
    with collecting_rarely():
        import grpc
        from apache_beam.runners.worker import sdk_worker_main

        with suppress(grpc.RpcError):
            sdk_worker_main.main(sys.argv)
    os._exit(0)  # The driver waits, and taking Beam's modules apart is slow.


def _exit_with_driver() -> None:
    """Standard input closes when the driver is done or dead. An orphan would go on writing."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
