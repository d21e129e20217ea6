"""Wordings for any predicate, from its own words.

A wording never guesses a direction or narrows a sense. Where no rule is sure, the plain noun
frame serves: "the P of S is O".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from modeling.english import nouns, senses, units, verbs
from modeling.english.words import PREPOSITIONS, is_adjective
from modeling.patterns.complements import WHEN
from modeling.patterns.figures import counted_object, figure_wordings
from modeling.patterns.flags import flag_wordings
from modeling.patterns.grammar import Analysis, analyse_predicate
from modeling.patterns.nominals import agent_wordings, event_wordings
from modeling.patterns.noun_frames import plain_wordings
from modeling.patterns.relations import relation_wordings
from modeling.patterns.spelling import split_predicate
from modeling.patterns.verb_phrases import passive, verb_phrase, verb_position

_KINDS = {"date": "date", "year": "year", "number": "number", "quantity": "number"}
_KINDS |= {"true": "boolean", "false": "boolean"}
_OBJECT = re.compile(r"\{(?:amount )?object\}")
# A measure's digits are grouped. Any other number may be a code.
_AMOUNT = re.compile(r"(^\{subject\} (?:has .* of|weighs|costs) )\{object\}$")
_DIRECTION = re.compile(r"has (?:to|on|in) its ((?:north|south|east|west|left|right)[a-z -]*)")


@lru_cache(maxsize=8192)
def derive(predicate: str, kind: str, classes: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """Best first, for a value of this kind and a subject of these classes."""
    analysis = analyse_predicate(predicate, _KINDS.get(kind, "name"))
    # Braces in a predicate would be read as slots.
    analysis = analysis._replace(words=tuple(map(_without_slots, analysis.words)))
    if analysis.kind == "boolean":
        return tuple(flag_wordings(analysis, kind == "true"))
    if analysis.is_verb:
        wordings = list(_verb_wordings(analysis))
    else:
        wordings = list(_noun_wordings(analysis, kind, classes))
    if kind == "number" or (kind == "year" and analysis.unit):
        wordings = [_AMOUNT.sub(r"\1{amount object}", wording) for wording in wordings]
    return tuple(dict.fromkeys(with_unit(wording, analysis.unit, kind) for wording in wordings))


def with_unit(wording: str, unit: str, kind: str) -> str:
    """The wording with the unit that its predicate names beside the value."""
    value = _beside_value(_without_slots(unit), kind)
    return _OBJECT.sub(lambda slot: value.replace("{object}", slot[0]), wording)


def plain_words(predicate: str) -> str:
    return " ".join(split_predicate(predicate, numeric=False)[0])


def _without_slots(text: str) -> str:
    return text.translate(str.maketrans("{}[]|", "()()/"))


def _beside_value(unit: str, kind: str) -> str:
    """A quantity has a unit of its own, and a name takes the predicate's only in brackets."""
    if unit.startswith("("):
        return f"{{object}} {unit}"
    if not unit or kind == "quantity":
        return "{object}"
    if kind not in ("number", "year"):
        return f"{{object}} ({unit})"
    if unit[0] in "$£€" and unit[1:].startswith(" per "):
        return f"{unit[0]}{{object}}{unit[1:]}"
    scale, _, last = unit.rpartition(" ")
    if last in ("$", "US$", "£", "€"):
        return f"{last}{{object}} {scale}".strip()
    return f"{{object}}{unit}" if unit in ("%", "°") else f"{{object}} {unit}"


def _verb_wordings(verb: Analysis) -> Iterator[str]:
    phrase, words = verb.phrase, verb.words
    if match := _DIRECTION.fullmatch(phrase):
        yield f"{{object}} is to the {match[1]} of {{subject}}"
        yield f"{{subject}} has {{object}} {phrase.removeprefix('has ')}"
        return
    if words[0] == "has" and len(words) > 3 and words[-1] in PREPOSITIONS:
        yield from _part_then_participle(words[1:-2], words[-2], words[-1], verb.kind)
    if verb.kind == "number" and (counted := counted_object(words)):
        yield counted
    action, _, noun = phrase.rpartition(" the ")
    if action and (verb.kind == "name" or noun == "period") and words[-1] not in PREPOSITIONS:
        # The value's own name usually shows what kind of thing it is.
        if nouns.head(noun) in senses.KINDS_OF_VALUE and action.split()[-1] not in ("has", "is"):
            yield f"{{subject}} {action} {{object}}"
        if (plural := nouns.plural(noun)) != noun and action != "is":
            phrase = f"{action} the {{{noun}|{plural}}}"
    yield f"{{subject}} {phrase} {{object}}"


def _part_then_participle(
    part: tuple[str, ...], participle: str, preposition: str, kind: str
) -> Iterator[str]:
    """`music composed by` says who composed the subject's music."""
    if part[0] in ("been", "a", "an", "the") or verbs.is_participle(part[0]):
        return
    if verbs.is_participle(participle) and PREPOSITIONS.isdisjoint(part):
        noun = " ".join(part)
        be = passive(participle, "" if kind in WHEN else preposition)[0]
        be = {"is": "are", "was": "were"}[be] if nouns.is_plural(noun) else be
        when = WHEN.get(kind) if preposition in ("at", "in", "on") else None
        yield f"{{subject}}'s {noun} {be} {participle} {when or preposition} {{object}}"


def _noun_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    if clause := _own_clause(noun):
        yield clause
        return
    if noun.kind == "number" and not noun.unit and _is_a_unit_of_area(noun.phrase):
        yield f"{{subject}} measures {{object}} {noun.phrase}"
    if kind == "name" and (post := _own_post(noun, classes)):
        yield post
        return
    if kind == "name":
        yield from agent_wordings(noun, classes)
    if kind in ("name", "common"):
        yield from relation_wordings(noun, kind, classes)
    if kind not in ("quantity", "text", "address"):
        yield from event_wordings(noun, kind, classes)
    yield from figure_wordings(noun, kind, classes)
    yield from plain_wordings(noun, kind, classes)


def _is_a_unit_of_area(phrase: str) -> bool:
    return phrase.startswith(("sq", "acre", "hectare")) and units.is_unit(phrase)


def _own_clause(noun: Analysis) -> str | None:
    """`season starts` and `price valid until` say something of a part of the subject."""
    words = list(noun.words)
    position = verb_position(words, noun.kind)
    if not position and len(words) > 2 and words[-1] in PREPOSITIONS and is_adjective(words[-2]):
        position = len(words) - 2
    if not position and words[1:] and words[-1] == "due" and noun.kind in WHEN:
        position = len(words) - 1
    verb = verb_phrase(words[position:], noun.kind) if position else None
    if verb is None:
        return None
    if verb in (["starts"], ["ends"], ["begins"], ["opens"], ["closes"]):
        verb = [*verb, "in"]
    return f"{{subject}}'s {' '.join([*words[:position], *verb])} {{object}}"


def _own_post(noun: Analysis, classes: frozenset[str]) -> str | None:
    """A person's `coach of sports team` is the team, so the noun frame would point backwards."""
    role, *rest = noun.words
    body = nouns.head(" ".join(rest[1:]))
    is_held = (
        body in senses.KINDS_OF_VALUE if "person" in classes else body == "team" and not classes
    )
    if rest[:1] == ["of"] and role in senses.ROLES and is_held:
        return f"{{subject}} is {nouns.indefinite_article(role)} {role} of {{object}}"
    return None
