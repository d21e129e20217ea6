"""Saying every triple of a graph with plain sentence patterns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from modeling.kg.graph import Graph
from modeling.kg.literals import has_unit
from modeling.masking.entity_types import nature_of
from modeling.masking.template import CLINGING, GLUE, SENTENCE_ENDS, Ref, Template
from modeling.patterns import lexicon
from modeling.patterns.facts import Fact, facts_by_sentence
from modeling.patterns.grammar import object_kind
from modeling.patterns.nouns import in_plural
from modeling.patterns.wordings import OBJECT, SUBJECT, Wordings
from modeling.planning.plan import Plan

# Punctuation inside a word (`co-founder`, `km/h`, `U.S.`) stays there.
_TOKEN = re.compile(
    r"\{subject\}|\{object\}|['’]s\b|(?:\w\.){2,}|[^\s{(\[\"“,;:.!?)\]”]+(?:[.,:]\w+)*|\S"
)
_SHARES_SUBJECT = re.compile(r"\{subject\} (?!and |or )[a-z](?!.*(?:[!?;]|\. ))")


def write(graph: Graph, plan: Plan, wordings: Wordings | None = None) -> Template:
    writer = _Writer(graph, plan)
    sentences = facts_by_sentence(graph, plan, wordings or {})
    return [token for facts in sentences for token in writer.sentence(facts)]


class _Writer:
    def __init__(self, graph: Graph, plan: Plan) -> None:
        self.graph = graph
        self.position = {term: position for position, term in enumerate(plan.order)}
        self.named: set[str] = set()
        self.natures = {term: nature_of(own, term) for term, own in graph.by_subject().items()}

    def sentence(self, facts: list[Fact]) -> Template:
        clauses: list[Template] = []
        for run in _runs(facts, keep_order=self.graph.plan is not None):
            if _stands_alone(run[0]):
                clauses.append(self._worded(run[0]))
            elif clauses and (relative := self._relative_clause(clauses[-1], run)):
                clauses[-1] += [",", *relative]
            else:
                clauses.append(self._clause(run))
            self.named.update(*([f.subject, *f.other_subjects, *f.objects] for f in run))
        tokens = _joined(clauses)
        return tokens if tokens[-1] in SENTENCE_ENDS else [*tokens, "."]

    def _clause(self, run: list[Fact]) -> Template:
        first, subject = run[0], Ref(run[0].subject)
        if len(run) == 1 and self._opens_with_object(first):
            return [*self._values(first), "is", "the", *_tokens(first.reading.words), "of", subject]
        nouns = [fact for fact in run if fact.is_noun]
        verbs = listed([self._verb_phrase(fact) for fact in run if not fact.is_noun])
        if not nouns:
            return [*listed([[Ref(s)] for s in (first.subject, *first.other_subjects)]), *verbs]
        if not verbs:
            return self._noun_clause(nouns)
        if first.is_noun:
            return [subject, ",", *self._owned("whose", nouns), ",", *verbs]
        is_thing = self.natures[subject.term] == "thing"
        more = self._owned("its", nouns) if is_thing else self._noun_clause(nouns)
        return [subject, *verbs, *([";"] if len(nouns) > 1 else [",", "and"]), *more]

    def _opens_with_object(self, fact: Fact) -> bool:
        """Whether the plan asks for "O is the capital of S"."""
        value, *others = fact.objects
        if others or not fact.is_noun or fact.subject in self.named:
            return False
        earlier = self.position.get(value, 0) < self.position.get(fact.subject, 0)
        return earlier and object_kind(self.graph.entity(value).name) == "name"

    def _noun_clause(self, facts: list[Fact]) -> Template:
        """The subject is named once. What is not known to be a thing is never "it"."""
        subject = Ref(facts[0].subject)
        (noun, values), *others = map(self._noun_and_values, facts)
        if "of" in noun and self.graph.entity(subject.term).name[-1].isalpha():
            first = [subject, "'s", *noun, *values]
        else:
            first = ["the", *noun, "of", subject, *values]
        owner = "its" if others and self.natures[subject.term] == "thing" else "the"
        return listed([first, *([owner, *noun, *values] for noun, values in others)])

    def _relative_clause(self, before: Template, run: list[Fact]) -> Template | None:
        """The run as a clause on the value that was named last, where English allows one."""
        subject = Ref(run[0].subject)
        if before[-1] != subject or before.count(subject) > 1 or before[-2:-1] == ["and"]:
            return None
        if all(fact.is_noun for fact in run):
            return self._owned("whose", run)
        pronoun = {"person": "who", "thing": "which"}.get(self.natures[subject.term])
        if pronoun is None or any(fact.is_noun for fact in run):
            return None
        return [pronoun, *listed([self._verb_phrase(fact) for fact in run])]

    def _owned(self, owner: str, facts: list[Fact]) -> Template:
        return listed([[owner, *noun, *rest] for noun, rest in map(self._noun_and_values, facts)])

    def _noun_and_values(self, fact: Fact) -> tuple[Template, Template]:
        words = fact.reading.words.split()
        many = in_plural(words) if len(fact.objects) > 1 else None
        return _tokens(" ".join(many or words)), ["are" if many else "is", *self._values(fact)]

    def _verb_phrase(self, fact: Fact) -> Template:
        if fact.wording:
            return self._worded(fact)[1:]
        words = fact.reading.words.split()
        if fact.objects[1:] and "the" in words[:-1] and words[-1] not in lexicon.PREPOSITIONS:
            start = words.index("the") + 1  # "has the parts A and B"
            words[start:] = in_plural(words[start:]) or words[start:]
        return [*_tokens(" ".join(words)), *self._values(fact)]

    def _worded(self, fact: Fact) -> Template:
        tokens = _tokens(fact.wording or "")
        slots: dict[str | Ref, Template] = {
            SUBJECT: [Ref(fact.subject)],
            OBJECT: self._values(fact),
        }
        sentence = tokens[:-1] if tokens[-1] == "." else tokens
        return [part for token in sentence for part in slots.get(token, [token])]

    def _values(self, fact: Fact) -> Template:
        return listed([[Ref(value), *self._unit(fact, value)] for value in fact.objects])

    def _unit(self, fact: Fact, value: str) -> Template:
        said = fact.wording or has_unit(self.graph.entity(value).name)
        return [] if said else _tokens(fact.reading.unit)


def _runs(facts: list[Fact], keep_order: bool) -> Iterator[list[Fact]]:
    """The facts of each clause: neighbours about one subject, or one value in the user's words."""
    for (_, alone), run in groupby(facts, lambda fact: (fact.subject, _stands_alone(fact))):
        if alone:
            yield from ([replace(fact, objects=[value])] for fact in run for value in fact.objects)
        elif keep_order:
            # A clause has its nouns together and its verbs together, so it can turn only once.
            turns = [list(alike) for _, alike in groupby(run, lambda fact: fact.is_noun)]
            yield from (list(chain(*turns[i : i + 2])) for i in range(0, len(turns), 2))
        else:
            yield list(run)


def _stands_alone(fact: Fact) -> bool:
    """A user's wording can be joined or take a list only if it reads "S verb ... O"."""
    if fact.wording is None:
        return False
    takes_values = len(fact.objects) == 1 or fact.wording.rstrip(".").endswith(OBJECT)
    return not (_SHARES_SUBJECT.match(fact.wording) and takes_values)


def _tokens(text: str) -> Template:
    """Spaced as they were written."""
    tokens: Template = []
    for match in _TOKEN.finditer(text):
        touches = match.start() and not text[match.start() - 1].isspace()
        tokens += [GLUE, match[0]] if touches and match[0] not in CLINGING else [match[0]]
    return tokens


def listed(parts: Sequence[Template]) -> Template:
    """A, B and C; with a comma before "and" where a part has an "and" of its own."""
    tokens: Template = []
    nested = any("and" in part for part in parts)
    for number, part in enumerate(parts):
        if 0 < number == len(parts) - 1:
            tokens += [",", "and"] if nested else ["and"]
        elif number:
            tokens.append(",")
        tokens += part
    return tokens


def _joined(clauses: list[Template]) -> Template:
    """Two short clauses make one sentence; more would be hard to follow."""
    tokens = clauses[0]
    short = len(clauses) == 2 and not any("and" in clause or "," in clause for clause in clauses)
    for clause in clauses[1:]:
        if tokens[-1] not in SENTENCE_ENDS:
            tokens += [",", "and"] if short else ["."]
        tokens += clause
    return tokens
