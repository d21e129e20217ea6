"""Predicates with no verb of their own, which take "is" or "has": `capital of`, `music by`."""

from itertools import takewhile

from modeling.english import nouns, senses
from modeling.english.words import DETERMINERS, PARTICLES, PREPOSITIONS, is_adjective, is_adverb
from modeling.patterns.complements import TIME_NOUNS, WHEN, Words, complement

_ONE_PIECE = frozenset(
    """arrangement book cover foreword index introduction libretto logo pattern photo preface recipe
    score screenplay script story text theme translation""".split()
)


def predicative(words: Words, kind: str, after_be: bool = False) -> Words | None:
    """`near`, `adjacent to`, `capital of`, `member of political party`, `music by`."""
    before = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    after = words[len(before) :]
    if words == ["opposite", "of"]:
        return ["is", "the", *words]
    if words[0] == "same" and before[1:] and after == ["as"]:
        return ["has", "the", *words]
    if not after:
        return _lone_adjective(words, kind)
    being = ["has", "been"] if words[-1] == "since" and not after_be else ["is"]
    if not before:
        return [*being, *complement(after, kind)] if _is_place_phrase(words, kind) else None
    ends_open = words[-1] in PREPOSITIONS
    is_adjectival = is_adjective(before[-1]) or before[-1] in {"best", *PARTICLES} - {"up", "back"}
    alone = len(before) == 1 and kind != "number"
    if is_adjectival and (ends_open or alone) and words != ["subject", "of"]:
        is_own = before[1:] and not is_adverb(before[0]) and before[-1] not in senses.COMPOUNDING
        has_noun = is_own and not after_be and before[0] not in ("most", "more", "less")
        return None if has_noun else [*being, *before, *complement(after, kind)]
    if not (ends_open or _is_one_of(before, after, kind) or (after_be and kind == "name")):
        return None
    if not after_be and (kind == "number" or before[-1] in TIME_NOUNS):
        return None
    if not after_be and _is_had(before, after):
        if after == ["by"]:
            is_one = before[-1] in _ONE_PIECE
            return ["has", *[nouns.indefinite_article(before[0])] * is_one, *words]
        return ["has", *complement(words, kind)]
    return [*being, *_with_article(before, after[0]), *complement(after, kind)]


def _lone_adjective(words: Words, kind: str) -> Words | None:
    if words == ["due"] and kind in WHEN:
        return ["is", "due", WHEN[kind]]
    if kind == "name" and len(words) == 1 and words[0] in senses.IMPLIED_PREPOSITIONS:
        return ["is", *words, senses.IMPLIED_PREPOSITIONS[words[0]]]
    return ["is", *words] if words == ["worth"] else None


def _is_place_phrase(words: Words, kind: str) -> bool:
    """Whether words that open with a preposition can follow "is", as a lone `to` cannot."""
    if words[1:]:
        return words[0] != "per" and not (kind == "number" and words[-1] in senses.MEASURES)
    if kind in WHEN:
        return words[0] in ("before", "after", "from", "during")
    return kind == "name" and words[0] not in ("to", "per", "since", "until", "than")


def _is_one_of(noun: Words, after: Words, kind: str) -> bool:
    """`member of sports team` and `translation of work` say what the subject is to the value."""
    if after[0] != "of" or kind != "name" or len(noun) > 1:
        return False
    names_a_kind = nouns.head(" ".join(after[1:])) in senses.KINDS_OF_VALUE
    is_derived = noun[0] in ("adaptation", "dialect", "edition", "example", "translation")
    return noun[0] in ("member", "part") or (is_derived and names_a_kind)


def _is_had(noun: Words, after: Words) -> bool:
    """A subject has a `website account on` something, but is a `coach at` it."""
    head = nouns.singular(noun[-1])
    if after[0] == "of" or len(after) > 1 or head in senses.ROLES:
        return False
    return after[0] in ("by", "at", "on", "with") or head in senses.HAD or head != noun[-1]


def _with_article(noun: Words, preposition: str) -> Words:
    """As it stands between "is" and the preposition: "the capital" of, "a member" of, "part" of."""
    head = noun[-1]
    if noun[0] in DETERMINERS or [*noun, preposition] in (["part", "of"], ["home", "to"]):
        return noun
    if nouns.is_plural(head):
        return ["among", "the", *noun] if preposition == "of" else noun
    is_only_one = head in senses.UNIQUE or head in senses.ROLES - senses.ONE_OF_MANY
    if (
        noun[0] in senses.UNIQUE
        or noun[0] in senses.SINGLING
        or (is_only_one and preposition == "of")
    ):
        return ["the", *noun]
    if nouns.is_mass(head):
        return ["the", *noun] if preposition == "of" else noun
    return [nouns.indefinite_article(noun[0]), *noun]
