"""How `factscribe generate` keeps its output in step with its input, and prints it."""

import io
import json
import os
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from modeling.errors import FactscribeError
from modeling.generation import Generation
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


def text_line(record: _Read, generation: Generation | None) -> str:
    return "\t".join((generation.text, *generation.alternatives)) if generation else ""


def json_line(record: _Read, generation: Generation | None) -> str:
    row: dict[str, Any]
    if generation and isinstance(record, Record):
        origin = {"id": record.id, "iri": record.iri}
        row = {key: value for key, value in origin.items() if value} | generation.to_json()
        if record.iri or record.left_out:
            row["left_out"] = record.left_out
    else:
        row = {"text": "", "plan": [], "fallback": False, "error": str(record)}
    return json.dumps(row, ensure_ascii=False)


def explain(generation: Generation) -> None:
    sentences = (" > ".join(terms) for terms in generation.sentence_plan)
    tell(f"  plan: {' | '.join(sentences)}")
    for mention in generation.mentions:
        tell(f'  "{generation.text[mention.start : mention.end]}" <- {mention.term}')
    for check in generation.checks:
        direction = "" if check.direction_verified else ", direction unverified"
        tell(f"  {' | '.join(check.triple)}: {check.wording}{direction}")


@contextmanager
def destination(output: str | None, inputs: Sequence[str]) -> Iterator[IO[str]]:
    """A file is replaced only by a run that finishes."""
    if output is None or output == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield sys.stdout
        return
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir():
        raise FactscribeError(f"--output {output} must be a file in a folder that exists")
    if path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("w", encoding="utf-8", errors="backslashreplace") as stream:
            yield stream
        return
    if path.exists() and any(os.path.exists(name) and path.samefile(name) for name in inputs):
        raise FactscribeError(f"--output {output} is also an input")
    partial = Path(f"{path.resolve()}.{uuid.uuid4().hex}.partial")
    try:
        with partial.open("w", encoding="utf-8", errors="backslashreplace") as stream:
            yield stream
        partial.replace(path.resolve())
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def progress(out: IO[str]) -> Iterator[Callable[[int], None]]:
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
