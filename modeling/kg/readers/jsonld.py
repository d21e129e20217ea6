"""JSON-LD: one document, or one a line. No context is fetched."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pyoxigraph import RdfFormat, parse

from modeling.errors import FactscribeError
from modeling.kg.readers import json_values, rdf
from modeling.kg.readers.nodes import IRI, PREFIXES
from modeling.kg.readers.records import Document, Invalid, log, require_size, require_text
from modeling.kg.readers.source import InputFile

_SCHEMA_ORG = re.compile(r"https?://([\w-]+\.)?schema\.org(/|/docs/jsonldcontext\.json(ld)?)?")
_SCHEMA_CONTEXT = {
    "@vocab": PREFIXES["schema"],
    "schema": PREFIXES["schema"],
    "id": "@id",
    "type": "@type",
}
_AT_THE_TOP = "urn:factscribe:at-the-top"
_NAMING = ("@id", "id", "@type", "type", "@value", "@context", "name")


def read_jsonld(source: InputFile) -> Iterator[Document | Invalid]:
    first, *later = re.split(r"[\r\n]+", source.head.strip())
    if json_values.is_one_to_a_line([first, *later]):
        yield from _each_line(source)
        return
    if first.startswith('{"') and not later and len(first) > 60_000:
        # The head holds only a part of the first line, which may or may not be the only one.
        yield from _each_line(source, limited=False)
        return
    content = json_values.load_json(source)
    try:
        yield _document(content, source.name, rdf.BASE, set())
    except FactscribeError as error:
        raise FactscribeError(f"{source.name}: {error}") from error


def _each_line(source: InputFile, limited: bool = True) -> Iterator[Document | Invalid]:
    unread: set[str] = set()
    for number, line in enumerate(source.lines() if limited else source.text().split("\n"), 1):
        try:
            if limited:
                require_size(line)
            if line.strip():
                content = json_values.decode(line.strip().lstrip("\ufeff"), 0, whole=True)[0]
                # `#product` on one page is not `#product` on the next.
                yield _document(content, source.at(number), f"{rdf.BASE}{number}/", unread)
        except ValueError as error:
            yield Invalid(source.at(number), json_values.cause_of(error))


def _document(content: Any, where: str, base: str, unread: set[str]) -> Document:
    for node in content if isinstance(content, list) else [content]:
        if isinstance(node, dict):  # Pages often leave the context out.
            node["@context"] = _usable(node.get("@context", PREFIXES["schema"]), unread)
    content = _self_contained(content, frozenset(_identifiers(content)))
    for node in _top_nodes(content):
        node[_AT_THE_TOP] = True
    require_text(text := json.dumps(content, ensure_ascii=False))
    try:
        quads = parse(text, RdfFormat.JSON_LD, base_iri=base, lenient=True)
        triples = rdf.triples_of(quads, rdf.scope_of(where))
    except SyntaxError as error:
        raise FactscribeError(f"not valid JSON-LD: {rdf.cause_of(error)}") from error
    top = [subject for subject, predicate, _ in triples if predicate == IRI + _AT_THE_TOP]
    return Document([t for t in triples if t[1] != IRI + _AT_THE_TOP], top, where)


def _usable(context: Any, unread: set[str]) -> Any:
    """Beside schema.org's, another remote context only adds terms, and is passed over."""
    remote = (
        [each for each in context if isinstance(each, str)] if isinstance(context, list) else []
    )
    others = [address for address in remote if not _SCHEMA_ORG.fullmatch(address)]
    if len(others) == len(remote):
        return context
    for address in sorted(set(others) - unread):
        log.warning("the context %.200r is not fetched: only schema.org's is read", address)
    unread.update(others)
    return [each for each in context if each not in others]


def _top_nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for member in value:
            yield from _top_nodes(member)
    elif isinstance(value, dict):
        yield from _top_nodes(value.get("@graph"))
        if value.keys() - {"@context", "@graph", "@id"}:
            yield value


def _identifiers(value: Any) -> Iterator[str]:
    """Of the nodes that the document says something about."""
    if isinstance(value, dict) and isinstance(value.get("@id"), str) and len(value) > 1:
        yield value["@id"]
    if isinstance(value, list | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _identifiers(member)


def _self_contained(value: Any, identifiers: frozenset[str], key: str = "") -> Any:
    """With schema.org's context written out. That context would also make a text that is a
    node's `@id` refer to the node."""
    if isinstance(value, list):
        return [_self_contained(member, identifiers, key) for member in value]
    if isinstance(value, dict):
        if "@import" in value:
            raise _remote(value["@import"])
        inner = frozenset[str]() if key == "@context" else identifiers
        # The version is a number, which our JSON decoder keeps as text. 1.1 is assumed anyway.
        return {k: _self_contained(v, inner, k) for k, v in value.items() if k != "@version"}
    if not isinstance(value, str):
        return value
    if key != "@context":
        refers = value in identifiers and key not in _NAMING and re.search("[#:]", value)
        return {"@id": value} if refers and key != "url" else value
    if _SCHEMA_ORG.fullmatch(value):
        return _SCHEMA_CONTEXT
    raise _remote(value)


def _remote(context: object) -> FactscribeError:
    return FactscribeError(f"the context {context!r:.200} is not fetched: paste it into the file")
