"""What Dagster's UI shows of an asset."""

import json
from typing import Any

import dagster as dg

from assets.store.versions import Manifest
from modeling.storage.tables import Table, parts

_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200


def describe_table(table: Table) -> dict[str, Any]:
    columns = [dg.TableColumn(column.name, str(column.type)) for column in table.schema]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def describe_version(table: Table | None, folder: str, manifest: Manifest) -> dict[str, Any]:
    metadata = {name: _shown(value) for name, value in manifest.metadata.items()}
    metadata["path"] = dg.MetadataValue.path(folder)
    if table:
        metadata["dagster/row_count"] = metadata.pop("rows")
        metadata["preview"] = _preview(table, folder)
    return metadata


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
