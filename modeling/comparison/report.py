"""`comparison_report`: `report.html`, `metrics.json` and the exports."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from modeling.comparison import exports, results, significance, systems, tables
from modeling.comparison.results import Result
from modeling.comparison.systems import System
from modeling.comparison.tables import Layout
from modeling.comparison.texts import SHUFFLED, Text, read_texts
from modeling.evaluation.faithfulness import Findings, Inspector
from modeling.evaluation.page import templates
from modeling.storage import files

CODE_VERSION = 4
FORMAT_VERSION = 1
_PENS = 24
"""Eight colours, each in three kinds of line."""
_EXAMPLES = 3
_TELLING_SIZES = range(3, 6)


class Example(NamedTuple):
    given: Text
    outputs: list[tuple[System, str, Findings | None]]


def build_comparison(
    built: Mapping[str, System],
    not_built: Mapping[str, str],
    layouts: Sequence[Layout],
    budget: Mapping[str, Any],
    out: str,
) -> dict[str, Any]:
    """`not_built` gives the cause, where an experiment cannot be built as the profile stands."""
    tabled = {name for layout in layouts for name in layout.rows}
    if others := tuple(name for name in built if name not in tabled):
        columns = ("seen", "unseen", "gkb")
        layouts = [*layouts, Layout("others", "Other experiments", "", others, others[0], columns)]
    found = _worth_showing([r for layout in layouts if (r := Result.of(layout, built))])
    notice = results.demonstration_notice(built.values())
    metrics = {
        "format_version": FORMAT_VERSION,
        "notice": notice,
        "budget": budget,
        "experiments": {name: _describe(system) for name, system in built.items()},
        "not_built": not_built,
        "tables": {
            r.layout.name: {**asdict(r.layout), "against": r.against.name, "p": r.p_values}
            for r in found
        },
        "signatures": {k: v for s in built.values() for k, v in s.scores.signatures.items()},
        "missing": {k: v for s in built.values() for k, v in s.scores.missing.items()},
    }
    files.write_json(files.join(out, "metrics.json"), metrics)
    for name, text in {
        "report.html": _page(found, layouts, metrics),
        "results.csv": exports.to_csv(found),
        "tables.md": exports.to_markdown(found),
        "tables.tex": exports.to_latex(found),
    }.items():
        files.write_bytes(files.join(out, name), text.encode())
    summary = {"rows": len(built), "built": list(built), "not_built": list(not_built)}
    return summary | (_highlights(built.values(), found[0], notice) if found else {})


def _highlights(built: Iterable[System], first: Result, notice: str | None) -> dict[str, Any]:
    scores = [
        {"experiment": system.name}
        | {
            f"BLEU {tables.COLUMNS[column]}": f"{figure.mean:.1f}"
            for column, figure in system.figures.get("bleu", {}).items()
        }
        for system in built
    ]
    texts = [
        {"experiment": system.name, "text": text}
        for example in _examples(first)[:1]
        for system, text, _ in example.outputs
    ]
    return {"scores": scores, "sample texts": texts, **({"notice": notice} if notice else {})}


def _pens(found: Sequence[Result]) -> dict[str, int]:
    """One for each system on the whole page. When they run out, no table has one twice."""
    pens: dict[str, int] = {}
    for name in dict.fromkeys(system.name for result in found for system in result.systems):
        tables_of_it = (r for r in found if any(s.name == name for s in r.systems))
        beside = {pens.get(system.name) for result in tables_of_it for system in result.systems}
        uses = Counter(pens.values())
        pens[name] = min(range(_PENS), key=lambda pen: (pen in beside, uses[pen]))
    return pens


def _worth_showing(found: Sequence[Result]) -> list[Result]:
    """A table with one row built is left out, if that row stands in another."""
    shown = {system.name for r in found if len(r.systems) > 1 for system in r.systems}
    kept = []
    for result in found:
        if len(result.systems) > 1 or result.against.name not in shown:
            kept.append(result)
            shown.add(result.against.name)
    return kept


def _describe(system: System) -> dict[str, Any]:
    return {
        "label": system.label,
        **system.training,
        "entries": {column: len(rows) for column, rows in system.scores.columns.items()},
        "figures": {
            metric: {column: asdict(figure) for column, figure in figures.items()}
            for metric, figures in system.figures.items()
        },
        "published": system.published and asdict(system.published),
        "search": system.search,
    }


def _page(found: Sequence[Result], layouts: Sequence[Layout], metrics: Mapping[str, Any]) -> str:
    page = templates("modeling.comparison").get_template("comparison.html")
    return page.render(
        results=found,
        layouts=layouts,
        metrics=metrics,
        examples=_examples,
        pens=_pens(found),
        metric_name=results.metric_name,
        COLUMNS=tables.COLUMNS,
        SIGNIFICANT=results.SIGNIFICANT,
        STILL_RISING=systems.STILL_RISING,
        RESAMPLES=significance.RESAMPLES,
        TRIALS=significance.TRIALS,
    )


def _examples(result: Result) -> list[Example]:
    """Drawn at random from each column in turn, among graphs large enough to need a plan."""
    given = read_texts(result.against.runs[0].texts)
    pools = [
        _shuffled_rows(rows, given)
        for column, rows in result.against.scores.columns.items()
        if column in result.columns and column != SHUFFLED
    ]
    in_turn = (pool[rank] for rank in range(_EXAMPLES) for pool in pools if rank < len(pool))
    rows = list(dict.fromkeys(in_turn))[:_EXAMPLES]
    inspector = Inspector(text.entry for text in given)
    examples = [Example(given[row], []) for row in rows]
    for system in filter(result.is_comparable, result.systems):
        for example, text in zip(examples, read_texts(system.runs[0].texts, rows), strict=True):
            graph = text.entry.graph
            findings = inspector.inspect(text.output, graph) if graph.triples else None
            example.outputs.append((system, text.output.text, findings))
    return examples


def _shuffled_rows(rows: list[int], given: Sequence[Text]) -> list[int]:
    drawn = random.Random(1).sample(rows, len(rows))
    return sorted(drawn, key=lambda row: len(given[row].entry.graph.triples) not in _TELLING_SIZES)
