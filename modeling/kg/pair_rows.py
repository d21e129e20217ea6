"""Pairs to and from the rows of `text_pairs` and `masked_pairs`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from modeling.kg.graph import Entity, Graph, Pair, Triple

_COLUMNS = ("text", "split", "entry", "category", "subset")


def pair_to_row(pair: Pair, licence: str) -> dict[str, Any]:
    return {
        "triples": [triple._asdict() for triple in pair.graph.triples],
        "details": [{"term": term, **asdict(e)} for term, e in pair.graph.details.items()],
        "licence": licence,
        **{column: getattr(pair, column) for column in _COLUMNS},
    }


def pair_from_row(row: Mapping[str, Any]) -> Pair:
    graph = Graph(
        tuple(Triple(**triple) for triple in row["triples"]),
        {d["term"]: Entity(d["name"], d["type"], d["gender"]) for d in row["details"]},
    )
    return Pair(graph, **{column: row[column] for column in _COLUMNS})
