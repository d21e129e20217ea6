"""Nouns for a relation that English says with a verb: `affiliation` is "is affiliated with"."""

from collections.abc import Iterator

from modeling.english import nouns, senses
from modeling.english.words import PREPOSITIONS
from modeling.patterns.grammar import Analysis

_COLOURED = {"eye": "eyes", "hair": "hair", "flower": "flowers", "skin": "skin", "fur": "fur"}
_SYMMETRIC = ("adjacent", "affiliated", "associated", "connected", "related", "similar", "twinned")
_EVERYWHERE = ("continent", "constellation")


def relation_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    """For a value that is a name or a common noun."""
    phrase, head = nouns.singular(noun.phrase), nouns.singular(noun.head)
    modifiers = noun.words[:-1]
    if phrase in senses.RELATIONS:
        yield f"{{subject}} {senses.RELATIONS[phrase]} {{object}}"
    elif phrase == "residence" and (not classes or "person" in classes):
        yield "{subject} lives in {object}"
    elif phrase == "cause of death" and kind == "common":
        yield "{subject} died of {object}"
    elif not PREPOSITIONS.isdisjoint(noun.words):
        return
    elif head in senses.MUTUAL and modifiers:
        yield f"{{subject}} has {nouns.indefinite_article(phrase)} {phrase} with {{object}}"
    elif modifiers and (verb := _by_adjective(modifiers[0])):
        kind_of_value = nouns.singular(" ".join(noun.words[1:]))
        named = "" if head in senses.KINDS_OF_VALUE else f" the {kind_of_value}"
        yield f"{{subject}} {verb}{named} {{object}}"
    elif kind == "name":
        # A product's or a person's `country` is not where it lies.
        is_placed = phrase in senses.AREAS and "place" in classes and phrase not in classes
        if is_placed or phrase in _EVERYWHERE:
            yield "{subject} is in {object}"
    elif head in ("color", "colour") and len(modifiers) == 1 and modifiers[0] in _COLOURED:
        yield f"{{subject}} has {{object}} {_COLOURED[modifiers[0]]}"
    elif _names_own_kind(phrase, head, modifiers, classes):
        yield "{subject} is {a object}"


def _by_adjective(word: str) -> str | None:
    """The subject "is adjacent to" its `adjacent station`. These hold either way round."""
    if word in ("neighboring", "neighbouring", "bordering"):
        return f"{word.removesuffix('ing')}s"
    return f"is {word} {senses.IMPLIED_PREPOSITIONS[word]}" if word in _SYMMETRIC else None


def _names_own_kind(
    phrase: str, head: str, modifiers: tuple[str, ...], classes: frozenset[str]
) -> bool:
    """A subject is its `breed`, and a ship is its `ship type`, but nothing is its `blood type`."""
    is_its_own = head in ("type", "class", "kind") and " ".join(modifiers) in classes
    return is_its_own or phrase in senses.OWN_KINDS
