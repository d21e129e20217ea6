"""A start and an end that are two facts, said as one span of time."""

import re
from dataclasses import replace

from modeling.english import senses
from modeling.english.clauses import PAUSE, Token, Word
from modeling.english.dates import Time
from modeling.patterns.frames import parse_frame
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item

_STATES = {
    "active": (("active in", "active on"), ("active until",)),
    "valid": (("valid from",), ("valid until", "valid through")),
}
"""By the state that holds in between: the words that lead to its start, and to its end."""
_START_OF_A_PART = re.compile(r"([a-z]+) start(?: date)?")
_MOST_COMPARED = 100
_DO_NOT_RUN = frozenset({"place", "organisation", "work", "product", "species", "concept"})


def with_periods(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """One subject's facts."""
    dated = [fact for fact in facts if fact.items[0].value.time]
    if not dated[1:]:
        return facts
    profile = profiles[facts[0].subject]
    classes = profile.classes
    for state, words in _STATES.items():
        starts, ends = ([f for f in dated if f.frame.leading_words in each] for each in words)
        facts = _joined(facts, starts, ends, f"was {state}", f"is {state}")
    for start in dated[:_MOST_COMPARED]:
        if not (part := _START_OF_A_PART.fullmatch(start.items[0].label)):
            continue
        noun = part[1]
        ends = [f for f in dated if re.fullmatch(f"{noun} end(?: date)?", f.items[0].label)]
        if (verb := senses.EVENTS.get(noun, "")).startswith("was "):
            facts = _joined(facts, [start], ends, verb, verb.replace("was", "is"))
        elif noun in profile.labels:
            facts = _joined(facts, [start], ends, "ran", "runs")
        else:
            facts = _joined(facts, [start], ends, f"'s {noun} ran", f"'s {noun} runs")
    if profile.nature == "thing" and "place" not in classes:
        starts = [fact for fact in dated if fact.items[0].label == "check in"]
        ends = [fact for fact in dated if fact.items[0].label == "check out"]
        facts = _joined(facts, starts, ends, "ran", "runs")
    lasts = profile.nature == "thing" and classes.isdisjoint(_DO_NOT_RUN)
    lasts |= all(", at " in fact.items[0].value.text for fact in dated) and "person" not in classes
    if lasts or classes & {"event", "series"}:
        starts, ends = (
            [f for f in dated if f.role == role] for role in ("event start", "event end")
        )
        verbs = ("took place", "took place") if "event" in classes else ("ran", "runs")
        facts = _joined(facts, starts, ends, *verbs)
    return facts


def _joined(
    facts: list[Fact], starts: list[Fact], ends: list[Fact], when_over: str, until_then: str
) -> list[Fact]:
    if not (len(starts) == len(ends) == 1 and starts[0].is_simple and ends[0].is_simple):
        return facts
    if "user" in (starts[0].frame.source, ends[0].frame.source):
        return facts
    (start,), (end,) = starts[0].items, ends[0].items
    assert start.value.time and end.value.time
    preposition, item = _period(start, start.value.time, end, end.value.time)
    verb = until_then if end.value.time.is_future else when_over
    words = verb if verb.startswith("'s ") else f" {verb}"
    frame = parse_frame(f"{{subject}}{words} {preposition} {{object}}", "written")
    period = replace(starts[0], frame=frame, items=[item], role=None)
    return [period if fact is starts[0] else fact for fact in facts if fact is not ends[0]]


def _period(start: Item, first: Time, end: Item, last: Time) -> tuple[str, Item]:
    """ "from" one date to another, or "on" one day from one hour to another."""
    day, _, clock = first.text.partition(", at ")
    last_day, _, last_clock = last.text.partition(", at ")
    if day != last_day or not (clock and last_clock):
        if start.term == end.term:
            return "on", replace(start, marks=start.marks + end.marks)
        aside: list[Token] = [Word("to", end.marks), Word(last.text, end.marks, end.term)]
        return "from", replace(start, aside=aside + [PAUSE] * (", " in last.text))
    hours = [
        Word(f"from {clock} to", start.marks + end.marks),
        Word(last_clock, end.marks, end.term),
    ]
    value = start.value._replace(text=day, time=Time(day, f"on {day}", first.order))
    return "on", replace(start, value=value, aside=list(hours))
