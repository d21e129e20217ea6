"""GraphML, and Gephi's GEXF."""

from collections.abc import Iterator
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers import xml_files
from modeling.kg.readers.entities import graph_node
from modeling.kg.readers.json_graphs import link_items
from modeling.kg.readers.neo4j import labels_in
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.records import Invalid, clean
from modeling.kg.readers.source import InputFile

_Keys = dict[tuple[str, str], tuple[str, str | None]]
"""By `node` or `edge` and a key's ID, the property's name and its default."""


def read_graphml(source: InputFile) -> Iterator[Unlinked]:
    root = xml_files.root(source)
    keys = _keys(root)
    for element in root.iter("{*}node", "{*}edge"):
        kind, where = element.tag.rpartition("}")[2], source.at(element.sourceline)
        try:
            own = _properties(element, kind, keys)
            if kind == "edge":
                start, end = (clean(element.get(side, "")) for side in ("source", "target"))
                yield from list(link_items(source.name, where, start, end, own))
            else:
                labels = own.pop("labels", "") or own.pop("labelV", "") or element.get("labels", "")
                yield graph_node(
                    clean(element.get("id", "")), source.name, labels_in(clean(labels)), own
                )
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)


def _keys(root: Any) -> _Keys:
    keys: _Keys = {}
    for key in root.iterfind("{*}key"):
        name = "" if key.get("yfiles.type") else key.get("attr.name", key.get("id", ""))
        for kind in ("node", "edge"):
            if key.get("for", "all") in (kind, "all"):
                keys[kind, key.get("id")] = name, key.findtext("{*}default")
    for key in root.iterfind("{*}graph/{*}attributes/{*}attribute"):
        name = key.get("title", key.get("id", ""))
        keys[key.getparent().get("class"), key.get("id")] = name, key.findtext("{*}default")
    return keys


def _properties(element: Any, kind: str, keys: _Keys) -> dict[str, str]:
    own = {name: default for (of, _), (name, default) in keys.items() if of == kind and default}
    own |= {
        name: element.get(name) for name in ("label", "kind", "start", "end") if element.get(name)
    }
    for value in element.iterfind("{*}attvalues/{*}attvalue"):
        key = value.get("for", value.get("id", ""))
        own[keys.get((kind, key), (key,))[0]] = value.get("value", "")
    for data in element.iterfind("{*}data"):
        key = data.get("key", "")
        # yEd keeps the text of a shape among its drawing instructions.
        if drawn := data.findtext(f".//{{*}}{kind.title()}Label"):
            own.setdefault("label", drawn)
        elif not len(data):
            own[keys.get((kind, key), (key,))[0]] = data.text or ""
    if "labelE" in own:  # TinkerPop's name for an edge's type.
        own["label"] = own.pop("labelE")
    return {name: value for name, value in own.items() if name}
