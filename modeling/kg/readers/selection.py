"""Choosing what is worth saying of one subject."""

from collections import defaultdict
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
_TRIVIAL, _OBSCURE = 1, 1.5
_PROOF_OF_DEATH = ("death", "death place")

_Outline = tuple[tuple[Predicate, float | None, bool, str | None], ...]
"""All that a choice depends on. For each fact: its predicate, the importance that its source gave
it, whether it is incoming, and the type that it states, if any."""


class _Choice(NamedTuple):
    """Places in an outline."""

    said: list[int]
    unsaid: list[tuple[int, str]]
    """Each with the reason."""
    shows_death: bool
    """The fact that shows it may miss the cap, and the tense must still be right."""


class _Candidate(NamedTuple):
    """Facts that are taken together: a short list, the start of a long one, or a further value."""

    rank: tuple[bool, float, tuple[int, int], str]
    """Least for the best. It starts with whether the facts may be left out."""
    places: list[int]
    is_wanted_at: int
    """Unless the user sets a cap, it is said only while the text has fewer facts than this.
    It is -1 for the tail of a list that is too long."""


class Selector:
    def __init__(self, store: TripleStore, finder: FactFinder, options: ReadOptions) -> None:
        self._store, self._finder, self._options = store, finder, options
        # Most subjects of a large graph have the same outline as many others.
        self.choice = lru_cache(maxsize=4096)(self._choose)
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
        if is_topic and (found.facts or subject in self.incoming.asked_for or subject[0] == KEYED):
            self.incoming.add_to(found, subject, cap)
        facts = found.facts
        if len({fact.predicate.key for fact in facts}) < len(facts):
            self._sort(facts, (entity.description or "").lower())
        outline = [
            (p, importance, is_incoming, name if p.role == "type" else None)
            for p, _, name, _, _, importance, is_incoming in facts
        ]
        said, unsaid, shows_death = self.choice(tuple(outline), entity.type, cap)
        found.facts = [facts[place] for place in said]
        found.ended |= shows_death
        for place, reason in unsaid:
            found.cut.add(facts[place].list_key)
            if not facts[place].is_incoming:  # That is another subject's fact, counted there.
                found.left_out[reason] += len(facts[place].qualifiers)
        return found

    def _sort(self, facts: list[SayableFact], gloss: str) -> None:
        """Values in the subject's description, then the source's order, then the best described."""
        degree = self._store.degree
        facts.sort(
            key=lambda f: (
                f.predicate.key,
                f.name.lower() not in gloss,
                f.order,
                -degree(f.node),
                f.name,
                f.node,
            )
        )

    def _choose(self, outline: _Outline, kind: str | None, cap: int) -> _Choice:
        choosy = not (self._options.max_facts or self._options.keep_all or cap == MAX_TRIPLES)
        # A public source is full of trivia. What users put in their own graphs is said if it fits.
        choosy &= bool(self._finder.conventions) or len(outline) > cap
        said: list[int] = []
        waiting: list[int] = []
        unsaid = []
        stalled = set()
        for (is_optional, *_, key), places, is_wanted_at in sorted(self._candidates(outline, kind)):
            if choosy and is_optional and len(said) >= is_wanted_at:
                reason = claims.TRIVIA if is_wanted_at >= 0 else claims.OVER_THE_CAP
                unsaid += [(place, reason) for place in places]
            elif len(said) + len(places) <= cap and key not in stalled:
                said += places
            else:
                taken = int(not is_optional and len(said) < cap)
                said += places[:taken]
                waiting += places[taken:]
                stalled.add(key)
        # A short list is cut only where nothing else would fill the room.
        room = cap - len(said)
        unsaid += [(place, claims.OVER_THE_CAP) for place in waiting[room:]]
        shows_death = any(_proves_death(p) and not is_incoming for p, _, is_incoming, _ in outline)
        return _Choice(said + waiting[:room], unsaid, shows_death)

    def _candidates(self, outline: _Outline, kind: str | None) -> list[_Candidate]:
        lists = defaultdict(list)
        for place, (predicate, _, is_incoming, _) in enumerate(outline):
            lists["^" * is_incoming + predicate.key].append(place)
        own = [(p.term, stated) for p, _, is_incoming, stated in outline if not is_incoming]
        types = [stated for _, stated in own if stated]
        kinds = classes.of_subject(filter(None, [kind, *types]), {term for term, _ in own})
        needs_types = not kind or any(classes.is_past(classes.of_type(each)) for each in types)
        found = []
        for key, places in lists.items():
            predicate, given, _, _ = outline[places[0]]
            importance = (
                self._importance(predicate, kinds, kind)
                if given is None or predicate.wanted
                else given
            )
            wanted_at = (
                _FILLS_UP_TO[int(importance)] if importance < len(_FILLS_UP_TO) else MAX_TRIPLES
            )
            # The order of a mapping's `include` comes before importance.
            worth = -MAX_TRIPLES * predicate.rank[0] if self._store.rules.include else importance
            start = len(places) if len(places) <= _SHORT_LIST else _SHORT_LIST - 1
            is_essential = given is None and _is_essential(predicate, needs_types)
            found.append(
                _Candidate(
                    (not is_essential, -worth, predicate.rank, key), places[:start], wanted_at
                )
            )
            longest = (
                _SHORT_LIST
                if predicate.role
                else MAX_TRIPLES
                if predicate.wanted
                else _LONGEST_LIST
            )
            for turn, place in enumerate(places[start:], start):
                rank = True, turn - 0.9 - worth, predicate.rank, key
                found.append(_Candidate(rank, [place], wanted_at if turn < longest else -1))
        return found

    def _importance(self, predicate: Predicate, kinds: frozenset[str], kind: str | None) -> float:
        if predicate.wanted:
            return ORDINARY
        if predicate.is_trivia:
            return _TRIVIAL
        if predicate.known:
            return predicate.known.importance_for(kinds)
        if mined := self._options.importance and self._options.importance(predicate.term, kind):
            return max(
                mined, 4
            )  # Counts can rank a predicate, but are too noisy to call it trivia.
        return _OBSCURE if predicate.is_obscure else ORDINARY - 0.25


def _proves_death(predicate: Predicate) -> bool:
    """A table's `died` may hold "no", which the writer must see for itself."""
    return predicate.is_rdf and predicate.role in _PROOF_OF_DEATH and predicate.term != "died"


def _is_essential(predicate: Predicate, needs_types: bool) -> bool:
    """What the thing is, and the evidence for its tense."""
    if predicate.role == "type":
        return needs_types
    if predicate.role in ENDING_ROLES:
        return not _proves_death(predicate)
    return predicate.role in ("status", "occupation")
