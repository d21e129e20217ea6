"""Facts that people say as one: "born on ... in ..." and "written and directed by"."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from modeling.english.verbs import inflect, is_participle
from modeling.english.words import in_a_row, set_of
from modeling.patterns.frames import Frame, Slot, parse_frame
from modeling.writing.companions import with_companions
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.pairs import with_pairs
from modeling.writing.periods import with_periods
from modeling.writing.phrases import clause_of
from modeling.writing.points import Point, head_noun, point_of
from modeling.writing.slots import filled
from modeling.writing.themes import theme_of

_EVENT_PREPOSITIONS = ("as", "for", "to", "on", "at", "in", "by", "of", "from", "into", "with")
"""In the order in which their phrases follow a verb."""
_ARTISTS = ("creator", "artist", "painter", "photographer")
_EXTENTS = (" long", " wide", " deep", " tall", " high", " thick")
_DONE_ONCE = set_of(
    """acquired baked booked bought brewed caught collected delivered donated filed fired found
    harvested imaged installed observed ordered paid photographed planted printed purchased seen
    sent shipped shot sold sown taken transferred translated"""
)
_SINGLE_EVENTS = ("origin", "end", "maker", "production", "location")


def points_of(facts: list[Fact], profiles: Profiles) -> list[Point]:
    """`facts` are one subject's, in reading order. A merged point stands where its first did."""
    if len(facts) == 1:
        return [point_of(facts[0], profiles)]
    if [fact.role for fact in facts] == ["birth place", "death place"] and _shares_place(*facts):
        frame = parse_frame("{subject} was born and died in {object}", "written")
        return [Point(facts, clause_of(replace(as_one(facts), frame=frame), profiles), "origin")]
    facts = with_companions(with_pairs(with_periods(facts, profiles), profiles), profiles)
    _mark_further_lists(facts)
    points: dict[Fact, Point] = {}
    single: list[Fact] = []
    for group in _grouped(facts, _shared_values):
        if group[1:]:
            points[group[0]] = _shared_point(group, profiles)
        else:
            single += group
    for group in _grouped([_as_made(fact, single, profiles) for fact in single], _event):
        if group[1:] and _is_one_event(group):
            points[group[0]] = _event_point(group, profiles)
        else:
            points |= {fact: point_of(fact, profiles) for fact in group}
    return _with_verbs_together([points[fact] for fact in facts if fact in points])


def _mark_further_lists(facts: list[Fact]) -> None:
    """After "its official language is A", "its languages also include B"."""
    heads = {head_noun(f) for f in facts if (f.frame.shape, f.frame.verb) == ("noun", "be")}
    for fact in facts:
        if fact.frame.shape == "noun" and fact.frame.verb == "include":
            fact.is_further |= " " not in fact.frame.noun and head_noun(fact) in heads


def _shares_place(birth: Fact, death: Fact) -> bool:
    return birth.is_simple and death.is_simple and birth.items[0].term == death.items[0].term


def _grouped(facts: list[Fact], key: Callable[[Fact], Hashable]) -> list[list[Fact]]:
    groups: dict[Hashable, list[Fact]] = defaultdict(list)
    for fact in facts:
        groups[key(fact) or fact].append(fact)
    return list(groups.values())


def _as_made(fact: Fact, facts: list[Fact], profiles: Profiles) -> Fact:
    """A picture's date or colour takes its maker's verb, and a timed start takes its place's."""
    found, time = profiles[fact.subject].classes, fact.items[0].value.time
    if not (fact.is_simple and fact.frame.source == "written"):
        return fact
    if not time:
        is_shot = any(other.frame.leading_words == "shot by" for other in facts)
        if is_shot and fact.items[0].label == "color" and "work" in found:
            fact.frame = parse_frame("{subject} was shot in {object}", "written")
            fact.known = next(f.known for f in facts if f.frame.leading_words == "shot by")
        return fact
    if (fact.role == "start" or fact.items[0].label == "date") and "artwork" in found:
        verbs = (f.frame.leading_words or "" for f in facts if f.items[0].label in _ARTISTS)
        if verb := next((words[:-3] for words in verbs if words.endswith(" by")), None):
            fact.frame = parse_frame(f"{{subject}} was {verb} in {{object}}", "written")
    elif fact.role == "event start" and "event" in found and ", at " in time.text:
        fact.frame = parse_frame("{subject} took place on {object}", "written")
    return fact


def _event(fact: Fact) -> tuple[str, ...] | None:
    """The verb of a frame such as "was born in {object}" or "died of {object}"."""
    frame = fact.frame
    if fact.role == "death" and frame.object_style is None and fact.is_simple:
        return ("die",)  # "was killed in action" takes the date and the place too.
    *head, preposition = (frame.leading_words or "-").split()
    is_job = (frame.verb, frame.tense) == ("work", "present")
    is_event = frame.tense == "past" and (preposition not in ("as", "for") or _is_a_price(fact))
    if fact.items[0].label == "birth name" and frame.leading_words == "born" and fact.is_simple:
        return "be", "born"
    is_event |= frame.leading_words == "set in"
    is_event |= len(head) == 1 and head[0] in _DONE_ONCE and preposition not in ("as", "for")
    if not (is_job or is_event) or preposition not in _EVENT_PREPOSITIONS:
        return None
    if frame.adverb == "first" or head[:1] == ["first"]:
        return (frame.verb, frame.adverb, *head) if fact.is_simple else None
    if frame.adverb:
        return None
    is_bare = (
        len(head) == 1 and is_participle(head[0]) if frame.verb == "be" else head in ([], ["place"])
    )
    is_single = not fact.items[1:] or preposition in ("by", "to") or head in (["place"], ["set"])
    return (frame.verb, *head) if is_bare and is_single and fact.is_plain else None


def _is_a_price(fact: Fact) -> bool:
    return fact.frame.verb == "be" and fact.items[0].value.is_figure


def _preposition(fact: Fact) -> str:
    return str(fact.frame.leading_words).split()[-1]


def _is_one_event(facts: list[Fact]) -> bool:
    """A founding has one date and one place. To serve in an army and on a jury are two things."""
    dates = [fact for fact in facts if fact.items[0].value.time]
    others = [_preposition(fact) for fact in facts if fact not in dates]
    if sum(fact.role == "death" for fact in facts) > 1:
        return False
    is_unique = all(theme_of(fact) in (*_SINGLE_EVENTS, "name") for fact in facts)
    is_unique |= sorted(others) == ["to", "with"]
    is_unique |= str(facts[0].frame.leading_words).split()[0] in _DONE_ONCE
    is_unique |= facts[0].frame.verb == "work" and facts[0].frame.tense == "present"
    return len(dates) <= 1 and len(set(others)) == len(others) and bool(dates or is_unique)


def _event_point(facts: list[Fact], profiles: Profiles) -> Point:
    def place(fact: Fact) -> float:
        item = fact.items[0]
        if item.has_clause:
            return len(_EVENT_PREPOSITIONS)
        if _preposition(fact) == "for" and _is_a_price(fact):
            return len(_EVENT_PREPOSITIONS) - 0.5
        if _preposition(fact) == "into":
            return _EVENT_PREPOSITIONS.index("to")
        if _preposition(fact) == "from" and {"to", "into"} & set(map(_preposition, facts)):
            return _EVENT_PREPOSITIONS.index("to") - 0.5
        if fact.role == "death" or item.label == "birth name":
            return -1
        # "on May 4, 1900, in Paris", but "in Paris in 1900".
        if item.value.time and _preposition(fact) != "from":
            is_day = item.value.time.when.startswith("on ")
            return _EVENT_PREPOSITIONS.index("on" if is_day else "by") + 0.5 * (not is_day)
        return _EVENT_PREPOSITIONS.index(_preposition(fact))

    first, *others = sorted(facts, key=place)
    clause = clause_of(first, profiles)
    (phrase,) = clause.phrases
    for fact in others:
        parts = (f"{_preposition(fact)} ", *fact.frame.parts[1:])
        phrase.complement += filled(parts, fact.items, fact, profiles, is_perfect=False)
        phrase.marks += fact.marks
    return Point([first, *others], clause, theme_of(facts[first.items[0].label == "birth name"]))


def _shared_values(fact: Fact) -> tuple[object, ...] | None:
    """What two facts must have in common to be "written and directed by" or "capital and seat"."""
    frame, words = fact.frame, (fact.frame.leading_words or "").split()
    is_credit = words[1:] == ["by"]
    is_title = frame.shape == "noun" and frame.parts == (Slot("object"),) and fact.is_simple
    if frame.adverb or not fact.is_plain or fact.items[0].value.kind not in ("name", "common"):
        return None
    terms = [item.term for item in fact.items]
    if frame.verb == "be" and (is_credit or is_title):
        return frame.shape, frame.tense, *terms
    if _is_a_deed(frame):
        return "deed", *terms
    return ("role", frame.tense, *terms) if _role_in(frame) else None


def _is_a_deed(frame: Frame) -> bool:
    """Such as "wrote {object}"."""
    is_direct = frame.shape == "verb" and frame.parts == (Slot("object"),)
    return is_direct and frame.tense == "past" and frame.verb not in ("be", "have")


def _role_in(frame: Frame) -> str | None:
    """The noun of "is the birthplace of {object}"."""
    is_plain = (frame.shape, frame.verb, frame.parts[1:]) == ("verb", "be", (Slot("object"),))
    match = is_plain and re.fullmatch("the (.+) of", frame.leading_words or "")
    return match[1] if match else None


def _shared_point(facts: list[Fact], profiles: Profiles) -> Point:
    first = facts[0]
    if first.frame.shape == "noun":
        frame = replace(first.frame, noun=_each_once([fact.frame.noun for fact in facts]))
    elif _is_a_deed(first.frame):
        verbs = [inflect(fact.frame.verb, "past") for fact in facts]
        verbs.sort(key=lambda verb: verb != "wrote")
        frame = replace(first.frame, verb=_each_once(verbs), tense="fixed")
    elif _role_in(first.frame):
        roles = _each_once([str(_role_in(fact.frame)) for fact in facts])
        frame = replace(first.frame, parts=(f"the {roles} of ", Slot("object")))
    else:
        verbs = [str(fact.frame.leading_words).split()[0] for fact in facts]
        verbs.sort(key=lambda verb: verb not in ("written", "owned"))
        frame = replace(first.frame, parts=(f"{_each_once(verbs)} by ", Slot("object")))
    return Point(facts, clause_of(replace(as_one(facts), frame=frame), profiles), theme_of(first))


def as_one(facts: list[Fact]) -> Fact:
    """The first of some facts with the same values, standing for them all."""
    items = []
    for alike in zip(*(fact.items for fact in facts), strict=True):
        fullest = max(alike, key=lambda item: len(item.aside))
        items.append(replace(fullest, marks=tuple(mark for item in alike for mark in item.marks)))
    return replace(facts[0], items=items)


def _each_once(words: list[str]) -> str:
    return in_a_row(list(dict.fromkeys(words)))


def _with_verbs_together(points: list[Point]) -> list[Point]:
    """Within a theme, points with one verb, or nouns with one head, are neighbours."""
    first: dict[tuple[object, ...], int] = {}

    def place(number: int, point: Point) -> int:
        is_dated = any(item.times for fact in point.facts for item in fact.items)
        if point.shape == "noun" and not is_dated:
            return first.setdefault((point.theme, head_noun(point.facts[0])), number)
        if point.shape == "verb" and point.facts[0].frame.wording.endswith(_EXTENTS):
            return first.setdefault((point.theme, "extent"), number)
        if point.shape != "verb" or is_dated or point.clause.phrases[0].verb == "be":
            return number
        return first.setdefault((point.theme, point.clause.phrases[0].verb), number)

    return [point for _, point in sorted(enumerate(points), key=lambda each: place(*each))]
