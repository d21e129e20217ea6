"""The order of a description: by theme and time, not by the alphabet."""

import re
from functools import lru_cache

from modeling.kg.names import predicate_key
from modeling.kg.properties import ORDINARY, THEMES
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact

_THEME_WORDS = {
    "end": r"death|died|dissol|demoli|clos(?:ed|ing|ure)|retire|buri|succe|defunct|ended",
    "status": r"^(?:last|next|latest) .*(?:ed|date)$|\bdue\b|expir|renewal|deadline",
    "origin": r"birth|born|found|establish|incept|built|open(?:ed|ing)|releas|launch|creat|complet",
    "location": r"locat|headquarter|based in|^(?:city|town|state|region|country|continent)$",
    "name": r"name$|known as|alias|abbreviat|acronym",
    "commerce": r"price|cost|warranty|stock|rating|discount",
    "contact": r"e-?mail|phone|website|url|fax",
    "reference": r"\b(?:id|code|number|identifier|isbn|issn)$",
}
_LATER = re.compile(r"\b(?:end|finish|destination|arriv|max|last|final|death|box office|gross)")
_SAYS_WHAT_IT_IS = ("{subject} is a {object}", "{subject} is {a object}")
_UNDATED = (10**12,)


def in_reading_order(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """By theme; then by time; then by importance; then as leads do; and verbs before nouns."""

    def place(fact: Fact) -> tuple[object, ...]:
        times = [time.order for item in fact.items for time in item.times.values()]
        if fact.items[0].value.kind == "date" and (time := fact.items[0].value.time):
            times.append(time.order)
        classes = profiles[fact.subject].classes
        importance = fact.known.importance_for(classes) if fact.known else ORDINARY
        theme = THEMES.index(theme_of(fact))
        usual = profiles.phrasebook.mined.position(fact.predicate, profiles[fact.subject].labels)
        first, position = min(times, default=_UNDATED), 0.5 if usual is None else usual
        comes_later = _comes_later(fact.predicate)
        return theme, first, -importance, position, fact.frame.shape != "verb", comes_later

    return sorted(facts, key=place) if facts[1:] else facts


def theme_of(fact: Fact) -> str:
    if fact.is_turned:
        made = fact.known and fact.known.theme in ("maker", "production", "origin")
        return "works" if made or fact.frame.tense == "past" else "relations"
    is_former_place = fact.known and fact.known.theme == "location" and fact.aspect == "ended"
    if is_former_place or (fact.role == "genre" and fact.frame.verb == "work"):
        return "career"
    if fact.frame.leading_words == "to the division":
        return "identity"  # A plant's, and not a company's.
    if fact.frame.wording in _SAYS_WHAT_IT_IS and fact.items[0].label in ("style", "variety"):
        return "identity"
    if fact.known:
        return fact.known.theme
    value = fact.items[0].value
    by_value = "origin" if value.kind == "date" else "size" if value.is_figure else "features"
    return _theme_by_words(fact.predicate) or by_value


@lru_cache(maxsize=4096)
def _comes_later(predicate: str) -> bool:
    return bool(_LATER.search(predicate_key(predicate)))


@lru_cache(maxsize=4096)
def _theme_by_words(predicate: str) -> str | None:
    key = predicate_key(predicate)
    return next((theme for theme, words in _THEME_WORDS.items() if re.search(words, key)), None)
