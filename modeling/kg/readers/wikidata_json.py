"""Wikidata's JSON: what Special:EntityData and the API serve, and dumps with an entity a line.

A statement becomes a `p:` triple whose qualifiers include its rank.
"""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from modeling.errors import FactscribeError
from modeling.kg.readers import json_values, nodes, wikibase
from modeling.kg.readers.nodes import IRI, PREFIXES, RDFS, SCHEMA, WD, WDT
from modeling.kg.readers.records import (
    MAX_DOCUMENT_BYTES,
    TOO_DEEP,
    Invalid,
    QualifiedTriple,
    StoreItem,
    require_text,
)
from modeling.kg.readers.source import InputFile, require_document_size
from modeling.kg.readers.store import language_rank

_ENTITY_A_LINE = re.compile(r'\s*(\[\s*\n)?\{"(?!entities")')
_TIME = re.compile(r"([-+]\d+)-(\d\d)-(\d\d)T.*")
_ON_COMMONS = {
    "commonsMedia": "http://commons.wikimedia.org/wiki/Special:FilePath/",
    "geo-shape": "http://commons.wikimedia.org/data/main/",
    "tabular-data": "http://commons.wikimedia.org/data/main/",
}


def read_wikidata_json(source: InputFile) -> Iterator[StoreItem | Invalid]:
    for where, text in _documents(source):
        try:
            require_text(text)
            yield from list(_items(json.loads(text)))
        except json.JSONDecodeError as error:
            where = source.at(error.lineno) if where == source.name else where
            yield Invalid(where, json_values.cause_of(error), is_graph=False)
        except RecursionError:
            yield Invalid(where, TOO_DEEP, is_graph=False)
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)
        except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
            yield Invalid(where, "not an entity as Wikidata's JSON has it", is_graph=False)


def _documents(source: InputFile) -> Iterator[tuple[str, str]]:
    """An entity in a dump may be longer than the usual limit on a line."""
    if not _ENTITY_A_LINE.match(source.head) and '\n{"entities"' not in source.head:
        yield source.name, source.text()
        return
    for number, line in enumerate(source.lines(MAX_DOCUMENT_BYTES), 1):
        require_document_size(source.at(number), len(line))
        text = line.strip().rstrip(",")
        if text not in ("", "[", "]"):
            yield source.at(number), text


def _items(document: Any) -> Iterator[StoreItem]:
    entities = document.get("entities", [document]) if isinstance(document, dict) else document
    for entity in entities.values() if isinstance(entities, dict) else entities:
        node = WD + entity["id"]
        yield from _texts(node, RDFS + "label", entity.get("labels") or {})
        yield from _texts(node, SCHEMA + "description", entity.get("descriptions") or {})
        if entity.get("datatype") == "external-id":
            yield node, wikibase.ONTOLOGY + "propertyType", wikibase.ONTOLOGY + "ExternalId"
        for identifier, claims in (entity.get("claims") or {}).items():
            yield from _statements(node, identifier, claims)


def _texts(node: str, predicate: str, by_language: dict[str, Any]) -> Iterator[StoreItem]:
    """Only the language that would be used."""
    if by_language:
        language = min(by_language, key=lambda tag: (language_rank(f"@{tag}"), tag))
        require_text(text := by_language[language]["value"])
        yield node, predicate, nodes.literal(text, language)


def _statements(node: str, identifier: str, claims: list[Any]) -> Iterator[StoreItem]:
    ranks = [claim.get("rank", "normal") for claim in claims]
    best = "preferred" if "preferred" in ranks else "normal"
    for claim, rank in zip(claims, ranks, strict=True):
        value = _value(claim["mainsnak"])
        qualifiers = [(wikibase.RANK, f"{wikibase.ONTOLOGY}{rank.title()}Rank")]
        for key, snaks in (claim.get("qualifiers") or {}).items():
            qualifiers += [(wikibase.QUALIFIER + key, _value(snak)) for snak in snaks]
        yield QualifiedTriple((node, wikibase.CLAIM + identifier, value), tuple(qualifiers))
        if rank == best and identifier in ("P31", "P21") and value[0] == IRI:
            yield node, WDT + identifier, value


def _value(snak: dict[str, Any]) -> str:
    if snak["snaktype"] != "value":
        return wikibase.NO_VALUE if snak["snaktype"] == "novalue" else wikibase.SOME_VALUE
    kind, value = snak["datavalue"]["type"], snak["datavalue"]["value"]
    if snak.get("datatype") == "external-id":
        return nodes.literal(value, datatype=wikibase.IDENTIFIER)
    if snak.get("datatype") in _ON_COMMONS:
        return IRI + _ON_COMMONS[snak["datatype"]] + quote(value)
    match kind:
        case "wikibase-entityid":
            return WD + (value.get("id") or f"Q{value['numeric-id']}")
        case "time":
            year, month, day = map(int, _TIME.findall(value["time"])[0])
            julian = IRI + value.get("calendarmodel", "") == wikibase.JULIAN
            return wikibase.time(year, month, day, int(value["precision"]), julian)
        case "quantity":
            return wikibase.quantity(value["amount"], IRI + value["unit"])
        case "globecoordinate":
            point = f"Point({value['longitude']} {value['latitude']})"
            return nodes.literal(point, datatype=PREFIXES["geo"] + "wktLiteral")
        case "monolingualtext":
            require_text(value["text"])
            return nodes.literal(value["text"], value["language"])
    require_text(value)
    return nodes.literal(value)
