"""Pairs to and from the rows of `text_pairs` and `masked_pairs`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from modeling.kg.graph import Entity, Graph, Pair, Qualifiers, Triple

_COLUMNS = ("text", "split", "entry", "category", "subset")


def pair_to_row(pair: Pair, licence: str) -> dict[str, Any]:
    return {
        "triples": [triple._asdict() for triple in pair.graph.triples],
        "details": [{"term": term, **asdict(e)} for term, e in pair.graph.details.items()],
        "qualifiers": [
            {"triple": place, "pairs": [list(each) for each in qualifiers]}
            for place, triple in enumerate(pair.graph.triples)
            for qualifiers in pair.graph.qualifiers.get(triple, ())
        ],
        "licence": licence,
        **{column: getattr(pair, column) for column in _COLUMNS},
    }


def pair_from_row(row: Mapping[str, Any]) -> Pair:
    triples = tuple(Triple(**triple) for triple in row["triples"])
    qualifiers: dict[Triple, tuple[Qualifiers, ...]] = {}
    for stated in row.get("qualifiers") or ():  # Older tables have no such column.
        triple, pairs = triples[stated["triple"]], tuple(map(tuple, stated["pairs"]))
        qualifiers[triple] = (*qualifiers.get(triple, ()), pairs)
    details = {d["term"]: Entity(d["name"], d["type"], d["gender"]) for d in row["details"]}
    graph = Graph(triples, details, qualifiers=qualifiers)
    return Pair(graph, **{column: row[column] for column in _COLUMNS})
