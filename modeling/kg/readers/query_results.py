"""The results of a SPARQL query, with a row for each entity and a column for each predicate."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers import literal_values, nodes
from modeling.kg.readers.cells import Withheld, required, value_of
from modeling.kg.readers.nodes import IRI, LITERAL, PLAIN
from modeling.kg.readers.records import LeftOut, NodeDetails, NodeTriple, StoreItem

_LABEL = IRI + nodes.PREFIXES["rdfs"] + "label"


def are_query_results(header: Sequence[str], subject: object) -> bool:
    """By a variable such as `itemLabel`, or by a first subject that is written as RDF."""
    if any(re.fullmatch(r"[a-z]\w*Label", name) for name in header[:2]):
        return True
    if header and header[0].lower() in ("url", "link", "website", "homepage"):
        return False
    return isinstance(subject, str) and (
        bool(nodes.written_iri(subject.strip()))
        or bool(re.match(r'_:|".*"(@[\w-]+|\^\^.*)?$', subject))
    )


def label_columns(places: dict[str, int]) -> dict[int, int]:
    """The column `itemLabel` names what the column `item` holds."""
    return {
        place: places[name + suffix]
        for name, place in places.items()
        for suffix in ("Label", "_label", " label", ";label")
        if name + suffix in places
    }


def label_statements(
    labels: dict[int, int], found: dict[int, str], cells: Sequence[Any]
) -> Iterator[NodeTriple]:
    """`found` has the node in each column."""
    for place, node in found.items():
        if place in labels and (text := value_of(cells[labels[place]])):
            label = _label_node(text)
            if label[0] != IRI and node[0] != LITERAL:
                yield node, _LABEL, label


def _label_node(cell: str) -> str:
    """Wikidata's label service gives the Q number back where it has no label."""
    if unlabelled := re.fullmatch(r'"?([QP]\d+)"?', cell):
        return IRI + nodes.PREFIXES["wd"] + unlabelled[1]
    return nodes.written_node(cell)


def result_items(places: dict[str, int], subject: int, cells: Sequence[Any]) -> Iterator[StoreItem]:
    labels = label_columns(places)
    subject = next((place for place, label in labels.items() if label == subject), subject)
    if not required(cells[subject], "subject"):
        raise FactscribeError("the row has no subject")
    found = {
        place: (_label_node if name.endswith("Label") else nodes.written_node)(text)
        for name, place in places.items()
        if place not in labels.values() and not isinstance(cells[place], Withheld)
        if (text := value_of(cells[place]))
    }
    if (node := found[subject])[0] == LITERAL:
        node = PLAIN + nodes.literal_parts(node)[1]
    if node[0] == PLAIN and any(re.fullmatch(r"[a-z]\w*Label", name) for name in places):
        found = {place: _unpadded(value) for place, value in found.items()}
    yield NodeDetails(node, is_row=True)
    yield from label_statements(labels, found, cells)
    yield from (LeftOut(cell.reason, 1, node) for cell in cells if isinstance(cell, Withheld))
    for name, place in places.items():
        if place in found and place != subject:
            is_unlabelled = node[0] == IRI and subject not in labels
            is_name = is_unlabelled and name.lower() in ("name", "label")
            yield node, _LABEL if is_name else _predicate(name, places, subject), found[place]


def _unpadded(node: str) -> str:
    """Results with labels and no IRIs show only by their variables that they are Wikidata's."""
    text = nodes.literal_parts(node)[1] if node[0] == LITERAL else node[1:]
    timestamp = literal_values.TIMESTAMP.fullmatch(text)
    return nodes.literal(literal_values.unpadded(timestamp)) if timestamp else node


def _predicate(column: str, places: dict[str, int], subject: int) -> str:
    """`itemDescription` is the description of the subject, `item`."""
    variable = column.removesuffix("Description")
    if variable != column and subject in (places.get(variable), places.get(variable + "Label")):
        return PLAIN + "description"
    return PLAIN + (column.removesuffix("Label") or column)
