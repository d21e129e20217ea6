"""A worker process of the local runner: Beam's own, without its forty lines of log."""

import logging
import os
import sys


def main() -> None:
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.addFilter(lambda record: record.name.startswith(("pipelines", "modeling")))
    logging.basicConfig(format="%(message)s", handlers=[handler])
    del os.environ["LOGGING_API_SERVICE_DESCRIPTOR"]
    # spaCy imports torch wherever it finds it: seconds and hundreds of megabytes, for nothing.
    sys.modules["torch"] = None  # type: ignore[assignment]

    from apache_beam.runners.worker import sdk_worker_main

    sdk_worker_main.main(sys.argv)


if __name__ == "__main__":
    main()
