"""The edges that lead to a node and are worth saying of it, as in "wrote Emma"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from modeling.kg.readers.claims import Claim
from modeling.kg.readers.facts import FactFinder, Findings, SayableFact
from modeling.kg.readers.nodes import KEYED, LITERAL
from modeling.kg.readers.predicates import Predicate
from modeling.kg.readers.records import MAX_TRIPLES
from modeling.kg.readers.store import TripleStore

# How important it is to have made a thing, to have taken part in it, and to be linked to it.
_MAKING, _TAKING_PART, _LINKED = 7.5, 5.5, 4.0
_FEW = 3
_LONG_TITLE = 36
_ONLY_OF_THE_SUBJECT = ("notable work", "known for", "significant building", "significant project")


class IncomingEdges:
    def __init__(self, store: TripleStore, finder: FactFinder) -> None:
        self._store, self._finder = store, finder
        self._facts_of = lru_cache(maxsize=1024)(finder.of)
        self._importance = cache(self._weigh)
        self.asked_for: set[str] = set()
        """Nodes that the user named. Set it before the first call."""

    def lead_to(self, node: str) -> bool:
        return node in self._sources

    def add_to(self, found: Findings, node: str, cap: int) -> None:
        """Any edge will do for a node of a property graph, or a named one with few facts."""
        if not self.lead_to(node):
            return
        takes_any = node[0] == KEYED or (node in self.asked_for and len(found.facts) < _FEW)
        mutual = {node, *(fact.node for fact in found.facts)}
        sources = [source for source in dict.fromkeys(self._sources[node]) if source not in mutual]
        sources.sort(key=lambda source: (-self._store.degree(source), source))
        first = len(found.facts)
        for order, source in enumerate(sources[: 4 * cap]):
            name = "" if self._finder.is_part(source) else self._finder.names.name(source)
            own = self._facts_of(source, MAX_TRIPLES)
            if own.ended or any(map(_tells_a_death, own.facts)):
                found.gone += (source,)
            for fact in own.facts:
                importance = fact.node == node and (
                    self._importance(fact.predicate) or takes_any * _LINKED
                )
                if not importance:
                    continue
                turned = fact._replace(
                    node=source,
                    name=name or "",
                    order=order,
                    importance=importance,
                    is_incoming=True,
                )
                if name:
                    found.facts.append(turned)
                if not name or len(sources) > 4 * cap:
                    found.cut.add(turned.list_key)
        # A list cannot be read if its titles are long, or the same.
        distinct = {(fact.list_key, fact.name): fact for fact in reversed(found.facts[first:])}
        found.cut.update(
            f.list_key for f in found.facts[first:] if distinct[f.list_key, f.name] is not f
        )
        short = [fact for fact in reversed(distinct.values()) if not _is_unwieldy(fact)]
        long = [fact for fact in reversed(distinct.values()) if _is_unwieldy(fact)]
        long.sort(key=lambda fact: len(fact.name))
        room = max(2 - len(short), 0)
        found.facts[first:] = short + long[:room]
        found.cut.update(fact.list_key for fact in long[room:])

    def _weigh(self, predicate: Predicate) -> float:
        """A work says much about its maker, and something about those who took part."""
        known = predicate.known
        if predicate.is_incoming:
            return _MAKING
        if not known or predicate.left_out or known.label in _ONLY_OF_THE_SUBJECT:
            return 0
        is_weighty = max(known.importance.values(), default=0) > 5
        if (known.theme in ("maker", "works") and is_weighty) or known.label == "founded by":
            return _MAKING
        return _TAKING_PART if known.theme == "production" and known.object == "person" else 0

    @cached_property
    def _sources(self) -> dict[str, list[str]]:
        """For each node, the subjects with an edge to it that may be worth saying of it."""
        store = self._store
        judged = self._finder.predicates.of
        direct = {p for p in store.predicates() if self._importance(judged((p,)))}
        on_paths = {
            predicate
            for predicate in store.predicates()
            for path in self._finder.nesting.paths_from(predicate)
            if self._importance(judged((predicate,), store.mapping.paths[path]))
        }
        sources = defaultdict(list)
        for subject in store.subjects():
            for predicate, value in store.edges(subject):
                if predicate in on_paths:
                    for end in self._ends(subject, predicate, value):
                        sources[end].append(subject)
                elif (
                    value[0] == KEYED
                    or value in self.asked_for
                    or (predicate in direct and value[0] != LITERAL and store.degree(value))
                ):
                    sources[value].append(subject)
        return {node: each for node, each in sources.items() if node not in store.rows}

    def _ends(self, subject: str, predicate: str, value: str) -> Iterator[str]:
        for claim in self._finder.nesting.follow(subject, Claim((predicate,), value)):
            if claim.words and self._importance(
                self._finder.predicates.of(claim.path, claim.words)
            ):
                yield claim.value


def _is_unwieldy(fact: SayableFact) -> bool:
    return len(fact.name) > _LONG_TITLE or (fact.importance == _MAKING and ", " in fact.name)


def _tells_a_death(fact: SayableFact) -> bool:
    return fact.predicate.role in ("death", "death date", "death place") and fact.name != "false"
