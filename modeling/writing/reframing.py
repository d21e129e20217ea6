"""Frames that give way where a value, or the facts around it, would make them awkward."""

import re
from functools import lru_cache

from modeling.english import nouns, senses
from modeling.english.words import PREPOSITIONS, is_adjective, set_of
from modeling.kg.properties import Property
from modeling.patterns.frames import Frame, Slot, parse_frame
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.evidence import values_of
from modeling.writing.facts import Fact
from modeling.writing.narrowing import is_narrower
from modeling.writing.retelling import RECORDS

_NAMED_KIND = re.compile(r"the \{(\w+)\|\w+\} \{object\}$")
_NUMBERED = set_of("building cohort group phase room sprint stage tier ward wave zone")
_CLOCK = re.compile(r"(?i)\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)")
_TIMED = ("arrive", "begin", "close", "depart", "end", "finish", "open", "start")
_ON_THE_HOUR = set_of(
    """arrival breakfast bus ceremony class departure dinner entry ferry flight lunch order pickup
    rehearsal service session show sunrise sunset train"""
)
_MADE_OF = re.compile(r"\{subject\} (?:is made (?:by|of|from) |has a \{object\} (?:roof|finish))")
_NOT_HAD = set_of("category class condition kind name state status type")
_FEW_FACTS = 2


def suited(frames: list[Frame], known: Property | None, subject: EntityProfile) -> list[Frame]:
    """A row may hold another's facts: nobody "was installed", and no quote "is made of" slate."""
    if not known or frames[0].source != "written":
        return frames
    if subject.nature == "person" and (known.impersonal or known.label in ("date", "duration")):
        return [each for each in frames if each.shape == "noun" or each.verb == "have"] or frames
    if not RECORDS.isdisjoint(subject.labels) and _MADE_OF.match(frames[0].wording):
        return [each for each in frames if each.shape == "noun"] or frames
    return frames


def in_context(fact: Fact, profiles: Profiles) -> Frame:
    frame, text, label = fact.frame, fact.items[0].value.text, fact.items[0].label
    profile, is_alone = profiles[fact.subject], len(profiles.graph.triples) == 1
    equals = [other for other in fact.frames if other.source == frame.source]
    if frame.shape == "noun" and fact.is_restated:
        return parse_frame("{subject} has {the object}", frame.source)
    # The `crystal system` that is a "cubic crystal system".
    if frame.source == "derived" and " " in label and text.endswith(f" {label}"):
        is_common = not text[0].isupper()
        return parse_frame("{subject} has {a object}", "derived") if is_common else frame
    is_numbered = label in _NUMBERED and text.lower().startswith(f"{label} ")
    if frame.shape == "noun" and (is_numbered or (label == "building" and " Building" in text)):
        return parse_frame("{subject} is in {object}", frame.source)  # Not "its phase is Phase 3".
    types = values_of(profiles.outgoing[fact.subject], "type") if fact.role == "subclass" else []
    if any(is_narrower(text, kind) for kind in types):
        fact.role = "type"  # A gene that is a kind of protein-coding gene.
        return parse_frame("{subject} is {a object}", frame.source)
    if frame.shape == "noun" and frame.noun == "level" and re.search(r"(?i)\blevel \d", text):
        return parse_frame("{subject} is at {object}", frame.source)
    if label == "religion" and any(
        c.key == "official religion" for c in profiles.outgoing[fact.subject]
    ):
        return parse_frame(frame.wording.replace("religion is", "religions include"), frame.source)
    if frame.source == "derived" and (kind := _NAMED_KIND.search(frame.wording)):
        # Not "on the line Jubilee line", nor "holds the policy Policy 8".
        first, *_, last = [*text.split(), text.split()[-1]]
        if kind[1] in (first.lower(), last):
            slot = "{the object}" if last == kind[1] else "{object}"
            return parse_frame(frame.wording[: kind.start()] + slot, "derived")
    if frame.source == "written" and (plainer := _without_repeated_noun(frame.wording, text)):
        return parse_frame(plainer, "written")
    if label == "parent taxon" and profile.name.startswith(f"{text} "):
        return parse_frame("{subject} belongs to the genus {object}", frame.source)
    if fact.is_cut:
        return next(filter(_can_include, equals), frame)
    # With no pronoun, verbs can share one mention of the name, and nouns cannot.
    is_bare = profile.nature == "person" and not profile.has_pronoun
    is_a_time = text[0].isdigit() and _CLOCK.fullmatch(text)
    if is_a_time and frame.verb in _TIMED and frame.parts == (Slot("object"),):
        return parse_frame(frame.wording.replace("{object}", "at {object}"), frame.source)
    is_an_hour = is_a_time and nouns.head(frame.noun) in _ON_THE_HOUR
    if is_an_hour and frame.source == "derived" and frame.verb == "be":
        return parse_frame(frame.wording.replace("is {object}", "is at {object}"), "derived")
    if frame.shape == "noun" and not is_alone and not profiles.verbatim:
        if not profile.has_pronoun and (verb := _as_a_verb(fact, equals)):
            return verb
        is_in_a_row = len(profiles.outgoing[fact.subject]) > _FEW_FACTS
        if is_in_a_row and (wording := _as_had(fact, is_bare)):
            return parse_frame(wording, frame.source)
    if frame.shape == "inverse" and not is_alone:
        return next((other for other in equals if other.shape in ("verb", "noun")), frame)
    return frame


def _without_repeated_noun(wording: str, value: str) -> str | None:
    """Not "in the Warehouse B warehouse", nor "in room Room 4"."""
    if not (match := _noun_beside_value(wording)):
        return None
    noun, words = match[1] or match[2], value.lower().split()
    is_repeated = noun in words[:-1] or (match[2] and noun in words)
    return f"{wording[: match.start()]}{{object}}" if is_repeated and noun != "the" else None


@lru_cache(maxsize=8192)
def _noun_beside_value(wording: str) -> re.Match[str] | None:
    place = r"(?:(?<=\b(?:in|at|on|to) )|(?<= from ))"
    return re.search(place + r"(?:the \{object\} ([a-z]+)|([a-z]+) \{object\})$", wording)


def _as_a_verb(fact: Fact, equals: list[Frame]) -> Frame | None:
    """Not a general wording in place of one that was written for this case."""
    if not fact.known or fact.frame.source != "written":
        return None
    general = [w for each in fact.known.variants if not each.conditions for w in each.wordings]
    special = [w for each in fact.known.variants if each.conditions for w in each.wordings]
    barred = general if fact.frame.wording in set(special) - set(general[:1]) else []
    return next((f for f in equals if f.shape == "verb" and f.wording not in barred), None)


def _as_had(fact: Fact, is_bare: bool) -> str | None:
    """Breaks a chain of "its X is Y": "has a calm temperament", "has Dr Shah as GP"."""
    frame, value, noun = fact.frame, fact.items[0].value, fact.frame.noun
    is_plain = (frame.verb, frame.tense, frame.parts) == ("be", "present", (Slot("object"),))
    if not is_plain or not PREPOSITIONS.isdisjoint(noun.split()) or nouns.is_plural(noun):
        return None
    head = nouns.head(noun)
    if value.kind == "common" and value.text in senses.QUALITIES and head not in _NOT_HAD:
        is_one = " " not in noun or not is_adjective(noun.split()[0])
        return f"{{subject}} has {'' if nouns.is_mass(noun) else 'a '}{{object}} {noun}" * is_one
    is_kin = fact.known and fact.known.theme == "family"
    is_role = is_bare and value.kind == "name" and head in senses.ROLES and not is_kin
    return f"{{subject}} has {{object}} as {noun}" if is_role else None


def _can_include(frame: Frame) -> bool:
    """Whether it can say that its list is a part, as "its children include" does."""
    return frame.says_including or (frame.shape == "noun" and frame.verb == "be")
