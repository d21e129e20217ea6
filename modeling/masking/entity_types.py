"""What the input itself says of an entity: a literal's shape, and whether it may be a person."""

import re
from functools import lru_cache
from typing import Literal

from modeling.english.literals import YEAR, parse_date, parse_quantity
from modeling.kg.graph import Graph
from modeling.kg.names import (
    DATE_ID,
    NUMBER_ID,
    global_id,
    predicate_key,
    without_qualifier,
)

Kind = Literal["name", "date", "year", "number"]
Nature = Literal["person", "thing", "unknown"]

GENDERS = {
    **dict.fromkeys(("female", "woman", "f"), "female"),
    **dict.fromkeys(("male", "man", "m"), "male"),
}
SAID_OF_PEOPLE = re.compile(
    r"(?:has |is |was )?(?:(?:birth|death) (?:place|date|year|name)|(?:place|date|year|cause) of "
    r"(?:birth|death|retirement)|birthplace|birthdate|(?:born|died)(?: in| on| at)?|nationality"
    r"|(?:country of )?citizenship|occupation|profession|spouse|married to|alma mater|educated at"
    r"|father|mother|sibling|employer|resting place|residence)"
)
SAID_OF_THINGS = re.compile(
    r"\b(?:capital|population|area|elevation|length|width|depth|diameter|mass|volume|density|speed"
    r"|velocity|capacity|price|cost|currency|material|ingredients?|manufacturer|maker|builder"
    r"|architect|author|publisher|developer|designer|owner|operator|founder|inception|completion"
    r"|headquarters?|mayor|tenant|ground|discoverer|inventor|period|isbn|issn)\b(?! of$)"
    r"|\b(?:made|built|founded|established|completed|opened|launched|released|published"
    r"|discovered|invented|manufactured|owned) (?:by|in|on)$"
)
_SAID_OF_PLACES = re.compile(r"\b(?:location|located|leader|part of|code)\b(?! of$)")
_NUMBERED_PEOPLE = re.compile(
    r"(?i)(?:patient|user|person|customer|employee|subject|participant|student|player|member)\b"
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
_PLACE_HEADS = _HEADS_BEFORE_OF | frozenset(
    "Airport Base Bridge Castle City Club County Hall Park Stadium Station".split()
)
_ALSO_SURNAMES = frozenset("Bank Battle Bridge Castle Church Hall House Park Tower".split())
_NAME_PARTICLES = frozenset("al bin da de del della der di du el ibn la le of van von y".split())


@lru_cache(maxsize=16_384)
def kind_of(name: str) -> Kind:
    if parse_date(name):
        return "date"
    if YEAR.fullmatch(name):
        return "year"
    return "number" if parse_quantity(name) else "name"


def entity_id(name: str) -> str:
    """The gid of a name or literal. All dates share one, and so do all numbers."""
    kind = kind_of(name)
    return global_id(name) if kind == "name" else DATE_ID if kind == "date" else NUMBER_ID


def gender_of(graph: Graph, term: str) -> str | None:
    """Only what the input states, on the entity or in a triple. A name is never evidence."""
    stated = {
        GENDERS.get(graph.entity(o).name.lower())
        for s, p, o in graph.triples
        if s == term and predicate_key(p) in ("gender", "sex", "sex or gender")
    }
    return graph.entity(term).gender or (stated.pop() if len(stated) == 1 else None)


def nature_of(graph: Graph, term: str) -> Nature:
    """`unknown` when there is no evidence, or when a plug has a gender."""
    entity = graph.entity(term)
    if entity.type and entity.type.lower() in ("person", "human"):
        return "person"
    said = [predicate_key(p) for s, p, _ in graph.triples if s == term]
    is_thing = any(map(SAID_OF_THINGS.search, said))
    if any(map(SAID_OF_PEOPLE.fullmatch, said)):
        return "person"
    if gender_of(graph, term):
        return "unknown" if is_thing else "person"
    is_placed = any(map(_SAID_OF_PLACES.search, said)) and len(entity.name.split()) != 2
    return "thing" if is_thing or is_placed or not could_be_personal(entity.name) else "unknown"


@lru_cache(maxsize=16_384)
def has_definite_shape(name: str) -> bool:
    """A feature of names such as `United States`, which trained weights depend on as it is.

    Whether to write "the" is for `english.names.takes_article` to say.
    """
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


@lru_cache(maxsize=16_384)
def could_be_personal(name: str) -> bool:
    words = without_qualifier(name).split()
    if _NUMBERED_PEOPLE.match(name) or (name.islower() and not re.search(r"\d", name)):
        return True
    heads = _PLACE_HEADS - _ALSO_SURNAMES if len(words) == 2 else _PLACE_HEADS
    return (
        sum(word[0].isupper() for word in words) <= 4
        and not re.search(r"\d|\bF\.?C\b", " ".join(words))
        and heads.isdisjoint(words[1:])
        and all(not word[0].islower() or word.split("-")[0] in _NAME_PARTICLES for word in words)
    )
