"""A quick way through a large graph, most of whose subjects have one plain value a predicate.

What is said is chosen once for all subjects of one type with the same predicates. Any subject
with a list, a repetition, a namesake or a value that cannot be said is left to the `Describer`,
which would give the others the same records.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from modeling.kg.graph import Graph, Triple
from modeling.kg.readers import claims
from modeling.kg.readers.facts import ENDING_ROLES, FactFinder
from modeling.kg.readers.nodes import IRI, LITERAL
from modeling.kg.readers.predicates import Predicate
from modeling.kg.readers.redundancy import may_be_redundant, repeated_by
from modeling.kg.readers.selection import Selector
from modeling.kg.readers.store import TripleStore

_new = tuple.__new__
"""Makes a named tuple in a third of the time."""


class _Layout(NamedTuple):
    edges: list[tuple[int, Predicate, bool]]
    """Those that could be said: each one's place, predicate, and whether addresses are skipped."""
    said: list[tuple[int, str]]
    """Places among those, best first, each with the predicate's words."""
    left_out: dict[str, int]


class PlainSubjects:
    def __init__(self, store: TripleStore, finder: FactFinder, selector: Selector) -> None:
        self._store, self._finder, self._selector = store, finder, selector
        self._layout = lru_cache(maxsize=4096)(self._lay_out)

    def described(self, subject: str) -> tuple[Graph, dict[str, int]] | None:
        """Its graph and what that leaves out; None if the subject is not plain."""
        names = self._finder.names
        if subject[0] != IRI or self._selector.incoming.lead_to(subject):
            return None
        if not (topic := names.name(subject)):
            return None
        entity = names.entity(subject, topic, True)
        steps, values = self._store.columns(subject)
        if not (layout := self._layout(steps, entity.type, self._selector.cap(subject))):
            return None
        if not {value[0] for value in values} <= {IRI, LITERAL}:
            return None
        words, texts = self._finder.words, []
        for place, predicate, skipping in layout.edges:
            text, reason = words(values[place], predicate, skipping)
            if reason:
                return None
            texts.append(text)
        distinct, spelled = set(texts), topic + "".join(texts)
        if len(distinct) < len(texts) or not distinct.isdisjoint(repeated_by(entity)):
            return None
        if "_" in spelled or '"' in spelled:  # A term with these may need a name of its own.
            return None
        details = {topic: entity} if entity.is_detailed else {}
        triples = []
        for place, term in layout.said:
            node, text = values[layout.edges[place][0]], texts[place]
            triples.append(_new(Triple, (topic, term, text)))
            other = node[0] == IRI and names.has_details(node) and names.entity(node, text, False)
            if other and other.is_detailed:
                details[text] = other
        return Graph(tuple(triples), details, topic=topic), dict(layout.left_out)

    def _lay_out(self, steps: tuple[str, ...], kind: str | None, cap: int) -> _Layout | None:
        verdicts = [self._finder.verdict(self._finder.predicates.of((s,), ""), True) for s in steps]
        if any(p.role in ENDING_ROLES or why == claims.UNLABELLED for p, _, why in verdicts):
            return None
        edges = [(n, p, skipping) for n, (p, skipping, why) in enumerate(verdicts) if not why]
        predicates = tuple(predicate for _, predicate, _ in edges)
        keys = [predicate.key for predicate in predicates]
        unsaid_keys = {predicate.key for predicate, _, why in verdicts if why}
        if len(set(keys) - unsaid_keys) < len(keys) or may_be_redundant(predicates):
            return None
        choice = self._selector.choice(tuple((p, None, False, None) for p in predicates), kind, cap)
        left_out = Counter([why for *_, why in verdicts if why] + [r for _, r in choice.unsaid])
        said = [(place, predicates[place].term) for place in choice.said]
        return _Layout(edges, said, left_out) if said else None
