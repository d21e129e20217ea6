"""The words for a value's qualifiers: "as an engineer from 2012 to 2018"."""

import re

from modeling.english.clauses import GLUE, PAUSE, SEMICOLON, Marks, Token, Word, listed
from modeling.english.dates import Time
from modeling.english.values import grouped, quoted, read_value
from modeling.kg import classes
from modeling.patterns.qualifiers import qualifier_order, qualifier_wording
from modeling.writing.articles import definite, in_lower_case, indefinite
from modeling.writing.facts import Item

_ONE_OF_ITS_KIND = re.compile(
    r"(?i)(?:chief|head|vice[ -]|c[a-z]o$|president|chair|managing director|acting "
    r"|(?:secretary|treasurer|captain|moderator|coordinator|buyer|seller|supplier)$)"
)
_REASON = re.compile(r"\W?(?:for|in recognition) ")
_VALUE = re.compile(r"\{(a|amount|quoted|)\}")


def qualifier_tokens(item: Item, said: set[str], is_perfect: bool, verbatim: bool) -> list[Token]:
    """All that the frame itself has not `said`: phrases, times, quotations and last brackets."""
    phrases: list[Token] = []
    quotations: list[Token] = []
    bracketed: list[Token] = []
    for key in sorted(item.qualifiers.keys() - said, key=qualifier_order):
        wording = qualifier_wording(key, all(map(_is_a_count, item.qualifiers[key])))
        is_text = "{quoted}" in wording or any(
            read_value(text).kind == "text" for text in item.qualifiers[key]
        )
        tokens = quotations if is_text else phrases
        if wording[0] == "(":
            tokens, wording = bracketed, wording[1:-1]
            tokens += [SEMICOLON] * bool(tokens)
        before, style, after = (part.strip() for part in _VALUE.split(wording, maxsplit=1))
        if key == "award rationale" and _REASON.match(item.qualifiers[key][0]):
            before = ""
        tokens += [Word(before, item.marks)] * bool(before)
        tokens += qualifier_value(item, key, style, verbatim)
        tokens += [Word(after, item.marks)] * bool(after)
    times = {key: time for key, time in item.times.items() if key not in said}
    closing = [Word("(", item.marks), GLUE, *bracketed, Word(")", item.marks)] * bool(bracketed)
    return [*phrases, *_period(times, is_perfect, item.marks), *quotations, *closing]


def qualifier_value(item: Item, key: str, style: str, verbatim: bool) -> list[Token]:
    if key in item.times:
        return _time_tokens(item.times[key].text, item.marks)
    texts = (text if verbatim else _spelled(text, style) for text in item.qualifiers[key])
    return listed([[Word(" ".join(text.split()), item.marks)] for text in texts])


def _is_a_count(text: str) -> bool:
    return text.isdigit() and text != "1" and read_value(text).kind == "number"


def _spelled(given: str, style: str) -> str:
    value = read_value(given)
    if value.kind == "text" or style == "quoted":
        return quoted(given)
    if value.kind not in ("name", "common"):
        return grouped(value.text) if style == "amount" else value.text
    if style != "a":
        return f"{definite(given, frozenset())} {given}"
    # A role is a job, which takes an article, or a character, which takes none.
    is_job = given.islower() or "person" in classes.of_type(given)
    if not is_job or _ONE_OF_ITS_KIND.match(given):
        return given
    return f"{indefinite(noun := in_lower_case(given))} {noun}"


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
