"""Filling a frame's slots, and making the words around each agree with what stands in it."""

import re
from dataclasses import replace
from functools import lru_cache

from modeling.english import nouns, verbs
from modeling.english.clauses import GLUE, PAUSE, Case, Reference, Token, Word, listed
from modeling.english.values import grouped
from modeling.english.words import ARTICLES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from modeling.kg import classes
from modeling.patterns.frames import Optional, Part, Plural, Slot, slots_of
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import value_tokens
from modeling.writing.qualifying import qualifier_tokens, qualifier_value

_DATE_PREPOSITION = re.compile(r"(?i)\b(?:in|on|at) $")
_COUNTED = re.compile(r"(?: [a-z-]+){1,3}?s\b| feet\b| children\b| people\b")
_NEAR = re.compile("[Nn]ear [A-Z]")
_PRICE = re.compile(r"\b(?:price|costs?|priced)\b")
_LINKS = PREPOSITIONS | CONJUNCTIONS
_WHOLES = ("part of", "is part of", "based on", "example of work")
_NEED_THEIR_NOUN = frozenset({"book", "film", "album", "game"})
_VENUES = frozenset({"structure", "organisation"})


def filled(
    parts: tuple[Part, ...], items: list[Item], fact: Fact, profiles: Profiles, is_perfect: bool
) -> list[Token]:
    """`items` have the same qualifiers. Those that no slot takes follow at the end."""
    first, marks = items[0], tuple(mark for item in items for mark in item.marks)
    given = frozenset((*first.qualifiers, *first.times))
    between, slots = _flattened(parts, given, fact.has_many or fact.is_cut)
    words = list(between)
    fillings: list[list[Token]] = []
    for number, slot in enumerate(slots):
        if slot.name == "object":
            words[number], filling, words[number + 1] = _values(
                words[number], items, words[number + 1], slot.style, fact, profiles
            )
        elif slot.name == "subject":
            case = _case(
                words[number],
                words[number + 1],
                opens=fact.frame.shape == "sentence" and not number,
            )
            words[number + 1] = words[number + 1][2 * (case == "possessive") :]
            filling = [Reference(fact.subject, case)]
        else:
            filling = qualifier_value(first, slot.name, slot.style, profiles.verbatim)
        fillings.append(filling)
    # Words that stand for a value such as "true" are its mention.
    term = first.term if fact.frame.object_style is None else None
    tokens: list[Token] = []
    for number, text in enumerate(words):
        if number and (text[:1].strip() or (not text and number < len(slots))):
            tokens.append(GLUE)
        if text.strip():
            tokens.append(Word(text.strip(), marks, term))
            term = None
        if number < len(slots):
            tokens += [GLUE] * bool(text[-1:].strip()) + fillings[number]
    if not given:
        return tokens
    said = {slot.name for slot in slots}
    return tokens + qualifier_tokens(
        replace(first, marks=marks), said, is_perfect, profiles.verbatim
    )


def conjunction(fact: Fact) -> str:
    """Two prices are a choice."""
    is_choice = fact.items[1:] and fact.aspect == "plain" and _PRICE.search(fact.frame.wording)
    return "or" if is_choice else "and"


@lru_cache(maxsize=8192)
def _flattened(
    parts: tuple[Part, ...], given: frozenset[str], many: bool
) -> tuple[tuple[str, ...], tuple[Slot, ...]]:
    """The slots, and the words before, between and after them."""
    words: list[str] = [""]
    slots: list[Slot] = []
    waiting = list(reversed(parts))
    while waiting:
        part = waiting.pop()
        if isinstance(part, Slot):
            slots.append(part)
            words.append("")
        elif isinstance(part, Optional):
            needs = {slot.name for slot in slots_of(part.parts)} - {"subject", "object"}
            waiting += reversed(part.parts) if needs <= given else ()
        else:
            words[-1] += part[many] if isinstance(part, Plural) else part
    return tuple(words), tuple(slots)


def _case(before: str, after: str, opens: bool) -> Case:
    if after.startswith(("'s ", "’s ")):
        return "possessive"
    if before.endswith(" of "):
        return "name"  # Not "the roof of it".
    return "subject" if opens and not before else "object"


def _values(
    before: str, items: list[Item], after: str, style: str, fact: Fact, profiles: Profiles
) -> tuple[str, list[Token], str]:
    """The object's slot, between the words on either side of it."""
    is_dated = items[0].value.time and all(item.value.time for item in items)
    if is_dated and (preposition := _DATE_PREPOSITION.search(before)):
        return (
            before[: preposition.start()],
            listed(list(map(dated, items)), conjunction(fact)),
            after,
        )
    if before.endswith(('"', "“")):
        return before, listed([[Word(i.value.text, i.marks, i.term)] for i in items]), after
    previous, is_modifier, may_add_the = _surroundings(before, after)
    if is_modifier and not (profiles.verbatim and items[1:]):
        agreed, after = _before_noun(items, previous, after)
        items = items if profiles.verbatim else agreed
    text, rest = items[0].value.text, before[: -len(previous) - 1]
    if previous in ARTICLES and text.split()[0].lower() in ARTICLES:
        before = rest
    elif previous in ("a", "an") and before.endswith(" "):
        before = f"{rest}{nouns.indefinite_article(text)} "
    elif previous in ("in", "at") and _NEAR.match(text) and not items[1:]:
        before, items = (
            rest,
            [replace(items[0], value=items[0].value._replace(text=f"n{text[1:]}"))],
        )
    elif previous == "in" and _happens(fact) and _is_venue(items[0], profiles):
        before = f"{rest}at "
    may_add_the &= not previous or before[-1:] == " "
    if items[0].label in _WHOLES and not items[1:] and not profiles.verbatim and may_add_the:
        # "part of Steve Jobs" would be the man.
        found = profiles[items[0].term].classes
        if (
            found & _NEED_THEIR_NOUN
            and (noun := classes.noun_of(found))
            and noun not in before + after
        ):
            before, may_add_the = f"{before}the {noun} ", False
    values = [
        [Reference(item.term, "object", None, item.marks)]
        if item.term == profiles.graph.topic != fact.subject and not style
        else value_tokens(item, style, profiles, may_add_the)
        for item in items
    ]
    return before, listed(values, conjunction(fact)), after


@lru_cache(maxsize=8192)
def _surroundings(before: str, after: str) -> tuple[str, bool, bool]:
    """The word before a value, whether the value modifies a noun, and whether "the" may come."""
    *_, earlier, previous = ["", "", *before.lower().split()]
    following = after.split()[0] if after[:1] == " " and after.strip() else ""
    is_modifier = following.isalpha() and following not in _LINKS
    opens_phrase = not previous or _leads_on(earlier, previous)
    return (
        previous,
        is_modifier,
        opens_phrase and not (is_modifier and not verbs.analyse(following)),
    )


def _leads_on(earlier: str, previous: str) -> bool:
    """Whether a noun phrase opens after these two words."""
    return previous in PREPOSITIONS or (
        bool(verbs.analyse(previous)) and earlier not in DETERMINERS
    )


def _happens(fact: Fact) -> bool:
    """Its frame tells, since the place may have been joined to a date and lost its verb."""
    return (fact.frame.leading_words or "").endswith(("place in", "shot in"))


def _is_venue(item: Item, profiles: Profiles) -> bool:
    found = profiles[item.term].classes | classes.of_type(item.value.text.split(",")[0])
    return not _VENUES.isdisjoint(found) or bool(
        re.search(
            r"\b(?:Circuit|Cent(?:re|er)|Hotel|Club|Studios|Aut.dromo|(?:E?[Ss]|Š)t.d(?:e|i.n?))\b",
            item.value.text,
        )
    )


def dated(item: Item) -> list[Token]:
    assert item.value.time
    text, when, _ = item.value.time
    preposition = when.removesuffix(text).strip() if when.endswith(text) else ""
    words: list[Token] = [Word(preposition, item.marks)] if preposition else []
    words.append(Word(text if preposition else when, item.marks, item.term))
    return [*words, *[PAUSE] * (", " in text), *item.aside]


def _before_noun(items: list[Item], previous: str, after: str) -> tuple[list[Item], str]:
    """No "1 floors" or "petroleum industry industry", and "the mining and steel industries"."""
    noun, texts = after.split()[0], [item.value.text for item in items]
    repeats = [text.lower().split()[-1] in (noun, nouns.plural(noun)) for text in texts]
    if all(item.value.is_figure for item in items):
        if texts == ["1"] and (counted := _COUNTED.match(after)):
            after = f" {nouns.singular(counted[0].strip())}{after[counted.end() :]}"
        texts = [grouped(text, nouns.is_plural(noun)) for text in texts]
    elif all(repeats):
        after = after[len(noun) + 1 :]
    else:
        texts = [(r and t.rpartition(" ")[0]) or t for t, r in zip(texts, repeats, strict=True)]
        if items[1:] and previous == "the" and after == f" {noun}":
            after = f" {nouns.plural(noun)}"
    if texts == [item.value.text for item in items]:
        return items, after
    respelled = zip(items, texts, strict=True)
    return [replace(item, value=item.value._replace(text=text)) for item, text in respelled], after
