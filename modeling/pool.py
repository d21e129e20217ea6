"""Generating on several cores. Most of the work is Python, which torch's threads cannot share."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, Self, TypeVar

from modeling.errors import FactscribeError
from modeling.generation import Generation
from modeling.generator import Generator
from modeling.kg.graph import Graph

_Source = tuple[str, str | None, str | None]
"""A model, and a file of wordings."""
_Result = TypeVar("_Result")
_KILLED = (
    "a worker process was killed, perhaps for lack of memory: "
    "each holds its own copy of the model, so try fewer workers"
)
_NOT_STARTED = (
    "a worker process ended as it started: a script that uses GeneratorPool must be a file, "
    'and make the pool under `if __name__ == "__main__":`'
)


class GeneratorPool:
    """A `Generator` in each of several processes, which gives the same texts as one.

    As with any use of `multiprocessing`, a script must start it under `__name__ == "__main__"`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str],
        workers: int,
        *,
        wordings: str | os.PathLike[str] | None = None,
        phrasebook: str | os.PathLike[str] | None = None,
    ) -> None:
        if workers < 1:
            raise FactscribeError(f"workers must be 1 or more, not {workers}")
        mined = None if phrasebook is None else os.fspath(phrasebook)
        self._source = os.fspath(model), os.fspath(wordings) if wordings else None, mined
        context = multiprocessing.get_context("spawn")
        self._workers = [ProcessPoolExecutor(1, context, _start_worker) for _ in range(workers)]
        try:
            self._on_each(os.getpid, [()] * workers, _NOT_STARTED)
            self.notice = self._on_each(_notice, [(self._source,)] * workers)[0]
        except BaseException:
            self.close()
            raise

    def generate(
        self, graphs: Iterable[Graph | Iterable[Sequence[object]]], **options: Any
    ) -> list[Generation]:
        """One result for each graph, in order. The options are those of `Generator.generate`."""
        checked, count = list(map(Graph.of, graphs)), len(self._workers)
        # Files are often sorted by size, so the graphs are dealt out like cards.
        hands = [(self._source, checked[number::count], options) for number in range(count)]
        results = self._on_each(_generate, hands)
        return [results[place % count][place // count] for place in range(len(checked))]

    def _on_each(
        self, task: Callable[..., _Result], arguments: Sequence[tuple], if_lost: str = _KILLED
    ) -> list[_Result]:
        try:
            jobs = [
                worker.submit(task, *own)
                for worker, own in zip(self._workers, arguments, strict=True)
            ]
            return [job.result() for job in jobs]
        except BrokenProcessPool:
            raise FactscribeError(if_lost) from None

    def close(self) -> None:
        for worker in self._workers:
            worker.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _start_worker() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    if torch := sys.modules.get("torch"):  # The user's script imported it first.
        torch.set_num_threads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _generator(source: _Source) -> Generator:
    return Generator.load(source[0], wordings=source[1], phrasebook=source[2])


def _notice(source: _Source) -> str | None:
    return _generator(source).notice


def _generate(source: _Source, graphs: list[Graph], options: dict[str, Any]) -> list[Generation]:
    return _generator(source).generate(graphs, **options)
