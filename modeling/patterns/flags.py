"""Wordings for a predicate whose value is true or false: "is not public", "has a garden"."""

from collections.abc import Iterator

from modeling.english import nouns, senses, verbs
from modeling.english.words import (
    AUXILIARIES,
    DETERMINERS,
    NEGATIONS,
    PREPOSITIONS,
    is_adjective,
    is_adverb,
)
from modeling.patterns.complements import Words
from modeling.patterns.grammar import Analysis, status_of
from modeling.patterns.verb_phrases import denied

_GRANTING = ("accepted", "allowed", "included", "offered", "permitted", "required", "supported")
_DEEDS = frozenset(
    """agreed appeared arrived attended churned competed consented died escaped failed graduated
    participated passed played replied resigned responded survived voted won""".split()
)
_FINDINGS = ("detected", "found", "present")
_EVENTS = ("breached", "detected", "found", "met", "missed", "paid", "received", "sent", "signed")
_SET_PHRASES = frozenset(
    "open source, open access, sold out, full-time, part-time, on-time, real time".split(", ")
)
_HABITS = ("first aider", "smoker", "non-smoker", "drinker", "homeowner", "subscriber", "veteran")
_DEGREES = ("double", "single", "hand", "self", "well", "left", "right", "triple", "pre")
_SWITCHED = ("available", "enabled", "disabled", "installed")


def flag_wordings(flag: Analysis, holds: bool) -> Iterator[str]:
    words = list(flag.words[:-1] if flag.words[1:] and flag.words[-1] == "flag" else flag.words)
    if verbs.is_participle(words[-1].lower()):
        words[-1] = words[-1].lower()
    if "not" in words[:-1]:
        words.remove("not")
        holds = not holds
    # Any other two denials would have to be read twice.
    if holds or NEGATIONS.isdisjoint(words):
        if phrase := _claim(words):
            yield f"{{subject}} {' '.join(phrase if holds else denied(phrase))}"
        elif len(words) > 1 and _is_state(words[-1]) and PREPOSITIONS.isdisjoint(words):
            yield _of_a_part(words, holds)
        else:
            name = " ".join(words[1:] if words[1:] and words[0] in ("is", "are") else words)
            yield f"{{subject}} is {'' if holds else 'not '}marked as “{name}”"
    yield f"{{subject}}'s {status_of(flag)} is {{object}}"


def _of_a_part(words: Words, holds: bool) -> str:
    """`email verified` is said of the subject's email. `lead detected` is not of its lead."""
    part, state = " ".join(word for word in words[:-1] if word not in ("is", "are")), words[-1]
    be = "are" if nouns.is_plural(part) else "is"
    if state in _EVENTS:
        be = {"is": "was", "are": "were"}[be]
    said = f"{be} {'' if holds else 'not '}{state}"
    return f"{part} {said} in {{subject}}" if state in _FINDINGS else f"{{subject}}'s {part} {said}"


def _claim(words: Words) -> Words | None:
    """What is said of the subject if the flag is true."""
    first, rest = words[0], words[1:]
    if words[-1] in PREPOSITIONS and not (
        rest and verbs.is_participle(words[-2]) and words[-1] != "by"
    ):
        return None
    if rest and first in AUXILIARIES:
        return _after_auxiliary(first, rest)
    if " ".join(words) in _SET_PHRASES:
        return ["is", *words]
    if len(rest) == 1 and first in _DEGREES and rest[0].endswith("ed"):
        return ["is", "-".join(words)]
    if first == "auto" and len(rest) == 1 and (verb := verbs.analyse(rest[0])):
        is_passive = verbs.is_only_participle(rest[0])
        action = ["is", *rest] if is_passive else [verbs.inflect(verb.lemma, "third")]
        return [*action, "automatically"]
    if nouns.head(" ".join(words)) in senses.ROLES or " ".join(words) in _HABITS:
        return ["is", *_with_article(words)] if PREPOSITIONS.isdisjoint(words) else None
    if rest and first == "no":
        return ["is", *words] if rest[0] == "longer" else ["has", *words]
    granted = verbs.analyse(words[-1]) if rest and words[-1] in _GRANTING else None
    if granted:
        return [verbs.inflect(granted.lemma, "third"), *_with_article(words[:-1])]
    if rest and words[-1] in _SWITCHED:
        return ["has", *words]
    if deed := _action(first, rest):
        return deed
    if first == "in" and rest[1:] and rest[-1] in ("zone", "area", "district", "region"):
        return ["is", first, *_with_article(rest)]
    if _is_predicative(words):
        return ["was" if first == "never" else "is", *words]
    return ["has", *words] if nouns.is_mass(" ".join(words)) and not _is_state(words[-1]) else None


def _after_auxiliary(auxiliary: str, words: Words) -> Words | None:
    if auxiliary in ("has", "have"):
        is_perfect = verbs.is_participle(words[0]) and (not words[1:] or words[1] in PREPOSITIONS)
        return ["has", *(words if is_perfect or words[0] == "been" else _with_article(words))]
    if auxiliary == "does":
        return [verbs.inflect(words[0], "third"), *words[1:]]
    if auxiliary not in ("is", "are", "was"):
        return [auxiliary, *words]
    be = "was" if auxiliary == "was" else "is"
    if _is_predicative(words) or (len(words) == 1 and _may_be_adjective(words[0])):
        return [be, *words]
    return None if _is_state(words[-1]) else [be, *_with_article(words)]


def _action(first: str, rest: Words) -> Words | None:
    """`accepts reservations`, `allow comments`, `survived`."""
    verb = verbs.analyse(first)
    if verb is None or is_adjective(first) or verbs.is_mostly_noun(verb.lemma):
        return None
    if rest and first in ("completed", "failed", "made", "passed", "reached", "received", "won"):
        return [first, *rest] if PREPOSITIONS.isdisjoint(rest) else None
    if "third" in verb.forms and (rest or verbs.is_only_verb(verb.lemma)):
        return [first, *(_with_article(rest) if rest and PREPOSITIONS.isdisjoint(rest) else rest)]
    if "base" in verb.forms and rest and verbs.is_only_verb(first):
        return [verbs.inflect(first, "third"), *_with_article(rest)]
    return [first] if not rest and first in _DEEDS else None


def _may_be_adjective(word: str) -> bool:
    is_noun = word in senses.ROLES or word in senses.KINDS_OF_VALUE or word in senses.ONE_OF_MANY
    return not is_noun and word.endswith(("al", "ary", "ory", "ent", "ant", "ar", "ish", "y"))


def _is_state(word: str) -> bool:
    return verbs.is_only_participle(word) or is_adjective(word)


def _is_predicative(words: Words) -> bool:
    """`public`, `in stock`, `gluten free`, `accepting new patients`, `accessible for free`."""
    if words[-1] in senses.COMPOUNDING:
        return True
    if words[1:] and is_adverb(words[-1]) and verbs.is_participle(words[0]):
        return not words[2:]  # `sold separately`
    words = [*(word for word in words[:-1] if not is_adverb(word)), words[-1]]
    first, rest = words[0].removeprefix("non-"), words[1:]
    if first in PREPOSITIONS and rest:
        return True
    if first in DETERMINERS or " ".join(words) in _SET_PHRASES:
        return True
    if verbs.is_gerund(first) and first not in ("parking", "shipping", "smoking", "training"):
        return not rest or rest[0] in PREPOSITIONS or nouns.is_plural(rest[-1])
    return _is_state(first) and (not rest or rest[0] in PREPOSITIONS)


def _with_article(noun: Words) -> Words:
    phrase = " ".join(noun)
    is_bare = (
        nouns.is_plural(phrase)
        or nouns.is_mass(phrase)
        or verbs.has_form(noun[-1], "gerund", guess=True)
        or is_adverb(noun[-1])
    )
    if is_bare or noun[0] in DETERMINERS or noun[-1][0].isupper() or _is_state(noun[-1]):
        return noun
    return [nouns.indefinite_article(phrase), *noun]
