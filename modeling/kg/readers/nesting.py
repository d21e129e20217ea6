"""Following a subject's edges through the nodes that only hold values: blank ones, the members
of lists, and those that a mapping's paths cross."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from modeling.kg.readers import nodes
from modeling.kg.readers.claims import DETAIL, OVER_THE_CAP, Claim
from modeling.kg.readers.mapping import MAX_PATH_STEPS, Path, Step, canonical, first_match
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL, RDF
from modeling.kg.readers.records import MAX_TRIPLES
from modeling.kg.readers.store import TripleStore, place_in

# The members of a list or a bag, and the value of a structure, stand in for it.
_MEMBER = re.compile(re.escape(RDF) + r"(first|rest|value|_\d+)")
_TIME = re.compile(r".*[/#](since|until|from|to|(start|end)(_?(date|time|year))?)", re.IGNORECASE)


class Nesting:
    def __init__(self, store: TripleStore, names: Names) -> None:
        self._store, self._names, self._mapping = store, names, store.mapping
        self.paths_from = cache(self._paths_from)
        self._takes = cache(self._predicate_matches)
        self.path_starts = {p for p in store.predicates() if self.paths_from(p)}
        self._has_part_type = lru_cache(maxsize=4096)(self._any_is_part)
        self._part_prefixes = tuple(p[:-1] for p in self._mapping.parts if p[-1] == "*")
        self._classifiers = {
            p for p in store.predicates() if place_in(self._mapping.classifiers, p) is not None
        }

    def is_part(self, node: str) -> bool:
        types = self._store.types.get(node)
        return node.startswith(self._part_prefixes) or bool(types and self._has_part_type(types))

    def _any_is_part(self, types: tuple[str, ...]) -> bool:
        return any(place_in(self._mapping.parts, kind) is not None for kind in types)

    def follow(self, subject: str, claim: Claim, has_siblings: bool = False) -> list[Claim]:
        """The claims that one edge comes to. With siblings, a node's values must stay together."""
        predicate, node = claim.path[0], claim.value
        paths = self._narrowed(self.paths_from(predicate), 0, predicate, node)
        if (
            not paths
            and self._is_crossed(node, (), 1)
            and (whole := self._whole(claim, has_siblings))
        ):
            return [whole]
        return list(self._follow(claim, paths, {subject}))

    def _follow(self, claim: Claim, paths: tuple[Path, ...], seen: set[str]) -> Iterator[Claim]:
        depth = len(claim.path)
        if ended := [path for path in paths if len(path) == depth]:
            yield claim._replace(words=self._mapping.paths[ended[0]])
            return
        if depth >= MAX_PATH_STEPS or not self._is_crossed(claim.value, paths, depth):
            if not paths and self._is_detail(claim):
                yield claim.without(DETAIL)
            elif claim.value != RDF + "nil":
                yield claim
            return
        if claim.value in seen:
            return
        seen.add(claim.value)
        only_paths = self.is_part(claim.value) or bool(self._names.label(claim.value))
        waiting = [claim.value]  # A list is walked, not recursed into.
        for node in waiting:
            if self._store.degree(node) > MAX_TRIPLES:
                yield claim.without(OVER_THE_CAP)
            for predicate, value in islice(self._store.edges(node), MAX_TRIPLES):
                onward = self._narrowed(paths, depth, predicate, value)
                longer = claim._replace(path=(*claim.path, predicate), value=value)
                if onward or not (only_paths or _MEMBER.fullmatch(predicate)):
                    yield from self._follow(longer, onward, seen)
                elif only_paths:
                    yield longer.without(DETAIL)
                elif not self._is_crossed(value, paths, depth):
                    if value != RDF + "nil":
                        yield claim._replace(value=value, order=len(waiting))
                elif value not in seen:
                    seen.add(value)
                    waiting.append(value)

    def _is_detail(self, claim: Claim) -> bool:
        """A part that paths lead to, of a kind that none of them wants."""
        return bool(self.paths_from(claim.path[0])) and self.is_part(claim.value)

    def _is_crossed(self, node: str, paths: tuple[Path, ...], depth: int) -> bool:
        if node[0] == LITERAL or not self._store.degree(node):
            return False
        if paths and (self.is_part(node) or any(path[depth - 1].kinds for path in paths)):
            return True
        return (node[0] == BLANK or bool(paths)) and not self._names.label(node)

    def _whole(self, claim: Claim, has_siblings: bool) -> Claim | None:
        """A nested node as one statement: its main value, qualified by the others."""
        if not 1 < self._store.degree(claim.value) <= 12:
            return None
        edges = list(self._store.edges(claim.value))
        if any(
            self._is_crossed(v, (), 1) or (_MEMBER.fullmatch(p) and p != RDF + "value")
            for p, v in edges
        ):
            return None
        own = [edge for edge in edges if edge[0] in (RDF + "value", claim.path[0])]
        timeless = [edge for edge in edges if not _TIME.fullmatch(edge[0])]
        if len(own) > 1 or not timeless or not (own or has_siblings or len(timeless) < len(edges)):
            return None
        things = [edge for edge in timeless if edge[1][0] != LITERAL]
        main = (own or things or timeless)[0]
        path = claim.path if own or things else (*claim.path, main[0])
        others = tuple(edge for edge in edges if edge != main)
        return claim._replace(path=path, value=main[1], qualifiers=claim.qualifiers + others)

    def crossed(self) -> set[str]:
        """The nodes whose facts are said of the subjects that lead to them."""
        store = self._store
        steps: Iterable[tuple[str, tuple[Path, ...]]] = ((s, ()) for s in store.subjects())
        found: set[str] = set()
        if not self.path_starts and all(node[0] != BLANK for node in store.subjects()):
            return found
        for depth in range(MAX_PATH_STEPS - 1):
            reached = set()
            for node, paths in steps:
                for predicate, value in store.edges(node):
                    if (
                        depth or value[0] == BLANK or predicate in self.path_starts
                    ) and value != node:
                        live = paths if depth else self.paths_from(predicate)
                        live = self._narrowed(live, depth, predicate, value)
                        live = tuple(path for path in live if len(path) > depth + 1)
                        if self._is_crossed(value, live, depth + 1):
                            reached.add((value, live))
            found.update(node for node, _ in reached if not self._names.label(node))
            steps = [step for step in reached if step[1]]
        return found

    def _paths_from(self, predicate: str) -> tuple[Path, ...]:
        return tuple(path for path in self._mapping.paths if self._takes(path[0], predicate))

    def _narrowed(
        self, paths: tuple[Path, ...], place: int, predicate: str, value: str
    ) -> tuple[Path, ...]:
        """The paths that have this edge as their step at `place`."""
        return tuple(
            path
            for path in paths
            if len(path) > place
            and self._takes(path[place], predicate)
            and (not path[place].kinds or self._has_kind(value, path[place].kinds))
        )

    def _predicate_matches(self, step: Step, predicate: str) -> bool:
        if place_in((step.predicate,), predicate) is not None:
            return True
        return first_match((step.predicate,), predicate, self._names.label(predicate) or "") == 0

    def _has_kind(self, node: str, wanted: tuple[str, ...]) -> bool:
        classified = (value for p, value in self._store.edges(node) if p in self._classifiers)
        return any(
            first_match(wanted, canonical(kind), name) is not None
            for kind in (*self._store.types.get(node, ()), *classified)
            for name in (self._names.name(kind) or "", nodes.local_name(kind) * (kind[0] == IRI))
        )

    def is_used(self, path: Path) -> bool:
        """Whether any subject has edges that the whole path matches."""
        reached = set(self._store.subjects())
        for place in range(len(path)):
            reached = {
                value
                for node in reached
                for predicate, value in self._store.edges(node)
                if self._narrowed((path,), place, predicate, value)
            }
        return bool(reached)
