"""Refusing the keys of a request that would otherwise be ignored.

A file may hold keys for other programs, so the readers pass over them. A request is written for
this server alone, and a key that does nothing there is a mistake.
"""

import json
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.fields import GRAPH_KEYS, field_name, named_fields

_TRIPLE_KEYS = (*Triple._fields, "qualifiers")
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)


def json_values(body: bytes) -> list[Any]:
    """The values that follow one another in a body. If one is malformed, the reader says how."""
    text, end, values = body.decode("utf-8", "replace"), 0, []
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError):
            return []
        values.append(value)
    return values


def require_known_keys(values: list[Any], options: Collection[str], in_top: bool) -> None:
    """`in_top` says whether the options may stand in the outermost object."""
    for number, (graph, is_top) in enumerate(_graphs(values, options, in_top), 1):
        where = "the request" if is_top and in_top else f"graph {number}"
        _require_among(graph, GRAPH_KEYS, where, options, is_top and in_top)
        triples = named_fields(graph)["triples"]
        for triple in triples if isinstance(triples, list) else ():
            if isinstance(triple, dict):
                _require_among(triple, _TRIPLE_KEYS, f"a triple of {where}", options, False)


def _graphs(
    values: list[Any], options: Collection[str], in_top: bool
) -> Iterator[tuple[dict[str, Any], bool]]:
    for value in values:
        members = value if isinstance(value, list) else [value]
        if isinstance(value, dict) and isinstance(named_fields(value).get("graphs"), list):
            _require_among(value, ["graphs"], "the request", options, in_top)
            members = named_fields(value)["graphs"]
        for member in members:
            if isinstance(member, dict) and "triples" in named_fields(member):
                yield member, member is value


def _require_among(
    given: dict[str, Any], known: Collection[str], where: str, options: Collection[str], here: bool
) -> None:
    for key in given:
        if field_name(key) in known or (here and key in options):
            continue
        if key in options:
            raise FactscribeError(
                f"{where} has the option {key!r}, which applies to a whole request: "
                "put it in the query string"
            )
        close = get_close_matches(field_name(key), [*known, *options], 1)
        advice = f"did you mean {close[0]!r}?" if close else f"it takes {', '.join(sorted(known))}"
        raise FactscribeError(f"{where} has the unknown key {key!r:.80}: {advice}")
