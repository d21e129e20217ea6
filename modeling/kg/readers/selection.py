"""Choosing what is worth saying of one subject."""

from functools import lru_cache
from typing import NamedTuple

from modeling.kg import classes
from modeling.kg.graph import Entity
from modeling.kg.properties import ORDINARY
from modeling.kg.readers import claims
from modeling.kg.readers.facts import ENDING_ROLES, FactFinder, Findings, SayableFact
from modeling.kg.readers.incoming import IncomingEdges
from modeling.kg.readers.nodes import KEYED
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.predicates import Predicate
from modeling.kg.readers.records import MAX_TRIPLES
from modeling.kg.readers.redundancy import drop_redundant
from modeling.kg.readers.store import TripleStore

DEFAULT_MAX_FACTS = 12
_SHORT_LIST, _LONGEST_LIST = 3, 6
_FILLS_UP_TO = (0, 1, 2, 6)
"""By importance from 0: such a fact is said only while the text has fewer facts than this."""
_TRIVIAL = 2
_PROOF_OF_DEATH = ("death", "death place")


class _Candidate(NamedTuple):
    """Facts that are taken together: a short list, the start of a long one, or a further value."""

    rank: tuple[bool, float, tuple[int, int], str]
    """Least for the best."""
    importance: float
    turn: int
    facts: list[SayableFact]


class Selector:
    def __init__(self, store: TripleStore, finder: FactFinder, options: ReadOptions) -> None:
        self._store, self._finder, self._options = store, finder, options
        self._importance = lru_cache(maxsize=16_384)(self._weigh)
        self._classes = lru_cache(maxsize=4096)(classes.of_subject)
        self.incoming = IncomingEdges(store, finder)

    def cap(self, subject: str) -> int:
        default = MAX_TRIPLES if subject in self._store.rows else DEFAULT_MAX_FACTS
        return self._options.max_facts or default

    def best(self, subject: str, entity: Entity, is_topic: bool) -> Findings:
        """At most the cap, best first."""
        cap = self.cap(subject)
        found = self._finder.of(subject, cap)
        if not self._options.keep_all:
            drop_redundant(found, subject, entity, self._store, self._finder.names)
        # Such a fact may miss the cap, and the tense must still be right.
        found.ended |= any(_proves_death(fact.predicate) for fact in found.facts)
        if is_topic and (found.facts or subject in self.incoming.asked_for or subject[0] == KEYED):
            self.incoming.add_to(found, subject, cap)
        choosy = not (self._options.max_facts or self._options.keep_all or cap == MAX_TRIPLES)
        candidates, found.facts = self._candidates(found.facts, entity), []
        waiting: list[SayableFact] = []
        for (is_optional, *_), importance, turn, facts in candidates:
            said = len(found.facts)
            if choosy and is_optional and importance < 4 and said >= _FILLS_UP_TO[int(importance)]:
                _leave_out(found, facts, claims.TRIVIA)
            elif choosy and turn >= _LONGEST_LIST and not facts[0].predicate.wanted:
                _leave_out(found, facts, claims.OVER_THE_CAP)
            elif said + len(facts) <= cap and not (turn and _has_list(waiting, facts[0])):
                found.facts += facts
            elif not is_optional and said < cap:
                found.facts.append(facts[0])
                waiting += facts[1:]
            else:
                waiting += facts
        # A list is cut only where nothing else would fill the room.
        room = cap - len(found.facts)
        found.facts += waiting[:room]
        _leave_out(found, waiting[room:], claims.OVER_THE_CAP)
        return found

    def _candidates(self, facts: list[SayableFact], entity: Entity) -> list[_Candidate]:
        lists: dict[str, list[SayableFact]] = {}
        for fact in facts:
            lists.setdefault(fact.list_key, []).append(fact)
        own = [fact for fact in facts if fact.predicate.known and not fact.is_incoming]
        types = (entity.type, *(fact.name for fact in own if fact.predicate.role == "type"))
        kinds = self._classes(tuple(filter(None, types)), frozenset(f.predicate.term for f in own))
        found = []
        for key, values in lists.items():
            if len(values) > 1:
                self._sort(values, (entity.description or "").lower())
            first = values[0]
            predicate, importance = first.predicate, first.importance
            if importance is None or predicate.wanted:
                importance = self._importance(predicate, kinds, entity.type)
            # The order of a mapping's `include` comes before importance.
            worth = -MAX_TRIPLES * predicate.rank[0] if self._store.rules.include else importance
            start = len(values) if len(values) <= _SHORT_LIST else _SHORT_LIST - 1
            rank = not _is_essential(values[:start], entity), -worth, predicate.rank, key
            found.append(_Candidate(rank, importance, 0, values[:start]))
            for turn, value in enumerate(values[start:], start):
                rank = True, turn - 0.9 - worth, predicate.rank, key
                found.append(_Candidate(rank, importance, turn, [value]))
        return sorted(found, key=lambda candidate: candidate.rank)

    def _sort(self, values: list[SayableFact], gloss: str) -> None:
        """Those in the subject's description, then the source's order, then the best described."""
        degree = self._store.degree
        values.sort(
            key=lambda f: (f.name.lower() not in gloss, f.order, -degree(f.node), f.name, f.node)
        )

    def _weigh(self, predicate: Predicate, kinds: frozenset[str], kind: str | None) -> float:
        if predicate.wanted:
            return ORDINARY
        if predicate.is_trivia:
            return _TRIVIAL - 1
        if predicate.known:
            return predicate.known.importance_for(kinds)
        if mined := self._options.importance and self._options.importance(predicate.term, kind):
            return max(
                mined, 4
            )  # Counts can rank a predicate, but are too noisy to call it trivia.
        return _TRIVIAL if predicate.is_obscure else ORDINARY - 0.25


def _leave_out(found: Findings, facts: list[SayableFact], reason: str) -> None:
    for fact in facts:
        found.cut.add(fact.list_key)
        if not fact.is_incoming:  # That is another subject's fact, and is counted there.
            found.left_out[reason] += 1


def _has_list(facts: list[SayableFact], member: SayableFact) -> bool:
    return bool(facts) and any(fact.list_key == member.list_key for fact in facts[:50])


def _proves_death(predicate: Predicate) -> bool:
    """A table's `died` may hold "no", which the writer must see for itself."""
    return predicate.is_rdf and predicate.role in _PROOF_OF_DEATH and predicate.term != "died"


def _is_essential(values: list[SayableFact], entity: Entity) -> bool:
    """What the thing is, and the evidence for its tense."""
    first = values[0]
    role = first.predicate.role
    if not role or first.is_incoming or first.importance is not None:
        return False
    if role == "type":
        return not entity.type or any(classes.is_past(classes.of_type(v.name)) for v in values)
    return role in ("status", "occupation") or (
        role in ENDING_ROLES and not _proves_death(first.predicate)
    )
