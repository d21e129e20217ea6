"""Whether a text keeps to its graph, judged from the text, so that any system can be measured."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.metrics import TOKEN
from modeling.kg.graph import Graph
from modeling.kg.literals import NUMBER, Quantity
from modeling.kg.names import fold, predicate_phrase
from modeling.masking.matching import EXACT, Match, find_mentions, mention_order
from modeling.masking.template import SENTENCE_ENDS

_WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|[\"“])\W*$")
_PRONOUN = re.compile(r"s?he|its?|they|him|her|them|his|their|who|which|this|", re.IGNORECASE)
_INFLECTION = re.compile(r"(?<=...)(?:ie[sd]|ings?|e[sd]|(?<!s)s|e|y)$")
_USUALLY = 0.9
_LONGEST_LOOP = 12


class Findings(NamedTuple):
    unnamed: list[str]
    """Terms that the text leaves out."""
    by_alias: list[str]
    """Terms that are named only if the system is right about an alias."""
    invented_names: list[str]
    invented_numbers: list[str]
    repeats: bool


class Inspector:
    """Learns from the references which words are names, to know them in any case and position."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._capitalised: Counter[str] = Counter()
        self._written: Counter[str] = Counter()
        for text in (text for entry in entries for text in entry.references):
            for word in _WORD.finditer(text):
                if not _opens_sentence(word):
                    self._written[fold(word[0])] += 1
                    self._capitalised[fold(word[0])] += word[0][0].isupper()

    def inspect(self, output: Output, graph: Graph) -> Findings:
        text = output.text
        found = find_mentions(graph, text)
        aliases = [
            Match(mention.start, mention.end, mention.term, 0)
            for mention in output.mentions
            if not _PRONOUN.fullmatch(text, mention.start, mention.end)
        ]
        unfound = [term for term in graph.terms if all(match.term != term for match in found)]
        by_alias = [term for term in unfound if any(alias.term == term for alias in aliases)]
        return Findings(
            unnamed=[term for term in unfound if term not in by_alias],
            by_alias=by_alias,
            invented_names=self._invented_names(text, graph, found + aliases),
            invented_numbers=_invented_numbers(text, _given_words(graph), found),
            repeats=_repeats(text, found),
        )

    def _invented_names(self, text: str, graph: Graph, mentions: list[Match]) -> list[str]:
        known, stems = set(_WORD.findall(fold(_given_words(graph)))), _predicate_stems(graph)
        return [
            word[0]
            for word in _outside(_WORD.finditer(text), mentions)
            if (folded := fold(word[0])) not in known
            and self._is_name(word)
            and _stem(folded) not in stems
        ]

    def _is_name(self, word: re.Match[str]) -> bool:
        if written := self._written[fold(word[0])]:
            return self._capitalised[fold(word[0])] > _USUALLY * written
        return word[0][0].isupper() and not _opens_sentence(word)


def shares(outputs: Sequence[Output], entries: Sequence[Entry]) -> list[dict[str, tuple[int, int]]]:
    """For each text and each figure, a count and what it is out of."""
    inspector = Inspector(entries)
    rows = []
    for output, entry in zip(outputs, entries, strict=True):
        findings, terms = inspector.inspect(output, entry.graph), len(entry.graph.terms)
        planned = len(entry.graph.triples) > 1
        plan = output.plan or mention_order(entry.graph, output.text)
        rows.append(
            {
                "entity_coverage": (terms - len(findings.unnamed), terms),
                "named_by_alias": (len(findings.by_alias), terms),
                "all_named": (not findings.unnamed, 1),
                "invented_names": (bool(findings.invented_names), 1),
                "invented_numbers": (bool(findings.invented_numbers), 1),
                "repeats": (findings.repeats, 1),
                "fallback": (bool(output.fallback), output.fallback is not None),
                "plan_accuracy": (planned and plan in entry.mention_orders, planned),
            }
        )
    return rows


def _opens_sentence(word: re.Match[str]) -> bool:
    return bool(_SENTENCE_START.search(word.string, max(0, word.start() - 5), word.start()))


def _given_words(graph: Graph) -> str:
    names = (graph.entity(term).name for term in graph.terms)
    return " ; ".join([*names, *(predicate_phrase(triple.predicate) for triple in graph.triples)])


def _predicate_stems(graph: Graph) -> set[str]:
    """A predicate's words may be inflected or run together. A name's may not."""
    phrases = [_WORD.findall(fold(predicate_phrase(t.predicate))) for t in graph.triples]
    return {_stem(word) for words in phrases for word in (*words, *map("".join, pairwise(words)))}


def _stem(word: str) -> str:
    return _INFLECTION.sub("", word)


def _outside(spans: Iterable[re.Match[str]], mentions: list[Match]) -> Iterator[re.Match[str]]:
    for span in spans:
        if not any(m.start <= span.start() and span.end() <= m.end for m in mentions):
            yield span


def _invented_numbers(text: str, given: str, found: list[Match]) -> list[str]:
    known: set[Decimal] = {Quantity(number).value for number in NUMBER.findall(given)}
    whole = [match for match in found if match.share == EXACT]
    numbers = (number[0] for number in _outside(NUMBER.finditer(text), whole))
    return [number for number in numbers if Quantity(number).value not in known]


def _repeats(text: str, found: list[Match]) -> bool:
    """A stutter or loop, the same sentence twice, or the same words between the same entities."""
    tokens, position = [], 0
    for match in found:
        tokens += [*TOKEN.findall(text[position : match.start].lower()), f"<{match.term}>"]
        position = match.end
    tokens += TOKEN.findall(text[position:].lower())
    sentences = [
        tuple(run) for end, run in groupby(tokens, lambda t: t in SENTENCE_ENDS) if not end
    ]
    links = [
        (left.term, between, right.term)
        for left, right in pairwise(found)
        if _WORD.search(between := text[left.end : right.start]) and "." not in between
    ]
    said = [*(sentence for sentence in sentences if len(sentence) > 2), *links]
    return len(set(said)) < len(said) or any(
        tokens[start : start + size] == tokens[start + size : start + 2 * size]
        and _WORD.search("".join(tokens[start : start + size]))
        for size in range(1, _LONGEST_LOOP + 1)
        for start in range(len(tokens) - 2 * size + 1)
    )
