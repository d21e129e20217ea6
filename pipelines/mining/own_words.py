"""Frames in a predicate's own words, wherever a page has them right before the value.

"Edited by Ann Lee", on a page whose editor she is, needs no subject to show what it means.
"""

import re
from collections.abc import Iterator

from modeling.english import nouns, senses, verbs
from modeling.english.words import DETERMINERS, set_of
from pipelines.mining.pages import Page
from pipelines.mining.tokens import Claim, Token
from pipelines.mining.values import Found, find_value, surest_part
from pipelines.mining.wordings import Pattern, Reading, only_echoes

_REACH = 60
_CONTAINERS = senses.AREAS | set_of(
    """archdeaconry archdiocese archipelago conference constituency deanery department diocese
    family league order phylum subfamily suborder superfamily tribe ward zone"""
)
_WORDS = r"((?:[a-z]+ ){0,2}?[a-z]+)"
_VERB = re.compile(
    r"(\w+,?) (?:(?:\w+ly|also|first|later|then) )?([A-Za-z]+) "
    r"(?:(by|in|on|at|for|from|as|after|to|with|under) )?(?:the )?$"
)
_OWNED = re.compile(
    rf"(?:\b(?:[Tt]he|[Ii]ts|[Hh]is|[Hh]er)|'s) (?:current |first )?{_WORDS}"
    r"(?: of (?:the )?\w+)? (?:is|was|are|were|includes?) (?:currently )?(?:the )?$"
)
_POSSESSED = re.compile(rf"(?:\b(?:[Ii]ts|[Hh]is|[Hh]er)|'s) (?:current )?{_WORDS},? $")
_HOLDS_POST = re.compile(
    rf" (?:is|was|(?:serve[sd] )?as) (?:the|its) (?:current )?{_WORDS}(?=[.,]| of the [a-z]+[.,])"
)
_CREDITED = re.compile(rf"\b(?:with|and|features|has) (an? )?{_WORDS} by $")
_WITHIN = re.compile(r"\b(?:in|within) the (?:([A-Za-z]+) of )?$")
_AMOUNT = re.compile(
    rf"\b(?:has|had|having|with|and|at|on|reported|reached|an?) (?:an? )?{_WORDS} of "
    r"(?:about |approximately |around )?$"
)
_COUNTED = re.compile(
    r"\b(?:has|had|having|with|contains|features|comprises|includes|consist(?:s|ed|ing) of"
    r"|[Tt]here (?:are|were)) (?:a total of |about |approximately )?$"
)
_NEXT_WORD = re.compile(r" ([a-z]+)\b")

_Patterns = Iterator[tuple[Pattern, bool | None]]
"""Each with whether it was in the past tense."""


def own_readings(page: Page) -> Iterator[tuple[str, Reading]]:
    """Each with its sentence."""
    for fact in page.facts:
        part = surest_part(fact)
        for sentence in (sentence for sentence in page.sentences if part in sentence.text):
            for found in find_value(fact, sentence):
                token = Token("", found.kind, (Claim(fact.predicate, found.term, None),))
                for pattern, is_past in _patterns(sentence.text, found):
                    if only_echoes(pattern.wording(), fact.predicate):
                        yield sentence.text, Reading(pattern, token, is_past, True)


def _patterns(text: str, found: Found) -> _Patterns:
    before, after = text[max(found.start - _REACH, 0) : found.start], text[found.end :]
    yield from _by_verb(before, found.kind)
    owned = _OWNED.search(before)
    if found.kind == "name":
        owned = owned or _POSSESSED.search(before) or _HOLDS_POST.match(after)
        yield from _of_name(before, after)
    elif found.kind != "date":
        yield from _of_figure(before, after)
    if owned and not verbs.is_participle(owned[1].split()[-1]):
        yield Pattern(nouns.singular(owned[1]), "be", False, "{object}"), False


def _by_verb(before: str, kind: str) -> _Patterns:
    if not (match := _VERB.search(f"and {before}")):
        return
    helper, word, link = match[1], match[2].lower(), match[3]
    if helper in DETERMINERS or not (form := verbs.analyse(word, guess=word.endswith("ed"))):
        return
    rest = f"{'in' if kind == 'date' and link == 'on' else link or ''} {{object}}".lstrip()
    is_finite = helper in ("is", "was", "are", "were")
    if link and "participle" in form.forms:
        if is_finite or link == "by" or word not in senses.INTRANSITIVE:
            is_past = helper in ("was", "were") if is_finite else None
            yield Pattern("", form.lemma, True, rest), is_past
        elif kind == "date":
            yield Pattern("", form.lemma, False, rest), True
    elif "third" in form.forms and helper.lower() in ("it", "which", "that"):
        yield Pattern("", form.lemma, False, rest), False


def _of_name(before: str, after: str) -> _Patterns:
    if (match := _CREDITED.search(before)) and not verbs.is_participle(match[2].split()[-1]):
        yield Pattern("", "have", False, f"{match[1] or ''}{match[2]} by {{object}}"), False
    if within := _WITHIN.search(before):
        noun = within[1].lower() if within[1] else (_NEXT_WORD.match(after) or ["", ""])[1]
        if noun in _CONTAINERS:
            rest = f"in the {noun} of {{object}}" if within[1] else f"in the {{object}} {noun}"
            yield Pattern("", "be", False, rest), False


def _of_figure(before: str, after: str) -> _Patterns:
    if match := _AMOUNT.search(before):
        is_bare = nouns.is_plural(match[1])
        noun = match[1] if is_bare else f"{nouns.indefinite_article(match[1])} {match[1]}"
        yield Pattern("", "have", False, f"{noun} of {{object}}"), False
    if _COUNTED.search(before) and (unit := _NEXT_WORD.match(after)) and nouns.is_plural(unit[1]):
        yield Pattern("", "have", False, f"{{object}} {unit[1]}"), False
