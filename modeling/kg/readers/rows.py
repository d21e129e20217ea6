"""What the rows of a table mean, whatever file they came from."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers import cypher, kgtk, neo4j
from modeling.kg.readers.cells import (
    Row,
    Withheld,
    each_row,
    is_empty,
    required,
    unhidden,
    valid,
    value_of,
)
from modeling.kg.readers.columns import name_columns
from modeling.kg.readers.edge_tables import EdgeColumns, EdgeTable, edge_columns
from modeling.kg.readers.entities import column_called, read_entities
from modeling.kg.readers.evidence import respelled
from modeling.kg.readers.fields import GRAPH_FIELDS, PAIR_FIELDS, named_fields, record_from
from modeling.kg.readers.grouping import groups
from modeling.kg.readers.json_values import cause_of, decode
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.query_results import are_query_results, result_items
from modeling.kg.readers.records import Invalid, Record, attempt, log
from modeling.kg.readers.source import HEADER_WITHIN, InputFile

_STRUCTURED = ("triples", "plan", "types", "genders")
_RULE = re.compile(r"\s*(:?-+:?|```\w*)\s*")
_TOTAL = re.compile(r"\s*(grand |sub-? ?)?totals?:?\s*", re.IGNORECASE)
_AMOUNT = re.compile(r"\s*[$€£¥]?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?\s*")


def read_rows(
    source: InputFile, header: Sequence[str], rows: Iterable[Row], table: str = ""
) -> Iterator[Unlinked]:
    """A row is a whole graph, a triple, a node or an entity. `table` names one of several."""
    _require_distinct(source, header)
    rows = _data_rows(header, rows)
    top = list(islice(rows, HEADER_WITHIN))
    first = next(
        (cells for _, cells in top if not isinstance(cells, Invalid)), [None] * len(header)
    )
    rows = chain(top, rows)
    wanted = source.options.subject_column
    if neo4j.is_typed_header(header):
        rows = respelled(header, rows, source.options.dates, of_edges=True)
        return each_row(rows, neo4j.TypedTable(source.name, header).items)
    edges = edge_columns(tuple(header))
    is_edge_list = edges and edges.is_edge_list and not column_called(wanted, header)
    if not wanted or is_edge_list:
        if "triples" in (
            fields := named_fields({name: p for p, name in enumerate(header) if name})
        ):
            return _whole_graphs(fields, rows)
        if kgtk.is_kgtk_header(header) and not source.options.group_by:
            return each_row(rows, partial(kgtk.kgtk_items, header))
        if kgtk.are_kgtk_nodes(header, first):
            return each_row(rows, partial(kgtk.node_items, header))
        if edges:
            return _triples(source, header, edges, rows)
        if cypher.holds_elements(first):
            return each_row(rows, cypher.Results(source.name, header).element_items)
        if cypher.is_cypher_header(header):
            return each_row(rows, cypher.Results(source.name, header).column_items)
    return _entities(source, header, first, rows, table)


def _triples(
    source: InputFile, header: Sequence[str], edges: EdgeColumns, rows: Iterable[Row]
) -> Iterator[Unlinked]:
    fields = named_fields({name: place for place, name in enumerate(header) if name})
    grouping = ("graph", "text") if edges.is_edge_list else ("graph", "id", "text")
    group = next((fields[name] for name in grouping if name in fields), None)
    if source.options.group_by:
        group = _column(source, header, source.options.group_by)
    table = EdgeTable(header, edges, group)
    rows = respelled(header, rows, source.options.dates, (edges.subject, group), of_edges=True)
    return each_row(rows, table.items) if group is None else groups(table, fields, group, rows)


def _entities(
    source: InputFile, header: Sequence[str], first: Sequence[Any], rows: Iterable[Row], table: str
) -> Iterator[Unlinked]:
    places = {name: place for place, name in enumerate(header) if name}
    wanted = source.options.subject_column
    subject = _column(source, header, wanted) if wanted else min(places.values(), default=0)
    if header and are_query_results(header, first[subject]):
        return each_row(rows, lambda _, cells: result_items(places, subject, cells))
    named_by = name_columns(header, bool)
    naming = [subject] if wanted else [places[name] for name in named_by]
    records = (
        (where, cells if isinstance(cells, Invalid) else {n: cells[p] for n, p in places.items()})
        for where, cells in respelled(header, rows, source.options.dates, naming)
    )
    return read_entities(source, records, table)


def _require_distinct(source: InputFile, header: Sequence[str]) -> None:
    seen = set()
    for name in header:
        if name.lower() in seen and name and not name.startswith(":"):
            raise FactscribeError(f"{source.name} has two columns called {name!r:.80}")
        seen.add(name.lower())


def _column(source: InputFile, header: Sequence[str], wanted: str) -> int:
    if found := column_called(wanted, header):
        return header.index(found)
    raise FactscribeError(
        f"{source.name} has no column {wanted!r}: it has {', '.join(header):.200}"
    )


def _data_rows(header: Sequence[str], rows: Iterable[Row]) -> Iterator[Row]:
    """Without empty rows, rules, totals and repeated headers, and as wide as the header."""
    above = deque[Sequence[Any]](maxlen=100)
    for where, cells in rows:
        if isinstance(cells, Invalid):
            yield where, cells
        elif _is_total(cells) and not _is_less(cells, above):
            log.warning("%s: passing over a row of totals", where)
        elif not all(map(_is_filler, cells)) and list(cells) != list(header):
            above.append([*cells, *[None] * (len(header) - len(cells))])
            yield where, above[-1]


def _is_total(cells: Sequence[Any]) -> bool:
    """Only figures follow the word, since Total is also a company."""
    filled = (cell for cell in cells if not is_empty(cell) and not isinstance(cell, Withheld))
    if not (isinstance(first := next(filled, None), str) and _TOTAL.fullmatch(first)):
        return False
    return not any(re.search(r"[^\W\d]{4}|^[^\d]+$", str(cell)) for cell in filled)


def _is_less(cells: Sequence[Any], above: Iterable[Sequence[Any]]) -> bool:
    """Whether each figure is less than one above it, as no sum is unless some are negative."""
    lesser = []
    for cell, *column in zip(cells, *above, strict=False):
        if (own := _amount(cell)) is not None:
            amounts = [_amount(other) for other in column if not is_empty(other)]
            lesser.append(None not in amounts and any(own < each for each in amounts if each))
    return bool(lesser) and all(lesser)


def _amount(cell: object) -> float | None:
    """Only of a figure with no sign."""
    match = _AMOUNT.fullmatch(str(cell))
    return float(match[1].replace(",", "") + (match[2] or "")) if match else None


def _is_filler(cell: object) -> bool:
    is_rule = isinstance(cell, str) and _RULE.fullmatch(cell)
    return bool(is_rule) or is_empty(cell) or isinstance(cell, Withheld)


def _whole_graphs(columns: dict[str, int], rows: Iterable[Row]) -> Iterator[Record | Invalid]:
    def read(cells: Sequence[Any] | Invalid, where: str) -> Record:
        given = valid(cells)
        return record_from({name: _field(name, given[p]) for name, p in columns.items()}, where)

    return (attempt(where, read, cells, where) for where, cells in rows)


def _field(name: str, cell: object) -> Any:
    """As a JSON graph has it. A list or a mapping is written in its cell as JSON, or as lines."""
    if name in PAIR_FIELDS:
        cell = unhidden(cell)
    elif isinstance(cell, Withheld):
        return required(cell, "list of triples") if name == "triples" else None
    if not isinstance(cell, str) or name not in (*_STRUCTURED, *GRAPH_FIELDS):
        return cell
    if name not in _STRUCTURED:
        return value_of(cell)
    if not cell.lstrip().startswith(("[", "{")):
        return [line for line in cell.splitlines() if value_of(line)]
    try:
        return decode(cell.strip(), 0, whole=True)[0]
    except ValueError as error:
        raise FactscribeError(f"in the cell {name}: {cause_of(error)}") from error
