"""The words that a graph's text may use. Anything else would say more than the input does."""

from modeling.masking.entity_types import nature_of
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import WORD
from modeling.masking.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    NUMBER_WORDS,
    PERSONAL_PRONOUNS,
    THING_PRONOUNS,
    UNITS,
)
from modeling.writing.outline import Outline
from modeling.writing.relations import Relations

_CLAIMS = NUMBER_WORDS | UNITS.keys() | PERSONAL_PRONOUNS | NEGATIONS
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}


def is_claim(word: str, lexicon: Lexicon) -> bool:
    """A name, number, unit, gender or denial: a word that only the input can justify."""
    is_name = word in lexicon.capitalised and word not in FUNCTION_WORDS
    return is_name or word in _CLAIMS or any(map(str.isdigit, word))


def stated_words(outline: Outline) -> set[str]:
    """The words of the predicates, with the other spellings of their units and ordinals."""
    words = {word for edge in outline.edges for word in WORD.findall(edge.relation)}
    units = {UNITS[word] for word in words if word in UNITS}
    words.update(spelling for spelling, unit in UNITS.items() if unit in units)
    return words | {_ORDINALS[word] for word in words if word in _ORDINALS}


def allowed_words(outline: Outline, relations: Relations, lexicon: Lexicon) -> set[str]:
    stated = stated_words(outline)
    licensed = relations.licensed_words(outline)
    words = {word for word in licensed if word in stated or not is_claim(word, lexicon)}
    words |= FUNCTION_WORDS
    graph = outline.graph
    natures = {nature_of(graph, triple.subject) for triple in graph.triples}
    return words if natures == {"thing"} else words - THING_PRONOUNS
