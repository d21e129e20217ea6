"""Noun phrases: their main noun, their number and their indefinite article."""

import re
from collections.abc import Callable
from functools import lru_cache

from modeling.english.lexicon import rows, word_set
from modeling.english.verbs import is_gerund, is_participle
from modeling.english.words import PREPOSITIONS, RELATIVES, is_adjective, with_s

_PLURALS = {row[0]: row[1] for row in rows("nouns", "irregular")}
# "Bases" is more often the plural of "base" than of "basis".
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {"bases": "base"}
_REGULAR_MEN = word_set("nouns", "regular_men")
_HARD_CH = word_set("nouns", "hard_ch")
_E_STEMS = word_set("nouns", "e_stems")
_INVARIANT = word_set("nouns", "invariant")
_SINGULAR_S = word_set("nouns", "singular_s")
_PLURALS_ONLY = word_set("nouns", "plurals_only")
_MASS = word_set("nouns", "mass")
_COUNTABLE = word_set("nouns", "countable")
_OBJECTS = word_set("nouns", "objects")
_IC_NOUNS = word_set("nouns", "ic_nouns")
_POSTPOSED = word_set("nouns", "postposed")
_MASS_ENDING = re.compile(r"\w{3}(?:ics|ism|ology|ness|ware|itis|osis|emia|pathy|algia|phobia)$")
_ENGLISH = re.compile(r"[a-zé]+")
_PLURAL_ENDING = re.compile(r"(?:\w[^sui]|eau|menu|guru|\bemu|\bski|taxi|wiki)s$")
_ES_PLURAL = re.compile(r"(?:ss|x|zz|tz|ch|sh|[^aeo]us)es$")
_HEAD_FIRST = re.compile(r"([a-z]+)(-(?:in|of|at|on|up|by|general|elect)(?:-.*)?)")
_VOWEL_SOUND = re.compile(
    r"[aiéàáâäåíóö]|o(?!ne\b|nce\b|uija)|e(?!u|we)|un(?:i[mn]|id[el])|hono|hones|hour|heir"
    r"|x[^aeiouy]|u(?!ni|nan|[bcfhjkrstv][aeiou]|kr|gand)|8|1[18](?:\d{3})*(?!\d)|1[18]\d\ds?$"
)


def head_position(words: list[str]) -> int:
    """Where the main noun is: `place` in `place of birth`, `birth place` and `places visited`."""
    for position, word in enumerate(words[1:]):
        if word in PREPOSITIONS or word in RELATIVES or word.startswith("("):
            # `language used in` has its participle after the noun.
            follows_noun = position > 0 and _follows_its_noun(words[position])
            return position - 1 if follows_noun else position
    if len(words) > 1:
        last = words[-1]
        after_plural = _is_plural_word(words[-2]) and (is_adjective(last) or is_participle(last))
        if after_plural or last in _POSTPOSED or _follows_its_noun(last):
            return len(words) - 2
    return len(words) - 1


@lru_cache(maxsize=8192)
def head(phrase: str) -> str:
    words = phrase.split()
    return words[head_position(words)] if words else ""


@lru_cache(maxsize=8192)
def plural(phrase: str) -> str:
    """`heads of state`. A mass noun, a plural or a word in another script stays as it is."""
    return _with_head(phrase, _plural_word)


@lru_cache(maxsize=8192)
def singular(phrase: str) -> str:
    return _with_head(phrase, _singular_word)


@lru_cache(maxsize=8192)
def is_plural(phrase: str) -> bool:
    """False for a noun such as `series`, whose form does not tell."""
    return _is_plural_word(head(phrase))


@lru_cache(maxsize=8192)
def is_mass(phrase: str) -> bool:
    return _is_mass_word(head(phrase).lower())


def is_an_object(phrase: str) -> bool:
    return head(phrase) in _OBJECTS


def has_plural(phrase: str) -> bool:
    """Whether the phrase can stand before "are": `heroes` and `aircraft`, but not `equipment`."""
    return plural(phrase) != phrase or is_plural(phrase) or head(phrase).lower() in _INVARIANT


@lru_cache(maxsize=8192)
def indefinite_article(following: str) -> str:
    word = re.split(r"[\s-]", following.lstrip("\"'“‘(["))[0]
    letters = re.match(r"[A-Z]+(?![a-z]{2})|[a-z](?![a-z])", word)
    if letters and not _is_said_as_word(letters[0]):
        return "an" if word[0].upper() in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(word.lower().replace(",", "")) else "a"


def _is_said_as_word(capitals: str) -> bool:
    """`NASA` and `UNESCO` are, and `FBI` and `HTTPS` are spelled out."""
    return len(capitals) > 3 and bool(
        re.match(r"[^AEIOU][AEIOU][^AEIOU]|S[CKLMNPTW][AEIOU]", capitals)
    )


def _follows_its_noun(word: str) -> bool:
    """A participle, unless it is a noun as well, as `shot` is."""
    return is_participle(word) and word.endswith(("ed", "en", "wn", "eld", "old", "won", "ilt"))


def _with_head(phrase: str, change: Callable[[str], str]) -> str:
    words = phrase.split()
    if not words:
        return phrase
    position = head_position(words)
    words[position] = change(words[position])
    # Both sides of "author or editor" change.
    if position == 2 and words[1] == "or":
        words[0] = change(words[0])
    return " ".join(words)


def _parts(word: str) -> tuple[str, str, str]:
    """What stands before the part of a word that is inflected, that part, and what follows."""
    if match := _HEAD_FIRST.fullmatch(word):
        return "", match[1], match[2]
    before, hyphen, last = word.rpartition("-")
    return before + hyphen, last, ""


def _in_case_of(original: str, word: str) -> str:
    return word.capitalize() if original.istitle() else word


def _is_mass_word(word: str) -> bool:
    by_ending = bool(_MASS_ENDING.search(word)) and word[:-1] not in _IC_NOUNS
    is_activity = word.endswith("ing") and len(word) > 5 and is_gerund(word, guess=True)
    return word in _MASS or is_activity or (by_ending and word not in _COUNTABLE)


def _is_plural_word(whole: str) -> bool:
    if re.fullmatch(r"[A-Z]{2,}s", whole):
        return True
    word = _parts(whole)[1].lower()
    if whole.isupper() or word in _INVARIANT or word in _SINGULAR_S or _is_mass_word(word):
        return False
    if word in _SINGULARS or word in _PLURALS_ONLY or re.search(r"(?:[sr]|wo|ce|sh)men$", word):
        return True
    return len(word) > 2 and bool(_ENGLISH.fullmatch(word) and _PLURAL_ENDING.search(word))


def _plural_word(whole: str) -> str:
    if re.fullmatch(r"[A-Z]*[A-RT-Z]", whole) and len(whole) > 1:
        return f"{whole}s"
    before, original, after = _parts(whole)
    word = original.lower()
    fixed = word in _INVARIANT or _is_mass_word(word) or _is_plural_word(whole)
    if fixed or whole.isupper() or not _ENGLISH.fullmatch(word) or _follows_its_noun(word):
        return whole
    if word in _PLURALS:
        many = _PLURALS[word]
    elif word.endswith("man") and word not in _REGULAR_MEN:
        many = f"{word[:-3]}men"
    elif word.endswith("sis"):
        many = f"{word[:-2]}es"
    else:
        many = f"{word}s" if word in _HARD_CH else with_s(word)
    return before + _in_case_of(original, many) + after


def _singular_word(whole: str) -> str:
    before, original, after = _parts(whole)
    word = original.lower()
    if not _is_plural_word(whole) or word in _PLURALS_ONLY:
        return whole
    if word in _SINGULARS:
        one = _SINGULARS[word]
    elif word.endswith("men"):
        one = f"{word[:-3]}man"
    elif word[:-1] in _E_STEMS:
        one = word[:-1]
    elif word.endswith("ies"):
        one = f"{word[:-3]}y"
    elif _ES_PLURAL.search(word) or word[:-2] in _SINGULAR_S:
        one = word[:-2]
    else:
        return before + original[:-1] + after
    return before + _in_case_of(original, one) + after
