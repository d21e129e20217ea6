"""Verb phrases, modifiers and lists of values, which make the claims of a draft."""

from dataclasses import replace

from modeling.english import nouns, verbs
from modeling.english.words import ARTICLES, AUXILIARIES, BE, PREPOSITIONS
from modeling.masking.template import Ref
from modeling.writing.drafting.claims import (
    ORDER_ADVERBS,
    Claim,
    Phrase,
    Reading,
    Words,
)
from modeling.writing.drafting.parsing.cursor import (
    BREAKS,
    Cursor,
    NoParse,
    OpenClause,
    is_participle,
    require,
)
from modeling.writing.drafting.parsing.lookahead import list_goes_on


def read_finite(cursor: Cursor, clause: OpenClause) -> None:
    word = cursor.tokens[cursor.at]
    adverb = (str(word),) if word in ORDER_ADVERBS and cursor.is_verb(cursor.at + 1) else ()
    cursor.at += len(adverb)
    cursor.skip("also")
    start = cursor.at
    require(cursor.is_verb(start))
    verb, *rest = cursor.until(BREAKS)
    clause.words = words = (verb, *adverb, *rest)
    if words[0] in BE and words[1:2] in (("a",), ("an",)) and not clause.noun:
        cut = next((n for n, w in enumerate(words) if n > 2 and is_participle(w)), None)
        is_whole = not isinstance(cursor.tokens[cursor.at], Ref) and not clause.place
        if (cut or is_whole) and PREPOSITIONS.isdisjoint(words[:cut]):
            cursor.parse.kinds += [(term, words[2:cut]) for term in clause.subjects]
            cursor.last, cursor.run = clause.subjects[0], []
            if not cut:
                return
            words = (words[0], *words[cut:])
    if isinstance(cursor.tokens[cursor.at], Ref):
        claims = _claim(cursor, start, [(h, [words]) for h in clause.subjects], clause.noun)
    else:
        claims = _stranded(cursor, clause, start, words)
    for claim in claims:
        claim.verb_at, claim.agrees_with = start, () if clause.noun else clause.subjects
        claim.span, claim.noun_at = [*claim.span, *clause.noun_at], clause.noun_at


def _stranded(cursor: Cursor, clause: OpenClause, start: int, words: Words) -> list[Claim]:
    """ "where X was born", or "where X is the leader"."""
    require(clause.place and not clause.noun and words[1:])
    clause.needs_place = False
    phrase = Phrase((), words if words[-1] in PREPOSITIONS else (*words, "in"))
    claims = [
        Claim([Reading(head, phrase)], str(clause.place), None, [*range(start, cursor.at)])
        for head in clause.subjects
    ]
    cursor.parse.claims += claims
    cursor.last, cursor.run = "", []
    return claims


def read_elided(cursor: Cursor) -> None:
    """After "and": "is made by X and sold by Y", or "has a capital X and a leader Y"."""
    start, words, clause = cursor.at, cursor.until(BREAKS), cursor.clauses[-1]
    require(words and not clause.noun and cursor.run)
    before = cursor.run[0].readings[0]
    if not clause.words:  # "X, made by Y and sold by Z, is"
        require(before.phrase)
    said = clause.words or (before.phrase.words if before.phrase else ())
    joint = next((n for n, word in enumerate(said) if word in PREPOSITIONS), 0)
    ways = [(said[0], *words), (*said[: joint + 1], *words), (*said[:joint], *words)]
    ways = [way for way in ways if way != words]
    if is_participle(words[0]):
        ways = ways[: said[0] in BE] + [words] * verbs.has_form(words[0], "past", guess=True)
    _claim(cursor, start, [(head, [*dict.fromkeys(ways)]) for head in clause.subjects])


def read_modifier(cursor: Cursor, joint: list[str | Ref]) -> None:
    """ ", born in Y", "containing Y", "with a length of Y", "on Y" or ", in Y"."""
    start, words = cursor.at, cursor.until(BREAKS)
    if not (words and cursor.last and isinstance(value := cursor.tokens[cursor.at], Ref)):
        raise NoParse
    before = cursor.run[0].readings[0] if cursor.run else None
    bare = tuple(word for word in words if word not in ARTICLES)
    is_named = cursor.kind_of(cursor.last) == "name"
    if bare in (("in",), ("of",)) and is_named and cursor.kind_of(value.term) == "name":
        _wider_place(cursor, start)
        return
    if words[0] == "with":
        phrase = ("has", *words[1:])
    elif verbs.is_gerund(words[0]) and (verb := verbs.analyse(words[0])):
        phrase = (verbs.inflect(verb.lemma, "third"), *words[1:])
    else:
        require(joint or words[0] in PREPOSITIONS or is_participle(words[0]))
        phrase = ("is", *words)
    require(is_named or (before and not (before.phrase and before.phrase.noun)))
    head = cursor.last if is_named or not before else before.head
    ways = [(head, phrase)]
    if before and before.phrase and words[0] in PREPOSITIONS and not before.phrase.noun:
        said = before.phrase.words
        end = next((n for n, word in enumerate(said) if word in PREPOSITIONS), len(said))
        ways.append((before.head, (*said[:end], *words)))
        if words[0] != "with" and (not is_named or cursor.kind_of(value.term) != "name"):
            del ways[0]
    run, is_repeat = cursor.run, ways[0][1] != phrase
    (claim,) = _claim(cursor, start, [(ways[0][0], [ways[0][1]])])
    first = claim.readings[0].phrase
    assert first
    claim.readings = [
        Reading(head, first._replace(words=way, is_reduced=way == ("is", *words)))
        for head, way in ways
    ]
    if is_repeat and cursor.kind_of(value.term) != "name":
        cursor.run = run[:1]


def read_another_value(cursor: Cursor, joint: list[str | Ref]) -> None:
    if "and" not in joint and not list_goes_on(cursor):
        require(joint in ([","], ["("]) and cursor.last)
        _wider_place(cursor, cursor.at)
        return
    require(len(cursor.run) == 1 and all(r.phrase for r in cursor.run[0].readings))
    before, start = cursor.run[0], cursor.at
    cursor.at = cursor.past_article(cursor.at)
    value_at, value = cursor.at, cursor.name()
    tail_at, tail = _tail(cursor, value)
    readings = [
        Reading(head, phrase._replace(tail=tail)) for head, phrase, _ in before.readings if phrase
    ]
    noun = readings[0].phrase.noun if readings[0].phrase else ()
    is_open = before.verb_at and str(cursor.tokens[before.verb_at]).startswith("include")
    require(not noun or is_open or nouns.is_plural(" ".join(w for w in noun if w != "the")))
    span = [*before.span, *range(start, cursor.at)]
    span = [at for at in span if at != before.value_at]
    claim = replace(
        before, readings=readings, value=value, value_at=value_at, span=span, tail_at=tail_at
    )
    cursor.parse.claims.append(claim)
    cursor.last, cursor.run = value, [claim]


def _wider_place(cursor: Cursor, start: int) -> None:
    """ "Lima, Peru" puts Lima in Peru, and also whatever was just put in Lima."""
    cursor.at = cursor.past_article(cursor.at)
    value_at, value = cursor.at, cursor.name()
    readings = [Reading(cursor.last, None)]
    readings += [Reading(r.head, None, claim) for claim in cursor.run for r in claim.readings]
    claim = Claim([*dict.fromkeys(readings)], value, value_at, [*range(start, cursor.at)])
    cursor.parse.claims.append(claim)
    cursor.last, cursor.run = value, [*cursor.run, claim]


def _claim(
    cursor: Cursor, start: int, heads: list[tuple[str, list[Words]]], noun: Words = ()
) -> list[Claim]:
    """From the value on, with a claim for each head and a reading for each of its wordings."""
    if cursor.tokens[cursor.at + 1] == "'s" and isinstance(
        owned := cursor.tokens[cursor.at + 2], Ref
    ):
        owner_at, owner = cursor.at, cursor.name()
        reading = Reading(owned.term, Phrase((), ("is", "of")))
        cursor.parse.claims.append(Claim([reading], owner, owner_at, [owner_at, cursor.at]))
        cursor.at += 1
    value_at, token = cursor.at, cursor.tokens[cursor.at]
    if not isinstance(token, Ref):
        raise NoParse
    cursor.at += 1
    tail_at, tail = _tail(cursor, token.term)
    claims = []
    for head, ways in heads:
        require(ways)
        readings = [Reading(head, Phrase(noun, way, tail, token.adjective)) for way in ways]
        claims.append(Claim(readings, token.term, value_at, [*range(start, cursor.at)], tail_at))
    cursor.parse.claims += claims
    head, (words, *_) = heads[0]
    # In "X is a pilot who was born in Y", it is X who was born.
    is_kind = not noun and words[0] in BE and words[1:] in (("a",), ("an",))
    cursor.last, cursor.run = head if is_kind else token.term, claims if not claims[1:] else []
    return claims


def _tail(cursor: Cursor, value: str) -> tuple[range, Words]:
    """The words after a value that belong to its phrase, such as "floors"."""
    start = end = cursor.at
    if cursor.tokens[start] in BREAKS:
        return range(start, end), ()
    is_waiting = cursor.awaits_verb()
    while isinstance(word := cursor.tokens[end], str) and word not in BREAKS:
        is_counted = end == start and cursor.kind_of(value) != "name" and word not in AUXILIARIES
        if not is_counted and (is_participle(word) or (is_waiting and cursor.is_verb(end))):
            break
        end += 1
    if isinstance(cursor.tokens[end], Ref):
        links = (n for n in range(start, end) if _opens_modifier(str(cursor.tokens[n])))
        end = next(links, start)
    cursor.at = end
    return range(start, end), tuple(map(str, cursor.tokens[start:end]))


def _opens_modifier(word: str) -> bool:
    return word in PREPOSITIONS or verbs.is_gerund(word)
