"""Telling what comes next in a draft, without moving on."""

from modeling.english import nouns, verbs
from modeling.english.words import ARTICLES, AUXILIARIES, BE
from modeling.kg import classes
from modeling.masking.template import SENTENCE_ENDS, Ref
from modeling.writing.drafting.claims import (
    ORDER_ADVERBS,
)
from modeling.writing.drafting.parsing.cursor import (
    BREAKS,
    LINKING,
    POSSESSIVES,
    PRONOUNS,
    Cursor,
    is_participle,
)

_NEVER_FINITE = frozenset({"located", "based", "situated", "found", "made", "abbreviated"})
_PLURAL_VERBS = ("are", "were", "have")
_ADVERBS = ("also", *ORDER_ADVERBS)
_BREAKS_OR_AUXILIARIES = BREAKS | AUXILIARIES


def is_finite(cursor: Cursor, at: int, is_added: bool) -> bool:
    """A past that may be a participle is finite only where a subject is waiting for one."""
    at += cursor.tokens[at] in _ADVERBS and cursor.is_verb(at + 1)
    word, following = cursor.tokens[at : at + 2]
    if not cursor.is_verb(at) or word in AUXILIARIES:
        return word in AUXILIARIES
    if is_participle(str(word)):
        is_passive = following == "by" or word in _NEVER_FINITE
        is_wanted = not is_added and cursor.awaits_verb()
        return not is_passive and (is_wanted or cursor.tokens[at - 1] in ORDER_ADVERBS)
    is_noun = following == "of" and word not in ("consists", "consist", "comprises")
    is_base = not verbs.has_form(str(word), "third", "past", guess=True)
    lemma_is_noun = is_base and cursor.clauses[-1].words and verbs.is_mostly_noun(str(word))
    return not (is_noun or lemma_is_noun)


def starts_clause(cursor: Cursor, is_added: bool) -> bool:
    word, at = cursor.tokens[cursor.at], cursor.at
    if cursor.awaits_verb() and not cursor.clauses[-1].place:
        return False
    if word in PRONOUNS or word in POSSESSIVES or is_anaphor(cursor):
        return True
    while isinstance(token := cursor.tokens[at], str) and token not in BREAKS:
        if token in LINKING:
            return word in ("the", "one")
        at += 1
    if not isinstance(token, Ref) or (at > cursor.at and word not in ("the", "one")):
        return False
    following = cursor.tokens[at + 1]
    if following in AUXILIARIES or following == "'s" or lists_subjects(cursor, at + 1):
        return True
    is_named = cursor.kind_of(token.term) == "name" and not is_participle(str(following))
    return is_named and cursor.is_verb(at + 1) and cursor.tokens[at + 2] not in BREAKS


def another_follows(cursor: Cursor) -> bool:
    """Whether a clause after a bare comma is one of a series."""
    rest = cursor.tokens[cursor.at :]
    return "and" in rest[: next(n for n, token in enumerate(rest) if token in SENTENCE_ENDS)]


def lists_subjects(cursor: Cursor, at: int) -> bool:
    """Whether "and B are" or ", B and C are" comes next."""
    while cursor.tokens[at] in (",", "and"):
        is_last, at = cursor.tokens[at] == "and", cursor.past_article(at + 1)
        if not isinstance(cursor.tokens[at], Ref):
            return False
        at += 1
        if is_last:
            word = str(cursor.tokens[at])
            return word in _PLURAL_VERBS or (cursor.is_verb(at) and not cursor.clauses)
    return False


def list_goes_on(cursor: Cursor) -> bool:
    """Whether "B, C and D" comes next, where D is no subject."""
    at = cursor.past_article(cursor.at) + 1
    while (joint := cursor.tokens[at]) in (",", "and"):
        is_last = joint == "and" or cursor.tokens[at + 1] == "and"
        at = cursor.past_article(at + 1 + (joint == "," and is_last))
        if not isinstance(cursor.tokens[at], Ref):
            return False
        at += 1
        if is_last:
            return cursor.tokens[at] not in AUXILIARIES and cursor.tokens[at] != "'s"
    return False


def is_kind(cursor: Cursor) -> bool:
    """Whether "a pilot" comes next, after a subject."""
    return cursor.tokens[cursor.at] in ("a", "an") and not cursor.run


def is_anaphor(cursor: Cursor) -> bool:
    """ "the airport is located in Y", but not "the airport is Y"."""
    if cursor.tokens[cursor.at] != "the":
        return False
    noun, verb, value, following = [*cursor.tokens[cursor.at + 1 : cursor.at + 5], *"..."][:4]
    if not isinstance(noun, str) or not _names_a_thing(noun):
        return False
    if verb in BE and (isinstance(value, Ref) or value in ARTICLES):
        return isinstance(value, Ref) and following not in BREAKS
    is_verb = cursor.is_verb(cursor.at + 2) and not is_participle(str(verb))
    return verb == "'s" or (is_verb and value != "of" and value not in BE)


def owns_which(cursor: Cursor) -> bool:
    at = cursor.at
    while isinstance(word := cursor.tokens[at], str) and word not in _BREAKS_OR_AUXILIARIES:
        at += 1
    return word == "which" and cursor.tokens[at - 1] == "of" and cursor.tokens[cursor.at] == "the"


def _names_a_thing(noun: str) -> bool:
    found = classes.of_type(noun)
    return bool(found) and "person" not in found and not nouns.is_plural(noun)
