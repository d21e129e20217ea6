"""Frames in a predicate's own words, wherever a page has them right before the value.

"Edited by Ann Lee", on a page whose editor she is, needs no subject to show what it means.
"""

import re
from collections.abc import Iterator

from modeling.english import nouns, verbs
from pipelines.mining.pages import Page
from pipelines.mining.tokens import Claim, Token
from pipelines.mining.values import Found, find_value, surest_part
from pipelines.mining.wordings import Pattern, Reading, only_echoes

_REACH = 60
_WORDS = r"((?:[a-z]+ ){0,2}?[a-z]+)"
_PASSIVE = re.compile(
    r"(?:\b(is|was|are|were|been) (?:\w+ly )?)?\b([A-Za-z]+) "
    r"(by|in|on|at|for|from|as|after|to) (?:the )?$"
)
_OWNED = re.compile(
    rf"(?:\b(?:[Tt]he|[Ii]ts|[Hh]is|[Hh]er)|'s) (?:current )?{_WORDS} (?:is|was) (?:the )?$"
)
_POSSESSED = re.compile(rf"(?:\b(?:[Ii]ts|[Hh]is|[Hh]er)|'s) (?:current )?{_WORDS},? $")
_HOLDS_POST = re.compile(
    rf" (?:is|was) (?:the|its) (?:current )?{_WORDS}(?=[.,]| of the [a-z]+[.,])"
)
_CREDITED = re.compile(rf"\b(?:with|and|features|has) (an? )?{_WORDS} by $")
_AMOUNT = re.compile(
    rf"\b(?:has|had|having|with|and|at|on|reported|reached) (?:an? )?{_WORDS} of "
    r"(?:about |approximately |around )?$"
)
_COUNTED = re.compile(r"\b(?:has|had|having|with|contains|features) (?:a total of )?$")
_UNIT = re.compile(r" ([a-z]+s)\b")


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


def _patterns(text: str, found: Found) -> Iterator[tuple[Pattern, bool | None]]:
    before = text[max(found.start - _REACH, 0) : found.start]
    if (match := _PASSIVE.search(before)) and (match[1] or match[3] == "by" or match[2].istitle()):
        form = verbs.analyse(match[2].lower(), guess=True)
        if form and "participle" in form.forms:
            link = "in" if found.kind == "date" and match[3] == "on" else match[3]
            is_past = match[1] in ("was", "were") if match[1] else None
            yield Pattern("", form.lemma, True, f"{link} {{object}}"), is_past
    owned = _OWNED.search(before)
    if found.kind == "name":
        owned = owned or _POSSESSED.search(before) or _HOLDS_POST.match(text, found.end)
        if (match := _CREDITED.search(before)) and not verbs.is_participle(match[2].split()[-1]):
            yield Pattern("", "have", False, f"{match[1] or ''}{match[2]} by {{object}}"), False
    if owned and not verbs.is_participle(owned[1].split()[-1]):
        yield Pattern(nouns.singular(owned[1]), "be", False, "{object}"), False
    if found.kind in ("number", "quantity"):
        if match := _AMOUNT.search(before):
            is_bare = nouns.is_plural(match[1])
            noun = match[1] if is_bare else f"{nouns.indefinite_article(match[1])} {match[1]}"
            yield Pattern("", "have", False, f"{noun} of {{object}}"), False
        if _COUNTED.search(before) and (unit := _UNIT.match(text, found.end)):
            yield Pattern("", "have", False, f"{{object}} {unit[1]}"), False
