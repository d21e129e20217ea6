"""Finite verb phrases from a predicate's own words. `kind` is the value's: see `grammar`."""

import re
from itertools import takewhile

from modeling.english import nouns, senses, verbs
from modeling.english.words import (
    AUXILIARIES,
    DETERMINERS,
    MODALS,
    PARTICLES,
    PREPOSITIONS,
    RELATIVES,
    is_adjective,
    is_adverb,
)
from modeling.patterns.complements import TIME_NOUNS, WHEN, Words, complement
from modeling.patterns.predicatives import predicative

_TIMED = ("start", "end", "begin", "open", "close", "expire")
_BE = {"is": "is", "are": "is", "was": "was", "were": "was"}
_OVER = ("formerly", "previously", "originally", "once", "last", "first", "initially")
_PLAIN_GERUNDS = frozenset(
    "bordering containing depicting excluding featuring including involving starring using".split()
)
_NOUN_ENDING = re.compile(r"(?:[st]ion|ment|[eo]r|it(?:y|ie)|[ae]nce|ship|ive|ure|end)s?$")


def verb_phrase(words: Words, kind: str) -> Words | None:
    """What fits "S ___ O", or None where the words are a noun phrase."""
    first, rest = words[0], words[1:]
    if first in ("has", "have"):
        return ["has"] if rest in ([], ["a"], ["an"]) else _having(rest, kind)
    if rest and first in _BE:
        return [_BE[first], *_after_be(rest, kind)]
    if rest and first in AUXILIARIES:
        return _after_auxiliary(first, rest, kind)
    if words[:2] == ["no", "longer"] and words[2:]:
        return _with_adverb("no longer", words[2:], kind)
    if rest and is_adverb(first) and (phrase := _with_adverb(first, rest, kind)):
        return phrase
    if verb_position(words, kind):
        return None
    readers = (_past, _third_person, _bare_verb, _noun_then_participle, predicative)
    return next(filter(None, (read(words, kind) for read in readers)), None)


def verb_position(words: Words, kind: str) -> int:
    """Where the verb is if the words open with a subject of their own, as `season starts` does.

    0 if they do not.
    """
    first = words[0]
    if first in PREPOSITIONS or is_adverb(first) or verbs.is_only_verb(_lemma(first)):
        return 0
    for position, word in enumerate(words[1:3], 1):
        verb = verbs.analyse(word)
        if word in PREPOSITIONS or word in RELATIVES:
            break
        if word in ("is", "has", "was") and words[position + 1 :]:
            return position
        if verb is None or "third" not in verb.forms or is_adjective(words[position - 1]):
            continue
        is_timed = verb.lemma in _TIMED and kind != "number"
        is_plain = verbs.is_only_verb(verb.lemma) or verb.lemma in ("mention", "overlap", "cover")
        if is_timed or (is_plain and kind == "name"):
            return position
    return 0


def denied(phrase: Words) -> Words:
    """`is not public`, `does not own`, `cannot fly`."""
    first, *rest = phrase
    is_perfect = first == "has" and bool(rest) and verbs.is_participle(rest[0])
    if first == "can":
        return ["cannot", *rest]
    if is_perfect or (first in AUXILIARIES and first not in ("has", "had")):
        return [first, "not", *rest]
    verb = verbs.analyse(first, guess=True)
    if verb is None:
        return [first, *denied(rest)] if rest and is_adverb(first) else ["is", "not", *phrase]
    return ["does" if "third" in verb.forms else "did", "not", verb.lemma, *rest]


def passive(participle: str, preposition: str) -> Words:
    """With no preposition it is an event. A thing "is made of" wood, but "was made by" someone."""
    is_act = participle in ("called", "composed", "made", "named", "set") and preposition == "by"
    is_act = is_act or (participle, preposition) == ("made", "in")
    lasts = participle in senses.STATES and not is_act
    return ["is" if lasts and (preposition or participle in senses.NAMING) else "was", participle]


def _after_auxiliary(auxiliary: str, words: Words, kind: str) -> Words | None:
    if words == ["not"] or not (verbs.analyse(words[0]) or is_adverb(words[0]) or words[1:]):
        return [auxiliary, *words] if words[0].endswith(("e", "fy")) else None  # `will date`
    small = list(takewhile(lambda word: is_adverb(word) or word == "be", words[:-1]))
    verb, *rest = words[len(small) :]
    if "be" in small and not verbs.is_participle(verb):
        return [auxiliary, *small, *_after_be([verb, *rest], kind)]
    return [{"do": "does"}.get(auxiliary, auxiliary), *small, verb, *complement(rest, kind)]


def _having(words: Words, kind: str) -> Words | None:
    """`has been`, `has won` and `has effect on` are verbs; `has author` is left to the nouns."""
    first, rest = words[0], words[1:]
    completes = not rest or rest[0] in PREPOSITIONS or first in senses.ACTIVE
    if first == "been" and rest:
        return ["has", "been", *_after_be(rest, kind)]
    if verbs.is_only_participle(first) and completes:
        return ["has", first, *complement(rest, kind, dated=True)]
    if first in PREPOSITIONS or (first == "no" and rest):
        return ["has", *words]
    return ["has", *complement(words, kind)] if words[-1] in PREPOSITIONS else None


def _after_be(words: Words, kind: str) -> Words:
    if words[:2] == ["no", "longer"] and words[2:]:
        return ["no", "longer", *_after_be(words[2:], kind)]
    adverbs = list(takewhile(is_adverb, words[:-1]))
    first, *rest = words[len(adverbs) :]
    is_verb = verbs.is_only_participle(first) or verbs.is_gerund(first)
    if is_verb and not (rest[-1:] == ["of"] and rest[0] not in PREPOSITIONS):
        return [*adverbs, first, *_after_participle(first, rest, kind)]
    is_noun = not (is_adjective(words[-1]) or is_adverb(words[-1]))
    if kind == "name" and is_noun and PREPOSITIONS.isdisjoint(words):
        rest.append("of")  # `is author`
    if phrase := predicative([first, *rest], kind, after_be=True):
        return [*adverbs, *phrase[1:]]
    return [*words, WHEN[kind]] if kind in WHEN else words


def _with_adverb(adverb: str, words: Words, kind: str) -> Words | None:
    phrase = verb_phrase(words, kind)
    # In `not related product` the participle belongs to the noun.
    is_noun = words[1:] and verbs.is_only_participle(words[0]) and PREPOSITIONS.isdisjoint(words)
    if not phrase and not is_noun and adverb in ("no longer", "not", "never"):
        phrase = [verbs.inflect(words[0], "third"), *words[1:]] if _is_base(words[0]) else None
        phrase = phrase or ["is", *_after_be(words, kind)]
    if not phrase or (adverb in ("first", "last", "best") and {"the", "a", "an"} & {*phrase[1:2]}):
        return None  # `first owner of` is read as a whole.
    if adverb in ("first", "last", "best", "most") and not _opens_with_past(words):
        return None  # `last runs` are runs.
    if adverb == "not":
        return denied(phrase)
    if phrase[0] not in _BE:
        return [*adverb.split(), *phrase]
    return ["was" if adverb in _OVER else phrase[0], *adverb.split(), *phrase[1:]]


def _opens_with_past(words: Words) -> bool:
    return verbs.has_form(words[0], "past", "participle", guess=True) or is_adverb(words[0])


def _lemma(word: str) -> str:
    verb = verbs.analyse(word, guess=True)
    return verb.lemma if verb else word


def _is_base(word: str) -> bool:
    return verbs.has_form(word, "base") and not verbs.is_mostly_noun(word)


def _past(words: Words, kind: str) -> Words | None:
    """`influenced`, `influenced by`, `died in`, `founded` with a date."""
    first, rest = words[0], words[1:]
    verb = verbs.analyse(first, guess=True)
    if verb is None or verb.forms.isdisjoint(("past", "participle")):
        return None
    if "participle" not in verb.forms and "base" not in verb.forms:
        takes_noun = not rest or rest[0] in PREPOSITIONS or first not in ("bore", "bit", "rose")
        is_noun = first in ("bore", "bit", "rose", "saw") and kind != "name"
        return [first, *complement(rest, kind, dated=True)] if takes_noun and not is_noun else None
    if "base" in verb.forms and (not rest or rest[0] not in PREPOSITIONS - {"of", "per"}):
        return None  # `set` is a noun, except in `set in`.
    if rest[:1] in (["or"], ["and"]) and rest[1:] and (other := _past(rest[1:], kind)):
        place = int(other[0] in _BE)
        return [*other[:place], first, rest[0], *other[place:]]
    is_dated = kind in WHEN or (kind == "number" and verb.lemma in senses.HAPPENINGS)
    is_lasting = first in senses.ACTIVE & senses.STATES - senses.ADJECTIVAL - senses.AMOUNTS
    if is_lasting and rest and kind == "name" and PREPOSITIONS.isdisjoint(rest):
        # `accepted payment method` is read as `payment method accepted` is.
        names_a_kind = nouns.singular(rest[-1]) in senses.KINDS_OF_VALUE
        return _noun_then_participle([*rest, first], kind) if names_a_kind else None
    if first in senses.ADJECTIVAL and rest and rest[0] not in PREPOSITIONS:
        return None
    if is_dated and len(rest) == 1 and rest[0] in TIME_NOUNS:
        rest = []
    elif rest and rest[0] not in PREPOSITIONS and not _takes_object(first, rest, kind):
        return None  # `related topic`
    if (
        kind == "number"
        and not rest
        and not is_dated
        and first not in senses.AMOUNTS | senses.NAMING
    ):
        return None
    following = _after_participle(first, rest, "year" if is_dated and kind == "number" else kind)
    if not _is_passive(first, following):
        return [first, *following]
    if not following and first not in senses.NAMING:
        return None  # `withdrawn`
    is_event = is_dated and following[-1:] in (["in"], ["on"])
    return [*passive(first, "" if is_event else "".join(following[:1])), *following]


def _after_participle(participle: str, rest: Words, kind: str) -> Words:
    if not rest and kind == "name" and participle in senses.IMPLIED_PREPOSITIONS:
        return [senses.IMPLIED_PREPOSITIONS[participle]]
    return complement(rest, kind, dated=kind == "date" or participle not in senses.AMOUNTS)


def _takes_object(participle: str, rest: Words, kind: str) -> bool:
    if rest[0] in DETERMINERS | PARTICLES or is_adverb(rest[0]):
        return True
    if rest[-1] in PREPOSITIONS:
        is_adjectival = participle in senses.STATES - senses.ACTIVE and "as" not in rest
        return rest[-1] != "of" and not is_adjectival  # `modified version of`
    is_known = participle in senses.ACTIVE and participle not in senses.STATES
    return is_known and kind == "name" and rest[-1] in senses.KINDS_OF_VALUE - {"type"}


def _is_passive(participle: str, following: Words) -> bool:
    if participle in senses.NAMING or "by" in following:
        return True
    if not verbs.has_form(participle, "past", guess=True):
        return True
    after = [word for word in following if not is_adverb(word)]
    if not after or after[0] not in PREPOSITIONS | PARTICLES:
        return False
    return participle not in senses.INTRANSITIVE


def _third_person(words: Words, kind: str) -> Words | None:
    """`treats`, `works for`; but `visits` with a number is a plural."""
    first, rest = words[0], words[1:]
    verb = verbs.analyse(first, guess=True)
    if verb is None or "third" not in verb.forms or first in MODALS:
        return None
    is_known = verbs.analyse(first) is not None
    if verbs.is_only_verb(verb.lemma):
        is_verb = rest[:1] != ["of"] or verb.lemma in ("consist", "approve", "die", "comprise")
    elif not is_known or verbs.is_mostly_noun(verb.lemma):
        is_noun = not nouns.is_plural(first) or (_NOUN_ENDING.search(first) and not is_known)
        is_verb = _has_particle(rest) and rest[-1] not in ("by", "at") and not is_noun
        is_verb = is_verb and kind != "number"
    elif kind == "name":
        is_verb = rest[:1] != ["of"] and rest != ["by"]
    elif rest:
        is_verb = _has_particle(rest) and (kind != "number" or rest[-1] not in ("for", "against"))
    else:
        timed = verb.lemma in senses.HAPPENINGS and kind in WHEN
        is_verb = timed or verb.lemma in senses.MEASURING
    dated = kind == "date" or verb.lemma in senses.HAPPENINGS
    return [first, *complement(rest, kind, dated)] if is_verb else None


def _bare_verb(words: Words, kind: str) -> Words | None:
    """`belong to`, `starring`, `living in`."""
    first, rest = words[0], words[1:]
    if not verbs.has_form(first, "base"):
        is_verb = False
    elif verbs.is_only_verb(first):
        is_verb = not rest or rest[-1] in PREPOSITIONS or rest[0] in PREPOSITIONS
    else:
        noun = first in senses.NOUNS_FIRST or is_adjective(first) or verbs.is_mostly_noun(first)
        is_verb = (first == "work" or not noun) and _has_particle(rest) and kind != "number"
    if is_verb:
        dated = first in senses.HAPPENINGS
        return [verbs.inflect(first, "third"), *complement(rest, kind, dated)]
    verb = verbs.analyse(first) if verbs.is_gerund(first) else None
    if verb and not rest and kind == "name" and first in _PLAIN_GERUNDS:
        return [verbs.inflect(verb.lemma, "third")]
    if _has_particle(rest) and (verb or first in ("living", "working")):
        return ["is", *words]
    return None


def _has_particle(rest: Words) -> bool:
    return bool(rest) and rest[0] != "of" and {rest[0], rest[-1]} <= PREPOSITIONS


def _noun_then_participle(words: Words, kind: str) -> Words | None:
    """`date founded`, `award received`, `area served`, `music composed by`."""
    if len(words) > 2 and words[-1] in PREPOSITIONS and verbs.is_only_participle(words[-2]):
        is_kind = words[0] in senses.KINDS_OF_SUBJECT and len(words) == 3
        is_active = words[-2] in senses.INTRANSITIVE and words[-1] != "by"
        if kind == "number":
            return None  # `runs batted in`
        return _past(words[-2:], kind) if is_kind or is_active else ["has", *words]
    *noun, participle = words
    if not noun or participle in senses.ADJECTIVAL - senses.ACTIVE:
        return None
    if words[0] in (*TIME_NOUNS, "dates", "years"):
        is_dated = kind in WHEN or (kind == "number" and words[0] == "year")
        is_event = _opens_with_past(words[1:]) and participle not in senses.ADJECTIVAL
        is_event = is_event and is_dated and words[0] in TIME_NOUNS
        return verb_phrase(words[1:], kind if kind in WHEN else "year") if is_event else None
    is_plain = PREPOSITIONS.isdisjoint(noun) and not any(map(is_adverb, noun))
    if kind != "name" or not is_plain or not verbs.is_only_participle(participle):
        return None
    is_place = noun in (["location"], ["place"], ["country"])
    if is_place and (_lemma(participle) in senses.HAPPENINGS or participle not in senses.ACTIVE):
        return _past([participle, "in"], kind)
    if participle not in senses.ACTIVE:
        return None
    verb = verbs.inflect(_lemma(participle), "third" if participle in senses.STATES else "past")
    return [verb, "the", *nouns.singular(" ".join(noun)).split()]
