"""What stands between a predicate's verb and its value."""

from modeling.english import nouns, senses, verbs
from modeling.english.words import DETERMINERS, PARTICLES, PREPOSITIONS, is_adjective, is_adverb

WHEN = {"date": "on", "year": "in"}
TIME_NOUNS = ("date", "year", "time", "timestamp", "datetime")

Words = list[str]


def complement(words: Words, kind: str, dated: bool = False) -> Words:
    """What stands between a verb and O, with the small words that an identifier leaves out."""
    when = WHEN.get(kind) if dated else None
    if words and words[-1] in PREPOSITIONS:
        preposition = when if when and words[-1] in ("at", "on", "in") else words[-1]
        return [*_object_before(words[:-1], preposition), preposition]
    if when and words[-2:] in (["for", "period"], ["for", "year"]):
        return words[:-1]
    if when:
        timed = words[-2:] in (["on", "date"], ["in", "year"], ["at", "time"])
        return [*(words[:-2] if timed else words), when]
    start = _start_of_noun(words)
    noun = words[start:]
    if not noun or kind == "number" or noun[0] in DETERMINERS | PARTICLES | {"be"}:
        return words
    is_infinitive = words[start - 1 : start] == ["to"] and verbs.is_only_verb(noun[0])
    is_bare = is_adverb(noun[-1]) or is_infinitive or noun in (["office"], ["place"], ["service"])
    return words if is_bare else [*words[:start], "the", *noun]


def _start_of_noun(words: Words) -> int:
    """After the last preposition, not counting the "of" inside `body of water`."""
    ends = [i + 1 for i, w in enumerate(words) if w in PREPOSITIONS and (w != "of" or i == 0)]
    return max(ends, default=0)


def _object_before(noun: Words, preposition: str) -> Words:
    """`shares border with` is `shares a border with`."""
    if not noun or noun[0] in PREPOSITIONS | DETERMINERS | PARTICLES | {"been", "or", "and"}:
        return noun
    tests = (
        nouns.is_plural,
        nouns.is_mass,
        verbs.is_only_participle,
        is_adverb,
        verbs.is_only_verb,
    )
    if noun[-1] in senses.BARE or any(test(noun[-1]) for test in (*tests, is_adjective)):
        return noun
    definite = preposition == "of" or noun[0] == "same"
    return ["the" if definite else nouns.indefinite_article(noun[0]), *noun]
