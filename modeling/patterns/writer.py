"""Saying every triple of a graph with plain sentence patterns."""

import re
from collections.abc import Sequence
from itertools import groupby

from modeling.kg.graph import Graph
from modeling.kg.literals import parse_quantity
from modeling.masking.template import SENTENCE_ENDS, Ref, Template
from modeling.patterns import lexicon
from modeling.patterns.facts import Fact, facts_by_sentence
from modeling.patterns.grammar import head_position, object_kind
from modeling.patterns.wordings import OBJECT, SUBJECT, Wordings
from modeling.planning.plan import Plan

# Punctuation inside a word (`co-founder`, `km/h`, `U.S.`) stays there.
_TOKEN = re.compile(
    r"\{subject\}|\{object\}|['’]s\b|(?:\w\.){2,}|[^\s{(\[\"“,;:.!?)\]”]+(?:[.,:]\w+)*|\S"
)


def write(graph: Graph, plan: Plan, wordings: Wordings | None = None) -> Template:
    writer = _Writer(graph, plan)
    sentences = facts_by_sentence(graph, plan, wordings or {})
    return [token for facts in sentences for token in writer.sentence(facts)]


class _Writer:
    def __init__(self, graph: Graph, plan: Plan) -> None:
        self.graph = graph
        self.position = {term: position for position, term in enumerate(plan.order)}
        self.named: set[str] = set()

    def sentence(self, facts: list[Fact]) -> Template:
        """A clause for each run of facts about one subject."""
        clauses: list[Template] = []
        last: Fact | None = None
        for (_, own), grouped in groupby(facts, lambda fact: (fact.subject, _stands_alone(fact))):
            run = list(grouped)
            if own:
                clauses += [self._worded(fact) for fact in run]
            elif last and (relative := self._relative_clause(last, run)):
                clauses[-1] += [",", *relative]
            else:
                clauses.append(self._clause(run))
            last = run[-1] if _ends_with(clauses[-1], run[-1]) else None
            self.named.update(term for fact in run for term in (fact.subject, *fact.objects))
        tokens = _joined(clauses)
        return tokens if tokens[-1] in SENTENCE_ENDS else [*tokens, "."]

    def _clause(self, run: list[Fact]) -> Template:
        subject = Ref(run[0].subject)
        if len(run) == 1 and self._opens_with_object(run[0]):
            return [
                *self._values(run[0]),
                "is",
                "the",
                *_tokens(run[0].reading.words),
                "of",
                subject,
            ]
        nouns = [fact for fact in run if fact.is_noun]
        verbs = _listed([self._verb_phrase(fact) for fact in run if not fact.is_noun])
        if not nouns:
            return [subject, *verbs]
        if not verbs:
            return self._noun_clause(nouns)
        if run[0].is_noun:
            return [subject, ",", *self._whose(nouns), ",", *verbs]
        return [subject, *verbs, ",", "and", *self._noun_clause(nouns)]

    def _opens_with_object(self, fact: Fact) -> bool:
        """Whether the plan asks for "O is the capital of S"."""
        value, *others = fact.objects
        if others or not fact.is_noun or fact.subject in self.named:
            return False
        earlier = self.position.get(value, 0) < self.position.get(fact.subject, 0)
        return earlier and object_kind(self.graph.entity(value).name) == "name"

    def _noun_clause(self, facts: list[Fact]) -> Template:
        """The subject is named once, as "its" would not do for a person."""
        subject = Ref(facts[0].subject)
        noun, rest = self._noun_and_values(facts[0])
        if "of" in noun and not self.graph.entity(subject.term).name.endswith("s"):
            first = [subject, "'s", *noun, *rest]
        else:
            first = ["the", *noun, "of", subject, *rest]
        others = (["the", *noun, *rest] for noun, rest in map(self._noun_and_values, facts[1:]))
        return _listed([first, *others])

    def _relative_clause(self, last: Fact, run: list[Fact]) -> Template | None:
        """The run as a clause on the value that was named last, where English allows one."""
        if last.objects != [run[0].subject] or last.subject == run[0].subject:
            return None
        if all(fact.is_noun for fact in run):
            return self._whose(run)
        # "Which" is wrong for a person, and the predicate is the only evidence.
        if last.reading.words.split()[-1] in lexicon.IMPERSONAL and not any(f.is_noun for f in run):
            return ["which", *_listed([self._verb_phrase(fact) for fact in run])]
        return None

    def _whose(self, facts: list[Fact]) -> Template:
        return _listed(
            [["whose", *noun, *rest] for noun, rest in map(self._noun_and_values, facts)]
        )

    def _noun_and_values(self, fact: Fact) -> tuple[Template, Template]:
        words = fact.reading.words.split()
        many = _in_plural(words) if len(fact.objects) > 1 else None
        return _tokens(" ".join(many or words)), ["are" if many else "is", *self._values(fact)]

    def _verb_phrase(self, fact: Fact) -> Template:
        if fact.wording:
            return self._filled(fact, _tokens(fact.wording.removesuffix("."))[1:])
        words = fact.reading.words.split()
        if len(fact.objects) > 1 and "the" in words and words[-1] not in lexicon.PREPOSITIONS:
            start = words.index("the") + 1  # "has the parts A and B"
            words[start:] = _in_plural(words[start:]) or words[start:]
        return [*_tokens(" ".join(words)), *self._values(fact)]

    def _worded(self, fact: Fact) -> Template:
        """The user's own sentence, once for each value, as its verb may not suit a list."""
        tokens = _tokens((fact.wording or "").removesuffix("."))
        each = (Fact(fact.subject, fact.reading, fact.wording, [value]) for value in fact.objects)
        return _listed([self._filled(one, tokens) for one in each])

    def _filled(self, fact: Fact, tokens: Template) -> Template:
        slots: dict[str | Ref, Template] = {
            SUBJECT: [Ref(fact.subject)],
            OBJECT: self._values(fact),
        }
        return [part for token in tokens for part in slots.get(token, [token])]

    def _values(self, fact: Fact) -> Template:
        return _listed([[Ref(value), *self._unit(fact, value)] for value in fact.objects])

    def _unit(self, fact: Fact, value: str) -> Template:
        if fact.wording or not fact.reading.unit:
            return []
        quantity = parse_quantity(self.graph.entity(value).name)
        return [] if quantity and quantity.unit else _tokens(fact.reading.unit)


def _stands_alone(fact: Fact) -> bool:
    """A user's wording shares its subject with other facts only if it reads "S verb ..."."""
    if fact.wording is None:
        return False
    shares = re.match(r"\{subject\} [a-z]", fact.wording) and not fact.wording.startswith(
        (f"{SUBJECT} and ", f"{SUBJECT} or ")
    )
    return not shares or bool(re.search(r"[!?;]|\. ", fact.wording))


def _ends_with(clause: Template, fact: Fact) -> bool:
    return clause[-1] == Ref(fact.objects[-1])


def _in_plural(words: list[str]) -> list[str] | None:
    head = head_position(words)
    many = lexicon.plural(words[head])
    return [*words[:head], many, *words[head + 1 :]] if many else None


def _tokens(text: str) -> Template:
    return list(_TOKEN.findall(text))


def _listed(parts: Sequence[Template]) -> Template:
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
    tokens = clauses[0]
    for clause in clauses[1:]:
        if tokens[-1] not in SENTENCE_ENDS:
            tokens += [",", "and"] if len(clauses) == 2 and "and" not in tokens + clause else [";"]
        tokens += clause
    return tokens
