"""A record from named fields: a JSON object, or a table's row that holds a whole graph."""

import datetime
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity, Graph, Triple
from modeling.kg.names import predicate_key
from modeling.kg.readers.records import Record, checked_graph, clean, split_triple

PAIR_FIELDS = ("text", "split", "category", "licence")
GRAPH_FIELDS = ("graph", "id", *PAIR_FIELDS)
"""What a row may say of the graph that it belongs to."""
GRAPH_KEYS = frozenset({"triples", "plan", "types", "genders", *GRAPH_FIELDS})
"""The keys that a JSON graph may have, as `field_name` spells them."""
SPLIT_SPELLINGS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing", "testdata"), "test"),
}
_SPELLINGS = {
    "subject": "subjects, s, subj, sub, head, source, entity, entity1, item",
    "predicate": "predicates, p, pred, relation, relationship, rel, property, prop, attribute",
    "object": "objects, o, obj, tail, target, entity2, value",
    "graph": "graph id, group, group id, entry, eid",
    "text": "texts, sentence, reference, references",
    "licence": "license",
    "qualifiers": "qualifier",
}
_FIELD_NAMES = {word: name for name, words in _SPELLINGS.items() for word in words.split(", ")}
MISSING = ("NaN", "nan", "N/A", "n/a", "NULL", "null", "\\N", "<NA>", "NaT")
GENDERS = {
    **dict.fromkeys(("female", "f", "woman"), "female"),
    **dict.fromkeys(("male", "m", "man"), "male"),
}


@lru_cache(maxsize=1024)
def field_name(written: str) -> str:
    """`Relation`, ` PREDICATE ` and `?p` all name the field `predicate`."""
    phrase = predicate_key(written.strip("?*: \t\ufeff").replace("-", " "))
    return _FIELD_NAMES.get(phrase, phrase)


def named_fields(written: Mapping[str, Any]) -> dict[str, Any]:
    """Where two keys could name one field, the usual name wins."""
    usual_last = sorted(written, key=lambda key: key.strip().lower() == field_name(key))
    return {field_name(key): written[key] for key in usual_last}


def scalar(value: object) -> str:
    """A cell or a JSON value as text; empty where it is missing."""
    match value:
        case str():
            return clean(value)
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if not math.isfinite(value):
            return ""
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case int() | float() | Decimal() | datetime.date() | datetime.time() | datetime.timedelta():
            return str(value)
    raise FactscribeError(f"expected a single value: got {value!r:.80}")


def record_from(fields: Mapping[str, Any], where: str) -> Record:
    """`fields` has been through `named_fields`."""
    if "triples" not in fields:
        found = ", ".join(map(repr, fields)) or "none"
        raise FactscribeError(
            f'a graph needs the key "triples", and this has {found:.80}. '
            "If it is an entity, give the key of its name with --subject-column"
        )
    if not isinstance(triples := fields["triples"], list):
        raise FactscribeError(f'"triples" must be a list: got {triples!r:.80}')
    graph = checked_graph(map(_triple, triples))
    if any(fields.get(key) for key in ("types", "genders", "plan")):
        graph = replace(graph, details=_details(graph, fields), plan=_plan(fields.get("plan")))
    texts = fields.get("text")
    return Record(
        graph,
        where,
        scalar(fields.get("id", fields.get("graph"))),
        tuple(filter(None, map(scalar, texts if isinstance(texts, list) else [texts]))),
        split=scalar(fields.get("split")),
        category=scalar(fields.get("category")),
        licence=scalar(fields.get("licence")),
    )


def _triple(written: object) -> Sequence[object]:
    """With its qualifiers as a fourth part, if it has any."""
    if isinstance(written, str):
        return split_triple(written)
    if isinstance(written, dict):
        fields = named_fields(written)
        parts = [scalar(fields.get(role)) for role in Triple._fields]
        return [*parts, qualifiers_in(fields.get("qualifiers"))]
    if isinstance(written, list) and len(written) == 4 and isinstance(written[3], dict):
        return [*map(scalar, written[:3]), qualifiers_in(written[3])]
    if isinstance(written, list):
        return [scalar(part) for part in written]
    raise FactscribeError(f"a triple is a subject, a predicate and an object: got {written!r:.80}")


def qualifiers_in(written: object) -> dict[str, list[str]]:
    """Each key with its values. Parquet gives a map as a list of pairs."""
    if isinstance(written, list) and all(isinstance(pair, tuple) for pair in written):
        written = dict(written)
    if not isinstance(written := written or {}, dict):
        raise FactscribeError(f'"qualifiers" must map names to values: got {written!r:.80}')
    return {
        scalar(key): [
            "" if (text := scalar(value)) in MISSING else text
            for value in (given if isinstance(given, list) else [given])
        ]
        for key, given in written.items()
    }


def _details(graph: Graph, fields: Mapping[str, Any]) -> dict[str, Entity]:
    types, genders = (_by_term(graph, fields, key) for key in ("types", "genders"))
    return {
        # Any other gender is valid input, and means that the name is repeated.
        term: replace(
            graph.entity(term),
            type=types.get(term) or None,
            gender=GENDERS.get(genders.get(term, "").lower()),
        )
        for term in graph.terms
        if term in types or term in genders
    }


def _by_term(graph: Graph, fields: Mapping[str, Any], key: str) -> dict[str, str]:
    written = fields.get(key) or {}
    if not isinstance(written, dict):
        raise FactscribeError(f'"{key}" must map terms to values: got {written!r:.80}')
    terms = terms_by_spelling(graph)
    values = {}
    for spelling, value in written.items():
        if clean(spelling) not in terms:
            raise FactscribeError(f'"{key}" names {spelling!r:.80}, which is in no triple')
        values[terms[clean(spelling)]] = scalar(value)
    return values


def terms_by_spelling(graph: Graph) -> dict[str, str]:
    """A user may write a term as it is, or by its name."""
    by_name = {graph.entity(term).name: term for term in graph.terms}
    return by_name | {term: term for term in graph.terms}


def _plan(written: object) -> tuple[tuple[str, ...], ...] | None:
    if not written:
        return None
    if not isinstance(written, list):
        raise FactscribeError('"plan" must be a list of terms, or a list of such lists')
    sentences = written if all(isinstance(part, list) for part in written) else [written]
    return tuple(tuple(map(scalar, sentence)) for sentence in sentences if sentence)
