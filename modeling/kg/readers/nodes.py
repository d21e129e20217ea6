"""Nodes of a knowledge graph, as strings whose first character gives their kind.

Millions of strings cost far less than millions of objects. `<` starts an IRI, `_` a blank node,
`"` a literal (`"@en"text`, `"datatype"text` or `""text`), `=` a plain term from a table, and
`#` an entity that a table or a property graph knows by an ID.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import unquote

from modeling.errors import FactscribeError
from modeling.kg.names import predicate_phrase
from modeling.kg.readers.records import NodeTriple, require_text

IRI, BLANK, LITERAL, PLAIN, KEYED = '<_"=#'
PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "schema": "http://schema.org/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "prov": "http://www.w3.org/ns/prov#",
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "dbr": "http://dbpedia.org/resource/",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wikibase": "http://wikiba.se/ontology#",
    "geo": "http://www.opengis.net/ont/geosparql#",
    "crm": "http://www.cidoc-crm.org/cidoc-crm/",
    "aat": "http://vocab.getty.edu/aat/",
}
RDF, RDFS, SCHEMA, FOAF, DBO, DBP, WD, WDT, CRM = (
    IRI + PREFIXES[prefix] for prefix in "rdf rdfs schema foaf dbo dbp wd wdt crm".split()
)
"""How the nodes of these vocabularies start."""
DBPEDIA_RESOURCE = "dbpedia.org/resource/"
LITERAL_SYNTAX = r'"([^"\\]*(?:\\.[^"\\]*)*)"(?:(@[A-Za-z]+(?:-[A-Za-z0-9]+)*)|\^\^<([^<>" ]*)>)?'

_NOT_KINDS = ("resource", "entity", "data", "wiki")
_WRITTEN_LITERAL = re.compile(LITERAL_SYNTAX)
_WRITTEN_IRI = re.compile(r"<([a-z][\w+.-]*:[^\s<>]*)>|((?:https?://|urn:)[^\s<>]+)")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5}|.)")
_ESCAPED = dict(zip("tbnrf\"'\\", "\t \n\r\f\"'\\", strict=True))
# `AdaLovelace` has two words; `McCartney` and `iPhone` have one.
_WORD_BREAK = re.compile(
    r"(?<=[^\W\d_][a-zß-ÿ])(?<!Mc)(?<!Mac)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"
)


def literal(text: str, language: str | None = None, datatype: str | None = None) -> str:
    if language:
        return f'"@{language.lstrip("@").lower()}"{text}'
    return _start_of_literal(datatype) + text


@lru_cache(maxsize=256)
def _start_of_literal(datatype: str | None) -> str:
    kind = (datatype or "").removeprefix(PREFIXES["xsd"])
    return f'"{"" if kind == "string" else kind}"'


def keyed(identifier: str, scope: str = "") -> str:
    """The entity with an ID. The same ID in another scope, such as another sheet, is another."""
    return f"{KEYED}{scope}\0{identifier}"


def key_of(node: str) -> str:
    """The ID of a keyed node, and nothing for any other."""
    return node.partition("\0")[2] if node[0] == KEYED else ""


def literal_parts(node: str) -> tuple[str, str]:
    """The language (`@en`) or datatype, and the text."""
    _, tag, text = node.split('"', 2)
    return tag, text


def unescape(text: str) -> str:
    """Undo N-Triples' escapes."""
    if "\\" not in text:
        return text
    # Some writers escape a character beyond U+FFFF as two surrogates.
    text = (
        _ESCAPE.sub(_unescaped, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
    require_text(text)
    return text


def _unescaped(match: re.Match[str]) -> str:
    if len(match[1]) > 1:
        return chr(int(match[1][1:], 16))
    if match[1] not in _ESCAPED:
        raise FactscribeError(f"{match[0]} is not an escape that N-Triples has")
    return _ESCAPED[match[1]]


def written_iri(text: str, prefixes: Mapping[str, str] = PREFIXES) -> str | None:
    """The node for `<http://…>`, `http://…` or `rdfs:label`."""
    if ":" not in text:
        return None
    if match := _WRITTEN_IRI.fullmatch(text):
        return IRI + (match[1] or match[2])
    prefix, _, local = text.partition(":")
    return IRI + prefixes[prefix] + local if prefix in prefixes and " " not in local else None


def written_node(text: str) -> str:
    """A cell of a table that holds RDF."""
    if text.startswith("_:"):
        return text
    if match := _WRITTEN_LITERAL.fullmatch(text):
        return literal(unescape(match[1]), match[2], match[3])
    return written_iri(text) or PLAIN + text


def statement(triple: Sequence[str]) -> NodeTriple:
    """A triple whose predicate is an IRI is RDF. In any other, an address is just a value."""
    subject, predicate, value = triple
    if iri := written_iri(predicate):
        return written_node(subject), iri, written_node(value)
    return PLAIN + subject, PLAIN + predicate, PLAIN + value


def local_name(iri: str) -> str:
    address = iri[1:].rstrip("/#")
    if DBPEDIA_RESOURCE in address:  # A title may hold a slash.
        return _unquoted(address.partition(DBPEDIA_RESOURCE)[2])
    path, _, fragment = address.partition("#")
    if fragment and fragment not in ("this", "me", "id"):
        return _unquoted(fragment)
    return _unquoted(path.rpartition("/" if "/" in path else ":")[2])


def _unquoted(part: str) -> str:
    """Escapes that do not stand for UTF-8 text stay as they are."""
    if "%" not in part:
        return part
    try:
        require_text(text := unquote(part, errors="strict"))
    except (UnicodeError, FactscribeError):
        return part
    return text


def name_from_iri(iri: str) -> str:
    name = local_name(iri)
    if name.isdigit() and (kind := re.search(r"\w/([A-Za-z]{3,})/\d+$", iri)):
        return name if kind[1] in _NOT_KINDS else f"{kind[1]} {name}"
    if "_" in name or " " in name or DBPEDIA_RESOURCE in iri:
        return name.replace("_", " ")
    words = _WORD_BREAK.sub(" ", name)
    return predicate_phrase(words) if " " in words and words[0].islower() else words
