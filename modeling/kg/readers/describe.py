"""From a knowledge graph to the small graphs that are put into words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity, Graph, Statement, Triple
from modeling.kg.names import display_name, fold, predicate_key
from modeling.kg.readers import nodes
from modeling.kg.readers.facts import OVER_THE_CAP, UNLABELLED, FactFinder, SayableFact
from modeling.kg.readers.mapping import canonical
from modeling.kg.readers.nodes import IRI, LITERAL, PLAIN
from modeling.kg.readers.omissions import Omissions, listed
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import MAX_TRIPLES, TOO_MANY, Invalid, Record, attempt
from modeling.kg.readers.store import TripleStore

SMALL_GRAPH = 30
DEFAULT_MAX_FACTS = 12

_Said = list[tuple[str, SayableFact]]


class Describer:
    def __init__(
        self, base: TripleStore, name: str, options: ReadOptions, omissions: Omissions
    ) -> None:
        self._base, self._name, self._options = base, name, options
        self._facts = FactFinder(base, options.keep_all, omissions)
        self._cap = options.max_facts or DEFAULT_MAX_FACTS
        # A hub is ranked once, however many descriptions reach it.
        self._best_facts = lru_cache(maxsize=4096)(self._rank)
        self._omissions = omissions

    def records(self) -> Iterator[Record | Invalid]:
        """A small input gives a graph for each connected part; any other, one for each subject."""
        options = self._options
        by_subject = options.describes or options.subject_column
        if options.one_graph:
            yield attempt(self._name, self.whole)
        elif options.about:
            yield from self._those_asked_for()
        elif not by_subject and (small := self._everything(SMALL_GRAPH)):
            yield from self._each_part(*small)
        else:
            yield from self._every_subject()

    def _each_part(self, said: _Said, left_out: dict[str, Counter[str]]) -> Iterator[Record]:
        for part in _connected_parts(said):
            subjects = list(dict.fromkeys(subject for subject, _ in part))
            omitted = sum((left_out.pop(subject) for subject in subjects), Counter[str]())
            roots = set(subjects) - {fact.node for _, fact in part}
            yield self._record(part, roots.pop() if len(roots) == 1 else None, omitted)
        self._omissions.counts.update(sum(left_out.values(), Counter[str]()))

    def whole(self) -> Record:
        if not (everything := self._everything(MAX_TRIPLES)):
            raise FactscribeError(TOO_MANY)
        said, left_out = everything[0], sum(everything[1].values(), Counter[str]())
        if not said:
            raise FactscribeError(f"nothing is left to say{listed(left_out)}")
        return self._record(said, None, left_out)

    def _subjects(self) -> Iterator[str]:
        """Without the vocabulary, and the unnamed nodes that other subjects' facts pass through."""
        base, crossed = self._base, self._facts.waypoints()
        return (s for s in base.subjects() if s not in crossed and not base.is_vocabulary(s))

    def _everything(self, limit: int) -> tuple[_Said, dict[str, Counter[str]]] | None:
        """Every fact, and what each subject leaves out; None if there are too many."""
        said: _Said = []
        left_out = {}
        for subject in self._subjects():
            facts, left_out[subject] = self._sayable(subject, plain_too=False)
            said += ((subject, fact) for fact in facts)
            if len(said) > limit:
                return None
        return said, left_out

    def _sayable(self, subject: str, plain_too: bool) -> tuple[list[SayableFact], Counter[str]]:
        facts, left_out = self._facts.of(subject, plain_too)
        if not facts or self._base.name(subject):
            return facts, left_out
        if subject[0] == IRI:
            self._omissions.note_unlabelled(subject)
        left_out[UNLABELLED if subject[0] == IRI else "unnamed"] += len(facts)
        return [], left_out

    def _every_subject(self) -> Iterator[Record]:
        matches = lru_cache(maxsize=4096)(lambda kind: self._matches(kind, self._options.types))
        subjects: Iterable[str] = self._subjects()
        if types := self._options.types:
            subjects = [s for s in subjects if any(map(matches, self._base.types.get(s, ())))]
            if not subjects:
                raise FactscribeError(f"{self._name}: no subject has the type {' or '.join(types)}")
        for subject in subjects:
            said, left_out = self._description(subject)
            if said:
                yield self._record(said, subject, left_out)
            else:
                self._omissions.counts.update(left_out)

    def _those_asked_for(self) -> Iterator[Record | Invalid]:
        by_spelling: dict[str, list[str]] = {_spelling(name): [] for name in self._options.about}
        for subject in self._base.subjects():
            for spelling in self._spellings(subject) & by_spelling.keys():
                by_spelling[spelling].append(subject)
        for wanted in self._options.about:
            iri = nodes.written_iri(wanted, self._base.mapping.prefixes)
            known = iri and self._base.degree(iri)
            if not (subjects := [iri] if iri and known else by_spelling[_spelling(wanted)]):
                yield Invalid(self._name, f"no facts have the subject {wanted!r}")
            for subject in subjects:
                said, left_out = self._description(subject)
                if said:
                    yield self._record(said, subject, left_out)
                else:
                    cause = f"nothing is left to say about {wanted!r}{listed(left_out)}"
                    yield Invalid(self._name, cause)

    def _spellings(self, node: str) -> set[str]:
        written = nodes.local_name(node) if node[0] == IRI else nodes.key_of(node) or node[1:]
        return {_spelling(written), _spelling(self._base.name(node) or written)}

    def _matches(self, node: str, wanted: Iterable[str]) -> bool:
        prefixes = self._base.mapping.prefixes
        return any(
            canonical(nodes.written_iri(name, prefixes) or "") == canonical(node)
            or _spelling(name) in self._spellings(node)
            for name in wanted
        )

    def _description(self, subject: str) -> tuple[_Said, Counter[str]]:
        """Nearer facts first, up to the cap."""
        said: _Said = []
        left_out: Counter[str] = Counter()
        level, seen = [subject], {subject}
        for _ in range(self._options.depth or 1):
            ranked = []
            for node in level:
                facts, omitted = self._best_facts(node)
                ranked += [(place, node, fact) for place, fact in enumerate(facts)]
                left_out.update(omitted)
            ranked.sort(key=lambda row: row[0])
            chosen = [(node, fact) for _, node, fact in islice(ranked, self._cap - len(said))]
            left_out[OVER_THE_CAP] += len(ranked) - len(chosen)
            said += chosen
            level = list(dict.fromkeys(f.node for _, f in chosen if f.node not in seen))
            seen.update(level)
        return said, +left_out

    def _rank(self, subject: str) -> tuple[list[SayableFact], Counter[str]]:
        """One value of every predicate before a second of any; best-described values first."""
        facts, left_out = self._sayable(subject, plain_too=True)
        facts.sort(
            key=lambda f: (
                f.rank,
                predicate_key(f.predicate),
                -self._base.degree(f.node),
                f.name,
                f.node,
            )
        )
        turns: dict[str, int] = {}
        ranked = []
        for fact in facts:
            turns[fact.predicate] = turn = turns.get(fact.predicate, 0) + 1
            ranked.append((turn, fact))
        ranked.sort(key=lambda row: row[0])
        if len(ranked) > self._cap:
            left_out[OVER_THE_CAP] += len(ranked) - self._cap
        return [fact for _, fact in ranked[: self._cap]], left_out

    def _graph(self, said: _Said) -> Graph:
        """A term is its entity's name. Only a second entity of the same name gets a number."""
        names = {subject: self._base.name(subject) or "" for subject, _ in said}
        names |= {fact.node: fact.name for _, fact in said}
        terms: dict[str, str] = {}
        namesakes: Counter[str] = Counter()
        details: dict[str, Entity] = {}
        for node in sorted(names):
            term = name = names[node]
            if node[0] == PLAIN and name == display_name(node[1:]):
                term = node[1:]
            elif node[0] != LITERAL:
                namesakes[name] += 1
                term = name if namesakes[name] == 1 else f"{name} #{namesakes[name]}"
            terms[node] = term
            entity = self._base.entity(node, name)
            if entity.type or entity.gender or entity.description or name != display_name(term):
                details[term] = entity
        statements = (
            Statement(
                Triple(terms[s], f.predicate, f.name if f.node[0] == LITERAL else terms[f.node]),
                qualifiers,
            )
            for s, f in said
            for qualifiers in f.qualifiers
        )
        return Graph.of_statements(statements, details=details)

    def _record(self, said: _Said, subject: str | None, left_out: Counter[str]) -> Record:
        self._omissions.counts.update(left_out)
        iri = subject[1:] if subject and subject[0] == IRI else ""
        key = nodes.key_of(subject) if subject else ""
        return Record(self._graph(said), self._name, key, iri=iri, left_out=dict(left_out))


def _spelling(name: str) -> str:
    return fold(name).replace("_", "").replace(" ", "")


def _connected_parts(said: _Said) -> list[_Said]:
    """Two subjects are connected when one is the other's value, or when they share a value."""
    links = [
        {subject, fact.name if fact.node[0] == LITERAL else fact.node} for subject, fact in said
    ]
    parts: list[set[str]] = []
    for ends in links:
        joined = ends.union(*(part for part in parts if part & ends))
        parts = [part for part in parts if not part & ends] + [joined]
    in_order: dict[int, _Said] = {}
    for subject, fact in said:
        place = next(place for place, part in enumerate(parts) if subject in part)
        in_order.setdefault(place, []).append((subject, fact))
    return list(in_order.values())
