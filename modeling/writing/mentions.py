"""The words for one value in a sentence: its article, its case, and the qualifiers after it."""

import re
from functools import lru_cache

from modeling.english import names, nouns, verbs
from modeling.english.clauses import GLUE, PAUSE, Marks, Token, Word, listed
from modeling.english.dates import Time
from modeling.english.values import Value, grouped, quoted, read_value
from modeling.english.words import DETERMINERS, is_adjective
from modeling.kg import classes
from modeling.kg.names import predicate_phrase
from modeling.patterns.qualifiers import qualifier_order, qualifier_wording
from modeling.writing.entities import Profiles
from modeling.writing.facts import Item

_ONE_OF_ITS_KIND = re.compile(
    r"(?i)(?:chief|head|vice[ -]|c[a-z]o$|president|chair|managing director|acting )"
)
_HAS_TAIL = re.compile(r"[A-Z0-9][^,]*(?:, (?!Inc|Ltd|LLC|Jr|Sr)[A-Z][^,]*){1,2}")


def value_tokens(item: Item, style: str, profiles: Profiles, may_add_the: bool) -> list[Token]:
    value, verbatim = item.value, profiles.verbatim
    text, article, style = value.text, "", style if item.style is None else item.style
    if style == "adjective":
        text = names.demonym(text) or text
    elif style == "quoted" or (value.kind == "text" and not verbatim):
        text = quoted(text)
    elif style == "amount" and not verbatim:
        text = grouped(text)
    elif style == "a" and value.kind in ("name", "common"):
        text = text if verbatim else in_lower_case(re.sub(r"(?<=\w) \([a-z ]+\)$", "", text))
        article = indefinite(text)
    elif style == "the":
        article = "" if text.split()[0].lower() in DETERMINERS else "the"
    elif may_add_the and value.kind in ("name", "common"):
        article = definite(text, profiles[item.term].classes)
    words: list[Token] = [Word(article, item.marks)] if article else []
    words.append(Word(text, item.marks, item.term))
    is_work = value.kind == "name" and "work" in profiles[item.term].classes
    return [*words, *([PAUSE] * (not verbatim and not is_work and needs_pause(value))), *item.aside]


def needs_pause(value: Value) -> bool:
    """ "May 4, 1900" and "Austin, Texas" take a second comma when the sentence goes on."""
    if value.kind == "date":
        return ", " in value.text
    return value.kind == "name" and bool(_HAS_TAIL.fullmatch(value.text))


def definite(name: str, of_classes: frozenset[str]) -> str:
    """Also for a label such as "flag of Vermont"."""
    is_label = (
        re.match(r"[a-z][a-z ]* of (?:the )?[A-Z]", name) and name.split()[0] not in DETERMINERS
    )
    is_edition = re.match(r"\d{4}(?:–\d+)? [A-Z]", name) and "event" in (
        of_classes or classes.of_type(name)
    )
    return "the" if is_label or is_edition or names.takes_article(name, of_classes) else ""


@lru_cache(maxsize=8192)
def indefinite(noun: str) -> str:
    """Nothing before a mass noun, a plural, an adjective or a title such as "Mayor of Oslo"."""
    words, head = noun.split(), nouns.head(noun)
    if words[0].lower() in DETERMINERS or (
        noun[0].isupper()
        and re.search(r" (?:of|for) (?:the )?[A-Z]", noun)
        and words[0] != "Member"
    ):
        return ""
    last = head.lower().rpartition("-")[2]
    is_quality = not classes.of_type(head) and (
        is_adjective(last) or (verbs.is_participle(last) and last.endswith("ed"))
    )
    if is_quality or nouns.is_mass(noun) or nouns.is_plural(noun):
        return ""
    return nouns.indefinite_article(noun)


@lru_cache(maxsize=8192)
def in_lower_case(noun: str) -> str:
    """`Senior Engineer` is a common noun. `Chinese dynasty` and `Gasthaus` keep their capitals."""
    noun = (
        predicate_phrase(noun)
        if re.fullmatch(r"(?:[A-Z][a-z]+){2,}", noun) and classes.of_type(noun)
        else noun
    )
    words = noun.split()
    if not words or not classes.of_type(noun) or re.search(r" (?:of|for|in) (?:the )?[A-Z]", noun):
        return noun
    lowered = [
        word.lower() if word.istitle() and _is_common(word.lower()) else word for word in words
    ]
    is_title_case = len(words) > 1 and all(word[0].isupper() for word in words)
    keeps_some = any(word.istitle() and not names.demonym(word) for word in lowered)
    return noun if is_title_case and keeps_some else " ".join(lowered)


def _is_common(word: str) -> bool:
    if names.demonym(word) or names.is_country(word) or word in ("western", "grade"):
        return False
    by_ending = re.search(r"\w{3}(?:ing|ior|ment|tion|ware|al|ary|ity|ics)$", word)
    is_known = classes.of_type(word) or verbs.analyse(word) or nouns.is_mass(word)
    return bool(is_known or by_ending or is_adjective(word))


def qualifier_value(item: Item, key: str, style: str, verbatim: bool) -> list[Token]:
    if key in item.times:
        return _time_tokens(item.times[key].text, item.marks)
    values = [_qualifier_words(text, style, verbatim) for text in item.qualifiers[key]]
    return listed([[Word(text, item.marks)] for text in values])


def _qualifier_words(given: str, style: str, verbatim: bool) -> str:
    value = read_value(given)
    if verbatim:
        return given
    if value.kind == "text" or style == "quoted":
        return quoted(given)
    if value.kind not in ("name", "common"):
        return value.text
    if style != "a":
        return f"{definite(given, frozenset())} {given}".strip()
    # A role is a job, which takes an article, or a character, which takes none.
    if _ONE_OF_ITS_KIND.match(given) or not (given.islower() or "person" in classes.of_type(given)):
        return given
    return f"{indefinite(noun := in_lower_case(given))} {noun}".strip()


def qualifier_tokens(item: Item, said: set[str], is_perfect: bool, verbatim: bool) -> list[Token]:
    """All of the qualifiers that the frame itself has not `said`, with the brackets last."""
    inline: list[Token] = []
    bracketed: list[Token] = []
    for key in sorted(item.qualifiers.keys() - said, key=qualifier_order):
        wording = qualifier_wording(key)
        before, style, after = re.split(r"\{(a?)\}", wording, maxsplit=1)
        tokens = bracketed if wording[0] == "(" else inline
        if wording[0] == "(":
            before, after = before[1:], after[:-1]
            tokens += [Word(";")] if tokens else []
        tokens += [Word(before.strip(), item.marks)] if before else []
        tokens += qualifier_value(item, key, style, verbatim)
        tokens += [Word(after.strip(), item.marks)] if after else []
    times = {key: time for key, time in item.times.items() if key not in said}
    closing = [Word("(", item.marks), GLUE, *bracketed, Word(")", item.marks)] if bracketed else []
    return [*inline, *_period(times, is_perfect, item.marks), *closing]


def _period(times: dict[str, Time], is_perfect: bool, marks: Marks) -> list[Token]:
    start, end, moment = (times.get(key) for key in ("start", "end", "time"))
    texts = [moment.when] if moment and moment not in (start, end) else []
    if start and end:
        texts += [start.when] if start == end else [f"from {start.text}", f"to {end.text}"]
    elif start:
        texts.append(f"{'since' if is_perfect else 'from'} {start.text}")
    elif end:
        texts.append(f"until {end.text}")
    return [token for text in texts for token in _time_tokens(text, marks)]


def _time_tokens(text: str, marks: Marks) -> list[Token]:
    return [Word(text, marks), *[PAUSE] * (", " in text)]
