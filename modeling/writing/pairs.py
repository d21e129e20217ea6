"""Two columns that are the ends of one thing: a route, or the range of a measure."""

import re
from dataclasses import replace
from functools import lru_cache

from modeling.english import nouns
from modeling.english.clauses import Word
from modeling.english.values import grouped
from modeling.kg.names import predicate_key
from modeling.patterns.frames import parse_frame
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact
from modeling.writing.mentions import value_tokens

_PLACE = r"(?: (?:airport|city|location|place|point|port|station|stop))?"
_START = re.compile(rf"(?:from|origin|departure|pickup|pick up|start|ship from){_PLACE}")
_END = re.compile(rf"(?:to|destination|dest|arrival|dropoff|drop off|end|ship to){_PLACE}")
_VERBS = {"flight": "flies", "route": "runs", "train": "runs", "bus": "runs", "message": "was sent"}
_ROUTE = re.compile(rf"{{subject}} (?:goes|{'|'.join(_VERBS.values())}) from {{object}}")
_BOUND = re.compile(r"(min|max)(?:imum)? (.+)|(.+) (min|max)(?:imum)?")


def with_pairs(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """One subject's facts. A pair stands where its first fact did."""
    free = [f for f in facts if _is_an_end(f.predicate) and f.is_simple and not f.is_turned]
    if not free[1:] or any(fact.frame.source == "user" for fact in free):
        return facts
    keys = {predicate_key(fact.predicate): fact for fact in free if not fact.items[0].aside}
    for first, last, both in filter(None, [_route(keys, profiles), *_ranges(keys)]):
        facts = [both if fact is first else fact for fact in facts if fact is not last]
    return facts


@lru_cache(maxsize=4096)
def _is_an_end(predicate: str) -> bool:
    return any(pattern.fullmatch(predicate_key(predicate)) for pattern in (_START, _END, _BOUND))


def is_a_route(fact: Fact) -> bool:
    return bool(fact.items[0].aside and _ROUTE.fullmatch(fact.frame.wording))


def _route(keys: dict[str, Fact], profiles: Profiles) -> tuple[Fact, Fact, Fact] | None:
    """ "flies from Frankfurt to Dallas"."""
    named = {key: fact for key, fact in keys.items() if fact.items[0].value.kind == "name"}
    ends = [fact for key, fact in named.items() if _END.fullmatch(key)]
    starts = [fact for key, fact in named.items() if ends and _START.fullmatch(key)]
    if len(starts) != 1 or len(ends) != 1:
        return None
    (start,), (end,), profile = starts, ends, profiles[starts[0].subject]
    if profile.nature != "thing" or any(f.items[0].term in profiles.outgoing for f in (start, end)):
        return None
    verb = next((verb for kind, verb in _VERBS.items() if kind in profile.labels), "goes")
    aside = [Word("to", end.marks), *value_tokens(end.items[0], "", profiles, may_add_the=True)]
    frame = parse_frame(f"{{subject}} {verb} from {{object}}", "written")
    item = replace(start.items[0], aside=aside)
    return start, end, replace(start, frame=frame, items=[item], role=None)


def _ranges(keys: dict[str, Fact]) -> list[tuple[Fact, Fact, Fact]]:
    """ "has a temperature range of 2 to 8", from `min temperature` and `max temperature`."""
    bounds: dict[str, dict[str, Fact]] = {}
    for key, fact in keys.items():
        if fact.items[0].value.is_figure and (match := _BOUND.fullmatch(key)):
            bounds.setdefault(match[2] or match[3], {})[match[1] or match[4]] = fact
    found = []
    for low, high in ((each["min"], each["max"]) for each in bounds.values() if len(each) == 2):
        had = re.fullmatch(
            r"\{subject\} has a minimum ([a-z ]+) of (\S*\{(?:amount )?object\})(.*)",
            low.frame.wording,
        )
        if had and high.frame.wording == low.frame.wording.replace("minimum", "maximum"):
            noun, value = f"{had[1]} range", high.items[0].value.text
            top = had[2].partition("{")[0] + (grouped(value, True) if "amount" in had[2] else value)
            aside = [Word("to", high.marks), Word(top + had[3], high.marks, high.items[0].term)]
            wording = f"{{subject}} has {nouns.indefinite_article(noun)} {noun} of {had[2]}"
            item = replace(low.items[0], aside=list(aside))
            both = replace(low, frame=parse_frame(wording, low.frame.source), items=[item])
            found.append((low, high, both))
    return found
