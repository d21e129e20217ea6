"""Noun phrases: their main noun, their number and their article."""

from collections.abc import Callable

from modeling.english.nouns import indefinite_article
from modeling.patterns import lexicon

_UNIQUE = ("same", "first", "last", "main", "primary", "successor", "predecessor", "sequel", "heir")


def head_position(words: list[str]) -> int:
    """Where the main noun is: `place` in `place of birth`, `birth place` and `place visited`."""
    for position, word in enumerate(words[1:]):
        after_plural = lexicon.is_plural(words[position]) and position == len(words) - 2
        postposed = after_plural and (lexicon.is_participle(word) or lexicon.is_adjective(word))
        if postposed or word in lexicon.PREPOSITIONS or word.startswith("("):
            return position
    return len(words) - 1


def in_singular(words: list[str]) -> list[str]:
    return _with_head(words, lambda w: lexicon.singular(w) if lexicon.is_plural(w) else w) or words


def in_plural(words: list[str]) -> list[str] | None:
    return _with_head(words, lexicon.plural)


def _with_head(words: list[str], change: Callable[[str], str | None]) -> list[str] | None:
    head = head_position(words)
    changed = change(words[head])
    return [*words[:head], changed, *words[head + 1 :]] if changed else None


def in_spoken_order(words: list[str]) -> list[str]:
    """`area total` is `total area`, and `num pages` is `number of pages`."""
    if len(words) == 2 and words[1] in lexicon.POSTPOSED:
        return words[::-1]
    if words[0] in ("num", "no", "no.", "nr", "n", "#") and lexicon.is_plural(words[-1]):
        return ["number", "of", *words[2 if words[1] == "of" else 1 :]]
    return words


def count_of(words: list[str]) -> list[str]:
    if words[0] in lexicon.POSTPOSED and words[1:]:
        return [words[0], "number", "of", *words[1:]]
    return ["number", "of", *words]


def with_article(noun: list[str], preposition: str) -> list[str]:
    """As it stands between "is" and the preposition: "the capital" of, "a member" of, "part" of."""
    if noun[0] in lexicon.DETERMINERS or [*noun, preposition] in (["part", "of"], ["home", "to"]):
        return noun
    if lexicon.is_plural(noun[-1]):
        return ["among", "the", *noun] if preposition == "of" else noun
    if noun[0] not in _UNIQUE and (noun[-1] in lexicon.INDEFINITE or preposition != "of"):
        return [indefinite_article(noun[0]), *noun]
    return ["the", *noun]
