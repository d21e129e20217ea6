"""Places that hold one another, said as one address: "in Hayle, Cornwall, England"."""

import re
from dataclasses import replace
from functools import lru_cache

from modeling.english import names
from modeling.english.clauses import COMMA, PAUSE, Token, Word
from modeling.patterns.frames import parse_frame
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import value_tokens
from modeling.writing.themes import theme_of

_PLACING = {
    "be": ("in", "at", "located in", "located at", "situated in", "based in", "held in", "held at"),
    "take": ("place in", "place at"),
    "lie": ("in",),
}
_SIZES = (
    "city|town|village|locality|municipality",
    "county|district|administrative",
    "state|province|region",
    "country",
    "continent",
)
_DIVISIONS = {
    "Municipality|Gmina|Township|Commune|Parish|Rural District": 1.5,
    "District|Taluka|Tehsil|arrondissement of|canton of": 1.8,
    "County|Arrondissement": 2,
    "Province|Voivodeship|Region|Prefecture|Oblast|Governorate|Canton": 3,
}
_COUNTRY = 4
_CONTINENT = re.compile(r"(?:\w+ )?(?:Africa|America|Asia|Europe|Oceania|Eurasia)")
_HAPPENS_ONCE = {
    "birth date": "date of birth",
    "birth place": "place of birth",
    "death date": "date of death",
    "death place": "place of death",
}


def is_placing(fact: Fact) -> bool:
    """Whether it says only that its subject lies in its value. Headquarters may be abroad."""
    if fact.frame.leading_words not in _PLACING.get(fact.frame.verb, ()):
        return False
    is_seat = "headq" in (fact.known.label if fact.known else fact.predicate)
    return not is_seat and theme_of(fact) == "location" and fact.frame.source != "user"


def is_taking_place(fact: Fact) -> bool:
    return fact.frame.verb == "take" and str(fact.frame.leading_words).startswith("place ")


def with_addresses(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """One subject's facts, with those that place it made one where their sizes all differ."""
    for fact in facts:
        if fact.role in _HAPPENS_ONCE and fact.items[1:]:
            _reconcile(fact, profiles)
    placing = [fact for fact in facts if is_placing(fact) and not _is_bygone(fact)]
    if not placing:
        return facts
    if "settlement" in profiles[facts[0].subject].classes:
        divisions = (f for f in facts if f.frame.leading_words == "part of")
        placing += [f for f in divisions if all(_size_by_name(item.value.text) for item in f.items)]
    countries = (f for f in facts if f.role == "country" and not _is_bygone(f))
    placing += [f for f in countries if f not in placing]
    if not all(fact.is_plain for fact in placing):
        return facts
    places = [(size_of(item, profiles), item, fact) for fact in placing for item in fact.items]
    places.sort(key=lambda place: place[0])
    sizes, items, first = [p[0] for p in places], [p[1] for p in places], places[0][2]
    first = first if first.frame.leading_words != "part of" else placing[0]
    if not items[1:] or not is_placing(first):
        return facts
    # "Austin, Texas" is an address already, and only a country can follow it.
    has_address = any("," in item.value.text for item in items[:-1]) and sizes[1] < _COUNTRY
    if sizes.count(_COUNTRY) > 1:
        return facts
    if len(set(sizes)) == len(sizes) and not has_address:
        first.items = [_address(items, profiles)]
    elif sizes[-2] < sizes[-1] == _COUNTRY and not _may_have_branches(profiles[first.subject]):
        country = [COMMA, Word("in", items[-1].marks), *value_tokens(items[-1], "", profiles, True)]
        first.items = [*items[:-2], replace(items[-2], aside=[*country, PAUSE])]
    else:
        return facts
    return [fact for fact in facts if fact is first or fact not in placing]


def _may_have_branches(profile: EntityProfile) -> bool:
    """A French institute in Paris and Tunis does not put Tunis in France."""
    return profile.classes.isdisjoint(("place", "restaurant", "hotel"))


def _is_bygone(fact: Fact) -> bool:
    return fact.aspect == "ended" and not any(item.times for item in fact.items)


def place_after(item: Item, profiles: Profiles) -> list[Token]:
    """A wider place, as it follows a narrower one."""
    text = item.value.text
    within = [Word("in", item.marks)] * bool(
        _CONTINENT.fullmatch(text) and not names.is_country(text)
    )
    return [COMMA, *within, *value_tokens(item, "", profiles, may_add_the=False), PAUSE]


def _reconcile(fact: Fact, profiles: Profiles) -> None:
    """Nobody is born twice: the values are one address, or the source disagrees with itself."""
    noun = _HAPPENS_ONCE[str(fact.role)]
    by_size = {size_of(item, profiles): item for item in fact.items}
    if noun.startswith("place") and len(by_size) == len(fact.items) and fact.is_plain:
        fact.items = [_address([by_size[size] for size in sorted(by_size)], profiles)]
    else:
        frame = parse_frame(f"{{subject}}'s {noun} is variously given as {{object}}", "written")
        fact.frame = replace(frame, tense="fixed", verb="is", counts=False)


def _address(items: list[Item], profiles: Profiles) -> Item:
    first, *wider = items
    return replace(first, aside=[token for item in wider for token in place_after(item, profiles)])


def size_of(item: Item, profiles: Profiles) -> float:
    """From 0 for a site to 5 for a continent."""
    classes = profiles[item.term].classes
    if "country" in classes or names.is_country(item.value.text):
        return _COUNTRY
    by_words = (
        size for size, words in enumerate(_SIZES, 1) if re.search(rf"\b(?:{words})\b", item.label)
    )
    if size := _size_by_name(item.value.text):
        return size
    if item.value.text.endswith(" City") and not classes & {"structure", "region"}:
        return 1
    if item.label == "country":
        return 3  # Sources put regions there too.
    return next(by_words, 3 if "region" in classes else 1 if "settlement" in classes else 0)


@lru_cache(maxsize=8192)
def _size_by_name(name: str) -> float:
    """Of a division such as `Kardzhali Province`, or 0."""
    sizes = (size for words, size in _DIVISIONS.items() if re.search(rf"\b(?:{words})\b", name))
    return next(sizes, 0)
