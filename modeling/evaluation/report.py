"""From `gcp_model` and `text_pairs` to `evaluation_report`."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modeling.evaluation import page
from modeling.evaluation.entries import Entry, Output, held_out_entries, shuffled, subsets
from modeling.evaluation.scoring import Scores, score_systems
from modeling.evaluation.settings import ReportSettings
from modeling.generation import Generation
from modeling.generator import Generator
from modeling.storage import files
from modeling.storage.schemas import CHANGES_FOLDER, WORDING_CHANGES

FORMAT_VERSION = 1
_LARGEST_SIZE = 10
_log = logging.getLogger(__name__)


def build_report(
    model: str, pairs: str, out: str, settings: ReportSettings, phrasebook: str | None = None
) -> dict[str, Any]:
    split, entries = held_out_entries(pairs)
    generator, graphs = Generator.load(model), [entry.graph for entry in entries]
    _log.info(f"Generating texts for {len(entries):,} {split} graphs")
    generated = {
        "model": generator.generate(graphs),
        "patterns": Generator.load("patterns").generate(graphs),
    }
    again = generator.generate(shuffled(graphs, settings.seed)) if settings.shuffled else []
    _log.info("Scoring the texts")
    scores = _score(generated, again, entries, settings)
    for reason in scores["model"].missing.values():
        _log.warning(reason)
    metrics = {
        "format_version": FORMAT_VERSION,
        "split": split,
        "licence": generator.licence,
        "notice": generator.notice,
        "wording_changes": list(WORDING_CHANGES.rows(files.join(phrasebook, CHANGES_FOLDER)))
        if phrasebook
        else [],
        **_figures(scores, entries),
    }
    files.write_json(files.join(out, "metrics.json"), metrics)
    for name, system in (("outputs", "model"), ("patterns", "patterns")):
        _write_texts(files.join(out, name), generated[system], entries)
    examples = page.examples(entries, generated, settings.examples, settings.seed)
    html = page.render(metrics, _training(model), examples)
    files.write_bytes(files.join(out, "report.html"), html.encode())
    return _summary(metrics, len(entries))


def _score(
    generated: Mapping[str, Sequence[Generation]],
    from_shuffled: Sequence[Generation],
    entries: Sequence[Entry],
    settings: ReportSettings,
) -> dict[str, Scores]:
    def score(systems: dict[str, list[Output]], *metrics: str) -> dict[str, Scores]:
        return score_systems(systems, entries, replace(settings, metrics=metrics))

    outputs = {name: list(map(Output.of, texts)) for name, texts in generated.items()}
    scores = score(outputs, "bleu", "faithfulness", *settings.metrics)
    # What people's own texts get shows how far these measures can be trusted.
    scores |= score({"references": [Output(e.references[0]) for e in entries]}, "faithfulness")
    del scores["references"].statistics["plan_accuracy"]
    if from_shuffled:
        again = score({"model": list(map(Output.of, from_shuffled))}, "bleu")["model"]
        scores["model"].statistics["shuffled_bleu"] = again.statistics["bleu"]
        scores["model"].formulas["shuffled_bleu"] = again.formulas["bleu"]
    return scores


def _figures(scores: Mapping[str, Scores], entries: Sequence[Entry]) -> dict[str, Any]:
    """The model's figures stand at the top, in the shape that `factscribe score --json` prints."""

    def breakdown(key: Callable[[Entry], Any]) -> dict[str, Any]:
        groups: dict[Any, list[int]] = {}
        for row in columns["all"]:
            groups.setdefault(key(entries[row]), []).append(row)
        return {
            f"{name}+" if name == _LARGEST_SIZE else str(name) or "(none)": {
                "entries": len(rows),
                **{system: scores[system].over(rows) for system in ("model", "patterns")},
            }
            for name, rows in sorted(groups.items())
        }

    columns = subsets(entries)
    return {
        "entries": {name: len(rows) for name, rows in columns.items()},
        **scores["model"].by(columns),
        "patterns": scores["patterns"].by(columns),
        "references": scores["references"].by(columns),
        "by_size": breakdown(lambda entry: min(len(entry.graph.triples), _LARGEST_SIZE)),
        "by_category": breakdown(lambda entry: entry.category),
        "unseen_categories": sorted({e.category for e in entries if e.subset == "unseen"}),
        "signatures": scores["model"].signatures,
        "missing": scores["model"].missing,
    }


def _write_texts(stem: str, generated: Sequence[Generation], entries: Sequence[Entry]) -> None:
    def write(suffix: str, lines: Iterable[str]) -> None:
        files.write_bytes(stem + suffix, "".join(f"{line}\n" for line in lines).encode())

    rows = (
        {"triples": entry.graph.triples, "subset": entry.subset, **generation.to_json()}
        for entry, generation in zip(entries, generated, strict=True)
    )
    write(".txt", (" ".join(generation.text.split()) for generation in generated))
    write(".jsonl", (json.dumps(row, ensure_ascii=False) for row in rows))


def _training(model: str) -> dict[str, Any]:
    location = files.join(model, "training.json")
    return files.read_json(location) if files.exists(location) else {}


def _summary(metrics: Mapping[str, Any], rows: int) -> dict[str, Any]:
    figures = {
        f"{name}_{subset}": round(value, 4)
        for subset in metrics["entries"]
        for name, value in metrics[subset].items()
        if name == "bleu" or subset == "all"
    }
    return {"rows": rows, "split": metrics["split"], **figures, **metrics["missing"]}
