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
from modeling.kg.readers.json_files import load_json
from modeling.kg.readers.records import Statement, require_text
from modeling.kg.readers.source import Source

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
        self.statements: list[Statement] = []

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        self.statements.append(_statement(triple))

    def add_graph(self, graph: Any) -> None:
        """Named graphs are merged."""

    def remove_graph(self, graph: Any) -> None:
        """Nothing was kept of it."""


def graph_statements(graph: rdflib.Graph) -> Iterator[Statement]:
    quads = graph.quads() if isinstance(graph, rdflib.ConjunctiveGraph) else graph
    return (_statement(quad[:3]) for quad in quads)


def read_turtle(source: Source) -> list[Statement]:
    """TriG is Turtle with named graphs, so its parser reads both."""
    text = source.text()
    with _parsing(source) as (dataset, statements):
        require_text(text)
        dataset.parse(data=text + "\n", format="trig", publicID=_BASE)
    return statements


def read_rdfxml(source: Source) -> list[Statement]:
    document = xml_files.standalone(source)
    with _parsing(source) as (dataset, statements):
        dataset.parse(data=document, format="xml", publicID=_BASE)
    return statements


def read_jsonld(source: Source) -> list[Statement]:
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
        return {key: _self_contained(member, key == "@context") for key, member in value.items()}
    if not (is_context and isinstance(value, str)):
        return value
    if _SCHEMA_ORG.fullmatch(value):
        return {"@vocab": nodes.PREFIXES["schema"], "id": "@id", "type": "@type"}
    raise _remote(value)


def _remote(context: object) -> FactscribeError:
    return FactscribeError(f"the context {context!r:.200} is not fetched: paste it into the file")


@contextmanager
def _parsing(source: Source) -> Iterator[tuple[rdflib.Graph, list[Statement]]]:
    store = _Collector()
    # Only a global switch stops rdflib from rewriting "007"^^xsd:integer as "7".
    with _PARSER_LOCK, warnings.catch_warnings(action="ignore"):
        normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            yield rdflib.Dataset(store), store.statements
        except BadSyntax as error:
            raise FactscribeError(
                f"{source.at(_line(error))}: not valid Turtle: {error._why}"
            ) from error
        except RecursionError as error:
            raise FactscribeError(f"{source.name}: nested too deeply") from error
        except FactscribeError as error:
            raise FactscribeError(f"{source.name}: {error}") from error
        except Exception as error:  # rdflib has no one exception for a bad document.
            cause = (
                "it ends in the middle of a statement" if isinstance(error, IndexError) else error
            )
            raise FactscribeError(f"{source.name} is not valid RDF: {cause!s:.200}") from error
        finally:
            rdflib.NORMALIZE_LITERALS = normalising


def _line(error: BadSyntax) -> int:
    """rdflib's own count runs ahead whenever its parser backtracks."""
    return error._str.decode()[: error._i].count("\n") + 1


def _statement(triple: Any) -> Statement:
    subject, predicate, value = map(_node, triple)
    return subject, predicate, value


def _node(term: Any) -> str:
    text = str(term)
    if not text.isascii():
        require_text(text)
    if isinstance(term, rdflib.Literal):
        return nodes.literal(text, term.language, term.datatype and str(term.datatype))
    return (nodes.BLANK if isinstance(term, rdflib.BNode) else nodes.IRI) + text
