"""Gathering a table's rows into graphs, by the value in one column."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import Row, Withheld, unhidden, valid, value_of
from modeling.kg.readers.edge_tables import EdgeTable
from modeling.kg.readers.fields import PAIR_FIELDS, SPLIT_SPELLINGS, record_from
from modeling.kg.readers.records import MAX_TRIPLES, TOO_MANY, Invalid, Record, attempt


def groups(
    table: EdgeTable, columns: dict[str, int], key: int, rows: Iterable[Row]
) -> Iterator[Record | Invalid]:
    """In order of first appearance. Rows may lie far apart, so they are sorted on disk."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE rows (name TEXT, content TEXT)")
        database.executemany(
            "INSERT INTO rows VALUES (?, ?)",
            (_grouped_row(table, columns, key, *row) for row in rows),
        )
        ordered = database.execute(
            "SELECT name, content FROM rows ORDER BY min(rowid) OVER (PARTITION BY name), rowid"
        )
        for name, group in groupby(ordered, lambda row: row[0]):
            members = [json.loads(content) for _, content in islice(group, 20 * MAX_TRIPLES)]
            record = _group_record(members, complete=next(group, None) is None)
            if isinstance(record, Record) and members[0]["is_id"]:
                record = replace(record, id=name)
            yield record


def _grouped_row(
    table: EdgeTable, columns: dict[str, int], key: int, where: str, cells: Sequence[Any] | Invalid
) -> tuple[str, str]:
    name = ""
    try:
        if not (name := value_of(unhidden(valid(cells)[key]))):
            raise FactscribeError("the column that groups rows into graphs is empty")
        cells = valid(cells)
        content = {f: value_of(unhidden(cells[columns[f]])) for f in PAIR_FIELDS if f in columns}
        is_id = key != columns.get("text") and not isinstance(cells[key], Withheld)
        (triple, qualifiers), types, left_out = table.read(cells)
        row = {"triple": triple, "qualifiers": qualifiers, "types": types, "left_out": left_out}
        return name, json.dumps({"where": where, "is_id": is_id, **row, **content})
    except FactscribeError as error:
        return name or ascii(where), json.dumps({"where": where, "error": str(error)})


def _group_record(rows: list[dict[str, Any]], complete: bool) -> Record | Invalid:
    where = rows[0]["where"]
    if bad := next((row for row in rows if "error" in row), None):
        return Invalid(bad["where"], bad["error"])
    if not complete:
        return Invalid(where, TOO_MANY)
    given = {f: list(dict.fromkeys(row[f] for row in rows if row.get(f))) for f in PAIR_FIELDS}
    if len({SPLIT_SPELLINGS.get(split.lower(), split) for split in given["split"]}) > 1:
        return Invalid(where, "the rows of one graph name different splits")
    fields: dict[str, Any] = {name: values[0] for name, values in given.items() if values}
    fields |= {
        "triples": [[*row["triple"], _by_key(row["qualifiers"])] for row in rows],
        "types": {term: kind for row in rows for term, kind in row["types"].items()},
        "text": given["text"],
    }
    record = attempt(where, record_from, fields, where)
    left_out = sum((Counter(row["left_out"]) for row in rows if row["left_out"]), Counter[str]())
    return replace(record, left_out=left_out) if isinstance(record, Record) else record


def _by_key(qualifiers: Iterable[Sequence[str]]) -> dict[str, list[str]]:
    """As a JSON triple has them."""
    found: dict[str, list[str]] = {}
    for key, value in qualifiers:
        found.setdefault(key, []).append(value)
    return found
