"""`factscribe check`."""

import enum
import json
import sys
from collections import Counter
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from modeling.errors import FactscribeError
from modeling.evaluation.settings import NLI_MODEL

if TYPE_CHECKING:
    from modeling.evaluation.checking.verdicts import Verdict
    from modeling.kg.readers import Record

_READING = "Reading FILE, as in generate"


class CheckFormat(enum.StrEnum):
    text = "text"
    jsonl = "jsonl"


def _as_in_generate(metavar: str) -> Any:
    return typer.Option(metavar=metavar, rich_help_panel=_READING, show_default=False)


def _flag_as_in_generate(name: str) -> Any:
    return typer.Option(name, rich_help_panel=_READING)


def check(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="Graphs with their texts, or - for standard input."),
    ],
    texts: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Take the texts from here, a line for each graph; or -."),
    ] = None,
    format: Annotated[
        CheckFormat, typer.Option(help="A line or a JSON row for each text.")
    ] = CheckFormat.text,
    wordings: Annotated[
        str | None, typer.Option(metavar="FILE", help="Sentences that say what predicates mean.")
    ] = None,
    nli_model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The model that judges, by hub name or folder.")
    ] = NLI_MODEL,
    input_format: Annotated[str | None, _as_in_generate("NAME")] = None,
    encoding: Annotated[str, _as_in_generate("NAME")] = "utf-8-sig",
    group_by: Annotated[str | None, _as_in_generate("COLUMN")] = None,
    subject_column: Annotated[str | None, _as_in_generate("COLUMN")] = None,
    no_header: Annotated[bool, _flag_as_in_generate("--no-header")] = False,
    dates: Annotated[str, _as_in_generate("dmy|mdy|keep")] = "auto",
    about: Annotated[list[str] | None, _as_in_generate("ENTITY")] = None,
    type: Annotated[list[str] | None, _as_in_generate("CLASS")] = None,
    each_subject: Annotated[bool, _flag_as_in_generate("--each-subject")] = False,
    one_graph: Annotated[bool, _flag_as_in_generate("--one-graph")] = False,
    depth: Annotated[int | None, _as_in_generate("N")] = None,
    max_facts: Annotated[int | None, _as_in_generate("N")] = None,
    labels: Annotated[list[str] | None, _as_in_generate("FILE")] = None,
    mapping: Annotated[str | None, _as_in_generate("FILE|wikidata")] = None,
    keep_all: Annotated[bool, _flag_as_in_generate("--keep-all")] = False,
) -> None:
    """Judge whether texts say their triples, whoever wrote them. Exits with 1 if any does not.

    Reports missing, reversed and contradicted facts, and names and numbers that the triples lack.

    \b
    Examples:
      factscribe check pairs.jsonl
      factscribe check facts.csv --texts drafts.txt --format jsonl
    """
    from modeling import Checker
    from modeling.evaluation.checking.inputs import pairs_in, pairs_with
    from modeling.kg.readers import ReadOptions

    if file == texts == "-":
        raise FactscribeError("the graphs and the texts cannot both come from standard input")
    options = ReadOptions(
        format=input_format,
        encoding=encoding,
        group_by=group_by,
        subject_column=subject_column,
        no_header=no_header,
        dates=dates,
        about=tuple(about or ()),
        types=tuple(type or ()),
        each_subject=each_subject,
        one_graph=one_graph,
        depth=depth,
        max_facts=max_facts,
        labels=tuple(labels or ()),
        mapping=mapping,
        keep_all=keep_all,
    )
    checker = Checker.load(nli_model, wordings=wordings)
    pairs, to_check = tee(
        pairs_with(file, options, *_contents(texts)) if texts else pairs_in(file, options)
    )
    verdicts = checker.stream((record.graph, text) for record, text in to_check)
    counts: Counter[bool] = Counter()
    for (record, _), verdict in zip(pairs, verdicts, strict=True):
        counts[verdict.faithful] += 1
        line = _row(record, verdict) if format == "jsonl" else _line(record, verdict)
        sys.stdout.buffer.write(f"{line}\n".encode())
        sys.stdout.buffer.flush()
    print(f"Faithful: {counts[True]:,} of {counts.total():,}.", file=sys.stderr)
    if counts[False]:
        raise typer.Exit(1)


def _contents(texts: str) -> tuple[bytes, str]:
    if texts == "-":
        return sys.stdin.buffer.read(), "standard input"
    return Path(texts).read_bytes(), texts


def _row(record: "Record", verdict: "Verdict") -> str:
    origin = {"id": record.id} if record.id else {}
    return json.dumps(origin | {"where": record.where} | verdict.to_json(), ensure_ascii=False)


def _line(record: "Record", verdict: "Verdict") -> str:
    outcome = "faithful" if verdict.faithful else f"NOT FAITHFUL: {'; '.join(verdict.problems())}"
    return f"{record.id or record.where}: {outcome}"
