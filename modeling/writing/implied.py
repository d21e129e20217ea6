"""Facts that the rest of a text already says, and the rule by which each goes unsaid."""

import re

from modeling.english import nouns
from modeling.kg import classes
from modeling.kg.names import fold
from modeling.writing.entities import Profile
from modeling.writing.facts import Fact, Item

PERSON = "other facts show that this is a person"
PRONOUN = "a pronoun gives the gender"
NAME = "it is part of the name"
NARROWER = "a narrower word says it"
FULLER_DATE = "a fuller date says it"
FULLER_PLACE = "a longer place name says it"
RESTATED = "the value only repeats the predicate and the subject"

HUMAN = frozenset({"human", "person", "human being"})
_NAME_ROLES = ("given name", "family name", "name")
_KIND_ROLES = ("type", "genre", "occupation")
_BROAD = {
    **dict.fromkeys(("work", "creative work", "written work", "literary work", "version"), "work"),
    **dict.fromkeys(("organization", "organisation", "enterprise"), "organisation"),
    **dict.fromkeys(("place", "location", "geographic location"), "place"),
    **dict.fromkeys(("company", "business"), "company"),
    **dict.fromkeys(("settlement", "human settlement", "populated place"), "settlement"),
    **dict.fromkeys(("country", "historical country"), "country"),
    **dict.fromkeys(("building", "architectural structure"), "structure"),
    "taxon": "species",
    "artwork": "artwork",
    "event": "event",
    "product": "product",
}
"""Types that add nothing to any other type of the same class."""

Implied = dict[int, tuple[str, tuple[int, ...]]]
"""By a statement's number: the rule, and the statements whose words imply it."""


def drop_implied(facts: list[Fact], profile: Profile, implied: Implied) -> list[Fact]:
    """One subject's facts without the implied ones, which are noted. Something is always left."""
    found: Implied = {}
    kinds = [item for fact in facts if fact.role in _KIND_ROLES for item in fact.items]
    for fact in facts:
        if fact.frame.source == "user" or fact.aspect != "plain":
            continue
        for item in fact.items:
            if not item.is_qualified and (rule := _rule(item, fact, facts, kinds, profile, found)):
                found |= dict.fromkeys(item.marks, rule)
    if not found:
        return facts
    said = [item for fact in facts for item in fact.items if item.marks[0] not in found]
    if not said and not any(rule == PRONOUN for rule, _ in found.values()):
        found = {mark: rule for mark, rule in found.items() if rule[0] != PERSON}
        found = found if any(item.marks[0] not in found for f in facts for item in f.items) else {}
    implied |= found
    for fact in facts:
        fact.items = [item for item in fact.items if item.marks[0] not in found]
    return [fact for fact in facts if fact.items]


def is_narrower(text: str, than: str) -> bool:
    """`drama film` is narrower than `film`, and `pub` than `building`."""
    text, than = text.lower(), than.lower()
    if text == than or (text in _BROAD and than in _BROAD):
        return text != than and _BROAD[than] in classes.of_type(text) and _rank(text) > _rank(than)
    head = nouns.head(text)
    words = text[: text.find(head) + len(head)].split()
    if words[-1:] == than.split()[-1:] and set(than.split()) <= set(words):
        return not text.startswith(("former ", "fictional ", "assistant ", "deputy ", "vice "))
    return _BROAD.get(than) in classes.of_type(text)


def _rank(broad: str) -> int:
    return list(_BROAD).index(broad)


def _rule(
    item: Item, fact: Fact, facts: list[Fact], kinds: list[Item], profile: Profile, found: Implied
) -> tuple[str, tuple[int, ...]] | None:
    text = item.value.text
    if fact.role == "gender":
        return (PRONOUN, ()) if profile.gender and profile.nature == "person" else None
    if fact.frame.verb == "die" and not fact.frame.parts:
        deaths = (other for other in facts if other.role in ("death date", "death place"))
        return next(((NARROWER, other.marks) for other in deaths), None)
    if fact.is_restated and re.split(" of (?:the )?", text)[-1] == profile.name:
        return RESTATED, ()
    if fact.known and fact.known.label == "sport":
        players = (kind for kind in kinds if kind.value.text.lower().startswith(f"{text.lower()} "))
        return next(((NARROWER, kind.marks) for kind in players), None)
    if fact.role in _NAME_ROLES:
        return (NAME, ()) if _holds(profile.name, text) else None
    if fact.role == "type" and text.lower() in HUMAN:
        shown = profile.gender or any(f.known and f.known.subject == "person" for f in facts)
        return (PERSON, ()) if shown or len(facts) > 1 else None
    if fact.role == "type" and fold(profile.name).removeprefix("the ") == fold(text):
        return NAME, ()
    if fact.role in _KIND_ROLES:
        for other in kinds:
            repeats = other.value.text.lower() == text.lower() and kinds.index(other) < kinds.index(
                item
            )
            stands = other is not item and not other.is_qualified and other.marks[0] not in found
            if stands and (repeats or is_narrower(other.value.text, text)):
                return NARROWER, other.marks
        return None
    if not (fact.role or fact.items[1:] or (fact.known and fact.known.theme == "location")):
        return None
    for peer in facts:
        is_alike = peer is fact or (fact.role and peer.role == fact.role)
        is_place = fact.known and peer.known and fact.known.theme == peer.known.theme == "location"
        for other in peer.items if is_alike or is_place else ():
            if is_alike and _is_fuller_date(other, item):
                return FULLER_DATE, other.marks
            is_address = is_place or fact.role in ("birth place", "death place")
            if is_address and text in other.value.text.split(", ")[1:]:
                return FULLER_PLACE, other.marks
            are_nouns = peer is fact and item.value.kind == other.value.kind == "common"
            if are_nouns and fact.frame.object_style == "a" and is_narrower(other.value.text, text):
                return NARROWER, other.marks
    return None


def _is_fuller_date(item: Item, than: Item) -> bool:
    full, short = item.value.time, than.value.time
    if (
        not (full and short)
        or item.is_qualified
        or short.text not in (str(short.order[0]), *_month(full.text))
    ):
        return False
    known = 2 if short.order[1] else 1
    return full.order[known] > 0 and full.order[:known] == short.order[:known]


def _month(date: str) -> list[str]:
    return [re.sub(r" \d+,", "", date)]


def _holds(name: str, part: str) -> bool:
    words, wanted = (re.findall(r"\w+", fold(text)) for text in (name, part))
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(words)} "
