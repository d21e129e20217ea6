"""What the input itself says of an entity: a literal's shape, and whether it may be a person."""

import re
from functools import lru_cache
from typing import Literal

from modeling.kg.graph import Graph
from modeling.kg.literals import parse_date, parse_quantity
from modeling.kg.names import (
    DATE_ID,
    NUMBER_ID,
    global_id,
    predicate_phrase,
    without_qualifier,
)

Kind = Literal["name", "date", "year", "number"]
Nature = Literal["person", "thing", "unknown"]

_GENDERS = {
    **dict.fromkeys(("female", "woman", "f"), "female"),
    **dict.fromkeys(("male", "man", "m"), "male"),
}
_SAID_OF_PEOPLE = re.compile(
    r"\b(?:birth|born|death|died|nationality|citizenship|occupation|profession|spouse|married"
    r"|alma mater|educated|child|children|father|mother|sibling|gender|sex|employer|retirement"
    r"|resting place|residence)\b"
)
_SAID_OF_THINGS = re.compile(
    r"\b(?:location|located|capital|population|area|elevation|length|width|depth|diameter|mass"
    r"|volume|density|temperature|speed|velocity|capacity|price|cost|currency|material"
    r"|ingredients?|manufacturer|maker|builder|architect|author|publisher|developer|designer|owner"
    r"|operator|founder|founded|established|inception|built|completed|completion|opened|opening"
    r"|launch|launched|released?|published|headquarters?|leader|mayor|tenant|ground|part of"
    r"|discovered|discoverer|invented|inventor|period|code|isbn|issn)\b"
)
_HEADS_WITH_ARTICLE = frozenset(
    """Academy Agency Alps Army Assembly Association Bahamas Building Canal Cathedral Centre Center
    Commission Committee Company Congress Council Cup Department Desert Dynasty Emirates Empire
    Federation Force Foundation Gallery Gambia Hotel Institute Islands Kingdom League Library
    Maldives Medal Memorial Ministry Monument Mountains Museum Navy Nations Netherlands Ocean
    Orchestra Organization Palace Parliament Party Peninsula Philippines Prize Republic Revolution
    River Sea Senate Society States Theatre Tower Union War Award UK US USA USSR""".split()
)
_HEADS_BEFORE_OF = _HEADS_WITH_ARTICLE | frozenset(
    """Bank Battle Church College Commonwealth Community District Duchy Gulf House Isle Order
    Province School State Statue Treaty University President Minister""".split()
)
_PLACE_HEADS = frozenset(
    "Airport Base Bridge Castle City Club County Hall Park Stadium Station".split()
)
_NAME_PARTICLES = frozenset("al bin da de del della der di du el ibn la le of van von y".split())


@lru_cache(maxsize=16_384)
def kind_of(name: str) -> Kind:
    if parse_date(name):
        return "date"
    if re.fullmatch(r"1\d{3}|20\d\d", name):
        return "year"
    return "number" if parse_quantity(name) else "name"


def entity_id(name: str) -> str:
    """The gid of a name or literal. All dates share one, and so do all numbers."""
    kind = kind_of(name)
    return global_id(name) if kind == "name" else DATE_ID if kind == "date" else NUMBER_ID


def gender_of(graph: Graph, term: str) -> str | None:
    """Only what the input states, on the entity or in a triple. A name is never evidence."""
    stated = {
        _GENDERS.get(graph.entity(o).name.lower())
        for s, p, o in graph.triples
        if s == term and predicate_phrase(p) in ("gender", "sex", "sex or gender")
    }
    return graph.entity(term).gender or (stated.pop() if len(stated) == 1 else None)


def nature_of(graph: Graph, term: str) -> Nature:
    entity = graph.entity(term)
    said = " | ".join(predicate_phrase(p) for s, p, _ in graph.triples if s == term)
    if entity.gender or _SAID_OF_PEOPLE.search(said):
        return "person"
    if entity.type and entity.type.lower() in ("person", "human"):
        return "person"
    if _SAID_OF_THINGS.search(said) or not _could_be_personal(entity.name):
        return "thing"
    return "unknown"


def takes_article(name: str) -> bool:
    """`the United States` and `the University of Texas`, but not `Texas`."""
    words = without_qualifier(name).split(",")[0].split()
    if not words or words[0] in ("A", "An") or "The" in words or words[0].endswith("'s"):
        return False
    if "of" in words[1:]:
        return words[words.index("of", 1) - 1] in _HEADS_BEFORE_OF
    if any(word in ("at", "in", "on") for word in words):
        return False
    if len(words) == 1:
        return words[0] in "Alps Bahamas Gambia Maldives Netherlands Philippines UK US USA".split()
    return words[-1] in _HEADS_WITH_ARTICLE or words[-1] in ("language", "area")


def _could_be_personal(name: str) -> bool:
    words = without_qualifier(name).split()
    return (
        sum(word[0].isupper() for word in words) <= 4
        and not re.search(r"\d|\bF\.?C\b", " ".join(words))
        and not any(word in _HEADS_BEFORE_OF or word in _PLACE_HEADS for word in words[1:])
        and all(not word[0].islower() or word.split("-")[0] in _NAME_PARTICLES for word in words)
    )
