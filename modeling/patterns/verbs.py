"""Finite verb phrases from a predicate's words. `kind` is the object's: see `grammar`."""

from itertools import takewhile

from modeling.english.nouns import indefinite_article
from modeling.patterns import lexicon, nouns
from modeling.patterns.lexicon import PREPOSITIONS

_WHEN = {"date": "on", "year": "in"}
_TIME_NOUNS = ("date", "year", "time")
_PARTICLES = frozenset(("up", "out", "down"))
_HAD = ("access", "control", "effect", "impact", "influence", "jurisdiction")
_BE = {"is": "is", "are": "is", "was": "was", "were": "was"}

Words = list[str]


def verb_phrase(words: Words, kind: str) -> Words | None:
    """What fits "S ___ O", or None where the words are a noun phrase."""
    first, rest = words[0], words[1:]
    if first in ("has", "have"):
        return ["has"] if rest in ([], ["a"], ["an"]) else _having(rest, kind)
    if rest and first in _BE:
        return [_BE[first], *_after_be(rest, kind)]
    if rest and first in lexicon.AUXILIARIES:
        return [first, rest[0], *_complement(rest[1:], kind)]
    if rest and lexicon.is_adverb(first) and (phrase := _with_adverb(first, rest, kind)):
        return phrase
    readers = (_past, _third_person, _bare_verb, _noun_then_participle, _predicative)
    return next(filter(None, (read(words, kind) for read in readers)), None)


def for_many_subjects(phrase: Words) -> Words | None:
    """The phrase after "A and B"; None where a noun in it would have to change too."""
    first, *rest = phrase
    if first in ("is", "was"):
        names_one = not {"a", "an", "the"}.isdisjoint(rest[:2])
        return None if names_one else [{"is": "are", "was": "were"}[first], *rest]
    if lexicon.is_participle(first) or lexicon.is_irregular_past(first):
        return phrase
    verb = {"has": "have", "does": "do"}.get(first) or lexicon.verb_of_third_person(first)
    return [verb, *rest] if verb and "-" not in first else None


def _having(words: Words, kind: str) -> Words | None:
    """`has been`, `has won` and `has effect on` are verbs; `has author` is left to the nouns."""
    first, rest = words[0], words[1:]
    completes = not rest or rest[0] in PREPOSITIONS or first in lexicon.ACTIVE
    if first == "been" or (lexicon.is_participle(first) and completes):
        return ["has", first, *_complement(rest, kind, dated=True)]
    if first in PREPOSITIONS:
        return ["has", *words]
    return ["has", *_complement(words, kind)] if words[-1] in PREPOSITIONS else None


def _after_be(words: Words, kind: str) -> Words:
    adverbs = list(takewhile(lexicon.is_adverb, words[:-1]))
    first, *rest = words[len(adverbs) :]
    if lexicon.is_participle(first) or lexicon.verb_of_gerund(first) or first == "being":
        return [*adverbs, first, *_after_participle(first, rest, kind)]
    is_noun = not (lexicon.is_adjective(words[-1]) or lexicon.is_adverb(words[-1]))
    if kind == "name" and is_noun and PREPOSITIONS.isdisjoint(words):
        rest.append("of")  # `is author`
    if phrase := _predicative([first, *rest], kind):
        return [*adverbs, *phrase[1:]]
    return [*words, _WHEN[kind]] if kind in _WHEN else words


def _with_adverb(adverb: str, words: Words, kind: str) -> Words | None:
    phrase = verb_phrase(words, kind)
    if not phrase or (adverb in ("first", "last", "best") and {"the", "a", "an"} & {*phrase[1:2]}):
        return None  # `first owner of` is read as a whole.
    if phrase[0] not in _BE:
        return [adverb, *phrase]
    over = adverb in ("formerly", "previously", "originally", "once", "last", "first")
    return ["was" if over else phrase[0], adverb, *phrase[1:]]


def _past(words: Words, kind: str) -> Words | None:
    """`influenced`, `influenced by`, `died in`, `founded` with a date."""
    first, rest = words[0], words[1:]
    before_preposition = bool(rest) and rest[0] in PREPOSITIONS
    if lexicon.is_irregular_past(first):
        return [first, *_complement(rest, kind, dated=True)]
    also_noun = first in lexicon.NOUN_PARTICIPLES and before_preposition and rest[0] != "of"
    if not (lexicon.is_participle(first) or also_noun):
        return None
    if kind in _WHEN and len(rest) == 1 and rest[0] in _TIME_NOUNS:
        rest = []
    elif rest and not before_preposition and not _takes_object(first, rest, kind):
        return None  # `related topic`
    complement = _after_participle(first, rest, kind)
    if not _is_passive(first, complement):
        return [first, *complement]
    lasting = first in lexicon.STATES and kind not in _WHEN
    return ["is" if lasting else "was", first, *complement]


def _after_participle(participle: str, rest: Words, kind: str) -> Words:
    if not rest and kind == "name" and participle in lexicon.IMPLIED_PREPOSITIONS:
        return [lexicon.IMPLIED_PREPOSITIONS[participle]]
    return _complement(rest, kind, dated=kind == "date" or participle not in lexicon.AMOUNTS)


def _takes_object(participle: str, rest: Words, kind: str) -> bool:
    if rest[-1] in PREPOSITIONS or rest[0] in lexicon.DETERMINERS | _PARTICLES:
        return True
    return participle in lexicon.ACTIVE and kind == "name" and rest[-1] not in _TIME_NOUNS


def _is_passive(participle: str, complement: Words) -> bool:
    if participle in lexicon.ONLY_PARTICIPLES | lexicon.NAMING or "by" in complement:
        return True
    if not complement or complement[0] not in PREPOSITIONS | _PARTICLES:
        return False
    return participle not in lexicon.INTRANSITIVE


def _third_person(words: Words, kind: str) -> Words | None:
    """`treats`, `works for`; but `visits` with a number is a plural."""
    first, rest = words[0], words[1:]
    verb = lexicon.verb_of_third_person(first)
    if verb is None:
        is_verb = _has_particle(rest) and lexicon.is_plural(first) and first != "friends"
        is_verb = is_verb and rest != ["by"]
    elif verb in lexicon.VERBS or _has_particle(rest):
        is_verb = True
    elif kind == "name":
        is_verb = rest[:1] != ["of"]
    else:
        timed = verb in lexicon.EVENTS and kind in _WHEN
        is_verb = not rest and (timed or verb in lexicon.MEASURING_VERBS)
    if not is_verb:
        return None
    return [first, *_complement(rest, kind, dated=kind == "date" or verb in lexicon.EVENTS)]


def _bare_verb(words: Words, kind: str) -> Words | None:
    """`belong to`, `starring`, `living in`."""
    first, rest = words[0], words[1:]
    if first in lexicon.VERBS:
        is_verb = not rest or rest[-1] in PREPOSITIONS or rest[0] in PREPOSITIONS
    else:
        known = first in lexicon.ALL_VERBS or first == "work"
        noun = first in lexicon.NOUNS_FIRST or lexicon.is_adjective(first)
        is_verb = known and not noun and _has_particle(rest)
    if is_verb:
        return [lexicon.with_s(first), *_complement(rest, kind, dated=first in lexicon.EVENTS)]
    verb = lexicon.verb_of_gerund(first)
    if verb and not rest and kind == "name":
        return [lexicon.with_s(verb)]
    if _has_particle(rest) and (verb or first in ("living", "working")):
        return ["is", *words]
    return None


def _has_particle(rest: Words) -> bool:
    return bool(rest) and rest[0] != "of" and {rest[0], rest[-1]} <= PREPOSITIONS


def _noun_then_participle(words: Words, kind: str) -> Words | None:
    """`date founded`, `award received`, `area served`, `music composed by`."""
    if len(words) > 2 and words[-1] in PREPOSITIONS and lexicon.is_participle(words[-2]):
        return ["has", *words]
    *noun, participle = words
    if not noun or not lexicon.is_participle(participle) or not PREPOSITIONS.isdisjoint(noun):
        return None
    if len(noun) == 1 and noun[0] in _TIME_NOUNS:
        return _past([participle], kind) if kind in _WHEN else None
    if kind != "name":
        return None
    if participle in lexicon.STATES and (verb := lexicon.verb_of_participle(participle)):
        return [lexicon.with_s(verb), "the", *nouns.in_singular(noun)]
    return [participle, "the", *nouns.in_singular(noun)] if participle in lexicon.ACTIVE else None


def _predicative(words: Words, kind: str) -> Words | None:
    """`near`, `adjacent to`, `capital of`, `member of political party`, `music by`."""
    before = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    after = words[len(before) :]
    ends_open = words[-1] in PREPOSITIONS
    if words == ["due"] and kind in _WHEN:
        return ["is", "due", _WHEN[kind]]
    if not after:
        return ["is", "worth"] if words == ["worth"] else None
    if words == ["opposite", "of"]:
        return ["is", "the", *words]
    if not before:
        return None if words[0] == "per" else ["is", *_complement(after, kind)]
    alone = len(before) == 1 and kind != "number"
    if lexicon.is_adjective(before[-1]) and (ends_open or alone) and words != ["subject", "of"]:
        return ["is", *before, *_complement(after, kind)]
    if after == ["by"] or (after in (["to"], ["on"], ["over"]) and before[-1] in _HAD):
        return ["has", *(words if after == ["by"] else _complement(words, kind))]
    if ends_open or (before in (["member"], ["part"]) and after[0] == "of" and kind == "name"):
        return ["is", *nouns.with_article(before, after[0]), *_complement(after, kind)]
    return None


def _complement(words: Words, kind: str, dated: bool = False) -> Words:
    """What stands between a verb and O, with the small words that an identifier leaves out."""
    when = _WHEN.get(kind) if dated else None
    if words and words[-1] in PREPOSITIONS:
        preposition = when if when and words[-1] in ("at", "on", "in") else words[-1]
        return [*_object_before(words[:-1], preposition), preposition]
    if when:
        timed = words[-2:] in (["on", "date"], ["in", "year"], ["at", "time"])
        return [*(words[:-2] if timed else words), when]
    start = _start_of_noun(words)
    noun = words[start:]
    if not noun or noun[0] in lexicon.DETERMINERS | lexicon.VERBS | _PARTICLES | {"be"}:
        return words
    return words if lexicon.is_adverb(noun[-1]) else [*words[:start], "the", *noun]


def _start_of_noun(words: Words) -> int:
    """After the last preposition, not counting the "of" inside `body of water`."""
    ends = [i + 1 for i, w in enumerate(words) if w in PREPOSITIONS and (w != "of" or i == 0)]
    return max(ends, default=0)


def _object_before(noun: Words, preposition: str) -> Words:
    """`shares border with` is `shares a border with`."""
    if not noun or noun[0] in PREPOSITIONS | lexicon.DETERMINERS | _PARTICLES | {"been"}:
        return noun
    tests = (lexicon.is_plural, lexicon.is_participle, lexicon.is_adverb, lexicon.is_adjective)
    if noun[-1] in lexicon.BARE | lexicon.VERBS or any(test(noun[-1]) for test in tests):
        return noun
    definite = preposition == "of" or noun[0] == "same"
    return ["the" if definite else indefinite_article(noun[0]), *noun]
