"""The formats that `factscribe generate` writes. Each has a line or a row for every graph."""

import codecs
import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from modeling.errors import FactscribeError
from modeling.generation import Generation
from modeling.kg.readers import Invalid, Record
from modeling.kg.readers.source import extension
from modeling.storage.spreadsheets import inert

Result = tuple[Record | Invalid, Generation | None]
Write = Callable[[Sequence[Result]], None]

_BY_EXTENSION = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".parquet": "parquet"}
_NOT_WRITTEN = (".json", ".xml", ".xlsx", ".xls", ".ods")


def format_for(output: str | None) -> str:
    """What a file's name promises."""
    if (suffix := extension(output or "")) in _NOT_WRITTEN:
        raise FactscribeError(
            f"--output {output}: {suffix} is not a format that is written. "
            "End the name in .txt, .jsonl, .csv or .parquet, or give --format"
        )
    return _BY_EXTENSION.get(suffix, "text")


@contextmanager
def writer(format: str, out: IO[bytes], candidates: int, to_file: bool) -> Iterator[Write]:
    if format == "parquet":
        with _parquet_writer(out) as write:
            yield write
        return

    def emit(lines: Iterable[str]) -> None:
        out.write("".join(lines).encode("utf-8", "backslashreplace"))
        out.flush()

    if format == "csv":
        out.write(codecs.BOM_UTF8 if to_file else b"")  # Excel needs the mark to read UTF-8.
        others = [f"text_{number}" for number in range(2, candidates + 1)]
        emit([_csv_line(["id", "name", "text", *others, "left_out", "error"])])
        yield lambda results: emit(_csv_line(_cells(result, candidates)) for result in results)
    else:
        line_of = json_line if format == "jsonl" else _text_line
        yield lambda results: emit(line_of(*result) + "\n" for result in results)


def _text_line(record: Record | Invalid, generation: Generation | None) -> str:
    texts = (generation.text, *generation.alternatives) if generation else ()
    return "\t".join(texts).replace("\n\n", " ")


def json_line(record: Record | Invalid, generation: Generation | None) -> str:
    row: dict[str, Any]
    if generation and isinstance(record, Record):
        origin = {"id": record.id, "iri": record.iri}
        row = {key: value for key, value in origin.items() if value} | generation.to_json()
        if record.left_out or record.iri:
            row["left_out"] = record.left_out
    else:
        row = {"text": "", "plan": [], "fallback": False, "error": str(record)}
    return json.dumps(row, ensure_ascii=False)


def _table_row(record: Record | Invalid, generation: Generation | None) -> dict[str, Any]:
    if not (generation and isinstance(record, Record)):
        return {"text": "", "alternatives": (), "left_out": {}, "error": str(record)}
    graph = record.graph
    return {
        "id": record.id or record.iri or None,
        "name": graph.entity(graph.topic or graph.triples[0].subject).name,
        "text": generation.text,
        "alternatives": generation.alternatives,
        "left_out": dict(record.left_out),
    }


def _cells(result: Result, candidates: int) -> list[str | None]:
    row = _table_row(*result)
    texts = [row["text"], *row["alternatives"], *[""] * candidates][:candidates]
    left_out = "; ".join(f"{reason}: {count}" for reason, count in row["left_out"].items())
    return [row.get("id"), row.get("name"), *texts, left_out, row.get("error")]


def _csv_line(cells: Sequence[str | None]) -> str:
    line = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula after one.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(inert, cells))
    return line.getvalue()


@contextmanager
def _parquet_writer(out: IO[bytes]) -> Iterator[Write]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if out.isatty():
        raise FactscribeError("Parquet is not for a terminal: give --output FILE")
    schema = pa.schema(
        [
            *((name, pa.string()) for name in ("id", "name", "text")),
            ("alternatives", pa.list_(pa.string())),
            ("left_out", pa.map_(pa.string(), pa.int64())),
            ("error", pa.string()),
        ]
    )
    with pq.ParquetWriter(out, schema, compression="zstd") as parquet:
        yield lambda results: parquet.write_table(
            pa.Table.from_pylist([_table_row(*result) for result in results], schema)
        )
