"""Property graphs in JSON: Neo4j's and APOC's, and the node-link form of NetworkX and D3."""

from collections.abc import Iterator, Mapping
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import value_of
from modeling.kg.readers.edge_tables import edge_items
from modeling.kg.readers.entities import graph_node
from modeling.kg.readers.property_graph import ANYWHERE, Unlinked
from modeling.kg.readers.records import Invalid

_ELEMENTS = ("node", "relationship")
_IDS = ("elementId", "identity", "id", "~id")
_NEO4J_ENDS = (
    ("startNodeElementId", "endNodeElementId"),
    ("start", "end"),
    ("startNode", "endNode"),
)
_LINK_ENDS = (("source", "target"), ("from", "to"), ("subject", "object"), ("start", "end"))
_LINKS = ("links", "edges", "relationships", "rels")
_EDGE_NAMES = "predicate relation relationship type label interaction name key".split()
_WRAPPERS = ("data", "attributes", "properties", "fields", "metadata")


def is_graph(value: object) -> bool:
    return _node_link(value) is not None or next(_neo4j_elements(value), None) is not None


def read_graph(name: str, where: str, value: object) -> Iterator[Unlinked]:
    """`name` is the file's, within which the IDs hold."""
    try:
        nodes, links = _node_link(value) or ([], [])
        are_elements = all(next(_neo4j_elements(part), None) for part in (nodes, links or nodes))
        if (nodes or links) and not are_elements:
            found = list(_node_link_items(where, nodes, links))
        elif not (found := elements_in(name, where, value)):
            raise FactscribeError("expected a graph's nodes or edges")
        yield from found
    except FactscribeError as error:
        yield Invalid(where, str(error), is_graph=False)


def elements_in(name: str, where: str, value: object) -> list[Unlinked]:
    """Neo4j's nodes and relationships, however deep in a query's results they lie."""
    found: list[Unlinked] = []
    for element in _neo4j_elements(value):
        properties = element.get("properties")
        properties = properties if isinstance(properties, dict) else {}
        if ends := _ends(element, _NEO4J_ENDS):
            kind = value_of(element.get("label") or element.get("type"))
            spaces = name, *ANYWHERE
            found += edge_items(
                where, (_id(ends[0]), _id(ends[1])), kind, properties, (spaces, spaces)
            )
        else:
            labels = element.get("labels")
            labels = [value_of(label) for label in labels] if isinstance(labels, list) else []
            found.append(graph_node(_id(element), name, labels, properties))
    return found


def _neo4j_elements(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and ("properties" in value or value.get("type") in _ELEMENTS):
        if (ends := _ends(value, _NEO4J_ENDS)) and ("type" in value or "label" in value):
            yield from (end for end in ends if isinstance(end, dict) and end.get("properties"))
            yield value
            return
        if not value.keys().isdisjoint(_IDS) and ("labels" in value or value.get("type") == "node"):
            yield value
            return
    if isinstance(value, list | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _neo4j_elements(member)


def _ends(edge: Mapping[str, Any], spellings: tuple[tuple[str, str], ...]) -> tuple[Any, ...]:
    return next(((edge[a], edge[b]) for a, b in spellings if a in edge and b in edge), ())


def _id(node: object) -> str:
    """Of a node, or of an edge's end, which may be the node itself."""
    if isinstance(node, list):  # NetworkX lets a tuple be a node.
        return ", ".join(map(_id, node))
    if not isinstance(node, dict):
        return value_of(node)
    return next((_id(node[key]) for key in (*_IDS, "low") if key in node), "")


def _node_link(value: object) -> tuple[Any, Any] | None:
    """The nodes and the links. Cytoscape has them under `elements`."""
    if not isinstance(value, dict):
        return None
    links = next((value[key] for key in _LINKS if isinstance(value.get(key), list | dict)), None)
    if isinstance(value.get("nodes"), list | dict) and links is not None:
        return value["nodes"], links
    return _node_link(value.get("elements")) or _node_link(value.get("graph"))


def _node_link_items(where: str, members: Any, links: Any) -> Iterator[Unlinked]:
    """The IDs hold only within this graph, as a file may have one on each line."""
    keyed = members.items() if isinstance(members, dict) else enumerate(members)
    for place, member in keyed:
        own = flattened(member) if isinstance(member, dict) else {"id": member}
        # D3's links may name a node by its place in the list.
        identifier = _id(own.pop("id" if "id" in own else "key", place))
        if own.get("value") == identifier:  # NetworkX repeats it for Cytoscape.
            del own["value"]
        yield graph_node(identifier, where, (), own)
    for number, link in enumerate(links.values() if isinstance(links, dict) else links, 1):
        own = flattened(link) if isinstance(link, dict) else {}
        if not (keys := next((pair for pair in _LINK_ENDS if own.keys() >= set(pair)), None)):
            raise FactscribeError(f'link {number} needs a "source" and a "target"')
        start, end = (_id(own.pop(key)) for key in keys)
        yield from link_items(where, f"{where}, link {number}", start, end, own)


def link_items(
    space: str, where: str, start: str, end: str, properties: dict[str, Any]
) -> Iterator[Unlinked]:
    """An edge whose type is one of its properties."""
    keys = {key.lower(): key for key in properties}
    words = (keys[key] for key in _EDGE_NAMES if key in keys)
    key = next((k for k in words if _is_name(properties[k])), "")
    kind = value_of(properties.pop(key, "")).lstrip(":")
    # D3's `value` is the width of the line.
    own = {k: v for k, v in properties.items() if v != kind and k != "value"}
    yield from edge_items(where, (start, end), kind, own, ((space,), (space,)))


def _is_name(value: object) -> bool:
    is_word = isinstance(value, str) and any(map(str.isalpha, value))
    return is_word and str(value).lower() not in ("directed", "undirected")


def result_table(value: Mapping[str, Any]) -> tuple[list[str], list[list[Any]]] | None:
    """The columns and rows in an answer of Neo4j's Query API, or of its older HTTP API."""
    match value:
        case {"data": {"fields": [*header], "values": [*rows]}}:
            pass
        case {"results": [{"columns": [*header], "data": [*data]}]}:
            rows = [row.get("row") if isinstance(row, dict) else None for row in data]
        case _:
            return None
    return (list(map(str, header)), rows) if all(isinstance(row, list) for row in rows) else None


def flattened(element: dict[str, Any]) -> dict[str, Any]:
    """With the members of its `properties`, or the like, as its own."""
    # Cytoscape has all but the drawing under `data`.
    own = {"data": element["data"]} if element.keys() >= {"data", "position"} else dict(element)
    if own.get("type") == "Feature":  # GeoJSON has its facts there, beside a shape to draw.
        own = {key: own[key] for key in ("id", "properties") if key in own}
    for key in _WRAPPERS:
        if isinstance(own.get(key), dict):
            own = own.pop(key) | own
    return own
