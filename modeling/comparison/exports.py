"""The tables as CSV, Markdown and LaTeX. Labels and titles may be users' own, and stay text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from modeling.comparison.results import SIGNIFICANT, Cell, Result, metric_name
from modeling.comparison.tables import COLUMNS

_FORMULA = re.compile(r"\s*[=+\-@]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|#~&$!]")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
        # After the end of a row, these two would be read as its options.
        "[": "{[}",
        "*": "{*}",
    }
)


def to_csv(results: Sequence[Result]) -> str:
    """A line for each figure, unrounded, with those that the page leaves out."""
    lines = [line for result in results for line in _csv_lines(result)]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(lines[0]) if lines else ["table"])
    writer.writeheader()
    writer.writerows({key: _not_a_formula(value) for key, value in line.items()} for line in lines)
    return text.getvalue()


def to_markdown(results: Sequence[Result]) -> str:
    return "\n".join(f"{line}\n" for result in results for line in _markdown_blocks(result))


def to_latex(results: Sequence[Result]) -> str:
    lines = (line for result in results for line in _latex_lines(result))
    return "\n".join([r"% Needs \usepackage{adjustbox,booktabs}.", *lines, ""])


def _csv_lines(result: Result) -> Iterator[dict[str, Any]]:
    for system in result.systems:
        for metric, figures in system.figures.items():
            for column, figure in figures.items():
                cell = result.cell(system, metric, column)
                cited = system.published if cell.published is not None else None
                yield {
                    "table": result.layout.name,
                    "experiment": system.name,
                    "label": system.label,
                    "metric": metric,
                    "subset": column,
                    "mean": figure.mean,
                    "deviation": figure.deviation,
                    "low": figure.low,
                    "high": figure.high,
                    "against": None if cell.p is None else result.against.name,
                    "p": cell.p,
                    "published": cell.published,
                    "published_split": cited and cited.split,
                    **system.training,
                }


def _not_a_formula(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _markdown_blocks(result: Result) -> Iterator[str]:
    def cell(shown: Cell) -> str:
        mean = f"**{shown.mean}**" if shown.best else shown.mean
        deviation = f" ±{shown.deviation}" if shown.deviation else ""
        return mean + deviation + r"\*" * shown.significant

    headings = [f"{metric_name(m)} {COLUMNS[c]}" for m, cs in result.headings.items() for c in cs]
    rows = [["System", *headings], [":--", *["--:"] * len(headings)]]
    rows += _rows(result, _markdown, cell, "*{}*".format)
    yield f"## {_markdown(result.layout.title)}"
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    yield _markdown(_caption(result))


def _latex_lines(result: Result) -> Iterator[str]:
    def cell(shown: Cell) -> str:
        mean = rf"\textbf{{{_latex(shown.mean)}}}" if shown.best else _latex(shown.mean)
        deviation = rf"$\pm${shown.deviation}" if shown.deviation else ""
        return mean + deviation + "$^*$" * shown.significant

    def row(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    columns = [COLUMNS[column] for columns in result.headings.values() for column in columns]
    spans = [(len(columns), metric_name(metric)) for metric, columns in result.headings.items()]
    yield "\n" + r"\begin{table*}\centering"
    yield rf"\caption{{{_latex(f'{result.layout.title}. {_caption(result)}')}}}"
    yield r"\begin{adjustbox}{max width=\linewidth}"
    yield rf"\begin{{tabular}}{{l{'r' * len(columns)}}}\toprule"
    yield row(["", *(rf"\multicolumn{{{width}}}{{c}}{{{name}}}" for width, name in spans)])
    yield row(["System", *columns]) + r"\midrule"
    yield from map(row, _rows(result, _latex, cell, r"\textit{{{}}}".format))
    yield r"\bottomrule\end{tabular}\end{adjustbox}\end{table*}"


def _rows(
    result: Result,
    escaped: Callable[[str], str],
    written: Callable[[Cell], str],
    italic: Callable[[str], str],
) -> Iterator[list[str]]:
    for system in result.systems:
        cells = result.cells(system)
        unconverged = " (not converged)" * (system.training["converged"] is False)
        yield [escaped(system.label) + unconverged, *map(written, cells)]
        if result.has_published(system):
            figures = ("" if c.published is None else italic(c.written(c.published)) for c in cells)
            yield [italic("published"), *figures]


def _caption(result: Result) -> str:
    sentences = [
        result.notice or "",
        result.note,
        "Graphs: "
        + ", ".join(f"{result.graphs(c):,} {COLUMNS[c].lower()}" for c in result.columns)
        + ".",
        "Mean and deviation over seeds.",
        f"A star marks a difference from {result.against.label} at p < {SIGNIFICANT}, "
        "by approximate randomisation." * bool(result.p_values),
        *(
            f"{system.label} has another test set, and is not tested."
            for system in result.incomparable
        ),
        *(f"Published in {source.paper}: {source.split}." for source in result.sources),
        f"Not built: {', '.join(result.missing)}." * bool(result.missing),
    ]
    return " ".join(filter(None, sentences))


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
