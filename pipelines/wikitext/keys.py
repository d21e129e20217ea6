"""Reading an infobox's name and keys by the rules in `fields.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from importlib import resources
from itertools import takewhile
from typing import Any, NamedTuple

from modeling.english import nouns, verbs
from modeling.kg import classes, properties
from modeling.kg.names import predicate_phrase

PERSON = "person"
_NUMBER = re.compile(r"(?<![Kk]m)(?<!\d)\d+")


class Key(NamedTuple):
    """`tributary_left2` is the stem `tributaryleft` with the number `2`."""

    words: str
    stem: str
    number: str
    unit: str


@cache
def rules() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("fields.toml").read_text("utf-8"))


@lru_cache(maxsize=16_384)
def read_key(written: str) -> Key:
    number = "".join(_NUMBER.findall(written))
    phrase = predicate_phrase(re.sub(r"[-/()]", " ", _NUMBER.sub(" ", written))).lower()
    phrase = re.sub(r"^(height|weight)(ft|in|m|cm|kg|lbs?)$", r"\1 \2", phrase)
    words, unit = " ".join(part for word in phrase.split() for part in _parts(word)), ""
    for suffix, name in sorted(rules()["units"].items(), key=lambda item: -len(item[0])):
        if words.endswith(f" {suffix}") and (suffix != "in" or words == "height in"):
            words, unit = words.removesuffix(f" {suffix}"), name
            break
    return Key(
        words,
        words.replace(" ", ""),
        number,
        f"per {unit}" if unit and "density" in words else unit,
    )


@lru_cache(maxsize=65_536)
def predicate_of(key: Key, subject_type: str, is_person: bool) -> str:
    """Empty for a key that gives no fact."""
    for scope in (subject_type, PERSON if is_person else None, ""):
        if scope is not None and (found := _predicates().get((scope, key.stem))) is not None:
            return found
    is_words = bool(key.words) and all(map(_may_be_a_word, key.words.split()))
    if not is_words or has_kind(key.words, "ignored") or key.words.endswith(" num"):
        return ""
    short = rules()["abbreviations"]
    return " ".join(short.get(word, word) for word in key.words.split()).replace(" of of ", " of ")


@lru_cache(maxsize=16_384)
def has_kind(predicate: str, kind: str) -> bool:
    """Whether one of the file's patterns, such as `dates` or `places`, is found in it."""
    return _pattern(kind).search(predicate) is not None


@lru_cache(maxsize=16_384)
def is_known(predicate: str) -> bool:
    """The fields of any other predicate hold all sorts of notes."""
    kinds = ("dates", "places", "lists", "measures", "numbers", "periods")
    if properties.lookup(predicate) or any(has_kind(predicate, kind) for kind in kinds):
        return True
    return predicate in _predicates().values()


def is_list(predicate: str) -> bool:
    return has_kind(predicate, "lists") or nouns.is_plural(predicate)


def subject_type(box: str, has_birth: bool) -> tuple[str, bool]:
    """What a box's subject is, where that can be told, and whether it is a person."""
    if found := _by_box("people").get(box):
        return found, True
    listed = _by_box("types").get(box)
    if has_birth and listed != "fictional character":
        return (listed if listed == "musical artist" else PERSON), True
    if listed is not None:
        return listed, False
    if box.endswith(("biography", " person")):
        return PERSON, True
    return _kind_in(box) if classes.of_type(box) else "", PERSON in classes.of_type(box)


def _kind_in(box: str) -> str:
    """A box is named for its editors, who may add a country, a code or a superlative."""
    name = box.partition(" (")[0]
    *before, noun = name.partition(" of ")[0].split()
    kept = takewhile(rules()["kinds"].split().__contains__, reversed(before))
    return " ".join([*reversed(list(kept)), noun])


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    if kind == "ignored":
        return re.compile(rules()[kind], re.VERBOSE)
    return re.compile(re.sub(r"\n *", "", rules()[kind]))


@cache
def _by_box(section: str) -> dict[str, str]:
    return {box: kind for kind, boxes in rules()[section].items() for box in boxes.split("|")}


@cache
def _predicates() -> dict[tuple[str, str], str]:
    scopes = {"": rules()["predicates"], **rules()["within"]}
    return {
        (scope, stem): predicate
        for names, table in scopes.items()
        for scope in names.split("|")
        for predicate, stems in table.items()
        for stem in stems.split()
    }


@cache
def _key_words() -> frozenset[str]:
    return frozenset(rules()["words"].split())


def _parts(word: str) -> list[str]:
    """`debutteam` is two words, but `network` is one."""
    if len(word) < 6 or word in _key_words() or verbs.analyse(word):
        return [word]
    known = properties.lookup(word)
    return [word] if known and known.label == word else _cut(word[:40]) or [word]


def _cut(word: str) -> list[str] | None:
    if word in _key_words():
        return [word]
    for end in range(len(word) - 2, 1, -1):
        if word[:end] in _key_words() and (rest := _cut(word[end:])):
            return [word[:end], *rest]
    return None


def _may_be_a_word(word: str) -> bool:
    """Not `pfr` or `ukcgroup`, which abbreviate what only the template knows."""
    if word in _key_words() or verbs.analyse(word) or properties.lookup(word):
        return True
    ends = (word[at:] for at in range(2, len(word) - 3))
    starts = (word[:at] for at in range(4, len(word) - 3))
    if not _key_words().isdisjoint([*starts, *ends]):
        return False
    return (
        len(word) > 3 and word.isascii() and word.isalpha() and not re.search("[^aeiouy]{5}", word)
    )
