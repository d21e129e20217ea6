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
    """agreed appeared arrived attended competed consented died escaped failed graduated
    participated passed played replied resigned responded survived voted won""".split()
)
_SWITCHED = ("available", "enabled", "disabled", "installed")


def flag_wordings(flag: Analysis, holds: bool) -> Iterator[str]:
    words = list(flag.words[:-1] if flag.words[1:] and flag.words[-1] == "flag" else flag.words)
    if "not" in words[:-1]:
        words.remove("not")
        holds = not holds
    # Any other two denials would have to be read twice.
    if holds or NEGATIONS.isdisjoint(words):
        if phrase := _claim(words):
            yield f"{{subject}} {' '.join(phrase if holds else denied(phrase))}"
        elif len(words) > 1 and _is_state(words[-1]) and PREPOSITIONS.isdisjoint(words):
            part = " ".join(word for word in words[:-1] if word not in ("is", "are"))
            be = "are" if nouns.is_plural(part) else "is"
            yield f"{{subject}}'s {part} {be} {'' if holds else 'not '}{words[-1]}"
    yield f"{{subject}}'s {status_of(flag)} is {{object}}"


def _claim(words: Words) -> Words | None:
    """What is said of the subject if the flag is true."""
    first, rest = words[0], words[1:]
    if words[-1] in PREPOSITIONS and not (
        rest and verbs.is_participle(words[-2]) and words[-1] != "by"
    ):
        return None
    if rest and first in AUXILIARIES:
        return _after_auxiliary(first, rest)
    if rest and first == "no":
        return ["is", *words] if rest[0] == "longer" else ["has", *words]
    granted = verbs.analyse(words[-1]) if rest and words[-1] in _GRANTING else None
    if granted:
        return [verbs.inflect(granted.lemma, "third"), *_with_article(words[:-1])]
    if rest and words[-1] in _SWITCHED:
        return ["has", *words]
    if action := _action(first, rest):
        return action
    if _is_predicative(words):
        return ["was" if first == "never" else "is", *words]
    return ["has", *words] if nouns.is_mass(" ".join(words)) else None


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
    words = [word for word in words if not is_adverb(word)] or words
    first, rest = words[0].removeprefix("non-"), words[1:]
    if first in PREPOSITIONS or first in DETERMINERS or words[-1] in senses.COMPOUNDING:
        return True
    if words in (["full", "time"], ["part", "time"]):
        return True
    if verbs.is_gerund(first) and first not in ("parking", "shipping", "smoking", "training"):
        return not rest or rest[0] in PREPOSITIONS or nouns.is_plural(rest[-1])
    return _is_state(first) and (not rest or rest[0] in PREPOSITIONS or words == ["open", "source"])


def _with_article(noun: Words) -> Words:
    phrase = " ".join(noun)
    is_bare = (
        nouns.is_plural(phrase)
        or nouns.is_mass(phrase)
        or verbs.has_form(noun[-1], "gerund", guess=True)
    )
    if is_bare or noun[0] in DETERMINERS or noun[-1][0].isupper() or _is_state(noun[-1]):
        return noun
    return [nouns.indefinite_article(phrase), *noun]
