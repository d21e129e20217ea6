"""Facts that the rest of a text already says, and the rule by which each goes unsaid."""

import re
from typing import NamedTuple

from modeling.english import names
from modeling.english.clauses import Marks
from modeling.english.dates import Time
from modeling.kg.names import fold
from modeling.writing.addresses import is_placing
from modeling.writing.codes import noun_in_name
from modeling.writing.entities import EntityProfile
from modeling.writing.facts import Fact, Item
from modeling.writing.narrowing import HUMAN, is_in_name, is_narrower

PERSON = "other facts show that this is a person"
PRONOUN = "a pronoun gives the gender"
NAME = "it is part of the name"
NARROWER = "a narrower word says it"
FULLER_DATE = "a fuller date says it"
FULLER_PLACE = "a longer place name says it"
RESTATED = "the value only repeats the predicate and the subject"

_NAME_ROLES = ("given name", "family name", "name")
_TITLES = ("honorific prefix", "honorific suffix", "noble title")
_KIND_ROLES = ("type", "genre", "occupation")
_OWN_NAME = re.compile(r"(?:main|commons) (?:category|template|gallery)|^title$|^country$")
_NARROWER_PREDICATES = {
    "follows": "replaces",
    "followed by": "replaced by",
    "religion": "official religion",
    "language used": "official language",
    "languages spoken written or signed": "native language",
    "country": "country of origin",
    "location": "collection",
}
"""With the same value, the first of each pair adds nothing to the second."""
_INLAND = re.compile(r"(?i)\b(?:highlands|lowlands|region|north|south|east|west)$")
_ZONES = ("time zone", "located in time zone")
_ACCIDENT = re.compile(r"(?:accident|collision|crash)$")
_MOST_COMPARED = 100
"""Longer lists are not searched for values that say each other."""


class Implication(NamedTuple):
    rule: str
    by: Marks = ()
    """The statements whose words imply it. With none, the subject's name or pronoun does."""


Implied = dict[int, Implication]
"""By a statement's number."""


def drop_implied(facts: list[Fact], profile: EntityProfile, implied: Implied) -> list[Fact]:
    """One subject's facts without the implied ones, which are noted. Something is always left."""
    rules = _Rules(facts, profile)
    if not (found := rules.apply()):
        return facts
    marks = {mark for fact in facts for mark in fact.marks}
    if marks <= found.keys() and all(rule != PRONOUN for rule, _ in found.values()):
        types = {mark for fact in facts if fact.role == "type" for mark in fact.marks} or marks
        found = {mark: each for mark, each in found.items() if mark not in types}
    implied |= found
    for fact in facts:
        fact.items = [item for item in fact.items if item.marks[0] not in found]
    return [fact for fact in facts if fact.items]


def has_more_to_open_with(facts: list[Fact]) -> bool:
    """Whether an opening would say more than the bare type."""
    roles = ("genre", "origin", "country", "industry", "nationality", "capital")
    themes = ("maker", "location")
    return any(f.role in roles or (f.known and f.known.theme in themes) for f in facts)


class _Rules:
    def __init__(self, facts: list[Fact], profile: EntityProfile) -> None:
        self.facts, self.profile = facts, profile
        self.kinds = [item for fact in facts if fact.role in _KIND_ROLES for item in fact.items]
        self.found: Implied = {}

    def apply(self) -> Implied:
        for fact in self.facts:
            for item in (
                fact.items if fact.frame.source != "user" and fact.aspect == "plain" else ()
            ):
                if not item.is_qualified and (
                    each := self._by_name(item, fact) or self._by_others(item, fact)
                ):
                    self.found |= dict.fromkeys(item.marks, each)
        return self.found

    def _by_name(self, item: Item, fact: Fact) -> Implication | None:
        text, profile = item.value.text, self.profile
        if fact.role == "gender" and profile.is_he_or_she:
            # An animal must be said to be one, or it might be called a man.
            is_clear = profile.nature == "person" or self._items("type")
            return Implication(PRONOUN) if is_clear else None
        if (fact.role in _NAME_ROLES or item.label in _TITLES) and _holds(profile.name, text):
            return Implication(NAME)
        if fact.role == "type" and text.lower() in HUMAN and self.facts[1:]:
            return Implication(PERSON)
        if fact.role == "type" and is_in_name(text, profile.name):
            is_all = fold(text) == fold(profile.name) or not has_more_to_open_with(self.facts)
            if _is_named_for_it(text, profile):
                return Implication(NAME)
            is_all |= any(not self._is_named_kind(other) for other in self._items("type"))
            return Implication(NAME) if is_all and not self._by_narrower_kind(item) else None
        is_own = (
            fact.is_restated and re.split(" of (?:the )?", text, maxsplit=1)[-1] == profile.name
        )
        is_own |= " topic" in item.label and text in (
            item.label.replace("topic", f"{the}{profile.name}") for the in ("", "the ")
        )
        is_own |= item.label == "studied by" and text == f"{names.demonym(profile.name)} studies"
        if is_own or (text == profile.name and _OWN_NAME.search(item.label)):
            return Implication(RESTATED)
        return None

    def _is_named_kind(self, item: Item) -> bool:
        return is_in_name(item.value.text, self.profile.name) or bool(self._by_narrower_kind(item))

    def _by_others(self, item: Item, fact: Fact) -> Implication | None:
        text = item.value.text
        narrower = _NARROWER_PREDICATES.get(item.label)
        if narrower and (same := [i for i in self._labelled(narrower) if i.term == item.term]):
            return _by(NARROWER, same)
        is_whole = fact.role == "country" or item.label == "parent astronomical body"
        if is_whole and not any(is_placing(f) for f in self.facts if f is not fact):
            of_it = (f" of {text}", f" of the {text}")
            if kinds := [kind for kind in self._items("type") if kind.value.text.endswith(of_it)]:
                return _by(NARROWER, [k for k in kinds if k.marks[0] not in self.found])
        if fact.role == "status":
            done = (f for f in self.facts if f.frame.tense == "past" and f.is_simple)
            dated = [f.items[0] for f in done if f.frame.leading_words == f"{text.lower()} on"]
            return _by(NARROWER, [i for i in dated if i.value.time and not i.value.time.is_future])
        if item.label == "utc offset":
            zones = (i for f in self.facts for i in f.items if i.label in _ZONES)
            return _by(NARROWER, [z for z in zones if _offset(z.value.text) == _offset(text)])
        if text == "sports season":
            return _by(NARROWER, self._labelled("sports season of league or competition"))
        if text == "employee" and self._items("occupation"):
            return _by(NARROWER, [i for f in self.facts if f.frame.verb == "work" for i in f.items])
        if fact.role in _KIND_ROLES:
            return self._by_narrower_kind(item)
        if fact.frame.verb == "sing" and not fact.frame.parts:
            singers = [k for k in self.kinds if "singer" in k.value.text]
            return _by(NARROWER, singers or self._labelled("voice type"))
        if item.label == "religion" and (kinds := [k for k in self.kinds if _opens(k, text)]):
            return _by(NARROWER, kinds)
        if fact.frame.wording == "{subject} is Catholic":
            return _by(NARROWER, [k for k in self.kinds if "Catholic " in k.value.text])
        if item.label == "part of the series":
            seasons = self._labelled("season")
            return _by(NARROWER, [s for s in seasons if s.value.text.startswith(f"{text}, ")])
        if text == "accident":
            causes = self._labelled("cause of death")
            return _by(NARROWER, [c for c in causes if _ACCIDENT.search(c.value.text)])
        if text == "natural causes":
            return _by(NARROWER, self._labelled("cause of death"))
        if item.label == "sport" or fact.role == "industry":
            said = [kind for kind in self.kinds if _says_its_field(kind.value.text, text)]
            events = self._labelled("sports discipline competed in") if text == "athletics" else []
            return _by(NARROWER, [k for k in said if k.marks[0] not in self.found] or events)
        if fact.frame.verb == "die" and not fact.frame.parts:
            return _by(NARROWER, self._items("death date", "death place"))
        peers = self._items(fact.role) if fact.role else fact.items[:_MOST_COMPARED]
        if time := item.value.time:
            return _by(FULLER_DATE, [p for p in peers if _is_fuller(p, time)])
        if fact.frame.object_style == "a" and item.value.kind == "common":
            return _by(NARROWER, [p for p in peers if is_narrower(p.value.text, text)])
        if _is_location(fact):
            peers = [i for other in self.facts if _is_location(other) for i in other.items]
        elif fact.role not in ("birth place", "death place") and "part of" not in item.label:
            return None
        return _by(FULLER_PLACE, [p for p in peers if _names_its_whole(p.value.text, text)])

    def _by_narrower_kind(self, item: Item) -> Implication | None:
        text, is_earlier, narrower = item.value.text.lower(), True, []
        for other in self.kinds[:_MOST_COMPARED]:
            is_earlier &= other is not item
            repeats = is_earlier and other.value.text.lower() == text
            is_said = other.marks[0] not in self.found or self.found[other.marks[0]].rule == NAME
            if "country" in self.profile.classes and has_more_to_open_with(self.facts):
                is_said &= not _is_named_for_it(other.value.text, self.profile)
            if (
                is_said
                and not other.is_qualified
                and (repeats or is_narrower(other.value.text, text))
            ):
                narrower.append(other)
        return _by(NARROWER, narrower)

    def _labelled(self, label: str) -> list[Item]:
        return [i for fact in self.facts if fact.is_plain for i in fact.items if i.label == label]

    def _items(self, *roles: str) -> list[Item]:
        return [item for fact in self.facts if fact.role in roles for item in fact.items]


def _by(rule: str, others: list[Item]) -> Implication | None:
    return Implication(rule, others[0].marks) if others else None


def _is_named_for_it(kind: str, profile: EntityProfile) -> bool:
    """Nobody is told that the Duchy of Savoy was a duchy, or the Battle of Hastings a battle."""
    if re.fullmatch(rf"\d{{4}}(?:–\d+)? {re.escape(kind)}", profile.name) and kind[0].isupper():
        return True
    is_stated = fold(kind) in fold(profile.name).split()
    if noun_in_name(profile.name) == kind.lower():
        return True
    if "event" in profile.classes and profile.name.endswith(f" {kind}") and kind.islower():
        return True
    return is_stated and not profile.classes.isdisjoint(("country", "conflict", "election"))


def _says_its_field(kind: str, field: str) -> bool:
    """A "rower" says rowing, and a "book publisher" the publishing industry."""
    stems = [
        re.sub(r"(?:(\w)\1)?ing$|s$", r"\1", w) for w in field.lower().split() if w != "industry"
    ]
    words = kind.lower().split()
    return bool(stems) and all(any(word.startswith(stem) for word in words) for stem in stems)


def _offset(text: str) -> str:
    """`UTC+07:00` is `+7`."""
    return re.sub(r"^UTC|(?<=[+−-])0(?=\d)|:00$", "", text).replace("−", "-")


def _opens(kind: Item, word: str) -> bool:
    return kind.value.text.startswith(f"{word} ")


def _names_its_whole(place: str, whole: str) -> bool:
    """As "Austin, Texas" and "Highlands of Iceland" do, but not "Gulf of Mexico"."""
    part, _, of = place.rpartition(" of ")
    return whole in place.split(", ")[1:] or (of == whole and bool(_INLAND.search(part)))


def _is_location(fact: Fact) -> bool:
    return fact.known is not None and fact.known.theme == "location"


def _is_fuller(item: Item, short: Time) -> bool:
    """Whether its date lies in that exact year or month."""
    full = item.value.time
    if not full or item.is_qualified or full.text == short.text:
        return False
    without_day = re.sub(r" \d+,", "", full.text)
    return bool(full.order[1]) and short.text in (without_day, without_day.partition(" ")[2])


def _holds(name: str, part: str) -> bool:
    words, wanted = (re.findall(r"\w+", fold(text)) for text in (name, part))
    return bool(wanted) and f" {' '.join(wanted)} " in f" {' '.join(words)} "
