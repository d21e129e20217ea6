"""Deciding whether a text states one statement, by a few questions to an NLI model.

The text is the premise and the worded statement the hypothesis, after Dušek and Kasner (2020).
"""

import re
from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

from modeling.english.literals import NUMBER, parse_date, parse_quantity
from modeling.english.names import demonym
from modeling.evaluation.checking.claims import Claims
from modeling.evaluation.checking.nli import Answer
from modeling.evaluation.checking.verdicts import Finding, Status
from modeling.evaluation.numbers import WrittenNumber, numbers_in
from modeling.kg.graph import Graph, Qualifiers, Statement, Triple
from modeling.kg.names import predicate_key
from modeling.masking.matching import find_mentions

ENTAILED = 0.0
CONTRADICTED = 2.0
REVERSAL_MARGIN = 0.5

_SYMMETRIC = re.compile(
    r"\b(?:spouse|married|sibling|partner|relative|friend|colleague|rival|neighbou?r|border|twin"
    r"|sister city|related|associated|affiliated|adjacent|similar|same as|different from"
    r"|opposite|synonym|antonym|near)"
)
_FLAGS = ("true", "false", "yes", "no")

Inquiry = Generator[str, Answer, list[Finding]]
"""Yields each claim and is sent the answer, so that many inquiries can share a batch."""


@dataclass(frozen=True)
class Reading:
    """One text, read against its graph."""

    text: str
    graph: Graph
    claims: Claims

    def inquire(self, statement: Statement) -> Inquiry:
        triple, qualifiers = statement
        written = tuple(q for q in qualifiers if self._has_value(q[1]))
        # Qualifiers come first because they set the tense: "owned until 2014" is not "owns".
        attempts = [written, ()] if written else [()]
        for said in attempts:
            claim = self.claims.worded(self.graph, triple, said)
            answer = yield claim
            if answer.entailment > ENTAILED:
                break
        if (yield from self._is_reversed(triple, said, answer)):
            return [Finding(triple, "reversed", claim)]
        if not self._states(triple, answer):
            return [Finding(triple, _fault(answer), claim)]
        faults = yield from self._qualifier_faults(statement, written, said)
        return faults or [Finding(triple, "stated", claim)]

    def _states(self, triple: Triple, answer: Answer) -> bool:
        value = self.graph.entity(triple.object).name
        return answer.entailment > ENTAILED and (not _is_literal(value) or self._has_value(value))

    def _is_reversed(
        self, triple: Triple, qualifiers: Qualifiers, forward: Answer
    ) -> Generator[str, Answer, bool]:
        """A model often accepts both directions, but it prefers the one that the text has."""
        subject, predicate, value = triple
        mirrored = Triple(value, predicate, subject)
        if (
            _is_literal(self.graph.entity(value).name)
            or _SYMMETRIC.search(predicate_key(predicate))
            or mirrored in self.graph.triples
        ):
            return False
        backward = yield self.claims.worded(self.graph, mirrored, qualifiers)
        return backward.entailment > max(ENTAILED, forward.entailment + REVERSAL_MARGIN)

    def _qualifier_faults(
        self, statement: Statement, written: Qualifiers, said: Qualifiers
    ) -> Inquiry:
        """`written` have their values somewhere in the text, and `said` are known to be stated."""
        faults = []
        for qualifier in (q for q in statement.qualifiers if q not in said):
            claim = self.claims.worded(self.graph, statement.triple, (*said, qualifier))
            answer = yield claim
            if qualifier not in written or answer.entailment <= ENTAILED:
                faults.append(Finding(statement.triple, _fault(answer), claim, (qualifier,)))
        return faults

    def _has_value(self, value: str) -> bool:
        """A model overlooks a digit or a short phrase, so these are looked for as well."""
        if value.lower() in _FLAGS or ((adjective := demonym(value)) and adjective in self.text):
            return True
        if quantity := parse_quantity(value):
            amount = abs(quantity.value)
            return amount in (0, 1) or any(number.says(amount) for number in self._numbers)
        return bool(find_mentions(Graph((Triple("", "", value),)), self.text))

    @cached_property
    def _numbers(self) -> list[WrittenNumber]:
        return list(numbers_in(self.text))


def _is_literal(value: str) -> bool:
    return bool(parse_date(value) or parse_quantity(value) or NUMBER.fullmatch(value))


def _fault(answer: Answer) -> Status:
    return "contradicted" if answer.contradiction > CONTRADICTED else "missing"
