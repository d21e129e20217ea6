"""N-Triples, N-Quads, Turtle, TriG and RDF/XML through pyoxigraph, and an `rdflib.Graph`."""

import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from modeling.errors import FactscribeError
from modeling.kg.readers import nodes, xml_files
from modeling.kg.readers.nodes import BLANK, IRI, RDF
from modeling.kg.readers.records import Invalid, NodeTriple, require_size, require_text
from modeling.kg.readers.source import InputFile

BASE = "file:///"
"""For relative IRIs, so that a file reads the same in any folder."""
_BATCH = 1_000
_POSITION = re.compile(r"^Parser error (?:at|between) line .*?: ")
_UNCLOSED_IRI = re.compile(r'<.*[<"]')


def read_ntriples(source: InputFile) -> Iterator[list[NodeTriple] | Invalid]:
    """N-Quads too. Lines go to the parser in batches, so that reading can go on after a bad one."""
    first, scope = 1, scope_of(source.name)
    for block in source.blocks():
        try:
            require_size(block)
            yield triples_of(parse(block.encode(), RdfFormat.N_QUADS), scope)
        except (SyntaxError, ValueError):
            for number, line in enumerate(block.removesuffix("\n").split("\n"), first):
                yield _doubtful_line(line, source.at(number), scope)
        first += block.count("\n") + (block[-1] != "\n")


def _doubtful_line(line: str, where: str, scope: str) -> list[NodeTriple] | Invalid:
    """Dumps hold IRIs with spaces and stray signs. Within one line they are harmless."""
    try:
        require_size(line)
        require_text(line)
        found = triples_of(parse(line, RdfFormat.N_QUADS, lenient=True), scope)
        if any(_UNCLOSED_IRI.match(node) for triple in found for node in triple):
            raise SyntaxError("an IRI is not closed")
    except SyntaxError:
        cause = f"expected <subject> <predicate> object . Got {line.strip()!r:.80}"
        return Invalid(where, cause, is_graph=False)
    except FactscribeError as error:
        return Invalid(where, str(error), is_graph=False)
    return found


def read_turtle(source: InputFile) -> Iterator[list[NodeTriple]]:
    """TriG is Turtle with named graphs, so its parser reads both."""
    text = io.TextIOWrapper(source.stream, source.options.encoding, newline="")
    return _parsed(source, text, RdfFormat.TRIG, "Turtle")


def read_rdfxml(source: InputFile) -> Iterator[list[NodeTriple]]:
    return _parsed(source, xml_files.standalone(source), RdfFormat.RDF_XML, "RDF/XML")


def _parsed(
    source: InputFile, content: Any, syntax: RdfFormat, name: str
) -> Iterator[list[NodeTriple]]:
    try:
        quads, scope = parse(content, syntax, base_iri=BASE), scope_of(source.name)
        while batch := triples_of(islice(quads, _BATCH), scope):
            yield batch
    except SyntaxError as error:
        where = source.at(error.lineno) if error.lineno else source.name
        raise FactscribeError(f"{where}: not valid {name}: {cause_of(error)}") from error
    except UnicodeDecodeError as error:
        cause = "is not UTF-8 text: save it as UTF-8, or give its --encoding"
        raise FactscribeError(f"{source.name} {cause}") from error
    except FactscribeError as error:
        raise FactscribeError(f"{source.name}: {error}") from error


def cause_of(error: SyntaxError) -> str:
    cause = " ".join(_POSITION.sub("", error.msg).split())[:200]
    return f"{cause}. Is a closing > missing?" if "IRI code point" in cause else cause


def scope_of(where: str) -> str:
    """`_:b1` in one file is not `_:b1` in another."""
    return f"{BLANK}{zlib.crc32(where.encode(errors='replace')):x}:"


def triples_of(quads: Iterable[Any], scope: str) -> list[NodeTriple]:
    """Named graphs are merged. A quoted triple is spelled out as an RDF 1.1 reified one."""
    found = []
    for quad in quads:
        subject, value = quad.subject, quad.object
        # Most terms are IRIs, and a call for each would take a tenth of the reading time.
        subject = IRI + subject.value if type(subject) is NamedNode else _node(subject, scope)
        if node := IRI + value.value if type(value) is NamedNode else _node(value, scope):
            found.append((subject, IRI + quad.predicate.value, node))
        else:
            for role, term in zip(("subject", "predicate", "object"), value, strict=True):
                found.append((subject, RDF + role, _node(term, scope) or scope))
    return found


def _node(term: Any, scope: str) -> str:
    """Nothing for a quoted triple."""
    kind = type(term)
    if kind is Literal:
        if not (text := term.value).isprintable():
            require_text(text)
        language = term.language
        return nodes.literal(text, language, None if language else term.datatype.value)
    if kind is NamedNode:
        return IRI + term.value
    return scope + term.value if kind is BlankNode else ""


def is_rdflib_graph(source: object) -> bool:
    """Whoever has one has imported rdflib, so we need not depend on it."""
    return "rdflib" in sys.modules and isinstance(source, sys.modules["rdflib"].Graph)


def graph_statements(graph: Any) -> Iterator[NodeTriple]:
    for quad in graph.quads() if hasattr(graph, "quads") else graph:
        subject, predicate, value = map(_rdflib_node, quad[:3])
        yield subject, predicate, value


def _rdflib_node(term: Any) -> str:
    rdflib = sys.modules["rdflib"]
    require_text(text := str(term))
    if isinstance(term, rdflib.Literal):
        return nodes.literal(text, term.language, term.datatype and str(term.datatype))
    return (BLANK if isinstance(term, rdflib.BNode) else IRI) + text
