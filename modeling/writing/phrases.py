"""A fact as a clause: its frame, with the values in their places and the right tense and number."""

import re
from dataclasses import replace
from itertools import groupby

from modeling.english import nouns
from modeling.english.clauses import (
    AND,
    COMMA,
    PAUSE,
    STOP,
    Clause,
    Reference,
    Token,
    VerbPhrase,
    Word,
    listed,
)
from modeling.english.words import PREPOSITIONS
from modeling.patterns.frames import slots_of
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import value_tokens
from modeling.writing.qualifying import qualifier_tokens
from modeling.writing.slots import conjunction, filled
from modeling.writing.tenses import tense_of

_REPEATED = re.compile(
    rf"(?:\b(?:{'|'.join(sorted(PREPOSITIONS - {'of'}))}) )?(?:\b(?:the|an?) )?\S*$"
)
_COUNTABLE_LABELS = re.compile(r"\b(?:award|position|work|title|genre|language|team|instrument)\b")


def clause_of(fact: Fact, profiles: Profiles) -> Clause:
    frame, tense = fact.frame, tense_of(fact, profiles)
    if frame.shape == "sentence":
        sentences = [filled(frame.parts, [item], fact, profiles, False) for item in fact.items]
        return Clause([token for each in sentences for token in (*each, STOP)][:-1], [])
    phrase = VerbPhrase(frame.verb, tense, [], fact.marks, frame.adverb or _adverb(fact))
    if frame.shape == "inverse":
        return _inverse_clause(fact, profiles, phrase)
    phrase.complement = complement(fact, profiles, tense == "perfect")
    phrase.term = None if frame.parts else fact.items[0].term
    if frame.shape == "noun":
        return _noun_clause(fact, phrase)
    phrase.complement += _among_others(fact)
    return Clause([Reference(fact.subject)], [phrase], profiles[fact.subject].plural)


def complement(fact: Fact, profiles: Profiles, is_perfect: bool = False) -> list[Token]:
    """What follows the verb. Values with qualifiers repeat the words that lead to them."""
    parts = fact.frame.parts
    if not any(item.is_qualified for item in fact.items):
        return filled(parts, fact.items, fact, profiles, is_perfect)
    lead = _REPEATED.search(parts[0]) if parts and isinstance(parts[0], str) else None
    later = (lead[0], *parts[1:]) if lead else parts
    groups = [list(alike) for _, alike in groupby(fact.items, lambda i: (i.qualifiers, i.times))]
    pieces: list[list[Token]] = []
    for number, items in enumerate(groups):
        if number and (said := _said_before(items, groups[number - 1], fact)) is not None:
            pieces[-1] += [AND, *qualifier_tokens(items[0], said, is_perfect, profiles.verbatim)]
        else:
            pieces.append(filled(later if pieces else parts, items, fact, profiles, is_perfect))
    # "A as B and C" would give A two roles.
    is_open = fact.items[0].times or "character role" in fact.items[0].qualifiers
    if pieces[1:] and not fact.items[-1].is_qualified and is_open:
        return [*listed(pieces[:-1]), COMMA, Word("as well as"), *pieces[-1], PAUSE]
    return listed(pieces, conjunction(fact))


def _said_before(items: list[Item], previous: list[Item], fact: Fact) -> set[str] | None:
    """For a value that comes again at another time, the qualifiers that need no repeating."""
    item, last = items[0], previous[0]
    if items[1:] or previous[1:] or item.value != last.value or not (item.times and last.times):
        return None
    slots = {slot.name for slot in slots_of(fact.frame.parts)}
    same = item.qualifiers == last.qualifiers
    if not slots.isdisjoint(item.times) or not same:
        return None
    return set(item.qualifiers)


def _adverb(fact: Fact) -> str:
    is_undated = fact.aspect == "ended" and not any(item.times for item in fact.items)
    if is_undated and "former" not in fact.frame.wording:
        return "formerly"
    return "also" if fact.is_further else ""


def _noun_clause(fact: Fact, phrase: VerbPhrase) -> Clause:
    """Values that held one after another leave the noun in the singular."""
    frame = fact.frame
    are_many = fact.has_many and not all(item.times for item in fact.items)
    is_list = frame.counts and (are_many or fact.is_cut)
    noun = nouns.plural(frame.noun) if is_list else frame.noun
    if fact.is_cut and frame.verb == "be":
        phrase.verb = "include"
    elif not frame.says_including:
        phrase.complement += _among_others(fact)
    owner = Reference(fact.subject, "possessive", Word(noun, fact.marks))
    if frame.source in ("user", "derived") and frame.order != "object first":
        is_free = frame.source == "derived" and frame.order == "possessive"
        owner = owner._replace(order="short" if is_free else frame.order)
    return Clause([owner], [phrase], nouns.is_plural(noun) or (is_list and nouns.has_plural(noun)))


def _inverse_clause(fact: Fact, profiles: Profiles, phrase: VerbPhrase) -> Clause:
    """The values are the subject. One value's qualifiers end the clause."""
    first, parts, is_perfect = fact.items[0], fact.frame.parts, phrase.tense == "perfect"
    values = [value_tokens(item, "", profiles, may_add_the=True) for item in fact.items]
    if are_many := bool(values[1:]):
        for value, item in zip(values, fact.items, strict=True):
            value += qualifier_tokens(item, set(), is_perfect, profiles.verbatim)
        first = replace(first, marks=fact.marks, qualifiers={}, times={})
        if phrase.verb == "be" and isinstance(parts[0], str):
            parts = (in_plural(parts[0]), *parts[1:])
    phrase.complement = filled(parts, [first], fact, profiles, is_perfect)
    plural = are_many or profiles[first.term].plural
    return Clause([*listed(values), *_among_others(fact)], [phrase], plural)


def in_plural(words: str) -> str:
    """ "a member of " is "members of "."""
    match = re.fullmatch(r"(?:an? |(the ))(.+ )(\w+ )", words)
    return f"{match[1] or ''}{nouns.plural(match[2])} {match[3]}" if match else words


def _among_others(fact: Fact) -> list[Token]:
    if not fact.is_cut or fact.frame.says_including:
        return []
    noun = (
        None if fact.is_turned or fact.items[1:] else _COUNTABLE_LABELS.search(fact.items[0].label)
    )
    return [COMMA, Word(f"among other {noun[0]}s" if noun else "among others", fact.marks), PAUSE]
