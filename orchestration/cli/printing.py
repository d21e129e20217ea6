"""How `factscribe generate` keeps its output in step with its input, and what it tells the user."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from modeling.errors import FactscribeError
from modeling.generation import Generation, TripleCheck
from modeling.kg.graph import Graph
from modeling.kg.readers import Invalid, Record

_BATCH = 1024
_Read = Record | Invalid


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def batches(records: Iterable[_Read], skip_invalid: bool) -> Iterator[list[_Read]]:
    """A bad record ends the run only after the graphs before it have had their lines."""
    batch: list[_Read] = []
    for record in records:
        if isinstance(record, Invalid):
            if not skip_invalid:
                yield batch
                raise FactscribeError(str(record))
            tell(f"skipped {record}")
            if not record.is_graph:
                continue
        batch.append(record)
        if len(batch) == _BATCH:
            yield batch
            batch = []
    yield batch


def graphs_of(batch: Iterable[_Read]) -> list[Graph]:
    return [record.graph for record in batch if isinstance(record, Record)]


def aligned(
    batch: Iterable[_Read], generations: Iterable[Generation]
) -> Iterator[tuple[_Read, Generation | None]]:
    waiting = iter(generations)
    return ((record, next(waiting) if isinstance(record, Record) else None) for record in batch)


def explain(generation: Generation) -> None:
    sentences = (" > ".join(terms) for terms in generation.sentence_plan)
    tell(f"  plan: {' | '.join(sentences)}")
    for mention in generation.mentions:
        tell(f'  "{generation.text[mention.start : mention.end]}" <- {mention.term}')
    for check in generation.checks:
        direction = "" if check.direction_verified else ", direction unverified"
        tell(f"  {' | '.join(check.triple)}: {check.wording}{direction}{_how(check)}")


def _how(check: TripleCheck) -> str:
    if check.implied_by:
        return f", as {check.implied_by}"
    return f', by the {check.source} frame "{check.frame}"' if check.frame else ""


@contextmanager
def progress(out: IO[bytes]) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, unless the texts themselves are scrolling by there."""
    if not sys.stderr.isatty() or out.isatty():
        yield lambda graphs: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = "Generating", BarColumn(), "{task.completed:,} graphs", TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda graphs: bar.advance(task, graphs)
