"""Whether a text keeps to its graph, judged from the text, so that any system can be measured."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from modeling.evaluation.additions import WORD, Additions, opens_sentence
from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.metrics import TOKEN
from modeling.kg.graph import Graph
from modeling.kg.names import fold
from modeling.masking.matching import Match, find_mentions, mention_order
from modeling.masking.template import SENTENCE_ENDS

_PRONOUN = re.compile(r"s?he|its?|they|him|her|them|his|their|who|which|this|", re.IGNORECASE)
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
            for word in WORD.finditer(text):
                if not opens_sentence(word):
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
        additions = Additions(text, graph, found + aliases)
        return Findings(
            unnamed=[term for term in unfound if term not in by_alias],
            by_alias=by_alias,
            invented_names=[word[0] for word in additions.words() if self._is_name(word)],
            invented_numbers=additions.numbers(),
            repeats=_repeats(text, found),
        )

    def _is_name(self, word: re.Match[str]) -> bool:
        if written := self._written[fold(word[0])]:
            return self._capitalised[fold(word[0])] > _USUALLY * written
        return word[0][0].isupper() and not opens_sentence(word)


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
        if WORD.search(between := text[left.end : right.start]) and "." not in between
    ]
    said = [*(sentence for sentence in sentences if len(sentence) > 2), *links]
    return len(set(said)) < len(said) or any(
        tokens[start : start + size] == tokens[start + size : start + 2 * size]
        and WORD.search("".join(tokens[start : start + size]))
        for size in range(1, _LONGEST_LOOP + 1)
        for start in range(len(tokens) - 2 * size + 1)
    )
