"""What kind of word a word is, from `words.toml` and from its ending, and its other forms."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


PREPOSITIONS = _words("prepositions")
AUXILIARIES = _words("auxiliaries")
DETERMINERS = _words("determiners")
VERBS = _words("verbs")
MEASURING_VERBS = _words("measuring_verbs")
INTRANSITIVE = _words("intransitive")
STATES = _words("states")
NAMING = _words("naming")
ACTIVE = _words("active")
ONLY_PARTICIPLES = _words("only_participles")
NOUN_PARTICIPLES = _words("noun_participles")
INDEFINITE = _words("indefinite")
BARE = _words("bare")
SEVERAL = _words("several")
POSTPOSED = _words("postposed")
PLURALS_ONLY = _words("plurals_only")
COUNTED = _words("counted")
EVENTS = _words("events")
AMOUNTS = _words("amounts")
NOUNS_FIRST = _words("nouns_first")
ACRONYMS = _words("acronyms")
UNITS = {unit.lower(): unit for unit in _words("units")}
IMPLIED_PREPOSITIONS: dict[str, str] = _LISTS["implied_prepositions"]
ALL_VERBS = VERBS | _words("noun_verbs")

_IRREGULAR_PASTS = _words("irregular_pasts")
_ADVERBS = _words("adverbs")
_PARTICIPLES = _words("irregular_participles") | ONLY_PARTICIPLES
_NOT_PARTICIPLES = _words("not_participles")
_ADJECTIVES = _words("adjectives")
_NOT_ADJECTIVES = _words("not_adjectives")
_NOT_PLURALS = _words("not_plurals")
_ING_NOUNS = _words("ing_nouns")
_PLURALS: dict[str, str] = _LISTS["irregular_plurals"]
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_ENGLISH = re.compile(r"[a-z]+(?:-[a-z]+)*")


def with_s(word: str) -> str:
    """A regular plural, or a verb's third person."""
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search(r"(?:s|x|z|ch|sh|\b[dg]o)$", word) else f"{word}s"


_BY_THIRD_PERSON = {with_s(verb): verb for verb in ALL_VERBS}


def verb_of_third_person(word: str) -> str | None:
    """`treats` is `treat`; so is `co-treats`."""
    if verb := _BY_THIRD_PERSON.get(word.rpartition("-")[2]):
        return verb
    return word[:-1] if re.search(r"\w{3}(?:izes|yzes|ifies|[^dr]ulates|ivates)$", word) else None


def verb_of_gerund(word: str) -> str | None:
    """`starring` is `star`."""
    if not word.endswith("ing") or word in _ING_NOUNS:
        return None
    return _verb_of_stem(word.removesuffix("ing"))


def verb_of_participle(word: str) -> str | None:
    """`served` is `serve`."""
    if word.endswith("ed"):
        return _verb_of_stem(re.sub("i$", "y", word.removesuffix("ed")))
    return {"spoken": "speak", "eaten": "eat", "shown": "show", "worn": "wear"}.get(word)


def _verb_of_stem(stem: str) -> str | None:
    undoubled = re.sub(r"(.)\1$", r"\1", stem)
    return next((verb for verb in (f"{stem}e", stem, undoubled) if verb in ALL_VERBS), None)


def is_participle(word: str) -> bool:
    last = word.rpartition("-")[2]
    regular = last.endswith("ed") and len(last) > 3 and bool(_ENGLISH.fullmatch(word))
    return last in _PARTICIPLES or (regular and last not in _NOT_PARTICIPLES)


def is_irregular_past(word: str) -> bool:
    return word.rpartition("-")[2] in _IRREGULAR_PASTS


def is_adjective(word: str) -> bool:
    by_ending = re.search(r"\w{2}(?:[ai]ble|ous|ful|less|ive|ical|ic)$", word)
    return word in _ADJECTIVES or (bool(by_ending) and word not in _NOT_ADJECTIVES)


def is_adverb(word: str) -> bool:
    by_ending = re.search(r"(?:[^aeiopb]|[^r]e|ari|ib|ab)ly$", word)
    return word in _ADVERBS or bool(by_ending)


def is_plural(word: str) -> bool:
    if word in _SINGULARS:
        return True
    regular = _ENGLISH.fullmatch(word) and re.search(r"\w{2}[^sui]s$", word)
    return bool(regular) and word not in _NOT_PLURALS and not word.endswith("itis")


def singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if re.search(r"(?:mov|cook|calor|zomb|\bt|\bp)ies$|(?:\ba|heada|ca|ni)ches$", word):
        return word[:-1]
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if re.search(r"(?:ss|x|ch|sh|[^aeo]us|lias|ato|hero)es$", word) else word[:-1]


def plural(word: str) -> str | None:
    """None for a word whose plural is not known: an acronym, or one in another script."""
    if word in _PLURALS:
        return _PLURALS[word]
    if word in _NOT_PLURALS or is_plural(word):
        return word
    if not _ENGLISH.fullmatch(word) or is_participle(word):
        return None
    return f"{word[:-2]}es" if word.endswith("sis") else with_s(word)
