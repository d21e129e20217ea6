"""From statements to facts: choosing each one's frame, and joining the values that share one."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from modeling.english import names, senses
from modeling.english.literals import WEEKDAYS
from modeling.english.values import Value
from modeling.kg import classes
from modeling.kg.graph import Statement
from modeling.kg.names import predicate_key
from modeling.kg.properties import Property
from modeling.patterns.derived import plain_words
from modeling.patterns.frames import Frame, parse_frame
from modeling.patterns.phrasebook import Situation
from modeling.writing.endings import has_lapsed, has_vanished
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.items import read_item
from modeling.writing.reframing import in_context, suited

_ARTICLE = re.compile(r"\{(?:an?|the|plural) (?=object\})")
_LIFE_EVENTS = {
    ("be", "born in"): "birth",
    ("be", "born on"): "birth",
    ("die", "in"): "death",
    ("die", "on"): "death",
}
_SCALES = ["XXS", "XS", "S", "M", "L", "XL", "XXL", *WEEKDAYS]
"""Values that have an order of their own."""
_WHEN_OR_WHERE = re.compile(r" (?:in|on|at) \{")
_VAGUE = re.compile(r"\{subject\} (?:is|was) (?:for|with|on|under|at) \{[a-z ]*object\}")
_QUALITIES = ("features", "identity")
_BRACKETS = str.maketrans("{}[]", "()()")


class Variation(NamedTuple):
    """Which of a predicate's equally good frames to take."""

    rank: int = 0
    seed: int | None = None


BEST = Variation()


def gather(
    statements: list[Statement], profiles: Profiles, variation: Variation, drafted: Set[int]
) -> list[Fact]:
    """In an order that does not depend on the input's. Values that one frame says are one fact."""

    def place(mark: int) -> tuple[object, ...]:
        _, predicate, term = statements[mark].triple
        return predicate_key(predicate), profiles.graph.entity(term).name, statements[mark]

    facts: dict[tuple[object, ...], Fact] = {}
    for mark in sorted(set(range(len(statements))) - drafted, key=place):
        new = fact_of(statements[mark], mark, profiles, variation)
        (item,), frame = new.items, new.frame
        # "in 1900" and "in Leeds" are no list, and nor are values that the frame's words say.
        is_date = item.value.kind in ("date", "year") and bool(_WHEN_OR_WHERE.search(frame.wording))
        apart = item.term if frame.object_style is None else is_date
        # "is for Rosa" and "is for chest pain" are no list either.
        sense = item.label if _VAGUE.fullmatch(frame.wording) else new.role
        key = new.subject, _without_articles(frame.wording), apart, new.aspect, sense
        fact = facts.setdefault((*key, new.is_turned), new)
        if fact is not new:
            item.style = frame.object_style
            fact.items.append(item)
            fact.is_cut |= new.is_cut
    if len({statement.triple[::2] for statement in statements}) < len(statements):
        _drop_repeats(facts)
    for fact in facts.values():
        if fact.items[1:]:
            fact.items.sort(key=_item_order)
    return [fact for fact in facts.values() if fact.items]


def _drop_repeats(facts: dict[tuple[object, ...], Fact]) -> None:
    """Where two statements have the same ends, one may say all that the other does."""
    by_frame: dict[tuple[object, ...], list[Item]] = defaultdict(list)
    for sameness, fact in facts.items():
        is_undated_end = fact.aspect == "ended" and not all(item.times for item in fact.items)
        by_frame[*sameness[:3], is_undated_end] += fact.items
    repeats = {mark for items in by_frame.values() if items[1:] for mark in _repeats(items)}
    for fact in facts.values():
        fact.items = [item for item in fact.items if item.marks[0] not in repeats]


@lru_cache(maxsize=8192)
def _without_articles(wording: str) -> str:
    return _ARTICLE.sub("{", wording)


def fact_of(statement: Statement, mark: int, profiles: Profiles, variation: Variation) -> Fact:
    subject, predicate, term = statement.triple
    is_incoming = term == profiles.graph.topic != subject
    is_cut = (term if is_incoming else subject, predicate) in profiles.graph.cut_lists
    predicate = profiles.retold.get(statement.triple, predicate)
    known = profiles.phrasebook.property(predicate)
    item, aspect = read_item(statement, mark, known, profiles)
    frames = _usable_frames(profiles, subject, predicate, item)
    entry = known or profiles.phrasebook.measure(predicate)
    frames = suited(frames, entry, profiles[subject])
    frame = _varied(frames, variation, predicate)
    if item.times and (frame.tense == "past" or profiles[subject].has_ended):
        aspect = "plain"  # It is in the past already, and so joins the undated values.
    if known and known.theme == "location" and aspect == "plain":
        aspect = "ended" if _was_once_in(item, subject, profiles) else aspect
    if item.label == "occupant" and not item.times and has_lapsed(profiles.outgoing[subject]):
        aspect = "ended"
    if known and known.role == "nationality" and not (item.times or profiles[subject].has_ended):
        aspect = "ended" if has_vanished(item.value.text) else aspect
    if not known and item.value.is_figure:
        known = _as_a_measure(entry)
    fact = Fact(subject, predicate, known, frame, frames, aspect, [item], is_cut=is_cut)
    if is_incoming and (frame.wording, frame.source) == ("{subject} is a person", "written"):
        # Its value has to be named, for several subjects to share it.
        return replace(fact, frame=parse_frame("{subject} is {a object}", frame.source))
    if is_incoming:
        # "A and B are in color", and not "color is the color of A and B".
        is_quality = item.value.kind == "common" and known and known.theme in _QUALITIES
        return fact if is_quality and frame.shape == "verb" else turned(fact, profiles) or fact
    if frame.source != "user":
        fact.role = known.role if known else None
        if fact.role in (None, "death"):
            fact.role = _role_by_words(fact, profiles) or fact.role
        fact.frame = in_context(fact, profiles)
    return fact


@lru_cache(maxsize=1024)
def _as_a_measure(known: Property | None) -> Property | None:
    """What holds of an entry when its predicate also names a unit, which no modifier would say."""
    return known and replace(known, role=None, before=())


def _was_once_in(country: Item, subject: str, profiles: Profiles) -> bool:
    """A village in Russia and in the Soviet Union was formerly in the second."""
    profile, name = profiles[subject], country.value.text
    if not (names.is_historical(name) or " (now " in name) or profile.has_ended or country.times:
        return False
    places = (clue.value for clue in profiles.outgoing[subject] if clue.theme == "location")
    return "place" in profile.classes and any(map(names.is_present_country, places))


def turned(fact: Fact, profiles: Profiles) -> Fact | None:
    """A fact of one value, told from the side of that value."""
    (item,) = fact.items
    equals = [frame for frame in fact.frames if frame.source == fact.frame.source]
    frames = (frame.turned for frame in sorted(equals, key=lambda frame: frame.shape != "inverse"))
    if not (frame := next(filter(None, frames), None)):
        return None
    other = replace(item, term=fact.subject, value=Value("name", profiles[fact.subject].name))
    return replace(
        fact,
        subject=item.term,
        frame=frame,
        frames=[frame],
        items=[other],
        role=None,
        is_turned=True,
    )


def _usable_frames(profiles: Profiles, subject: str, predicate: str, item: Item) -> list[Frame]:
    given = frozenset([*item.qualifiers, *item.times])
    is_named = item.value.kind in ("name", "common")
    of_value = profiles[item.term].classes if is_named else frozenset()
    if is_named and item.value.text == profiles[subject].name:
        of_value |= {"namesake"}
    situation = Situation(
        item.value.kind, profiles[subject].labels, of_value, item.value.text, given
    )

    def is_usable(frame: Frame) -> bool:
        style = frame.object_style
        if style in (None, "adjective") and profiles.verbatim and frame.source != "user":
            return False
        return frame.required <= given and (
            style != "adjective" or bool(profiles.phrasebook.mined.demonym(item.value.text))
        )

    if usable := list(filter(is_usable, profiles.phrasebook.frames(predicate, situation))):
        return usable
    noun = re.sub(r"^(?:is|has) ", "", plain_words(predicate)).translate(_BRACKETS)
    return [parse_frame(f"{{subject}}'s {noun} status is {{object}}", "derived")]


def _varied(frames: list[Frame], variation: Variation, predicate: str) -> Frame:
    if variation == BEST:
        return frames[0]
    equals = [frame for frame in frames if frame.source == frames[0].source]
    seeded = variation.seed is not None
    first = random.Random(f"{variation.seed} {predicate}").randrange(len(equals)) if seeded else 0
    return equals[(first + variation.rank) % len(equals)]


def _role_by_words(fact: Fact, profiles: Profiles) -> str | None:
    """A column called `born` may hold dates or places, and a `format` may be a kind of book."""
    frame, value = fact.frame, fact.items[0].value
    if event := _LIFE_EVENTS.get((frame.verb, str(frame.leading_words))):
        is_cause = fact.role == "death" and value.kind == "common"  # "died in childbirth"
        return None if is_cause else f"{event} {'date' if value.time else 'place'}"
    if frame.wording != "{subject} is {a object}":
        return None
    found = profiles[fact.subject].classes
    fits = classes.of_type(value.text) & found if found else fact.items[0].label in senses.OWN_KINDS
    return "type" if fits else None


def _repeats(items: list[Item]) -> Iterator[int]:
    """The items that another says too, with the same qualifiers or more, and so stands for."""
    kept: dict[str, list[Item]] = {}
    for item in sorted(items, key=lambda item: -len(item.qualifiers) - len(item.times)):
        same = kept.setdefault(item.term, [])
        fuller = (
            other
            for other in same
            if item.value == other.value
            and all(other.times.get(key) == time for key, time in item.times.items())
            and all(other.qualifiers.get(key) == text for key, text in item.qualifiers.items())
        )
        if other := next(fuller, None):
            other.marks += item.marks
            yield item.marks[0]
        else:
            same.append(item)


def _item_order(item: Item) -> tuple[object, ...]:
    """By time. Qualified values come first, or "A and B in 1903" would date A too."""
    times = [time.order for time in (*item.times.values(), item.value.time) if time]
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(15), item.value.text.replace(",", ""))
    place = _SCALES.index(item.value.text) if item.value.text in _SCALES else len(_SCALES)
    first = min(times, default=())
    return not item.is_qualified, not times, first, place, natural.lower(), item.term
