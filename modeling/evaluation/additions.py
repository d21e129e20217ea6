"""The words and numbers of a text that its graph does not account for."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from modeling.english.literals import MONTHS, find_dates
from modeling.english.names import demonym
from modeling.evaluation.numbers import extra_numbers
from modeling.kg.graph import Graph
from modeling.kg.names import fold, predicate_phrase
from modeling.masking.matching import EXACT, Match
from modeling.masking.normalise import initials

WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\W*\s|[\"“\n])\W*$")
_YEAR_RANGE = re.compile(r"\b(\d\d)\d\d[-–/](\d\d)\b(?![-/])")
_DOTTED = re.compile(r"[A-Z]\.[A-Z]")
_INFLECTION = re.compile(r"(?<=...)(?:ie[sd]|ings?|e[sd]|(?<!s)s|e|y)$")


class Additions:
    def __init__(self, text: str, graph: Graph, mentions: Sequence[Match], also: str = "") -> None:
        """`also` holds further words and numbers that the graph is known to allow."""
        self._text, self._graph, self._mentions = text, graph, mentions
        self._given = " ; ".join([*_given(graph), also])

    def words(self) -> Iterator[re.Match[str]]:
        """A predicate's words may be inflected or run together. A name's may not."""
        known = set(WORD.findall(fold(self._given)))
        phrases = [WORD.findall(fold(predicate_phrase(p))) for _, p, _ in self._graph.triples]
        stems = {_stem(w) for words in phrases for w in (*words, *map("".join, pairwise(words)))}
        spans = [match[:2] for match in self._mentions] + [d[:2] for d in find_dates(self._text)]
        for word in WORD.finditer(self._text):
            is_open = not any(start <= word.start() and word.end() <= end for start, end in spans)
            if is_open and fold(word[0]) not in known and _stem(fold(word[0])) not in stems:
                yield word

    def numbers(self) -> list[str]:
        whole = (match[:2] for match in self._mentions if match.share == EXACT)
        return extra_numbers(self._text, self._graph, self._given, whole)


def opens_sentence(word: re.Match[str]) -> bool:
    return bool(_SENTENCE_START.search(word.string, max(0, word.start() - 6), word.start()))


def _given(graph: Graph) -> Iterator[str]:
    entities = [graph.entity(term) for term in graph.terms]
    qualifiers = [qualifier for each in graph.statements for qualifier in each.qualifiers]
    for value in (*(entity.name for entity in entities), *(value for _, value in qualifiers)):
        yield value
        yield from (MONTHS[date.month - 1] for _, _, date in find_dates(value))
        yield from (f"{century}{year}" for century, year in _YEAR_RANGE.findall(value))
        yield value.replace(".", "") if _DOTTED.search(value) else ""
        for part in map(str.strip, value.split(",")):
            yield from (demonym(part) or "", *initials(part))
    yield from (detail for e in entities for detail in (e.type, e.description) if detail)
    for key in (*(triple.predicate for triple in graph.triples), *(key for key, _ in qualifiers)):
        yield from (predicate_phrase(key), *initials(predicate_phrase(key).title()))


def _stem(word: str) -> str:
    return _INFLECTION.sub("", word)
