"""A fact as a clause: its frame, with the values in their places and the right tense and number."""

import re
from dataclasses import replace
from itertools import groupby

from modeling.english import nouns, verbs
from modeling.english.clauses import (
    COMMA,
    GLUE,
    PAUSE,
    STOP,
    Case,
    Clause,
    Reference,
    Tense,
    Token,
    VerbPhrase,
    Word,
    listed,
)
from modeling.english.values import grouped
from modeling.english.words import ARTICLES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from modeling.patterns.frames import Optional, Part, Plural, Slot, slots_of
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import qualifier_tokens, qualifier_value, value_tokens
from modeling.writing.tenses import tense_of

_REPEATED = re.compile(
    rf"(?:\b(?:{'|'.join(sorted(PREPOSITIONS - {'of'}))}) )?(?:\b(?:the|an?) )?\S*$"
)
_DATE_PREPOSITION = re.compile(r"(?i)\b(?:in|on|at) $")
_ALTERNATIVES = re.compile(r"\b(?:price|costs?|priced)\b")


def clause_of(fact: Fact, profiles: Profiles) -> Clause:
    frame, marks, profile = fact.frame, fact.marks, profiles[fact.subject]
    tense = tense_of(fact, profiles)
    if frame.shape == "sentence":
        sentences = [_filled(frame.parts, [item], fact, profiles, tense) for item in fact.items]
        return Clause([token for each in sentences for token in (*each, STOP)][:-1], [])
    adverb = frame.adverb
    is_undated = fact.aspect == "ended" and not any(item.times for item in fact.items)
    if is_undated and not adverb and "former" not in frame.wording:
        adverb = "formerly"
    adverb = adverb or ("also" if fact.is_further else "")
    if frame.shape == "inverse":
        return _inverse_clause(fact, profiles, VerbPhrase(frame.verb, tense, [], marks, adverb))
    phrase = VerbPhrase(frame.verb, tense, complement(fact, profiles, tense), marks, adverb)
    phrase.term = None if frame.parts else fact.items[0].term
    says_so = frame.verb == "include" or "including" in frame.wording
    if frame.shape == "verb":
        phrase.complement += _among_others(fact) if fact.is_cut and not says_so else []
        return Clause([Reference(fact.subject)], [phrase], profile.plural)
    is_list = len(fact.items) > 1 and frame.counts and not all(item.times for item in fact.items)
    is_list |= fact.is_cut and frame.counts
    noun = nouns.plural(frame.noun) if is_list else frame.noun
    plural = nouns.is_plural(noun) or (is_list and nouns.has_plural(frame.noun))
    if fact.is_cut and frame.verb == "be":
        phrase.verb = "include"
    owner = Reference(fact.subject, "possessive", Word(noun, marks))
    if frame.source in ("user", "derived") and frame.order != "object first":
        is_free = frame.source == "derived" and frame.order == "possessive"
        owner = owner._replace(order="short" if is_free else frame.order)
    return Clause([owner], [phrase], plural)


def complement(fact: Fact, profiles: Profiles, tense: Tense) -> list[Token]:
    """What follows the verb. Values with qualifiers repeat the words that lead to them."""
    parts = fact.frame.parts
    if not any(item.is_qualified for item in fact.items):
        return _filled(parts, fact.items, fact, profiles, tense)
    lead = parts[0] if parts and isinstance(parts[0], str) else ""
    repeated = match[0] if (match := _REPEATED.search(lead)) else ""
    later = (repeated, *parts[1:]) if lead else parts
    pieces: list[list[Token]] = []
    previous: list[Item] = []
    for _, alike in groupby(fact.items, lambda item: (item.qualifiers, item.times)):
        items = list(alike)
        is_again = [(i.term, i.qualifiers) for i in items] == [
            (i.term, i.qualifiers) for i in previous
        ]
        if is_again and items[0].times:
            said = set(items[0].qualifiers)
            pieces[-1] += [Word("and"), *qualifier_tokens(items[0], said, False, profiles.verbatim)]
        else:
            pieces.append(_filled(later if pieces else parts, items, fact, profiles, tense))
        previous = items
    if len(pieces) > 1 and not previous[0].is_qualified and any(i.times for i in fact.items):
        return [*listed(pieces[:-1]), COMMA, Word("as well as"), *pieces[-1], PAUSE]
    return listed(pieces, _conjunction(fact))


def _inverse_clause(fact: Fact, profiles: Profiles, phrase: VerbPhrase) -> Clause:
    values = [
        [*value_tokens(item, "", profiles, True), *_qualifiers(item, set(), phrase.tense, profiles)]
        if len(fact.items) > 1
        else value_tokens(item, "", profiles, True)
        for item in fact.items
    ]
    one = fact.items[0] if len(values) == 1 else replace(fact.items[0], qualifiers={}, times={})
    parts = fact.frame.parts
    if len(values) > 1 and phrase.verb == "be" and isinstance(parts[0], str):
        parts = (_in_plural(parts[0]), *parts[1:])
    phrase.complement = _filled(parts, [one], fact, profiles, phrase.tense)
    subject = [*listed(values), *(_among_others(fact) if fact.is_cut else [])]
    return Clause(subject, [phrase], len(values) > 1 or fact.is_cut or profiles[one.term].plural)


def _in_plural(words: str) -> str:
    """ "a member of " is "members of "."""
    match = re.fullmatch(r"(?:an? |(the ))(.+ )(\w+ )", words)
    return f"{match[1] or ''}{nouns.plural(match[2])} {match[3]}" if match else words


def _among_others(fact: Fact) -> list[Token]:
    return [COMMA, Word("among others", fact.marks), PAUSE]


def _conjunction(fact: Fact) -> str:
    return "or" if _ALTERNATIVES.search(fact.frame.wording) and fact.aspect == "plain" else "and"


def _qualifiers(item: Item, said: set[str], tense: Tense, profiles: Profiles) -> list[Token]:
    if not item.is_qualified:
        return []
    return qualifier_tokens(item, said, tense == "perfect", profiles.verbatim)


def _filled(
    parts: tuple[Part, ...], items: list[Item], fact: Fact, profiles: Profiles, tense: Tense
) -> list[Token]:
    """`items` have the same qualifiers."""
    first, marks = items[0], tuple(mark for item in items for mark in item.marks)
    flat = _flattened(parts, {*first.qualifiers, *first.times}, len(fact.items) > 1 or fact.is_cut)
    words = [part for part in flat if isinstance(part, str)]
    slots = [part for part in flat if isinstance(part, Slot)]
    filled: list[list[Token]] = []
    for number, slot in enumerate(slots):
        if slot.name == "object":
            around = words[number : number + 2]
            filled.append(_values(items, slot.style, around, fact, profiles))
            words[number : number + 2] = around
        elif slot.name == "subject":
            owns = words[number + 1].startswith(("'s ", "’s "))
            words[number + 1] = words[number + 1][2:] if owns else words[number + 1]
            opens = fact.frame.shape == "sentence" and not (number or words[0])
            case: Case = "possessive" if owns else "subject" if opens else "object"
            is_awkward = case == "object" and words[number].endswith(" of ")  # "the roof of it"
            filled.append([Reference(fact.subject, "name" if is_awkward else case)])
        else:
            filled.append(qualifier_value(first, slot.name, slot.style, profiles.verbatim))
    # Words that stand for a value such as "true" are its mention.
    term = first.term if fact.frame.object_style is None else None
    tokens: list[Token] = []
    for number, text in enumerate(words):
        if number and (text[:1].strip() or (not text and number < len(slots))):
            tokens.append(GLUE)
        if text.strip():
            tokens.append(
                Word(text.strip(), fact.marks if len(items) == len(fact.items) else marks, term)
            )
            term = None
        if number < len(slots):
            tokens += [GLUE] if text[-1:].strip() else []
            tokens += filled[number]
    tail = (
        _qualifiers(replace(first, marks=marks), {slot.name for slot in slots}, tense, profiles)
        if first.is_qualified
        else []
    )
    return tokens + tail


def _flattened(parts: tuple[Part, ...], given: set[str], many: bool) -> list[str | Slot]:
    """Words and slots by turns, with words, which may be none, at both ends."""
    flat: list[str | Slot] = [""]
    waiting = list(reversed(parts))
    while waiting:
        part = waiting.pop()
        if isinstance(part, Slot):
            flat += [part, ""]
        elif isinstance(part, Optional):
            needs = {slot.name for slot in slots_of(part.parts)} - {"subject", "object"}
            waiting += reversed(part.parts) if needs <= given else ()
        else:
            flat[-1] = f"{flat[-1]}{part[many] if isinstance(part, Plural) else part}"
    return flat


def _values(
    items: list[Item], style: str, around: list[str], fact: Fact, profiles: Profiles
) -> list[Token]:
    """The object's slot. The words before and after it, in `around`, are made to agree with it."""
    before, after = around
    preposition = _DATE_PREPOSITION.search(before)
    times = [item.value.time for item in items if item.value.time]
    if preposition and len(times) == len(items):
        around[0] = before[: preposition.start()]
        return listed([_dated(item) for item in items], _conjunction(fact))
    previous, following = (before.split() or [""])[-1].lower(), (after.split() or [""])[0]
    is_modifier = (
        after[:1] == " " and following.isalpha() and following not in PREPOSITIONS | CONJUNCTIONS
    )
    if is_modifier:
        agreed, following_words = _before_noun(items, previous, after)
        if not profiles.verbatim:
            items, around[1] = agreed, following_words
        elif len(items) == 1:
            around[1] = following_words
    if previous in ARTICLES and items[0].value.text.split()[0].lower() in ARTICLES:
        around[0] = before[: -len(previous) - 1]
    elif previous in ("a", "an") and before.endswith(" "):
        around[0] = (
            f"{before[: -len(previous) - 1]}{nouns.indefinite_article(items[0].value.text)} "
        )
    opens_phrase = not previous or previous in PREPOSITIONS or verbs.analyse(previous) is not None
    opens_phrase &= previous not in DETERMINERS and before[-1:] in ("", " ")
    is_noun = (
        len(before.split()) > 1
        and before.split()[-2] in DETERMINERS
        and previous not in PREPOSITIONS
    )
    may_add_the = (
        opens_phrase and not is_noun and not (is_modifier and verbs.analyse(following) is None)
    )
    if before.endswith(('"', "“")):
        return listed([[Word(item.value.text, item.marks, item.term)] for item in items])
    topic = profiles.graph.topic
    return listed(
        [
            [Reference(item.term, "object", None, item.marks)]
            if item.term == topic != fact.subject and not style
            else value_tokens(item, style, profiles, may_add_the)
            for item in items
        ],
        _conjunction(fact),
    )


def _dated(item: Item) -> list[Token]:
    assert item.value.time
    text, when = item.value.time.text, item.value.time.when
    preposition = when.removesuffix(text).strip() if when.endswith(text) else ""
    words: list[Token] = [Word(preposition, item.marks)] if preposition else []
    words.append(Word(text if preposition else when, item.marks, item.term))
    return [*words, *[PAUSE] * (", " in text), *item.aside]


def _before_noun(items: list[Item], previous: str, after: str) -> tuple[list[Item], str]:
    """No "1 floors" or "petroleum industry industry", and "the mining and steel industries"."""
    noun = after.split()[0]
    if all(item.value.is_figure for item in items):
        if [item.value.text for item in items] == ["1"]:
            counted = re.match(r"(?: [a-z-]+){1,2}?s\b| feet\b| children\b| people\b", after)
            after = (
                f" {nouns.singular(counted[0].strip())}{after[counted.end() :]}"
                if counted
                else after
            )
        return [
            replace(i, value=i.value._replace(text=grouped(i.value.text))) for i in items
        ], after
    repeats = [item.value.text.lower().split()[-1] in (noun, nouns.plural(noun)) for item in items]
    if all(repeats):
        return items, after[len(noun) + 1 :]
    for number, item in enumerate(items):
        if repeats[number] and " " in item.value.text:
            shorter = item.value._replace(text=item.value.text.rpartition(" ")[0])
            items = [*items[:number], replace(item, value=shorter), *items[number + 1 :]]
    is_last_word = previous == "the" and after == f" {noun}"
    return items, f" {nouns.plural(noun)}" if is_last_word and len(items) > 1 else after
