"""Graphs and texts in, verdicts out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from modeling.errors import FactscribeError
from modeling.evaluation.additions import Additions
from modeling.evaluation.checking.claims import Claims
from modeling.evaluation.checking.excerpts import Excerpts
from modeling.evaluation.checking.facts import Inquiry, TextReading
from modeling.evaluation.checking.inputs import checked_text, pairs_in
from modeling.evaluation.checking.names import extra_names
from modeling.evaluation.checking.nli import Answer, NliModel
from modeling.evaluation.checking.verdicts import Finding, Verdict
from modeling.evaluation.settings import NLI_MODEL
from modeling.kg.graph import Graph
from modeling.masking.matching import find_mentions

_PAIRS_AT_ONCE = 32

Pairs = Iterable[tuple[Graph | Iterable[Sequence[object]], str]] | str | os.PathLike[str]


class Checker:
    """Judges whether texts say their triples, whoever wrote them. Threads can share it.

    >>> pair = [("Acme", "owns", "Bolt")], "Acme is owned by Bolt."
    >>> Checker.load().check([pair])[0].problems()
    ['reversed: Acme | owns | Bolt']
    """

    def __init__(self, model: NliModel, claims: Claims) -> None:
        self._model, self._claims = model, claims

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] = NLI_MODEL,
        *,
        wordings: str | os.PathLike[str] | None = None,
    ) -> "Checker":
        """`model` is a hub name or a folder, which is read at the first check.

        `wordings` is a file of your own sentences, which say what your predicates mean.
        """
        return cls(NliModel(os.fspath(model)), Claims(wordings))

    def check(self, pairs: Pairs) -> list[Verdict]:
        """A verdict for each (triples, text), in order. `pairs` may also be a file of pairs."""
        return list(self.stream(pairs))

    def stream(self, pairs: Pairs) -> Iterator[Verdict]:
        """As `check`, holding only a batch of pairs in memory."""
        readings = (TextReading(text, graph, self._claims) for graph, text in _checked(pairs))
        while batch := list(islice(readings, _PAIRS_AT_ONCE)):
            inquiries: list[tuple[Excerpts, Inquiry]] = []
            for reading in batch:
                excerpts = Excerpts(reading.text)
                inquiries += [(excerpts, reading.inquire(s)) for s in reading.graph.statements]
            found = iter(self._conclusions(inquiries))
            for reading in batch:
                findings = chain.from_iterable(islice(found, len(reading.graph.statements)))
                yield self._verdict(reading, tuple(findings))

    def _conclusions(self, inquiries: list[tuple[Excerpts, Inquiry]]) -> list[list[Finding]]:
        """Each round puts the next question of every open inquiry to the model."""
        concluded: dict[int, list[Finding]] = {}
        replies: dict[int, Answer | None] = dict.fromkeys(range(len(inquiries)))
        while replies:
            questions = {}
            for number, reply in replies.items():
                excerpts, inquiry = inquiries[number]
                try:
                    claim = next(inquiry) if reply is None else inquiry.send(reply)
                    questions[number] = excerpts.about(claim), claim
                except StopIteration as end:
                    concluded[number] = end.value
            answers = self._model.answers(questions.values())
            replies = {number: answers[question] for number, question in questions.items()}
        return [concluded[number] for number in range(len(inquiries))]

    def _verdict(self, reading: TextReading, findings: tuple[Finding, ...]) -> Verdict:
        text, graph = reading.text, reading.graph
        worded = " ; ".join(finding.claim for finding in findings)
        additions = Additions(text, graph, find_mentions(graph, text), also=worded)
        names = extra_names(additions.words(), graph, self._model.is_usually_capitalised)
        return Verdict(text, findings, tuple(names), tuple(additions.numbers()))


def _checked(pairs: Any) -> Iterator[tuple[Graph, str]]:
    if isinstance(pairs, str | os.PathLike):
        yield from ((record.graph, text) for record, text in pairs_in(os.fspath(pairs)))
        return
    for pair in pairs:
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise FactscribeError(f"a pair is a list of triples and a text: got {pair!r:.80}")
        yield Graph.of(pair[0]), checked_text(pair[1])
