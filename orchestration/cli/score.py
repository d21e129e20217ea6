"""`factscribe score`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from modeling.errors import FactscribeError
from modeling.evaluation.labels import FIGURES, SUBSETS, written
from modeling.evaluation.settings import METRICS, REFERENCE_METRICS, ScoreSettings


def score(
    outputs: Annotated[
        Path, typer.Argument(help="A text a line, or rows from `generate --format jsonl`; or -.")
    ],
    references: Annotated[
        list[Path],
        typer.Option(
            help="A WebNLG folder or XML file, a file of pairs, a folder of numbered reference "
            "files, or a text file with an entry's references on each line, between tabs. "
            "Repeat it for more text files."
        ),
    ],
    metrics: Annotated[
        str | None,
        typer.Option(help=f"Any of {', '.join(METRICS)}, with commas. Default: the first four."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, unrounded.")] = False,
    split: Annotated[
        str | None,
        typer.Option(help="train, dev or test. Default: the one with an entry for each line."),
    ] = None,
    meteor_jar: Annotated[str | None, typer.Option(help="The path of meteor-1.5.jar.")] = None,
) -> None:
    """Score any system's texts under the official WebNLG protocol.

    Example: factscribe score outputs.txt --references webnlg_challenge_2017 --metrics bleu,ter
    """
    from modeling.evaluation.entries import subsets
    from modeling.evaluation.inputs import read_aligned
    from modeling.evaluation.scoring import score_systems

    asked = tuple((metrics or "").lower().replace("chrf++", "chrf").replace(",", " ").split())
    settings = ScoreSettings(asked or REFERENCE_METRICS, meteor_jar)
    piped = str(outputs) == "-"
    data = sys.stdin.buffer.read() if piped else outputs.read_bytes()
    name = "standard input" if piped else str(outputs)
    texts, entries = read_aligned(data, name, *references, split=split)
    scores = score_systems({name: texts}, entries, settings)[name]
    for reason in scores.missing.values():
        if asked:
            raise FactscribeError(reason)
        print(f"factscribe: left out: {reason}", file=sys.stderr)
    figures = scores.by(subsets(entries))
    if as_json:
        print(json.dumps(figures))
    else:
        print(_table(figures), "", *scores.signatures.values(), sep="\n")


def _table(figures: dict[str, dict[str, float]]) -> str:
    columns = [subset for subset in SUBSETS if subset in figures]
    rows = [["", *(SUBSETS[subset] for subset in columns)]] + [
        [label, *(written(figures[subset], name) for subset in columns)]
        for name, (label, _) in FIGURES.items()
        if any(name in found for found in figures.values())
    ]
    width = max(len(row[0]) for row in rows)
    return "\n".join(row[0].ljust(width) + "".join(f"{c:>9}" for c in row[1:]) for row in rows)
