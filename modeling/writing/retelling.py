"""Columns such as `category` and `position`, where their value says what the subject is."""

import re
from functools import lru_cache

from modeling.english import names, nouns, senses
from modeling.english.words import PREPOSITIONS, set_of
from modeling.kg import classes
from modeling.kg.graph import Entity
from modeling.writing.codes import noun_in_name
from modeling.writing.evidence import looks_like_a_full_name

_CLASSIFYING = re.compile(r"(?:product )?category|(\w+) (?:type|category|class)")
_POSTS = frozenset({"role", "has role", "position", "title"})
_NO_DEPARTMENTS = frozenset({"antibiotic", "dessert", "drug", "medication", "software", "unit"})
"""A shop's "Kitchen" holds kettles, but whatever is under one of these is one."""
_WHOLES = frozenset({"company", "course", "organisation", "organization", "project", "study"})
"""A subject is the "oral history project" of its `project type`, and not its `heating type`."""
_NEED_THEIR_NOUN = set_of("class code count family group id number series time type use")
_KEPT_ANIMALS = set_of(
    "alpaca bird cat cow dog donkey ferret goat hamster horse parrot pig pony rabbit sheep"
)
_KIND_OF = re.compile(r"(\w+) (?:type|class)")
_OWNED = set_of("asset building device document equipment facility item product property vehicle")
RECORDS = set_of(
    """application booking case claim incident inspection invoice job order permit policy quote
    report request ticket visit"""
)
_RECORD_CODE = re.compile(r"(?:CLM|INC|INV|PO|REQ|RMA|TKT|WO)[ _-]?\d")
_PART_OF_A_NAME = re.compile(r"[a-z]+")


@lru_cache(maxsize=8192)
def may_be_retold(key: str) -> bool:
    return key in _POSTS or key == "species" or bool(_CLASSIFYING.fullmatch(key))


def may_stand_alone(words: str) -> bool:
    """Without its noun, a `ticket number` would be a count, and `room for` would be nothing."""
    return words not in _NEED_THEIR_NOUN and words.split()[0] not in PREPOSITIONS


def retold(subject: Entity, key: str, value: str) -> str | None:
    """The predicate to word it as, such as `type`. None where that would be a guess."""
    if key in _POSTS:
        return "job title" if _is_a_job(subject, key, value) else None
    if (kind := _KIND_OF.fullmatch(key)) and kind[1] in _OWNED and is_about_another(subject):
        return f"kind of {kind[1]}"
    if key == "species":
        return "type" if value.lower() in _KEPT_ANIMALS and not subject.type else None
    if subject.type or not (column := _CLASSIFYING.fullmatch(key)):
        return None
    if not re.fullmatch(r"[A-Za-z][a-z -]+|(?:[A-Z][a-z-]+ ?){1,3}", value) or " and " in value:
        return None
    head = nouns.singular(nouns.head(value).lower())
    words = _PART_OF_A_NAME.findall(subject.name.lower())
    is_named_so = words[1:] and head == words[-1] and not re.search(r" for | with ", subject.name)
    if column[1] == "event" or head == "event":
        return "type" if "event" in classes.of_type(value) else None
    is_the_same = head == column[1] and head in _WHOLES and " " in value
    is_sure = not column[1] and head in _NO_DEPARTMENTS
    return "type" if is_named_so or is_the_same or is_sure else None


def is_about_another(subject: Entity) -> bool:
    """Whether its row may describe something else: a claim is no bungalow, and Ida no Ford."""
    name = subject.name
    is_a_record = noun_in_name(name) in RECORDS or _RECORD_CODE.match(name)
    is_a_person = not subject.type and names.given_name(name) and names.surname(name)
    return bool(is_a_record or is_a_person)


def _is_a_job(subject: Entity, key: str, value: str) -> bool:
    """An athlete's `position` has words of its own, and a book's `title` may be "The Nurse"."""
    if (subject.type or "person").lower() not in ("person", "employee"):
        return False
    is_named_so = names.given_name(subject.name) or names.has_honorific(subject.name)
    if not (
        subject.type or is_named_so or (key != "title" and looks_like_a_full_name(subject.name))
    ):
        return False
    found = classes.of_type(value)
    is_post = "person" in found or nouns.head(value).lower() in senses.ROLES
    return is_post and "athlete" not in found and not value.startswith(("The ", "A "))
