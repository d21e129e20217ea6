"""Sharing the processor among requests.

Small requests that wait are generated together, which takes a trained model a third of the time.
Large ones have a thread of their own, which they take in turns, a slice at a time.
"""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from anyio import CapacityLimiter, to_thread

from modeling.generation import Generation
from modeling.generator import Generator
from modeling.kg.graph import Graph

_TRIPLES_A_TURN = 100

_Work = partial[list[Generation]]


class _Batch(NamedTuple):
    graphs: list[Graph]
    texts: asyncio.Task[list[Generation]]


class Batcher:
    """No request waits for company: a batch only grows while the threads are busy."""

    def __init__(self) -> None:
        # More threads would fight for the interpreter.
        self._for_small, self._for_large = CapacityLimiter(2), CapacityLimiter(1)
        self._waiting: dict[Hashable, _Batch] = {}

    async def generate(
        self, generator: Generator, graphs: Sequence[Graph], **options: Any
    ) -> list[Generation]:
        work = partial(generator.generate, **options)
        if _size(graphs) <= _TRIPLES_A_TURN:
            return await self._shared((generator, *options.items()), work, graphs)
        texts = []
        for some in _slices(graphs):
            texts += await to_thread.run_sync(work, some, limiter=self._for_large)
        return texts

    async def _shared(
        self, key: Hashable, work: _Work, graphs: Sequence[Graph]
    ) -> list[Generation]:
        batch = self._waiting.get(key)
        if not batch or _size(batch.graphs) + _size(graphs) > _TRIPLES_A_TURN:
            shared: list[Graph] = []
            task = asyncio.create_task(self._in_turn(key, work, shared))
            batch = self._waiting[key] = _Batch(shared, task)
        start = len(batch.graphs)
        batch.graphs.extend(graphs)
        try:
            return (await asyncio.shield(batch.texts))[start : start + len(graphs)]
        except Exception:
            if len(batch.graphs) == len(graphs):
                raise
        # The fault may have lain in another request's graph.
        return await to_thread.run_sync(work, graphs, limiter=self._for_small)

    async def _in_turn(self, key: Hashable, work: _Work, graphs: list[Graph]) -> list[Generation]:
        async with self._for_small:
            if key in self._waiting and self._waiting[key].graphs is graphs:
                del self._waiting[key]
            return await to_thread.run_sync(work, graphs)


def _size(graphs: Sequence[Graph]) -> int:
    return sum(len(graph.triples) for graph in graphs)


def _slices(graphs: Sequence[Graph]) -> Iterator[list[Graph]]:
    some: list[Graph] = []
    for graph in graphs:
        if some and _size([*some, graph]) > _TRIPLES_A_TURN:
            yield some
            some = []
        some.append(graph)
    yield some
