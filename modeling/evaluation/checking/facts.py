"""Deciding whether a text states one statement, by a few questions to an NLI model.

The text is the premise and the worded statement the hypothesis, after Dušek and Kasner (2020).
"""

import math
import re
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from modeling.english.literals import NUMBER, parse_date
from modeling.english.names import demonym
from modeling.english.values import read_value
from modeling.evaluation.checking.claims import Claims
from modeling.evaluation.checking.nli import Answer
from modeling.evaluation.checking.verdicts import Finding, Status
from modeling.evaluation.numbers import WrittenNumber, numbers_in, spelt_as_in
from modeling.kg.graph import Entity, Graph, Qualifiers, Statement, Triple
from modeling.kg.names import predicate_key, without_qualifier
from modeling.masking.matching import find_mentions

# Log-odds, chosen with `benchmarks/check.py --tuning`.
_ENTAILED = 0.0
_ENTAILED_WITH_BOTH_NAMES = -2.0
"""A text that names both ends and seems unsure has mostly just used other words."""
_ENTAILED_WITHOUT_A_NAME = 3.5
"""The model fills in what it knows of the world: that Athens is in Greece."""
_CONTRADICTED = 2.0
_SURE = 2.0
_REVERSAL_MARGIN = 0.15

_SYMMETRIC = re.compile(
    r"\b(?:spouse|married|sibling|partner|relative|friend|colleague|rival|neighbou?r|border|twin"
    r"|sister city|related|associated|affiliated|adjacent|similar|same as|different from"
    r"|opposite|synonym|antonym|near"
    r"|also known|alias|nickname|(?:alternative|full|other) ?name)"
)
_FLAGS = ("true", "false", "yes", "no")

Inquiry = Generator[str, Answer, list[Finding]]
"""Yields each claim and is sent the answer, so that many inquiries can share a batch."""


@dataclass(frozen=True)
class TextReading:
    """One text, read against its graph."""

    text: str
    graph: Graph
    claims: Claims

    def inquire(self, statement: Statement) -> Inquiry:
        triple, qualifiers = statement
        written = tuple(q for q in qualifiers if self._has_value(q[1]))
        # Qualifiers come first because they set the tense: "owned until 2014" is not "owns".
        for said in [written, ()] if written else [()]:
            claim = self._claim(triple, said)
            answer = yield claim
            if answer.entailment > _ENTAILED:
                break
        if triple in self._implied and _fault(answer) == "missing":
            return [Finding(triple, "stated", claim)]
        if self._has_direction(triple, claim):
            backward = yield self._claim(_mirrored(triple), said)
            if _prefers(backward, answer):
                return [Finding(triple, "reversed", claim)]
        if (status := (yield from self._status(triple, claim, answer))) != "stated":
            return [Finding(triple, status, claim)]
        faults = yield from self._qualifier_faults(statement, written, said)
        return faults or [Finding(triple, "stated", claim)]

    def _claim(self, triple: Triple, qualifiers: Qualifiers) -> str:
        return self._respelt(triple, self.claims.worded(self.graph, triple, qualifiers))

    def _plain_claim(self, triple: Triple) -> str:
        return self._respelt(triple, self.claims.plain(self.graph, triple))

    def _respelt(self, triple: Triple, claim: str) -> str:
        """A model does not see that 82551 is 82,551, or that Ajax is Ajax (amateurs)."""
        subject = self.graph.entity(triple.subject).name
        if subject not in self.text and self._short_names[without_qualifier(subject)] == 1:
            claim = claim.replace(subject, without_qualifier(subject))
        return spelt_as_in(self.text, claim)

    def _has_direction(self, triple: Triple, claim: str) -> bool:
        value = self.graph.entity(triple.object).name
        # The writer puts a common noun in lower case, and says some values in other words.
        # It may mistake a name for a common noun, but then the text has kept the capitals.
        is_said_as_given = _mentions(value, claim) and (
            value in claim or value.lower() not in claim or value in self.text
        )
        return is_said_as_given and not (
            read_value(value).kind not in ("name", "common")
            or _SYMMETRIC.search(predicate_key(triple.predicate))
            or _mirrored(triple) in self.graph.triples
        )

    def _status(self, triple: Triple, claim: str, answer: Answer) -> Generator[str, Answer, Status]:
        subject, value = (self.graph.entity(term).name for term in (triple.subject, triple.object))
        has_value = self._has_value(value)
        if not has_value and (parse_date(value) or _amount(value) is not None):
            return _fault(answer)
        # "S died" says that its status is "deceased" without that word.
        needs_value = _mentions(value, claim)
        if not self._has_value(subject) or (needs_value and not has_value):
            return "stated" if answer.entailment > _ENTAILED_WITHOUT_A_NAME else _fault(answer)
        if answer.entailment > _ENTAILED_WITH_BOTH_NAMES:
            return "stated"
        plain_claim = self._plain_claim(triple)
        plain = yield plain_claim
        if plain.entailment <= _SURE:
            return _fault(answer)
        if self._has_direction(triple, plain_claim):
            backward = yield self._plain_claim(_mirrored(triple))
            if _prefers(backward, plain):
                return "reversed"
        return "stated"

    def _qualifier_faults(
        self, statement: Statement, written: Qualifiers, said: Qualifiers
    ) -> Inquiry:
        """`written` have their values somewhere in the text, and `said` are known to be stated."""
        faults = []
        for qualifier in (q for q in statement.qualifiers if q not in said):
            claim = self._claim(statement.triple, (*said, qualifier))
            answer = yield claim
            if answer.entailment <= _needed(qualifier[1], qualifier in written):
                faults.append(Finding(statement.triple, _fault(answer), claim, (qualifier,)))
        return faults

    def _has_value(self, value: str) -> bool:
        """A model overlooks a digit or a short phrase, so these are looked for as well."""
        if value.lower() in _FLAGS:
            return True
        if (amount := _amount(value)) is not None:
            return amount in (0, 1) or any(number.says(amount) for number in self._numbers)
        return _mentions(value, self.text)

    @cached_property
    def _implied(self) -> set[Triple]:
        return self.claims.implied(self.graph)

    @cached_property
    def _short_names(self) -> Counter[str]:
        return Counter(without_qualifier(self.graph.entity(term).name) for term in self.graph.terms)

    @cached_property
    def _numbers(self) -> list[WrittenNumber]:
        return list(numbers_in(self.text))


def _needed(value: str, is_written: bool) -> float:
    """For a qualifier. `$` may stand for `USD`, but nothing stands for a number."""
    if is_written:
        return _ENTAILED
    return math.inf if NUMBER.search(value) else _ENTAILED_WITHOUT_A_NAME


def _prefers(backward: Answer, forward: Answer) -> bool:
    """A model often accepts both directions, but it prefers the one that the text has."""
    margin = _REVERSAL_MARGIN if backward.entailment > _SURE else _SURE
    return backward.entailment > max(_ENTAILED_WITH_BOTH_NAMES, forward.entailment + margin)


def _mirrored(triple: Triple) -> Triple:
    return Triple(triple.object, triple.predicate, triple.subject)


def _mentions(name: str, text: str) -> bool:
    adjective = demonym(name)
    alone = Graph((Triple(name, "", name),), {name: Entity(name)})
    return bool((adjective and adjective in text) or find_mentions(alone, text))


def _amount(value: str) -> Decimal | None:
    if read_value(value).kind not in ("number", "year", "quantity"):
        return None
    amounts = [number.value for number in numbers_in(value)]
    return amounts[0] if len(amounts) == 1 else None


def _fault(answer: Answer) -> Status:
    return "contradicted" if answer.contradiction > _CONTRADICTED else "missing"
