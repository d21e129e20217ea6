"""`factscribe generate`."""

import enum
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

from modeling.errors import FactscribeError

if TYPE_CHECKING:
    from modeling.patterns.mined import Mined


class OutputFormat(enum.StrEnum):
    text = "text"
    jsonl = "jsonl"
    csv = "csv"
    parquet = "parquet"


def _option(panel: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def _flag(panel: str, name: str, help: str) -> Any:
    return typer.Option(name, help=help, rich_help_panel=panel)


_WORDING, _OUTPUT, _INPUT, _GRAPH = "Wording", "Output", "Input", "Knowledge graphs"


def _generator(
    model: str, workers: int, wordings: str | None, phrasebook: str | None, mined: "Mined"
) -> AbstractContextManager[Any]:
    """`mined` is the phrasebook, already loaded. Workers load their own."""
    if workers == 1:
        from modeling import Generator

        return nullcontext(Generator.load(model, wordings=wordings, phrasebook=mined))
    from modeling.pool import GeneratorPool

    return GeneratorPool(model, workers, wordings=wordings, phrasebook=phrasebook)


def generate(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="One input, in any number of files; - is standard input."
        ),
    ],
    model: Annotated[
        str | None,
        _option(
            _WORDING,
            "A model's folder or name. Default: the profile's, or else 'patterns'.",
            "DIR|NAME",
        ),
    ] = None,
    verbatim: Annotated[
        bool, _flag(_WORDING, "--verbatim", "Keep names, dates and units as given.")
    ] = False,
    strict: Annotated[
        bool, _flag(_WORDING, "--strict", "Use no wording learned from training pairs.")
    ] = False,
    wordings: Annotated[
        str | None, _option(_WORDING, "Your own wording for predicates.", "FILE")
    ] = None,
    phrasebook: Annotated[
        str | None, _option(_WORDING, "Frames mined from Wikipedia: that asset's folder.", "DIR")
    ] = None,
    candidates: Annotated[
        int, _option(_WORDING, "Up to N texts a graph, with tabs between.", "N")
    ] = 1,
    seed: Annotated[int | None, _option(_WORDING, "Vary the wording, repeatably.", "N")] = None,
    format: Annotated[
        OutputFormat | None,
        _option(_OUTPUT, "jsonl adds the plan and the checks. Default: as --output is named."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here.", rich_help_panel=_OUTPUT),
    ] = None,
    explain: Annotated[
        bool, _flag(_OUTPUT, "--explain", "Show plans and mentions on standard error.")
    ] = False,
    workers: Annotated[
        int, _option(_OUTPUT, "Processes to use, for thousands of graphs. Default: 1.", "N")
    ] = 1,
    skip_invalid: Annotated[
        bool, _flag(_INPUT, "--skip-invalid", "Give a bad graph an empty line.")
    ] = False,
    input_format: Annotated[
        str | None, _option(_INPUT, "csv, jsonl, turtle... Default: detected.", "NAME")
    ] = None,
    encoding: Annotated[str, _option(_INPUT, "Default: UTF-8.", "NAME")] = "utf-8-sig",
    group_by: Annotated[
        str | None, _option(_INPUT, "The column that groups rows into graphs.", "COLUMN")
    ] = None,
    subject_column: Annotated[
        str | None, _option(_INPUT, "Each row is an entity, named here.", "COLUMN")
    ] = None,
    no_header: Annotated[
        bool, _flag(_INPUT, "--no-header", "A table's first row is a triple too.")
    ] = False,
    dates: Annotated[str, _option(_INPUT, "How to read 01/02/2024.", "dmy|mdy|keep")] = "auto",
    about: Annotated[
        list[str] | None, _option(_GRAPH, "Describe this name or IRI. Repeatable.", "ENTITY")
    ] = None,
    type: Annotated[
        list[str] | None, _option(_GRAPH, "Describe subjects of this type.", "CLASS")
    ] = None,
    each_subject: Annotated[
        bool, _flag(_GRAPH, "--each-subject", "Describe every subject.")
    ] = False,
    one_graph: Annotated[
        bool, _flag(_GRAPH, "--one-graph", "Say the whole input as one text.")
    ] = False,
    depth: Annotated[
        int | None, _option(_GRAPH, "Steps to follow from a subject. Default: 1.", "N")
    ] = None,
    max_facts: Annotated[
        int | None, _option(_GRAPH, "Facts in a description. Default: 12.", "N")
    ] = None,
    labels: Annotated[
        list[str] | None, _option(_GRAPH, "Take labels from here too.", "FILE")
    ] = None,
    mapping: Annotated[
        str | None, _option(_GRAPH, "Predicates to include, exclude or rename.", "FILE|wikidata")
    ] = None,
    keep_all: Annotated[
        bool, _flag(_GRAPH, "--keep-all", "Say identifiers, URLs and long literals.")
    ] = False,
) -> None:
    """Put triples into words: one line for each graph, in input order.

    Reads JSON Lines, JSON, CSV, TSV, xlsx, Parquet, 'subject | predicate | object' lines,
    property graphs, WebNLG XML, RDF and SPARQL results.

    \b
    Examples:
      factscribe generate products.xlsx --output descriptions.csv
      factscribe generate nodes.csv relationships.csv --type Person
      factscribe generate graphs.jsonl --format jsonl --output texts.jsonl
      factscribe generate museum.ttl --type Painting --depth 2
      factscribe generate Q7259.nt --mapping wikidata --about "Ada Lovelace"
    """
    from modeling.generator import mined_phrasebook
    from modeling.kg.readers import ReadOptions, read_records
    from orchestration import output_formats
    from orchestration.cli import printing
    from orchestration.cli.destination import destination
    from orchestration.models import has_model, resolve_model

    if candidates < 1:
        raise FactscribeError(f"--candidates must be at least 1: got {candidates}")
    chosen = resolve_model(model) if model is not None or has_model() else "patterns"
    mined = mined_phrasebook(chosen, phrasebook)
    options = ReadOptions(
        format=input_format,
        encoding=encoding,
        group_by=group_by,
        subject_column=subject_column,
        no_header=no_header,
        dates="keep" if verbatim and dates == "auto" else dates,
        labels=tuple(labels or ()),
        mapping=mapping,
        about=tuple(about or ()),
        types=tuple(type or ()),
        each_subject=each_subject,
        one_graph=one_graph,
        depth=depth,
        max_facts=max_facts,
        keep_all=keep_all,
        importance=mined.importance,
    )
    records = read_records(files, options)
    written_as = format or output_formats.format_for(output)
    inputs = [*files, *options.labels, *filter(None, (mapping, wordings))]
    with (
        _generator(chosen, workers, wordings, phrasebook, mined) as generator,
        destination(output, inputs) as out,
        output_formats.writer(written_as, out, candidates, output not in (None, "-")) as write,
        printing.progress(out) as advance,
    ):
        if generator.notice:
            printing.tell(generator.notice)
        for batch in printing.batches(records, skip_invalid):
            generations = generator.generate(
                printing.graphs_of(batch),
                verbatim=verbatim,
                strict=strict,
                candidates=candidates,
                seed=seed,
            )
            results = list(printing.aligned(batch, generations))
            if not explain:
                write(results)
            for record, generation in results if explain else ():
                write([(record, generation)])
                if generation:
                    printing.explain(generation)
            advance(len(batch))
