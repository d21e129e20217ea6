"""The clause tree. Joining works on it, so that a fact keeps its owner and its direction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Marks = tuple[int, ...]
"""The caller's numbers for whatever some words state."""
Case = Literal["subject", "object", "possessive", "name", "gender"]
"""A `name` may not be a pronoun. `gender` stands for a word such as "woman"."""
Tense = Literal["present", "past", "perfect", "due", "was due", "fixed"]
"""`due` makes "is due to open". A `fixed` verb cannot be inflected, and stays as written."""


class Word(NamedTuple):
    """One word or several."""

    text: str
    marks: Marks = ()
    term: str | None = None
    """The entity or value that it names."""


class Reference(NamedTuple):
    """An entity whose words are chosen last, when it is known what comes before."""

    term: str
    case: Case = "subject"
    owns: Word | None = None
    """The noun after a possessive."""
    marks: Marks = ()
    order: Literal["possessive", "short", "of", "any"] = "any"
    """Between "Peru's capital" and "the capital of Peru". `short` is the first, for short names."""


Token = Word | Reference

GLUE = Word("")
"""Joins its neighbours with no space."""
PAUSE = Word("\0")
"""The comma after "May 4, 1900" or an aside, which other punctuation replaces."""
BREAK = Word("\n\n")
COMMA, SEMICOLON, AND, STOP = Word(","), Word(";"), Word("and"), Word(".")


@dataclass
class VerbPhrase:
    verb: str
    """Its base form, unless the tense is `fixed`."""
    tense: Tense
    complement: list[Token]
    marks: Marks = ()
    adverb: str = ""
    """Stands before the verb, as "no longer" does."""
    term: str | None = None
    """A value that the verb itself names, as "drowned" does."""


@dataclass
class Clause:
    subject: list[Token]
    phrases: list[VerbPhrase]
    """None, where `subject` is a whole sentence of the user's."""
    plural: bool = False


@dataclass
class Sentence:
    clauses: list[Clause]
    opener: list[Token] = field(default_factory=list)
    """Such as "born in Warsaw"."""


def listed(parts: Sequence[Sequence[Token]], conjunction: str = "and") -> list[Token]:
    """A, B and C. Parts that hold commas take semicolons, and an inner "and" takes a last comma."""
    if len(parts) < 2:
        return [token for part in parts for token in part]
    texts = [" ".join(t.text for t in part if isinstance(t, Word)) for part in parts]
    texts[-1] = (
        texts[-1].partition(" , ")[0].partition(' "')[0]
    )  # An aside at the end confuses nothing.
    has_commas = any(", " in text for text in texts)
    separator = SEMICOLON if has_commas and len(parts) > 2 else COMMA
    is_nested = separator is SEMICOLON or any(" and " in text for text in texts[:-1])
    return joined(parts, separator, is_nested, conjunction)


def joined(
    parts: Sequence[Sequence[Token]], separator: Word, before_last: bool, conjunction: str = "and"
) -> list[Token]:
    """`before_last` puts the separator before the conjunction too."""
    tokens: list[Token] = []
    for number, part in enumerate(parts):
        if 0 < number == len(parts) - 1:
            tokens += [separator] * before_last + [Word(conjunction)]
        elif number:
            tokens.append(separator)
        tokens += part
    return tokens
