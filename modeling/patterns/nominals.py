"""Nouns that stand for a verb: `director` for "was directed by", `birth date` for "was born on"."""

from collections.abc import Iterator
from itertools import dropwhile

from modeling.english import nouns, senses, verbs
from modeling.patterns.complements import TIME_NOUNS, WHEN
from modeling.patterns.grammar import Analysis

_ADVERBS = {
    "first": "first",
    "last": "last",
    "original": "originally",
    "official": "officially",
    "initial": "initially",
    "former": "formerly",
    "previous": "previously",
    "current": "currently",
}
_AREAS = ("place", "location", "country", "city", "town", "state", "region", "county", "province")
_SPOTS = ("site", "venue", "point", "station", "airport")
_NOT_WORKS = frozenset({"person", "organisation", "place", "species"})
_IDIOMS = {
    "first appearance": "first appeared",
    "first flight": "first flew",
    "maiden flight": "first flew",
    "service entry": "entered service",
    "service retirement": "was retired from service",
    "effective": "came into effect",
    "due": "is due",
}


def agent_wordings(noun: Analysis, classes: frozenset[str]) -> Iterator[str]:
    """Only where the subject can be the verb's object: a person is not "published by" anyone."""
    adverb, words = _without_adverb(list(noun.words), classes)
    if "person" in classes or not words:
        return
    if len(words) == 3 and words[1] == "of" and words[2] in senses.WHOLES:
        words = words[:1]  # `creator of dish`
    agents = [nouns.singular(word) for word in _alternatives(words)]
    if agents and all(agent in senses.MAKERS for agent in agents):
        is_staff = not senses.MAKERS_OF_WORKS.isdisjoint(agents) and classes & _NOT_WORKS
        # A periodical's editor or publisher is its present one.
        is_serial = "periodical" in classes and agents[0] in ("editor", "publisher")
        if not is_staff:
            action = " or ".join(senses.MAKERS[agent] for agent in agents)
            yield _passive("is" if is_serial else "was", adverb, action)
    elif len(words) == 1 and agents[0] in senses.KEEPERS:
        yield _passive("is", adverb, senses.KEEPERS[agents[0]])
    elif len(words) == 2 and nouns.singular(words[1]) in senses.BODIES:
        verb = verbs.analyse(words[0]) if words[0].endswith("ing") else None
        action = verbs.inflect(verb.lemma, "participle") if verb else ""
        if action in (*senses.KEEPERS.values(), "governed", "managed", "administered", "hosted"):
            yield _passive("is", adverb, action)
        elif action in senses.MAKERS.values() or words == ["production", "company"]:
            yield _passive("was", adverb, action or "produced")


def event_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    """The time, place or manner of something that happened to the subject."""
    words = ["birth", "place"] if noun.words == ("birthplace",) else list(noun.words)
    aspect, event = _aspect_and_event(words)
    is_time = noun.kind in WHEN or (kind == "number" and aspect == "year")
    if is_time and aspect in (*TIME_NOUNS, ""):
        yield from _time_wordings(event, aspect, WHEN.get(noun.kind, "in"), classes)
    elif kind != "name" and not (kind == "common" and aspect == "method"):
        return
    elif words == ["first", "appearance"]:
        yield "{subject} first appeared in {object}"
    elif aspect in _AREAS or aspect in _SPOTS:
        yield from _place_wordings(event, aspect, classes)
    elif aspect == "method" and (verb := _verb_of(event, classes)).startswith("was "):
        yield f"{{subject}} {verb} using {{object}}"
    elif len(words) == 2 and words[0] in senses.ROUTES and words[1] in ("start", "end", "finish"):
        yield f"{{subject}} {senses.PLACES_OF[words[1]]} {{object}}"


def _passive(be: str, adverb: str, participle: str) -> str:
    be = be if adverb in ("", "currently") else "was"
    return " ".join(filter(None, ("{subject}", be, adverb, participle, "by {object}")))


def _without_adverb(words: list[str], classes: frozenset[str]) -> tuple[str, list[str]]:
    """`original film director` of a film is "originally", and `director`."""
    adverb = _ADVERBS.get(words[0], "") if words[1:] else ""
    words = words[bool(adverb) :]
    return adverb, words[1:] if words[1:] and words[0] in classes else words


def _aspect_and_event(words: list[str]) -> tuple[str, list[str]]:
    """`date of birth` and `birth date` are both the `date` of a `birth`."""
    aspects = (*TIME_NOUNS, *_AREAS, *_SPOTS, "method")
    words = words[1:] if words[0] == "UTC" and words[1:] else words
    if words[1:2] == ["of"] and words[0] in aspects:
        return words[0], [word for word in words[2:] if word != "the"]
    return (words[-1], words[:-1]) if words[1:] and words[-1] in aspects else ("", words)


def _verb_of(event: list[str], classes: frozenset[str]) -> str:
    """`official opening` is "officially opened". Empty where the event may be another's."""
    if not event or " ".join(event) in _IDIOMS:
        return _IDIOMS.get(" ".join(event), "")
    adverb, words = _without_adverb(event, classes)
    tail = list(dropwhile(lambda word: word != "in", words))  # `baptism in early childhood`
    words = words[: len(words) - len(tail)]
    is_whole = len(words) == 2 and words[0] in senses.WHOLES - {"work", "person"} and not classes
    if is_whole or (len(words) == 2 and words[0].endswith("ical")):
        words = words[1:]
    table = senses.LIFE_EVENTS if "person" in classes else senses.EVENTS | senses.LIFE_EVENTS
    phrases = [table.get(word, "") for word in _alternatives(words)]
    voices = {phrase.startswith("was ") for phrase in phrases}
    if not all(phrases) or len(voices) != 1 or adverb in ("formerly", "previously", "currently"):
        return ""
    action = " or ".join(phrase.removeprefix("was ") for phrase in phrases)
    return " ".join(filter(None, ("was" if True in voices else "", adverb, action, *tail)))


def _alternatives(words: list[str]) -> list[str]:
    """The nouns of `discoverer or inventor`, or a lone one. None for any other phrase."""
    return words[::2] if len(words) % 2 and set(words[1::2]) <= {"or"} else []


def _time_wordings(
    event: list[str], aspect: str, when: str, classes: frozenset[str]
) -> Iterator[str]:
    if aspect == "time" and event in (["opening"], ["closing"], ["start"], ["end"]):
        return  # These come round every day.
    if not aspect and when == "in" and event in (["issue"], ["build"], ["update"], ["revision"]):
        return  # Four digits may be its number.
    if event in (["building", "start"], ["construction", "start"]):
        yield f"construction of {{subject}} began {when} {{object}}"
    elif verb := _verb_of(event, classes):
        yield f"{{subject}} {verb} {when} {{object}}"
    elif event == ["inception"]:
        yield "{subject} dates from {object}"
    elif event[1:] and event[0] == "last" and verbs.is_only_participle(event[-1]):
        yield f"{{subject}} was {' '.join(event)} {when} {{object}}"
    elif (
        event[1:]
        and event[0] in ("first", "last", "final", "latest", "maiden")
        and (event[-1] in senses.OCCASIONS or (when == "on" and not nouns.is_plural(event[-1])))
    ):
        yield f"{{subject}}'s {' '.join(event)} was {when} {{object}}"


def _place_wordings(event: list[str], aspect: str, classes: frozenset[str]) -> Iterator[str]:
    if len(event) == 1 and event[0] in senses.PLACES_OF:
        verb = senses.PLACES_OF[event[0]]
        is_personal = event[0] in ("work", "residence", "citizenship")
        if (is_personal and classes and "person" not in classes) or (
            not is_personal and "person" in classes
        ):
            return
        if aspect in _AREAS[2:]:
            verb = verb.replace(" at", " in")
        yield f"{{subject}} {verb} {{object}}"
    elif aspect != "point" and aspect != "state" and (verb := _verb_of(event, classes)):
        yield f"{{subject}} {verb} {'at' if aspect in _SPOTS else 'in'} {{object}}"
