"""Turtle, TriG, RDF/XML, JSON-LD and `rdflib.Graph`, through rdflib."""

import logging
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import rdflib
from rdflib.plugins.parsers.jsonld import to_rdf
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.store import Store

from modeling.errors import FactscribeError
from modeling.kg.readers import nodes, xml_files
from modeling.kg.readers.json_values import load_json
from modeling.kg.readers.records import NodeTriple, require_text
from modeling.kg.readers.source import InputFile

_BASE = "file:///"  # For relative IRIs: the same file reads the same in any folder.
_SCHEMA_ORG = re.compile(r"https?://schema\.org(/|/docs/jsonldcontext\.json(ld)?)?")
_PARSER_LOCK = threading.Lock()

# rdflib logs a traceback for each literal that it cannot convert. We use none of its conversions.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class _Collector(Store):
    """Keeps statements in the file's order, without rdflib's indexes."""

    context_aware = graph_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.statements: list[NodeTriple] = []

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        self.statements.append(_statement(triple))

    def add_graph(self, graph: Any) -> None:
        """Named graphs are merged."""

    def remove_graph(self, graph: Any) -> None:
        """Nothing was kept of it."""


def graph_statements(graph: rdflib.Graph) -> Iterator[NodeTriple]:
    quads = graph.quads() if isinstance(graph, rdflib.ConjunctiveGraph) else graph
    return (_statement(quad[:3]) for quad in quads)


def read_turtle(source: InputFile) -> list[NodeTriple]:
    """TriG is Turtle with named graphs, so its parser reads both."""
    text = source.text()
    with _parsing(source) as (dataset, statements):
        require_text(text)
        dataset.parse(data=text + "\n", format="trig", publicID=_BASE)
    return statements


def read_rdfxml(source: InputFile) -> list[NodeTriple]:
    document = xml_files.standalone(source)
    with _parsing(source) as (dataset, statements):
        dataset.parse(data=document, format="xml", publicID=_BASE)
    return statements


def read_jsonld(source: InputFile) -> list[NodeTriple]:
    document = load_json(source)
    with _parsing(source) as (dataset, statements):
        to_rdf(_self_contained(document), dataset, base=_BASE, version=1.1)
    return statements


def _self_contained(value: Any, is_context: bool = False) -> Any:
    """The document without the remote contexts that rdflib would fetch."""
    if isinstance(value, list):
        return [_self_contained(member, is_context) for member in value]
    if isinstance(value, dict):
        if "@import" in value:
            raise _remote(value["@import"])
        # The version is a number, which `load_json` has kept as text. 1.1 is assumed anyway.
        members = ((key, member) for key, member in value.items() if key != "@version")
        return {key: _self_contained(member, key == "@context") for key, member in members}
    if not (is_context and isinstance(value, str)):
        return value
    if _SCHEMA_ORG.fullmatch(value):
        return {"@vocab": nodes.PREFIXES["schema"], "id": "@id", "type": "@type"}
    raise _remote(value)


def _remote(context: object) -> FactscribeError:
    return FactscribeError(f"the context {context!r:.200} is not fetched: paste it into the file")


@contextmanager
def _parsing(source: InputFile) -> Iterator[tuple[rdflib.Graph, list[NodeTriple]]]:
    store = _Collector()
    # Only a global switch stops rdflib from rewriting "007"^^xsd:integer as "7".
    with _PARSER_LOCK, warnings.catch_warnings(action="ignore"):
        normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            yield rdflib.Dataset(store), store.statements
        except Exception as error:  # rdflib has no one exception for a bad document.
            raise FactscribeError(_explained(source, error)) from error
        finally:
            rdflib.NORMALIZE_LITERALS = normalising


def _explained(source: InputFile, error: Exception) -> str:
    match error:
        case BadSyntax():
            # rdflib's own count of lines runs ahead whenever its parser backtracks.
            line = error._str.decode()[: error._i].count("\n") + 1
            return f"{source.at(line)}: not valid Turtle: {error._why.splitlines()[0]:.200}"
        case RecursionError():
            return f"{source.name}: nested too deeply"
        case FactscribeError():
            return f"{source.name}: {error}"
        case IndexError():
            return f"{source.name} is not valid RDF: it ends in the middle of a statement"
    if located := re.match(r"\S*?:(\d+):\d+: (.*)", str(error)):
        return f"{source.at(int(located[1]))}: not valid RDF/XML: {located[2]:.200}"
    return f"{source.name} is not valid RDF: {' '.join(str(error).split()):.200}"


def _statement(triple: Any) -> NodeTriple:
    subject, predicate, value = map(_node, triple)
    return subject, predicate, value


def _node(term: Any) -> str:
    require_text(text := str(term))
    if isinstance(term, rdflib.Literal):
        return nodes.literal(text, term.language, term.datatype and str(term.datatype))
    return (nodes.BLANK if isinstance(term, rdflib.BNode) else nodes.IRI) + text
