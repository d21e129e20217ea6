"""The words that a graph's text may use. Anything else would say more than the input does."""

from collections.abc import Iterable

from modeling.english.units import EVERYDAY_UNITS
from modeling.english.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    NUMBER_WORDS,
    PERSONAL_PRONOUNS,
    THING_PRONOUNS,
)
from modeling.masking.entity_types import nature_of
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import WORD
from modeling.writing.drafting.claims import root
from modeling.writing.drafting.outline import Outline
from modeling.writing.drafting.relations import Relations

_CLAIMS = NUMBER_WORDS | EVERYDAY_UNITS.keys() | PERSONAL_PRONOUNS | NEGATIONS
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}


def is_claim(word: str, lexicon: Lexicon) -> bool:
    """A name, number, unit, gender or denial: a word that only the input can justify."""
    is_name = word in lexicon.capitalised and word not in FUNCTION_WORDS
    return is_name or word in _CLAIMS or (not word.isalpha() and any(map(str.isdigit, word)))


def stated_words(outline: Outline) -> set[str]:
    """The words of the predicates, with the other spellings of their units and ordinals."""
    words = {word for edge in outline.edges for word in WORD.findall(edge.relation)}
    units = {EVERYDAY_UNITS[word] for word in words if word in EVERYDAY_UNITS}
    words.update(spelling for spelling, unit in EVERYDAY_UNITS.items() if unit in units)
    return words | {_ORDINALS[word] for word in words if word in _ORDINALS}


def forbidden_words(words: Iterable[str], outline: Outline, lexicon: Lexicon) -> set[str]:
    """Those that claim what the input does not, and `it` where a subject may be a person."""
    words = set(words)
    forbidden = {word for word in words - FUNCTION_WORDS if is_claim(word, lexicon)}
    if forbidden:
        forbidden -= stated_words(outline)
    if pronouns := words & THING_PRONOUNS:
        subjects = {edge.triple.subject for edge in outline.edges}
        if any(nature_of(outline.graph, subject) != "thing" for subject in subjects):
            forbidden |= pronouns
    return forbidden


def allowed_words(outline: Outline, relations: Relations, lexicon: Lexicon) -> set[str]:
    words = relations.licensed_words(outline)
    if outline.words is not None:
        words = {word for word in words if not word.isalpha() or root(word) in outline.words}
    words |= FUNCTION_WORDS
    return words - forbidden_words(words, outline, lexicon)
