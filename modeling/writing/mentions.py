"""The words for one value or name in a sentence, with its article and its punctuation."""

import re

from modeling.english import nouns
from modeling.english.clauses import GLUE, PAUSE, Marks, Token, Word
from modeling.english.values import grouped, quotation_marks, quoted
from modeling.english.words import DETERMINERS, FUNCTION_WORDS
from modeling.writing.articles import (
    definite,
    in_general,
    in_lower_case,
    indefinite,
    without_first_capital,
)
from modeling.writing.codes import noun_in_name
from modeling.writing.entities import EntityProfile, Profiles
from modeling.writing.facts import Item

_HAS_TAIL = re.compile(
    r"[A-Z0-9][^,]*(?:, (?!(?:Inc|Ltd|LLC|Jr|Sr)\b)(?:\d+\w\w |the )?[A-Z][^,]*){1,2}"
)
_NAMES_A_KIND = re.compile(
    r"\b(?:category|class|form|format|genre|kind|layout|method|mode|model|name|shape|style|subclass|type)\b"
)
_ENDS_IN_A_STOP = re.compile(
    r"\b(?!(?:Assn|Blvd|Bros|Calif|Conn|Corp|Dept|Linn|Mass|Univ)\.)\w[a-z]{3,}\.$"
)
_QUOTED_TITLES = frozenset(
    {"song", "article", "episode", "artwork", "image", "web page", "recording", "chapter", "list"}
    | {"question", "announcement", "guide", "how-to guide", "data feed"}
)


def value_tokens(item: Item, style: str, profiles: Profiles, may_add_the: bool) -> list[Token]:
    value, verbatim, marks = item.value, profiles.verbatim, item.marks
    text, article, style = value.text, "", style if item.style is None else item.style
    is_named = value.kind in ("name", "common")
    if style == "adjective":
        text = profiles.phrasebook.mined.demonym(text) or text
    elif style == "quoted" or (value.kind == "text" and not verbatim):
        text = quoted(text)
    elif style == "amount" and not verbatim:
        text = grouped(text, is_amount=True)
    elif style == "a" and is_named:
        if not verbatim:
            text = without_first_capital(in_lower_case(re.sub(r"(?<=\w) \([a-z ]+\)$", "", text)))
        article = indefinite(text)
    elif style == "plural" and _ends_in_a_common_noun(item) and not verbatim:
        text = in_general(text)
    elif style == "the":
        article = "" if text.split()[0].lower() in DETERMINERS else "the"
    elif value.kind == "common" and may_add_the and not verbatim and _is_one_object(item):
        article = indefinite(text)
    elif is_named:
        return [*name_words(text, profiles[item.term], marks, verbatim, may_add_the), *item.aside]
    is_dated = value.kind == "date" and ", " in text and not verbatim
    words = [Word(article, marks)] if article else []
    return [*words, Word(text, marks, item.term), *[PAUSE] * is_dated, *item.aside]


def name_words(
    name: str, profile: EntityProfile, marks: Marks, verbatim: bool, may_add_the: bool = True
) -> list[Word]:
    """ "Austin, Texas" takes a second comma when the sentence goes on."""
    word = Word(name, marks, profile.term)
    if not verbatim and _needs_quotation_marks(name, profile):
        opening, closing = quotation_marks(name)
        word = word._replace(text=name[:-1] if _ENDS_IN_A_STOP.search(name) else name)
        return [Word(opening, marks), GLUE, word, GLUE, Word(closing, marks)]
    article = definite(name, profile.classes, profile.takes_the) if may_add_the else ""
    words = [Word(article, marks), word] if article else [word]
    may_have_tail = "," in name and not verbatim and "work" not in profile.classes
    return [*words, PAUSE] if may_have_tail and _HAS_TAIL.fullmatch(name) else words


def _is_one_object(item: Item) -> bool:
    """A cause is "a burst pipe", whereas a `flue type` names a kind."""
    text = item.value.text
    is_described = " " in text and not text.startswith(("no ", "none ")) and "," not in text
    names_a_kind = _NAMES_A_KIND.search(item.label)
    return is_described and nouns.is_an_object(text) and not (names_a_kind or item.is_list)


def _ends_in_a_common_noun(item: Item) -> bool:
    """As `Wellington boot` does."""
    return item.value.kind == "common" or bool(re.fullmatch(r"[A-Z][a-z]+ [a-z]+", item.value.text))


def _needs_quotation_marks(name: str, profile: EntityProfile) -> bool:
    """The title of a short work or a picture, or one that would run into its sentence."""
    if "work" not in profile.classes or name[0].islower() or name[0] in '"“[' or noun_in_name(name):
        return False
    words = [word for word in name.split() if word not in FUNCTION_WORDS]
    is_headline = len(words) > 6 or sum(word.islower() for word in words) > 1
    runs_on = is_headline or re.search(r", |\w\w\w\. |[?!] ", name)
    return bool(runs_on) or not _QUOTED_TITLES.isdisjoint(profile.labels)
