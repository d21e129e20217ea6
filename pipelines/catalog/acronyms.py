"""Acronyms, as articles define them and link by them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from modeling.kg.names import without_qualifier

_ACRONYM = re.compile(r"[A-Z][A-Z&]{0,8}[A-Z]|(?:[A-Z]\.){2,8}")
_DEFINITION = re.compile(rf" \([\"“]?({_ACRONYM.pattern})[\"”]?[),;]")
_WORD = re.compile(r"[^\s\-–/,]+")
_MINOR_WORDS = {"of", "the", "and", "for", "in", "on", "at", "to", "de", "du", "la", "&", "a"}
_LONGEST_NAME = 160


def find_acronyms(article: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each (name, acronym) that an article defines in brackets, links by or has in bold."""
    text = article["text"]
    for match in _DEFINITION.finditer(text):
        before = text[max(0, match.start() - _LONGEST_NAME) : match.start()].rpartition("\n")[2]
        if name := _expansion(match[1], before):
            yield name.removesuffix("'s"), match[1]
    uses = [(link["target"], text[link["start"] : link["end"]]) for link in article["links"]]
    uses += [(article["title"], name) for name in article["subject_names"]]
    yield from (use for use in uses if abbreviates(*use))


def abbreviates(title: str, acronym: str) -> bool:
    if not _ACRONYM.fullmatch(acronym):
        return False
    name = without_qualifier(title).removeprefix("The ")
    return _expansion(acronym, name) == name


def _expansion(acronym: str, text: str) -> str | None:
    """The last words of `text`, if their initials spell the acronym. Minor words may be skipped."""
    letters = [letter for letter in acronym.lower() if letter.isalpha()]
    words = list(_WORD.finditer(text))
    start = _first_word(letters, [word[0].lstrip('"“(').lower() for word in words])
    return None if start is None else text[words[start].start() :].strip('"“”(')


def _first_word(letters: list[str], words: list[str]) -> int | None:
    # Every way of reading the words so far, as the number of letters that it leaves.
    remaining = {len(letters)}
    for position, word in reversed(list(enumerate(words))):
        minor = word in _MINOR_WORDS
        spelled = {left - 1 for left in remaining if left and word.startswith(letters[left - 1])}
        if 0 in spelled and not minor:
            return position
        remaining = spelled | (remaining - {len(letters)} if minor else set())
        if not remaining:
            break
    return None
