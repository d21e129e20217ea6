"""A sentence about a page's subject as tokens, in which each name, date and value is one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from modeling.english.literals import YEAR
from modeling.english.words import PREPOSITIONS
from modeling.kg import classes
from modeling.kg.names import DATE_ID, NUMBER_ID, global_id, without_qualifier
from pipelines.mining.pages import Page
from pipelines.mining.values import Found, Sentence, find_value
from pipelines.wikitext.facts import InfoboxFact

_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)|[\"“”]")
_TOKEN = re.compile(r"['’]s\b|\w+(?:[-–.]\w+|['’](?!s\b)\w+|,\d{3})*|\S")
_FRONTED = re.compile(
    rf"(?:[A-Z][a-z]+(?:ed|ing)|Born|Built|Written|Known|Set|Today|Currently|Originally"
    rf"|{'|'.join(sorted(map(str.capitalize, PREPOSITIONS)))})\b"
)
_OPENING = re.compile(r"(?:The |the )?[\"“]?")
_PRONOUN = re.compile(
    r"(?:(?P<owner>[Ii]ts|[Hh]is|[Hh]er|[Tt]heir)|[Ii]t|[Ss]?[Hh]e|She|[Tt]hey)(?= )"
)
_COPULA_SOON = re.compile(r"(?:[a-z]+ ){1,3}(?:is|was|are|were) ")
_THE_NOUN = re.compile(r"[Tt]h(?:e|is) ([a-z]+)\b")


class Claim(NamedTuple):
    """A fact whose value a token is."""

    predicate: str
    term: str
    target: str | None


class Token(NamedTuple):
    text: str
    kind: str = "word"
    """Or one of the kinds of value."""
    claims: tuple[Claim, ...] = ()
    end: int = 0

    @property
    def word(self) -> str:
        """Empty for a name or a value."""
        return self.text if self.kind == "word" else ""


class Outline(NamedTuple):
    """The tokens on either side of the subject."""

    fronted: list[Token]
    rest: list[Token]
    reference: str
    """How the subject is given: `name`, `pronoun`, `possessive`, or `implied` by "The capital"."""


def outlines(page: Page) -> Iterator[tuple[Sentence, Outline]]:
    """The sentences that open with the page's subject, or with a phrase and then the subject."""
    name = without_qualifier(page.title)
    names = sorted({name, name.partition(",")[0], *page.subject_names[:1]}, key=len, reverse=True)
    first = page.sentences[0].text if page.sentences else ""
    # What the article may call its subject: "the film", "the village".
    nouns = set(re.findall(r"[a-z]+", f"{page.subject_type} {name.lower()} {_kind_words(first)}"))
    gid, kinds = global_id(page.title), classes.of_type(page.subject_type)

    def is_subject(noun: str) -> bool:
        return not page.is_person and (
            noun in nouns or frozenset() < classes.of_type(noun) <= kinds
        )

    for sentence in page.sentences:
        if found := _subject(sentence, names, gid, is_subject):
            start, end, reference = found
            before, after = tokens_of(sentence, page.facts, [(0, start), (end, len(sentence.text))])
            yield sentence, Outline(before, after, reference)


def _kind_words(first_sentence: str) -> str:
    found = re.search(
        r" (?:is|was) (?:an?|the) (.*?)(?:[,.]| (?:in|of|by|on|that|\w+ed) )", first_sentence
    )
    return found[1].rpartition(" ")[2] if found else ""


def _subject(
    sentence: Sentence, names: list[str], gid: str, is_subject: Callable[[str], bool]
) -> tuple[int, int, str] | None:
    text = sentence.text
    starts = [0]
    if _FRONTED.match(text):
        starts += [comma.end() for comma in re.finditer(", ", text[:160])]
    for start in starts:
        opened = _OPENING.match(text, start)
        at = opened.end() if opened else start
        ends = [m.end for m in sentence.mentions if m.gid == gid and m.start in (start, at)]
        ends += [a + len(name) for a in (start, at) for name in names if text.startswith(name, a)]
        if ends and not text[max(ends) : max(ends) + 1].isalnum():
            if text.startswith(("'s ", "’s "), max(ends)):
                return start, max(ends) + 2, "possessive"
            return start, max(ends), "name"
        if pronoun := _PRONOUN.match(text, start):
            return start, pronoun.end(), "possessive" if pronoun["owner"] else "pronoun"
        if noun := _THE_NOUN.match(text, start):
            if not is_subject(noun[1]):
                is_owned = _COPULA_SOON.match(text, noun.start(1))
                return (start, noun.start(1), "implied") if is_owned else None
            if text.startswith(("'s ", "’s "), noun.end()):
                return start, noun.end() + 2, "possessive"
            return start, noun.end(), "pronoun"
    return None


def tokens_of(
    sentence: Sentence, facts: Iterable[InfoboxFact], stretches: list[tuple[int, int]]
) -> list[list[Token]]:
    """The tokens of each stretch, without what stands in brackets."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), sentence.text)
    whole = _whole_spans(sentence, facts)
    found = []
    for position, stop in stretches:
        tokens: list[Token] = []
        while match := _TOKEN.search(text, position, stop):
            token = whole.get(match.start()) or _plain(match, is_first=not match.start())
            position = token.end
            if tokens and _are_one_name(tokens[-1], token):
                token = Token(f"{tokens.pop().text} {token.text}", "name", end=token.end)
            tokens.append(token)
        found.append(tokens)
    return found


def _whole_spans(sentence: Sentence, facts: Iterable[InfoboxFact]) -> dict[int, Token]:
    """Values and masked mentions, by where they start. The longest value there has the claims."""
    text, tokens = sentence.text, {}
    for start, end, gid, _ in sentence.mentions:
        if gid == DATE_ID or (gid != NUMBER_ID and not text[start:end].islower()):
            tokens[start] = Token(text[start:end], "date" if gid == DATE_ID else "name", end=end)
    values: dict[int, list[tuple[Found, InfoboxFact]]] = defaultdict(list)
    for fact in facts:
        for found in find_value(fact, sentence):
            values[found.start].append((found, fact))
    for start, rivals in values.items():
        longest = max((found for found, _ in rivals), key=lambda found: found.end)
        claims = {f.predicate: Claim(f.predicate, longest.term, f.target) for _, f in rivals}
        tokens[start] = Token(
            text[start : longest.end], longest.kind, (*claims.values(),), longest.end
        )
    return tokens


def _plain(match: re.Match[str], is_first: bool) -> Token:
    word = match[0]
    if word[0].isdecimal():
        return Token(word, "date" if YEAR.fullmatch(word) else "number", end=match.end())
    if word[0].isupper() and not is_first:
        return Token(word, "name", end=match.end())
    return Token(word.lower(), end=match.end())


def _are_one_name(first: Token, second: Token) -> bool:
    return first.kind == second.kind == "name" and not first.claims and not second.claims
