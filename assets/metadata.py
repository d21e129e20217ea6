"""What Dagster's UI shows of an asset."""

import json
import random
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import dagster as dg

from assets.store.versions import Manifest
from modeling.errors import FactscribeError
from modeling.evaluation import labels
from modeling.evaluation.settings import REFERENCE_METRICS
from modeling.storage import files
from modeling.storage.tables import Table, parts

REPORTS = "/factscribe/reports"
"""Where Dagster's web server is made to serve the reports."""
_REPORT = "report.html"
_FIRST = ("notice", "scores", "sample texts")
_SAMPLE_TEXTS = 3
_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200


def describe_table(table: Table) -> dict[str, Any]:
    columns = [dg.TableColumn(column.name, str(column.type)) for column in table.schema]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def describe_version(
    table: Table | None, folder: str, manifest: Manifest, origin: Mapping[str, Any]
) -> dict[str, Any]:
    """What a reader looks for first comes first."""
    stored = {name: _shown(value) for name, value in manifest.metadata.items()}
    metadata: dict[str, Any] = {}
    if files.exists(files.join(folder, _REPORT)):
        asset, fingerprint = manifest.recipe.asset, manifest.recipe.fingerprint
        metadata["report"] = dg.MetadataValue.url(f"{REPORTS}/{asset}/{fingerprint}/{_REPORT}")
    with suppress(OSError, FactscribeError):  # A damaged version is described too.
        if manifest.recipe.asset == "evaluation_report":
            stored |= _highlights(folder)
        if table:
            stored["dagster/row_count"] = stored.pop("rows")
            stored["preview"] = _preview(table, folder)
    metadata |= {name: stored.pop(name) for name in _FIRST if name in stored}
    return {**metadata, **origin, "path": dg.MetadataValue.path(folder), **stored}


def _highlights(folder: str) -> dict[str, Any]:
    metrics = files.read_json(files.join(folder, "metrics.json"))
    scores = [
        {"graphs": f"{labels.SUBSETS.get(subset, subset)} ({count:,})"}
        | {
            labels.FIGURES[name][0]: labels.written(metrics[subset], name)
            for name in REFERENCE_METRICS
            if name in metrics[subset]
        }
        for subset, count in metrics["entries"].items()
    ]
    lines = files.read_bytes(files.join(folder, "outputs.jsonl")).splitlines()
    drawn = map(json.loads, random.Random(0).sample(lines, min(len(lines), _SAMPLE_TEXTS)))
    texts = [
        {"text": row["text"], "triples": "; ".join(map(" | ".join, row["triples"]))}
        for row in drawn
    ]
    notice = {"notice": metrics["notice"]} if metrics.get("notice") else {}
    return {"scores": _shown(scores), "sample texts": _shown(texts), **notice}


def _shown(value: Any) -> Any:
    """A list of records reads better as a table than as JSON."""
    if value and isinstance(value, list) and all(isinstance(row, dict) for row in value):
        return _table(value, list(dict.fromkeys(name for row in value for name in row)))
    return value


def _preview(table: Table, folder: str) -> dg.MetadataValue:
    batches = (b for part in parts(folder) for b in table.part_batches(part, size=_PREVIEW_ROWS))
    return _table(next((batch.to_pylist() for batch in batches), []), table.schema.names)


def _table(rows: list[dict[str, Any]], columns: list[str]) -> dg.MetadataValue:
    """A table value, not Markdown, so that markup in the data stays text."""
    return dg.MetadataValue.table(
        [dg.TableRecord({name: _cell(row.get(name)) for name in columns}) for row in rows],
        dg.TableSchema([dg.TableColumn(name) for name in columns]),
    )


def _cell(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _PREVIEW_CHARACTERS else f"{text[:_PREVIEW_CHARACTERS]}…"
