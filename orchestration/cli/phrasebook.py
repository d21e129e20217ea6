"""`factscribe phrasebook`."""

from typing import Annotated

import typer


def _option(help: str, metavar: str) -> typer.models.OptionInfo:
    return typer.Option(help=help, metavar=metavar, show_default=False)


def phrasebook(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Triples, or - for standard input.")
    ],
    wordings: Annotated[str | None, _option("Your own wordings so far.", "FILE")] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")
    ] = None,
    input_format: Annotated[str | None, _option("Default: detected.", "NAME")] = None,
    encoding: Annotated[str, _option("Default: UTF-8.", "NAME")] = "utf-8-sig",
    group_by: Annotated[str | None, _option("The column that groups rows.", "COLUMN")] = None,
    subject_column: Annotated[str | None, _option("Each row's name.", "COLUMN")] = None,
    no_header: Annotated[bool, typer.Option("--no-header", help="Row 1 is a triple.")] = False,
    about: Annotated[list[str] | None, _option("Only this entity's facts.", "ENTITY")] = None,
    type: Annotated[list[str] | None, _option("Only subjects of this type.", "CLASS")] = None,
    labels: Annotated[list[str] | None, _option("Take labels from here too.", "FILE")] = None,
    mapping: Annotated[str | None, _option("Predicates to include or rename.", "FILE")] = None,
) -> None:
    """Print how each predicate of the input is worded, as a file to edit.

    Each wording comes with its source and a sample sentence.

    \b
    Example:
      factscribe phrasebook products.csv --output wordings.toml
      factscribe generate products.csv --wordings wordings.toml
    """
    from modeling import Generator
    from modeling.kg.readers import ReadOptions, read_graphs
    from orchestration.cli.destination import destination

    options = ReadOptions(
        format=input_format,
        encoding=encoding,
        group_by=group_by,
        subject_column=subject_column,
        no_header=no_header,
        about=tuple(about or ()),
        types=tuple(type or ()),
        labels=tuple(labels or ()),
        mapping=mapping,
    )
    text = Generator.load("patterns", wordings=wordings).wordings_for(read_graphs(files, options))
    with destination(output, [*files, *options.labels, *filter(None, (mapping, wordings))]) as out:
        out.write(text.encode(errors="backslashreplace"))
