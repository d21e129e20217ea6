"""Points: facts as clauses, with those that people say together made one, in reading order."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from modeling.english import names
from modeling.english.clauses import COMMA, PAUSE, Clause, Reference, Token, Word, listed
from modeling.english.verbs import is_participle
from modeling.kg.names import predicate_key
from modeling.kg.properties import ORDINARY, THEMES
from modeling.patterns.frames import Frame, Slot, parse_frame
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import value_tokens
from modeling.writing.phrases import clause_of, complement

_THEME_WORDS = {
    "end": r"death|died|dissol|demoli|clos(?:ed|ing|ure)|retire|buri|succe|defunct|ended",
    "origin": r"birth|born|found|establish|incept|built|open(?:ed|ing)|releas|launch|creat|complet",
    "location": r"locat|headquarter|based in|^(?:city|town|state|region|country|continent)$",
    "name": r"name$|known as|alias|abbreviat|acronym",
    "contact": r"e-?mail|phone|website|url|fax",
    "reference": r"\b(?:id|code|number|identifier|isbn|issn)$",
}
_PLACE_SIZES = (
    "city|town|village|locality|municipality",
    "county|district|administrative",
    "state|province|region",
    "country",
    "continent",
)
_ONE_VALUE = {
    "birth date": "date of birth",
    "birth place": "place of birth",
    "death date": "date of death",
    "death place": "place of death",
}
_EVENT_PREPOSITIONS = ("on", "in", "at", "by", "of", "from")
_PLACED = ("in", "located in", "situated in", "located at", "at")


@dataclass(eq=False)
class Point:
    facts: list[Fact]
    clause: Clause
    theme: str

    @property
    def subject(self) -> str:
        return self.facts[0].subject

    @property
    def shape(self) -> str:
        """That of its frame, or `sentence` where its clause has another subject."""
        first = self.clause.subject[0]
        own = len(self.clause.subject) == 1 and isinstance(first, Reference) and self.clause.phrases
        return self.facts[0].frame.shape if own else "sentence"

    @property
    def tokens(self) -> list[Token]:
        return [*self.clause.subject, *(t for p in self.clause.phrases for t in p.complement)]

    @property
    def length(self) -> int:
        """About how many words it takes."""
        words = (token if isinstance(token, Word) else token.owns for token in self.tokens)
        return 1 + sum(w.text.count(" ") + 1 for w in words if w and len(w.text) > 1)


def point_of(fact: Fact, profiles: Profiles) -> Point:
    return Point([fact], clause_of(fact, profiles), theme_of(fact))


def in_reading_order(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """By theme; then by time; then the more important first, and verbs before nouns."""

    def place(fact: Fact) -> tuple[object, ...]:
        times = [time.order for item in fact.items for time in item.times.values()]
        classes = profiles[fact.subject].classes
        importance = fact.known.importance_for(classes) if fact.known else ORDINARY
        first = min(times, default=(10**12,))
        return THEMES.index(theme_of(fact)), first, -importance, fact.frame.shape != "verb"

    return sorted(facts, key=place)


def theme_of(fact: Fact) -> str:
    if fact.is_turned:
        made = fact.known and fact.known.theme in ("maker", "production", "origin")
        return "works" if made or fact.frame.tense == "past" else "relations"
    if fact.known:
        return fact.known.theme
    kind = fact.items[0].value.kind
    by_value = (
        "origin" if kind == "date" else "size" if fact.items[0].value.is_figure else "features"
    )
    return _theme_by_words(fact.predicate) or by_value


@lru_cache(maxsize=4096)
def _theme_by_words(predicate: str) -> str | None:
    key = predicate_key(predicate)
    return next((theme for theme, words in _THEME_WORDS.items() if re.search(words, key)), None)


def leading_words(frame: Frame) -> str | None:
    """ "born in", for a verb frame that is only those words and its object."""
    parts = [part for part in frame.parts if isinstance(part, str | Slot)]
    if frame.shape == "verb" and len(parts) == 2 and parts[1] == Slot("object"):
        return parts[0].strip() if isinstance(parts[0], str) and parts[0].endswith(" ") else None
    return None


def is_placing(fact: Fact) -> bool:
    """Whether it only says that its subject lies in its value."""
    words = leading_words(fact.frame)
    # Headquarters may be abroad, so they are no part of an address.
    is_based = words == "based in" and "headq" not in (fact.known.label if fact.known else "")
    is_in = fact.frame.verb == "be" and (words in _PLACED or is_based)
    return is_in and theme_of(fact) == "location" and fact.frame.source != "user"


def with_places_chained(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """Places that hold one another are one address: "in Hayle, Cornwall, England"."""
    for fact in facts:
        if fact.role in _ONE_VALUE and len(fact.items) > 1:
            _reconcile(fact, profiles)
    placing = [fact for fact in facts if is_placing(fact)]
    placing += [f for f in facts if placing and f.role == "country" and f not in placing]
    if not placing or profiles[facts[0].subject].nature == "person":
        return facts
    items = [(_size(item, fact, profiles), item, fact) for fact in placing for item in fact.items]
    items.sort(key=lambda each: each[0])
    sizes = [size for size, *_ in items]
    plain = all(
        f.aspect == "plain" and not (f.is_cut or i.is_qualified or i.aside)
        for _, i, f in items[:-1]
    )
    if len(items) < 2 or len(set(sizes)) < len(sizes) or not plain or items[-1][1].is_qualified:
        return facts
    first = items[0][2]
    first.items = [_chained([item for _, item, _ in items], profiles)]
    return [fact for fact in facts if fact is first or fact not in placing]


def _reconcile(fact: Fact, profiles: Profiles) -> None:
    """Nobody is born twice: the values are one address, or the source gives several."""
    items = sorted(fact.items, key=lambda item: _size(item, fact, profiles))
    sizes = [_size(item, fact, profiles) for item in items]
    if "place" in str(fact.role) and len(set(sizes)) == len(sizes):
        fact.items = [_chained(items, profiles)]
    else:
        wording = f"{{subject}}'s {_ONE_VALUE[str(fact.role)]} is variously given as {{object}}"
        fact.frame = replace(
            parse_frame(wording, "written"), tense="fixed", verb="is", counts=False
        )


def _chained(items: list[Item], profiles: Profiles) -> Item:
    first, *others = items
    aside = [token for item in others for token in place_after(item, profiles)]
    return replace(first, aside=[*first.aside, *aside])


def place_after(item: Item, profiles: Profiles) -> list[Token]:
    is_continent = re.fullmatch(
        r"(?:\w+ )?(?:Africa|America|Asia|Europe|Oceania|Eurasia)", item.value.text
    )
    within = (
        [Word("in", item.marks)] if is_continent and not names.is_country(item.value.text) else []
    )
    return [COMMA, *within, *value_tokens(item, "", profiles, bool(within)), PAUSE]


def _size(item: Item, fact: Fact, profiles: Profiles) -> int:
    key, classes = (
        predicate_key(fact.known.label if fact.known else fact.predicate),
        profiles[item.term].classes,
    )
    if "country" in classes or names.is_country(item.value.text):
        return 4
    by_words = (n for n, words in enumerate(_PLACE_SIZES, 1) if re.search(rf"\b(?:{words})\b", key))
    return next(by_words, 3 if "region" in classes else 1 if "settlement" in classes else 0)


def points_of(facts: list[Fact], profiles: Profiles) -> list[Point]:
    """`facts` are one subject's, in reading order."""
    groups: dict[object, list[Fact]] = defaultdict(list)
    for fact in facts:
        groups[_event(fact) or fact].append(fact)
    by_values: dict[object, list[Fact]] = defaultdict(list)
    points: dict[Fact, Point] = {}
    for group in groups.values():
        if len(group) > 1 and _is_one_event(group):
            points[group[0]] = _event_point(group, profiles)
        else:
            for fact in group:
                by_values[_shared_values(fact) or fact].append(fact)
    for group in by_values.values():
        points[group[0]] = (
            _shared_point(group, profiles) if group[1:] else point_of(group[0], profiles)
        )
    return [points[fact] for fact in facts if fact in points]


def _event(fact: Fact) -> tuple[str, ...] | None:
    """The verb of a frame such as "was born in {object}" or "died of {object}"."""
    *head, preposition = (leading_words(fact.frame) or "-").split()
    if fact.frame.tense != "past" or preposition not in _EVENT_PREPOSITIONS or fact.frame.adverb:
        return None
    is_bare = len(head) == 1 and is_participle(head[0]) if fact.frame.verb == "be" else not head
    plain = (
        fact.aspect == "plain" and not fact.is_cut and not any(i.is_qualified for i in fact.items)
    )
    return (
        (fact.frame.verb, *head)
        if is_bare and plain and (fact.is_simple or preposition == "by")
        else None
    )


def _is_one_event(facts: list[Fact]) -> bool:
    """A founding has one date and one place. "Served in" and "served on" are two things."""
    dates = [fact for fact in facts if fact.items[0].value.time]
    others = [leading_words(fact.frame) for fact in facts if fact not in dates]
    is_unique = all(theme_of(fact) in ("origin", "end", "maker") for fact in facts)
    return len(dates) <= 1 and len(set(others)) == len(others) and bool(dates or is_unique)


def _event_point(facts: list[Fact], profiles: Profiles) -> Point:
    def place(fact: Fact) -> float:
        time, preposition = fact.items[0].value.time, str(leading_words(fact.frame)).split()[-1]
        if time:
            return 0 if time.when.startswith("on ") or len(facts) > 2 else 2.5
        return _EVENT_PREPOSITIONS.index(preposition) + 10 * bool(fact.items[0].aside[3:])

    first, *others = sorted(facts, key=place)
    point = point_of(first, profiles)
    phrase = point.clause.phrases[0]
    for fact in others:
        parts = (f"{str(leading_words(fact.frame)).split()[-1]} ", Slot("object"))
        phrase.complement += complement(
            replace(fact, frame=replace(fact.frame, parts=parts)), profiles, "past"
        )
        phrase.marks += fact.marks
    return Point([first, *others], point.clause, theme_of(facts[0]))


def _shared_values(fact: Fact) -> tuple[object, ...] | None:
    """What two facts must have in common to be "written and directed by" or "capital and seat"."""
    frame, words = fact.frame, (leading_words(fact.frame) or "").split()
    is_credit = frame.verb == "be" and words[1:] == ["by"]
    is_noun = frame.shape == "noun" and frame.verb == "be" and frame.parts == (Slot("object"),)
    if (
        fact.aspect != "plain"
        or fact.is_cut
        or frame.adverb
        or any(i.is_qualified for i in fact.items)
    ):
        return None
    if is_credit or (is_noun and fact.is_simple and fact.items[0].value.kind == "name"):
        return frame.shape, frame.tense, *(item.term for item in fact.items)
    return None


def _shared_point(facts: list[Fact], profiles: Profiles) -> Point:
    first = facts[0]
    items = [
        replace(item, marks=tuple(mark for fact in facts for mark in fact.items[number].marks))
        for number, item in enumerate(first.items)
    ]
    if first.frame.shape == "noun":
        noun = _in_a_row([fact.frame.noun for fact in facts])
        frame = replace(first.frame, noun=noun)
    else:
        verbs = [str(leading_words(fact.frame)).split()[0] for fact in facts]
        verbs.sort(key=lambda verb: verb != "written")
        frame = replace(first.frame, parts=(f"{_in_a_row(verbs)} by ", Slot("object")))
    clause = clause_of(replace(first, frame=frame, items=items), profiles)
    return Point(facts, clause, theme_of(first))


def _in_a_row(words: list[str]) -> str:
    tokens = listed([[Word(word)] for word in words])
    return " ".join(token.text for token in tokens if isinstance(token, Word)).replace(" ,", ",")
