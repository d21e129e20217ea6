"""A row's small facts, said before its noun: "an overdue invoice", "a 2020 Ford Transit van"."""

import re

from modeling.english import verbs
from modeling.english.clauses import Word
from modeling.english.senses import COMPOUNDING
from modeling.english.words import is_adjective, set_of
from modeling.patterns.phrasebook import Situation, modifier_for
from modeling.writing.facts import Fact
from modeling.writing.kinds import Kinds
from modeling.writing.retelling import RECORDS, is_about_another

_MOST_WORDS = 6
"""Of the whole noun phrase."""
_MOST_ATTRIBUTES = 3
_MAKES = ("make", "brand", "manufacturer")
_SHORT_VALUE = re.compile(r"\w[\w.&'’+-]*(?: [\w.&'’+-]+)?")
_LEGAL_FORM = re.compile(r"\b(?:Inc|Ltd|LLC|Corp|Corporation|Company|Co|GmbH|AG|plc)\b")
_NEVER_BEFORE_A_NOUN = set_of(
    """able absent alive asleep available awake due done false free included liable near present
    ready responsible true well"""
)


def model_words(kinds: Kinds) -> list[Word]:
    """A make and a model are one name, which may follow its year."""
    by_label = {fact.items[0].label: fact for fact in kinds.facts if _is_free(fact, kinds)}
    make = next((by_label[label] for label in _MAKES if label in by_label), None)
    if not make or "model" not in by_label or kinds.verbatim or kinds.profile.nature == "person":
        return []
    if is_about_another(kinds.entity) or not RECORDS.isdisjoint(kinds.profile.labels):
        return []
    items = [make.items[0], by_label["model"].items[0]]
    brand, model = (item.value.text for item in items)
    is_named_so = any(text.lower() in kinds.profile.name.lower() for text in (brand, model))
    if is_named_so or _LEGAL_FORM.search(brand) or f"{brand} {model}".count(" ") > 4:
        return []
    words = [kinds.take(item, item.value.text) for item in items]
    if model.lower().startswith(f"{brand.lower()} "):
        words[1] = words[1]._replace(text=model[len(brand) + 1 :])
    year = by_label.get("model year") or by_label.get("year")
    is_year = year and re.fullmatch(r"(?:19|20)\d\d", year.items[0].value.text)
    return [kinds.take(year.items[0]), *words] if year and is_year else words


def with_attributes(modifiers: list[Word], kinds: Kinds, heads: list[Word]) -> list[Word]:
    """States come first, then figures and qualities, and names stand next to the noun."""
    said = " ".join(word.text for word in (*modifiers, *heads)).lower().split()
    found: list[tuple[int, Word]] = []
    for fact in kinds.facts:
        text = _attribute(fact, kinds) if _is_free(fact, kinds) else None
        if not text or len(found) == _MOST_ATTRIBUTES:
            continue
        words, rank = text.lower().split(), _rank(fact, text)
        # Two names in a row would read as one.
        follows_a_name = rank == 3 and any(
            not word.text.islower() and not word.text[0].isdigit()
            for word in (*modifiers, heads[0], *(word for _, word in found))
        )
        fits = len(said) + len(words) <= _MOST_WORDS and set(said).isdisjoint(words)
        if fits and not follows_a_name:
            found.append((rank, kinds.take(fact.items[0], text)))
            said += words
    found.sort(key=lambda each: each[0])
    early = [word for rank, word in found if rank < 3]
    late = [word for _, word in found[len(early) :]]
    if modifiers and modifiers[0].text.isdigit() and early and found[len(early) - 1][0] == 2:
        return [*early[:-1], modifiers[0], early[-1], *modifiers[1:], *late]  # "a 2020 diesel van"
    return [*early, *modifiers, *late]


def _is_free(fact: Fact, kinds: Kinds) -> bool:
    item = fact.items[0]
    is_untold = item.marks[0] not in kinds.taken and item.term not in kinds.described
    return fact.is_simple and is_untold and fact.frame.source != "user" and not fact.is_turned


def _attribute(fact: Fact, kinds: Kinds) -> str | None:
    value, frame = fact.items[0].value, fact.frame
    situation = Situation(value.kind, kinds.profile.labels, value=value.text)
    if fact.known and fact.known.before and (wording := modifier_for(fact.known, situation)):
        if "{object}" not in wording:
            return wording
        text = value.text.replace(" ", "-") if "{object}-" in wording else value.text
        is_new = value.text.lower() not in kinds.profile.name.lower()
        fits = is_new and _SHORT_VALUE.fullmatch(value.text) and not _LEGAL_FORM.search(text)
        return wording.replace("{object}", text) if fits else None
    is_state = (frame.shape, frame.verb, frame.tense, frame.adverb) == ("verb", "be", "present", "")
    if not is_state or kinds.profile.nature == "person":
        return None
    state = frame.wording.removeprefix("{subject} is ").replace("{object}", value.text)
    *others, last = state.split()
    if not state.islower() or state in _NEVER_BEFORE_A_NOUN or others[1:] or "not" in others:
        return None
    if others:
        return "-".join(state.split()) if last in COMPOUNDING and others[0].isalpha() else None
    return state if is_adjective(last) or verbs.is_only_participle(last) else None


def _rank(fact: Fact, text: str) -> int:
    if text[0].isupper():
        return 3
    return 0 if fact.known and fact.known.theme == "status" else 1 if text[0].isdigit() else 2
