"""How the stages' errors and logs reach Dagster's console and UI."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from modeling.errors import FactscribeError


@contextmanager
def plain_failure() -> Iterator[None]:
    """Dagster shows this kind without a stack."""
    try:
        yield
    except (FactscribeError, OSError) as error:
        raise dg.Failure(str(error), allow_retries=False) from None


@contextmanager
def logging_to(log: logging.Logger) -> Iterator[None]:
    class Forward(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            log.log(record.levelno, record.getMessage())

    handler = Forward()
    loggers = [logging.getLogger(package) for package in ("assets", "modeling", "pipelines")]
    for logger in loggers:
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        logger.propagate = False
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)
            logger.propagate = True
