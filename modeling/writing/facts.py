"""A graph's statements as facts: a subject, the frame that will say it, and all of its values."""

import random
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from modeling.english import names
from modeling.english.clauses import Marks, Token
from modeling.english.dates import Time, approximate, read_time
from modeling.english.values import Value, as_common_noun, read_value
from modeling.kg.graph import Qualifiers, Statement
from modeling.kg.names import predicate_key
from modeling.kg.properties import Property
from modeling.patterns.derived import plain_words
from modeling.patterns.frames import Frame, parse_frame
from modeling.patterns.phrasebook import Situation
from modeling.patterns.qualifiers import qualifier_key
from modeling.writing.entities import Profiles

Aspect = Literal["plain", "ended", "since"]
DATED_ROLES = ("birth date", "death date", "start", "release", "end", "event start", "event end")
_ARTICLE = re.compile(r"\{(?:an?|the) (?=object\})")
_LIFE_EVENTS = {("be", "born in"): "birth", ("die", "in"): "death", ("die", "on"): "death"}
_NO_END = re.compile(r"(?i)present|now|current|ongoing|today|incumbent|9999\b.*")
_DATE_WORDS = re.compile(
    r"(?<!per )\b(?:date|year|century|time)$|^(?:date|year) of |ed(?: in| on)?$"
)


class Variation(NamedTuple):
    """Which of a predicate's equally good frames to take."""

    rank: int = 0
    seed: int | None = None


BEST = Variation()


@dataclass
class Item:
    """One value of a fact."""

    term: str
    value: Value
    marks: Marks
    """The numbers of the statements that it stands for."""
    qualifiers: dict[str, list[str]] = field(default_factory=dict)
    times: dict[str, Time] = field(default_factory=dict)
    """`start`, `end` and `time`."""
    aside: list[Token] = field(default_factory=list)
    """Words that follow the value and say more of it."""
    style: str | None = None
    """That of its own frame's slot, where frames that differ in no more than that are joined."""
    label: str = ""
    """Its own predicate, in plain words. Predicates that share a frame share a fact."""
    has_clause: bool = False
    """Whether those words are a relative clause."""

    @property
    def is_qualified(self) -> bool:
        return bool(self.qualifiers or self.times)


@dataclass(eq=False)
class Fact:
    subject: str
    predicate: str
    known: Property | None
    frame: Frame
    frames: list[Frame]
    """All that could say it, best first."""
    aspect: Aspect
    items: list[Item]
    role: str | None = None
    """The predicate's, unless the user's own wording is to say it."""
    is_cut: bool = False
    is_further: bool = False
    """The opening has said some of its values."""
    is_turned: bool = False
    """Its subject is the object of its statements."""

    @property
    def marks(self) -> Marks:
        return tuple(mark for item in self.items for mark in item.marks)

    @property
    def is_plain(self) -> bool:
        """Nothing has to be added to its values."""
        is_whole = self.aspect == "plain" and not self.is_cut
        return is_whole and not any(item.is_qualified for item in self.items)

    @property
    def is_simple(self) -> bool:
        return len(self.items) == 1 and self.is_plain


def gather(statements: list[Statement], profiles: Profiles, variation: Variation) -> list[Fact]:
    """In an order that does not depend on the input's. Values that one frame says are one fact."""
    facts: dict[tuple[object, ...], Fact] = {}
    entity = profiles.graph.entity
    in_order = sorted(
        enumerate(statements),
        key=lambda each: (
            predicate_key(each[1].triple.predicate),
            entity(each[1].triple.object).name,
            each[1],
        ),
    )
    for mark, statement in in_order:
        new = fact_of(statement, mark, profiles, variation)
        frame = new.frame
        is_date = new.items[0].value.kind in ("date", "year") and " in {" in frame.wording
        key = (new.subject, _ARTICLE.sub("{", frame.wording), is_date, new.aspect, new.role)
        is_valueless = frame.object_style is None
        fact = facts.setdefault((*key, statement.triple.object if is_valueless else None), new)
        if fact is not new:
            _add(fact, new)
    for fact in facts.values():
        if len(fact.items) > 1:
            fact.items.sort(key=_item_order)
    return list(facts.values())


def fact_of(statement: Statement, mark: int, profiles: Profiles, variation: Variation) -> Fact:
    subject, predicate, term = statement.triple
    graph, known = profiles.graph, profiles.phrasebook.property(predicate)
    item = Item(term, _value(profiles, term, predicate, known), (mark,))
    item.label = predicate_key(known.label if known else predicate)
    aspect = (
        _qualify(item, statement.qualifiers, profiles.verbatim) if statement.qualifiers else "plain"
    )
    frames = _usable_frames(profiles, subject, predicate, item)
    frame = _varied(frames, variation, predicate)
    is_cut = (subject, predicate) in graph.cut_lists
    fact = Fact(subject, predicate, known, frame, frames, aspect, [item], is_cut=is_cut)
    if item.times and (frame.tense == "past" or profiles[subject].has_ended):
        fact.aspect = "plain"  # It is in the past already, and so joins the undated values.
    if frame.source != "user":
        fact.role = (known and known.role) or _role_by_words(frame, item.value)
    if term == graph.topic != subject:
        fact.is_cut, fact.role = (term, predicate) in graph.cut_lists, None
        return turned(fact, profiles) or fact
    if frame.shape == "inverse" and frame.source != "user" and len(graph.triples) > 1:
        # Among other facts, a frame that keeps the subject in front reads on more smoothly.
        verbs = (f for f in frames if f.shape == "verb" and f.source == frame.source)
        fact.frame = next(verbs, frame)
    if fact.frame.source != "user" and fact.frame.shape == "noun" and restates(fact):
        fact.frame = parse_frame("{subject} has {the object}", fact.frame.source)
    elif frame.source == "derived" and _ends_in_noun(item.value, frame):
        fact.frame = parse_frame("{subject} has {a object}", "derived")
    if is_cut:
        fact.frame = next((f for f in frames if _can_include(f, frame)), fact.frame)
    return fact


def _role_by_words(frame: Frame, value: Value) -> str | None:
    """A column called `born` may hold dates or places."""
    event = _LIFE_EVENTS.get((frame.verb, str(frame.leading_words).replace(" on", " in")))
    return event and f"{event} {'date' if value.time else 'place'}"


def restates(fact: Fact) -> bool:
    """Whether its value opens with its predicate, as the `flag` that is the "flag of Peru" does."""
    label = fact.known.label if fact.known else fact.predicate
    return fact.items[0].value.text.lower().startswith(f"{predicate_key(label)} of ")


def _ends_in_noun(value: Value, frame: Frame) -> bool:
    """As the `crystal system` that is a "cubic crystal system" does."""
    return value.kind == "common" and " " in frame.noun and value.text.endswith(f" {frame.noun}")


def turned(fact: Fact, profiles: Profiles) -> Fact | None:
    """A fact of one value, told from the side of that value."""
    (item,) = fact.items
    frames = (frame.turned for frame in fact.frames if frame.source == fact.frame.source)
    if not (frame := next(filter(None, frames), None)):
        return None
    value = Value("name", profiles[fact.subject].name)
    other = Item(fact.subject, value, item.marks, item.qualifiers, item.times)
    return Fact(
        item.term,
        fact.predicate,
        fact.known,
        frame,
        [frame],
        fact.aspect,
        [other],
        is_cut=fact.is_cut,
        is_turned=True,
    )


def _can_include(frame: Frame, best: Frame) -> bool:
    """Whether it can say that its list is a part, as "its children include" does."""
    says_so = frame.verb == "include" or "including" in frame.wording
    return frame.source == best.source and (
        says_so or (frame.shape == "noun" and frame.verb == "be")
    )


def _add(fact: Fact, new: Fact) -> None:
    (item,) = new.items
    fact.is_cut |= new.is_cut
    item.style = new.frame.object_style
    last = fact.items[-1]
    # Two predicates with one wording may give one value twice.
    others = fact.items if new.predicate != fact.predicate else [last]
    for other in others:
        same = other.term == item.term or (other.value == item.value and item.value.kind == "date")
        if same and (other.qualifiers, other.times) == (item.qualifiers, item.times):
            other.marks += item.marks
            return
    fact.items.append(item)


def _item_order(item: Item) -> tuple[object, ...]:
    """By time. Qualified values come first, or "A and B in 1903" would date A too."""
    times = [time.order for time in (*item.times.values(), item.value.time) if time]
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(15), item.value.text.replace(",", ""))
    return not item.is_qualified, not times, min(times, default=()), natural.lower(), item.term


def _value(profiles: Profiles, term: str, predicate: str, known: Property | None) -> Value:
    given = " ".join(profiles.graph.entity(term).name.split())
    expected = known and (known.value or ("date" if known.role in DATED_ROLES else None))
    if not expected and _DATE_WORDS.search(key := predicate_key(predicate)):
        is_count = key.endswith(("ed", "time")) and given.isdigit()
        expected = None if is_count else "date"
    value = read_value(given, expected)
    is_title = (
        value.kind in ("true", "false", "text") and given[0].isupper() and not given.isupper()
    )
    if term in profiles.outgoing or (is_title and known and known.object):
        value = (
            value if value.kind in ("common", "date", "year", "number") else Value("name", given)
        )
    if profiles.verbatim:
        preposition = value.time.when.removesuffix(value.time.text) if value.time else ""
        when = f"{preposition if len(preposition) < 4 else 'in '}{given}"
        return Value(value.kind, given, value.time and Time(given, when, value.time.order))
    if value.kind not in ("name", "common"):
        return value
    name = re.sub(r"(?<=\d{3})\.$", "", profiles[term].name)
    if (known and known.object == "language") or "language" in predicate.lower():
        name = re.sub(r"^([A-Z][\w-]+) language$", r"\1", name)
    if expected == "common" and term not in profiles.outgoing:
        name = as_common_noun(name)
    return Value("common" if name[0].islower() and expected == "common" else value.kind, name)


def _qualify(item: Item, qualifiers: Qualifiers, verbatim: bool) -> Aspect:
    """Sort the qualifiers into the value itself, its times and the rest."""
    ended = circa = False
    for name, text in sorted(qualifiers):
        key, kind = qualifier_key(name), read_value(text).kind
        if key in ("start", "end", "time"):
            if key == "end" and _NO_END.fullmatch(text):
                continue
            if key not in item.times and (time := read_time(text, True)):
                item.times[key] = time._replace(text=text, when=f"in {text}") if verbatim else time
                continue
            key = predicate_key(name)
        elif key in ("ended", "current", "circa") and kind in ("true", "false"):
            ended |= (key, kind) in (("ended", "true"), ("current", "false"))
            circa |= (key, kind) == ("circa", "true")
            continue
        elif key in ("unit", "currency") and item.value.kind in ("number", "year"):
            measure = f"{item.value.text} {text}"
            spelled = read_value(f"{item.value.text} ({text})", "amount")
            is_read = spelled.kind == "quantity" and not verbatim
            item.value = spelled if is_read else Value("quantity", measure)
            continue
        item.qualifiers.setdefault(key, []).append(text)
    if circa:
        time = item.value.time and approximate(item.value.time)
        item.value = Value(item.value.kind, time.text if time else f"about {item.value.text}", time)
    if ended or any(key != "start" and not time.is_future for key, time in item.times.items()):
        return "ended"
    is_since = list(item.times) == ["start"] and not item.times["start"].is_future
    return "since" if is_since else "plain"


def _usable_frames(profiles: Profiles, subject: str, predicate: str, item: Item) -> list[Frame]:
    given = frozenset([*item.qualifiers, *item.times])
    is_named = item.value.kind in ("name", "common")
    situation = Situation(
        item.value.kind,
        profiles[subject].labels,
        profiles[item.term].classes if is_named else frozenset(),
        item.value.text,
        given,
    )
    usable = []
    for frame in profiles.phrasebook.frames(predicate, situation):
        style = frame.object_style
        changes_value = style is None or style == "adjective"
        if changes_value and profiles.verbatim and frame.source != "user":
            continue
        if frame.required <= given and (style != "adjective" or names.demonym(item.value.text)):
            usable.append(frame)
    noun = re.sub(r"^(?:is|has) ", "", plain_words(predicate)).translate(
        str.maketrans("{}[]", "()()")
    )
    return usable or [parse_frame(f"{{subject}}'s {noun} status is {{object}}", "derived")]


def _varied(frames: list[Frame], variation: Variation, predicate: str) -> Frame:
    if variation == BEST:
        return frames[0]
    equals = [frame for frame in frames if frame.source == frames[0].source]
    seeded = variation.seed is not None
    first = random.Random(f"{variation.seed} {predicate}").randrange(len(equals)) if seeded else 0
    return equals[(first + variation.rank) % len(equals)]
