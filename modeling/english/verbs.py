"""Whether a word is a verb, which form of it, and its other forms."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from modeling.english.lexicon import rows, word_set
from modeling.english.words import MODALS, with_s

Form = Literal["base", "third", "past", "participle", "gerund"]


class VerbForm(NamedTuple):
    lemma: str
    forms: frozenset[str]
    """Every form that the word may be: "owned" is both the past and the participle."""


_ONLY_VERBS = word_set("verbs", "verbs")
_IRREGULAR = {
    base: {"past": past.split("/"), "participle": participle.split("/")}
    for base, past, participle in rows("verbs", "irregular")
}
_IRREGULAR["be"] = {"past": ["was", "were"], "participle": ["been"]}
_MOSTLY_NOUNS = word_set("verbs", "mostly_nouns")
_LEMMAS = _ONLY_VERBS | word_set("verbs", "noun_verbs") | _MOSTLY_NOUNS | _IRREGULAR.keys()
_ATE_NOUNS = word_set("verbs", "ate_nouns")
_DOUBLING = word_set("verbs", "doubling")
_NOT_PARTICIPLES = word_set("verbs", "not_participles")
_ING_NOUNS = word_set("verbs", "ing_nouns")
_THIRD = {"be": "is", "have": "has", "cannot": "cannot"}
_MODAL_PASTS = {"can": "could", "cannot": "could not", "may": "might", "will": "would"}
_MODAL_PASTS |= {"shall": "should", "must": "had to"}
_SHORT = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_WORD = re.compile(r"[a-z]+")
# A stem that lost its "e" before -ed or -ing.
_SILENT_E = re.compile(
    r"(?:[^aeo]at|[iy][sz]|[cuv]|[^n]g|[ae]ng|[^aeiourlw]l|[^aeiou][aiou][dkm]|[^aeiou][aiu][rn]"
    r"|[^aeiou][ou][st]|[aeiou]{2}s|[nprl]s|[^aeiou][aiou]b|uir|uid|ced|[^aeiou]il)$"
)
# Endings that few nouns have.
_VERB_ENDING = re.compile(r"\w{3}(?:i[sz]e|y[sz]e|ify|[^dmp]ate|imate|idate|ipate)$")
_NOUN_ENDING = re.compile(r"(?:size|prize|[cmhrt]ise|[^aeiou]rate|plate|state)$")


def _irregular_forms() -> dict[str, VerbForm]:
    found = {
        "is": VerbForm("be", frozenset({"third"})),
        "has": VerbForm("have", frozenset({"third"})),
    }
    found |= dict.fromkeys(("am", "are"), VerbForm("be", frozenset({"base"})))
    found |= {modal: VerbForm(modal, frozenset({"base", "third"})) for modal in MODALS}
    for lemma, parts in _IRREGULAR.items():
        for word in {*parts["past"], *parts["participle"]} - {"lay"}:
            forms = {form for form, spellings in parts.items() if word in spellings}
            found[word] = VerbForm(lemma, frozenset(forms | {"base"} if word == lemma else forms))
    return found


_IRREGULAR_FORMS = _irregular_forms()
_ENDINGS = (("s", {"third"}), ("ed", {"past", "participle"}), ("ing", {"gerund"}))


@lru_cache(maxsize=8192)
def analyse(word: str, guess: bool = False) -> VerbForm | None:
    """The verb that a lower-case word is a form of. With `guess`, an ending is evidence enough."""
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        verb = analyse(last, guess) if prefix else None
        return verb and verb._replace(lemma=f"{prefix}-{verb.lemma}")
    if word in _IRREGULAR_FORMS:
        return _IRREGULAR_FORMS[word]
    if word in _LEMMAS:
        return VerbForm(word, frozenset({"base"}))
    if word in _NOT_PARTICIPLES or not _WORD.fullmatch(word):
        return None
    for ending, forms in _ENDINGS:
        if word.endswith(ending) and (lemma := _lemma(word, ending, guess)):
            return VerbForm(lemma, frozenset(forms))
    return None


@lru_cache(maxsize=8192)
def has_form(word: str, *forms: Form, guess: bool = False) -> bool:
    verb = analyse(word, guess)
    return verb is not None and not verb.forms.isdisjoint(forms)


@lru_cache(maxsize=8192)
def is_participle(word: str) -> bool:
    """Nearly every word in -ed is one, so the verb need not be known."""
    return has_form(word, "participle", guess=True)


@lru_cache(maxsize=8192)
def is_only_participle(word: str) -> bool:
    """Not `set` or `cast`, which are more often nouns."""
    return is_participle(word) and not has_form(word, "base")


def is_gerund(word: str, guess: bool = False) -> bool:
    """`starring`, but not `building`, which is a noun of its own."""
    return word not in _ING_NOUNS and has_form(word, "gerund", guess=guess)


def is_only_verb(lemma: str) -> bool:
    """`contain` and `oxidize` cannot be nouns, as `host` can."""
    last = lemma.rpartition("-")[2]
    if last in _LEMMAS or last in _ATE_NOUNS:
        return last in _ONLY_VERBS
    return bool(_VERB_ENDING.search(last)) and not _NOUN_ENDING.search(last)


def is_mostly_noun(lemma: str) -> bool:
    """`award` and `name` are verbs, but `awards` and `names` are nearly always plurals."""
    return lemma in _MOSTLY_NOUNS


@lru_cache(maxsize=8192)
def inflect(lemma: str, form: str) -> str:
    prefix, hyphen, verb = lemma.rpartition("-")
    if hyphen and verb:
        return f"{prefix}-{inflect(verb, form)}"
    if lemma in MODALS:
        return _MODAL_PASTS.get(lemma, lemma) if form == "past" else lemma
    if form == "base":
        return lemma
    if form == "third":
        takes_es = lemma.endswith(("do", "go", "echo", "veto"))
        return _THIRD.get(lemma) or (f"{lemma}es" if takes_es else with_s(lemma))
    if form == "gerund":
        return _gerund(lemma)
    return _IRREGULAR[lemma][form][0] if lemma in _IRREGULAR else _regular_past(lemma)


def _regular_past(lemma: str) -> str:
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return f"{lemma[:-1]}ied"
    return f"{lemma}d" if lemma.endswith("e") else f"{_before_vowel(lemma)}ed"


def _gerund(lemma: str) -> str:
    if lemma.endswith("ie"):
        return f"{lemma[:-2]}ying"
    silent_e = lemma.endswith("e") and not lemma.endswith(("ee", "oe", "ye")) and lemma != "be"
    return f"{lemma[:-1] if silent_e else _before_vowel(lemma)}ing"


def _before_vowel(lemma: str) -> str:
    if lemma.endswith("ic"):
        return f"{lemma}k"
    return lemma + lemma[-1] if lemma in _DOUBLING or _SHORT.fullmatch(lemma) else lemma


def _lemma(word: str, ending: str, guess: bool) -> str | None:
    stem = word.removesuffix(ending)
    if ending == "s":
        candidates = [stem, stem[:-1], f"{stem[:-2]}y"]
        known = (c for c in candidates if c in _LEMMAS and inflect(c, "third") == word)
    else:
        spell = _gerund if ending == "ing" else _regular_past
        candidates = [f"{stem}e", stem, stem[:-1], f"{stem[:-1]}y", f"{stem[:-1]}ie"]
        # Both "travelled" and "traveled" are English.
        spelled = (c for c in candidates if c in _LEMMAS)
        either = stem[:-1] if stem[-2:-1] == stem[-1:] else stem if stem.endswith("el") else None
        known = (c for c in spelled if spell(c) == word or c == either)
    return next(known, None) or (_guessed_lemma(stem, ending) if guess else None)


def _guessed_lemma(stem: str, ending: str) -> str | None:
    if len(stem) < 3 or not re.search("[aeiouy]", stem) or stem + ending in _ING_NOUNS:
        return None
    if ending == "s":
        if stem.endswith(("s", "u", "i")):
            return None
        if stem.endswith("ie"):
            return f"{stem[:-2]}y"
        return stem[:-1] if stem.endswith(("sse", "xe", "che", "she", "zze")) else stem
    if ending == "ed" and stem.endswith("i"):
        return f"{stem[:-1]}y"
    if stem[-1] == stem[-2] and stem[-1] not in "lsfze":
        return stem[:-1]
    return f"{stem}e" if _SILENT_E.search(stem) or _SHORT.fullmatch(stem) else stem
