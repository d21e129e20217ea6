"""Dropping the facts that another fact, or the subject's name, type or gender, already says."""

import re
from collections import defaultdict
from functools import lru_cache

from modeling.english.names import is_country
from modeling.kg.graph import Entity
from modeling.kg.names import fold, predicate_key
from modeling.kg.readers import claims, nodes
from modeling.kg.readers.facts import Findings, SayableFact
from modeling.kg.readers.naming import Names
from modeling.kg.readers.predicates import Predicate
from modeling.kg.readers.store import TripleStore

_NAME_ROLES = ("name", "given name", "family name")
_MAY_BE_IMPLIED = frozenset((*_NAME_ROLES, "gender", "type", "description"))
_ONE_DATE = ("birth date", "death date")
_ONE_PLACE = ("birth place", "death place")
_PLACE_AND_SURROUNDINGS = ("place", "headquarter", "locatedInArea", "location", "locationCity")
"""DBpedia gives each link in "Dungarvan, County Waterford" as a value of its own."""
_LAND = re.compile(r"\b(Empire|Kingdom|Republic|Union|Raj|SSR|Indies)\b")
_REGION = re.compile(
    r"\b(Province|County|Prefecture|Oblast|Canton|Region|Regency|[Dd]istrict|Governorate"
    r"|Voivodeship)\b|(shire|Sussex|Essex)$"
    r"|^(Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Hawaii"
    r"|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan"
    r"|Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|New (Jersey|Mexico|York|South Wales)"
    r"|(North|South) (Carolina|Dakota)|Ohio|Oklahoma|Oregon|Pennsylvania|Rhode Island|Tennessee"
    r"|Texas|Utah|Vermont|(West )?Virginia|Washington|Wisconsin|Wyoming|Ontario|Quebec|Alberta"
    r"|British Columbia|Queensland|Bavaria)$"
)
_ROAD = re.compile(r"\b(Route|Highway|Interstate) \d")
_VENUE = re.compile(
    r"\b(Arena|Autodromo|Ballroom|Cent(er|re)|Circuit|Coliseum|Hospital|Palace|Stadium|Theat(er|re))\b"
)
_IN_THE_UK = {"England", "Scotland", "Wales", "Northern Ireland"}
_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
_DATE_WORDS = re.compile(r"\b(date|year|of|in|on)\b| ")


def drop_redundant(
    found: Findings, subject: str, entity: Entity, store: TripleStore, names: Names
) -> None:
    repeating = repeated_by(entity)
    kept = [
        fact
        for fact in found.facts
        if not (
            fact.predicate.role in _MAY_BE_IMPLIED or fact.name in repeating or fact.node == subject
        )
        or not _is_implied(fact, subject, entity, names)
    ]
    if _may_overlap(tuple([fact.predicate for fact in kept])):
        alike = defaultdict(list)
        for fact in kept:
            alike[_family(fact.predicate, bool(_DATE.fullmatch(fact.name)))].append(fact)
        kept = [fact for facts in alike.values() for fact in _distinct(facts, store, names)]
    if len(kept) < len(found.facts):
        found.left_out[claims.IMPLIED] += len(found.facts) - len(kept)
        found.facts = kept


def repeated_by(entity: Entity) -> tuple[str | None, ...]:
    """The values that may only repeat what the subject is called, or what it is."""
    return entity.name, entity.type, (entity.type or "").capitalize(), _region_in(entity.name)


def may_be_redundant(predicates: tuple[Predicate, ...]) -> bool:
    """Whether one of their facts may be dropped for any other cause than such a value."""
    return any(p.role in _MAY_BE_IMPLIED for p in predicates) or _may_overlap(predicates)


def _is_implied(fact: SayableFact, subject: str, entity: Entity, names: Names) -> bool:
    predicate = fact.predicate
    if predicate.wanted:
        return False
    role = predicate.role
    if role == "gender":
        return bool(entity.gender) and names.as_gender(fact.node) == entity.gender
    if role in _NAME_ROLES or (fact.node[0] == nodes.LITERAL and fact.name == entity.name):
        return set(_words(fact.name)) <= set(_words(entity.name))
    if role in ("type", "description") and not any(fact.qualifiers):
        return predicate.is_rdf and set(_words(fact.name)) <= set(
            _words(f"{entity.name} {entity.type}")
        )
    if nodes.DBPEDIA_RESOURCE in subject and fact.name == _region_in(entity.name):
        return True
    return predicate.is_rdf and (fact.node == subject or fact.name.lower() == entity.type)


def _region_in(name: str) -> str:
    """Wikipedia calls a town "Oberlin, Ohio"."""
    return name.partition(", ")[2]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


@lru_cache(maxsize=1024)
def _may_overlap(predicates: tuple[Predicate, ...]) -> bool:
    return any(
        len({_family(p, dated) for p in predicates}) < len(predicates) for dated in (True, False)
    )


def _family(predicate: Predicate, is_date: bool) -> str:
    """`birthYear` and `date of birth` are one, when their values are dates."""
    if predicate.role in _ONE_PLACE:
        return predicate.role
    if is_date:
        return predicate.role or _DATE_WORDS.sub("", predicate_key(predicate.term))
    return predicate.key


def _distinct(facts: list[SayableFact], store: TripleStore, names: Names) -> list[SayableFact]:
    """Of facts that are alike, those that no other spells out further."""
    if not 1 < len(facts) <= 50 or any(any(fact.qualifiers) for fact in facts):
        return facts
    kept: list[SayableFact] = []
    for fact in sorted(facts, key=lambda f: (-len(f.name), f.node[0] == nodes.LITERAL)):
        if not any(_covers(other, fact) for other in kept):
            kept.append(fact)
    kept = [fact for fact in facts if fact in kept]
    if not _IN_THE_UK.isdisjoint(fact.name for fact in kept):
        kept = [fact for fact in kept if fact.name != "United Kingdom"]
    predicate = kept[0].predicate
    if (
        len(kept) > 1
        and predicate.is_rdf
        and predicate.role in _ONE_DATE
        and all(_DATE.fullmatch(f.name) for f in kept)
    ):
        return _one_year(kept)
    is_linked = all(nodes.DBPEDIA_RESOURCE in fact.node for fact in kept)
    if predicate.role in _ONE_PLACE or (is_linked and predicate.term in _PLACE_AND_SURROUNDINGS):
        return _one_place(kept, store, names)
    return kept


def _covers(longer: SayableFact, shorter: SayableFact) -> bool:
    if _DATE.fullmatch(shorter.name):
        return longer.name == shorter.name or longer.name.startswith(shorter.name + "-")
    if not longer.predicate.is_rdf:
        return longer.predicate.role in _ONE_PLACE and shorter.name in longer.name.split(", ")[1:]
    if shorter.name.isdigit() and re.fullmatch(rf"{shorter.name} [a-z]+", longer.name):
        return True
    if fold(longer.name) == fold(shorter.name):
        return nodes.LITERAL in (longer.node[0], shorter.node[0])
    return shorter.node[0] == nodes.IRI and shorter.name in longer.name.split(", ")[1:]


def _one_year(dates: list[SayableFact]) -> list[SayableFact]:
    """Where sources disagree on a birth or a death, what they leave sure."""
    first, *_, last = sorted(fact.name[:4] for fact in dates)
    name = first if first == last else f"c. {first}"
    is_close = int(last) - int(first) <= 10
    return [dates[0]._replace(node=nodes.literal(name), name=name)] if is_close else dates


def _one_place(facts: list[SayableFact], store: TripleStore, names: Names) -> list[SayableFact]:
    """A town and what it lies in are one place, as in "Warsaw, Poland"."""

    def size(fact: SayableFact) -> tuple[bool, int]:
        is_land = is_country(fact.name) or names.type_name(fact.node) == "country"
        if "," not in fact.name and not _REGION.search(fact.name):  # As "Ba'athist Iraq" is.
            is_land |= bool(_LAND.search(fact.name)) or is_country(fact.name.rpartition(" ")[2])
        around = sum(fact.node in dict(store.edges(other.node)).values() for other in facts)
        return is_land or "country" in fact.predicate.key, around + bool(_REGION.search(fact.name))

    facts = [fact for fact in facts if not _ROAD.search(fact.name)] or facts
    venues = [fact for fact in facts if _VENUE.search(fact.name)]
    if len(venues) == 1 and len(facts) == 2:
        [venue], [town] = venues, [fact for fact in facts if fact not in venues]
        name = venue.name if town.name in venue.name else f"{venue.name}, {town.name}"
        return [venue if name == venue.name else venue._replace(node=nodes.PLAIN + name, name=name)]
    smallest, *others = sorted(facts, key=lambda f: (size(f), "," not in f.name, f.name))
    larger = [fact for fact in others if size(fact) > size(smallest)]
    is_only_place = smallest.predicate.role in _ONE_PLACE
    if not is_only_place and (len(larger) < len(others) or sum(size(f)[0] for f in facts) > 1):
        # Peers may be several places. A country is then all that the others would repeat.
        return (
            [fact for fact in facts if not size(fact)[0]]
            if sum(size(f)[0] for f in facts) == 1
            else facts
        )
    if not larger or sum(size(f)[0] for f in facts) > 1:
        return [smallest]
    name = f"{smallest.name}, {larger[-1].name}"
    return [smallest._replace(node=nodes.PLAIN + name, name=name)]
