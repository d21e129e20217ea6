"""The plain frames of a noun, in the order that people prefer in Rel2Text's training split."""

import re
from collections.abc import Iterator
from functools import lru_cache

from modeling.english import nouns, senses, verbs
from modeling.english.words import PREPOSITIONS, is_adjective
from modeling.patterns.figures import having, is_measure
from modeling.patterns.grammar import Analysis, count_of

_NOUNS_TOO = frozenset(
    "abstract contemporary final fit local original parallel special subject superior".split()
)
_PLAIN_NOUN_FRAME = re.compile(r"\{subject\}'s (?P<noun>[\w -]+) (?P<be>is|was) \{object\}")


def plain_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    """People open with a value that is a person, and with the subject where the words are few."""
    is_a_thing = kind == "common" and nouns.singular(noun.head) in senses.NAMING_A_THING
    for wording in _plain_wordings(noun, kind, classes):
        yield wording.replace("{object}", "{a object}") if is_a_thing else wording


def _plain_wordings(noun: Analysis, kind: str, classes: frozenset[str]) -> Iterator[str]:
    phrase, head = noun.phrase, nouns.singular(noun.head)
    if _is_no_noun(noun):
        yield f"{{subject}}'s “{phrase}” entry is {{object}}"
    elif not nouns.is_plural(phrase):
        is_alone = PREPOSITIONS.isdisjoint(noun.words) and senses.SINGLING.isdisjoint(noun.words)
        if head in senses.SEVERAL and is_alone:
            yield from _one_of_several(phrase, head, kind)
        if head in senses.ROLES and kind == "name":
            is_made = head in senses.CREDITS and classes.isdisjoint(("person", "organisation"))
            is_over = is_made and noun.words[1:] and senses.SINGLING.isdisjoint(noun.words)
            yield f"{{object}} {'was' if is_over else 'is'} the {phrase} of {{subject}}"
        is_short = kind == "name" and (len(noun.words) == 1 or head.endswith("name"))
        yield _noun_frame(phrase, "is", owner_first=kind == "common" or is_short)
    elif noun.kind == "number" and noun.head not in senses.AMOUNTS_OF:
        is_count = kind != "quantity" and not noun.unit
        yield _noun_frame(count_of(phrase) if is_count else f"figure for {phrase}", "is")
    elif kind not in ("name", "common") or not _is_listed(noun):
        yield _noun_frame(phrase, "are")
    else:
        if head in senses.SEVERAL and PREPOSITIONS.isdisjoint(noun.words):
            yield from _one_of_several(nouns.singular(phrase), head, kind)
        yield f"{{subject}}'s {phrase} include {{object}}"
        yield _noun_frame(nouns.singular(phrase), "is", owner_first=True)


@lru_cache(maxsize=8192)
def in_usual_form(wording: str, kind: str) -> str:
    """A plain noun frame as people say it: "O is the mayor of S", "S has a voltage of O"."""
    match = _PLAIN_NOUN_FRAME.fullmatch(wording)
    if not match or nouns.is_plural(match["noun"]):
        return wording
    noun, head = match["noun"], nouns.head(match["noun"])
    if kind == "name" and head in senses.ROLES:
        return f"{{object}} {match['be']} the {noun} of {{subject}}"
    is_figure = kind in ("number", "quantity") and is_measure(head)
    if match["be"] == "is" and (is_figure or (kind == "name" and head == "rating")):
        return next(having(noun), wording)
    return wording


def _one_of_several(one: str, head: str, kind: str) -> Iterator[str]:
    """These do not claim that the value is the only one."""
    many = nouns.plural(one)
    if kind == "name" and one in senses.SYMMETRIC:
        yield f"{{subject}} is {nouns.indefinite_article(one)} {one} of {{object}}"
    elif kind == "name" and head not in senses.ATTRIBUTES and not one.startswith("other "):
        a_noun = one if one == "part" else f"{nouns.indefinite_article(one)} {one}"
        # An `excluded ingredient` is not in anything.
        link = "of" if verbs.is_only_participle(one.split()[0]) else senses.LINKS.get(head, "of")
        yield f"{{object}} is {{{a_noun}|{many}}} {link} {{subject}}"
    if kind in ("name", "common"):
        yield f"{{subject}}'s {many} include {{object}}"


def _noun_frame(phrase: str, be: str, owner_first: bool = False) -> str:
    """The owner comes first too where "of S" would not read: "the number of points for of S"."""
    words = phrase.split()
    ends_in_verb = len(words) > 1 and verbs.is_only_participle(words[-1])
    if owner_first or ends_in_verb or not PREPOSITIONS.isdisjoint(words):
        return f"{{subject}}'s {phrase} {be} {{object}}"
    return f"the {phrase} of {{subject}} {be} {{object}}"


def _is_listed(noun: Analysis) -> bool:
    """`awards` are a list of values, and `coordinates` or `earnings` are one value."""
    is_one = noun.head in senses.ONE_VALUE or noun.head in senses.AMOUNTS_OF
    return not is_one and nouns.singular(noun.head) != noun.head


def _is_no_noun(noun: Analysis) -> bool:
    """`higher`, `to` and `withdrawn` can only be quoted."""
    word, *rest = noun.words
    if rest or word in senses.ROLES or word in _NOUNS_TOO:
        return False
    return verbs.is_only_participle(word) or word in PREPOSITIONS or is_adjective(word)
