"""A knowledge graph in memory: its edges and qualifiers, and its nodes' labels and types."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from functools import lru_cache
from itertools import chain
from sys import intern

from modeling.kg.graph import Graph
from modeling.kg.readers import nodes
from modeling.kg.readers.mapping import SHIPPED, Mapping, canonical, first_match, shipped
from modeling.kg.readers.nodes import IRI, LITERAL, PLAIN, RDF
from modeling.kg.readers.records import (
    MAX_TERM_CHARACTERS,
    Document,
    LeftOut,
    NodeDetails,
    NodeQualifiers,
    NodeTriple,
    QualifiedTriple,
    StoreItem,
)

_REIFYING = (RDF + "subject", RDF + "predicate", RDF + "object")
_FOREIGN = 4


def language_rank(tag: str) -> int:
    """English, regional English, Wikidata's label for all languages, no language, any other."""
    if not tag.startswith("@"):
        return 3
    return 0 if tag == "@en" else 1 if tag.startswith("@en-") else 2 if tag == "@mul" else _FOREIGN


def is_foreign(node: str) -> bool:
    return node.startswith('"@') and language_rank(nodes.literal_parts(node)[0]) == _FOREIGN


class TripleStore:
    """`add` every item, then call `finish` once."""

    def __init__(self, rules: Mapping, glossary: "TripleStore | None" = None) -> None:
        """A glossary is a finished store that lends its labels, types and genders."""
        self.rules = rules
        self.glossary = glossary
        self.mapping = rules.over(shipped("default"))
        self.applied: list[str] = []
        """The shipped mappings that the graph's vocabulary calls for."""
        # Predicates and objects alternate: a tuple for each edge would treble the memory.
        self._edges: dict[str, list[str]] = {}
        # A rank in two characters, then the label, so that the least string is the best.
        self._labels: MutableMapping[str, str] = {}
        self.types: MutableMapping[str, tuple[str, ...]] = {}
        self.genders: MutableMapping[str, tuple[str, ...]] = {}
        self.descriptions: dict[str, str] = {}
        self.qualifiers: dict[NodeTriple, list[NodeQualifiers]] = {}
        self.rows: set[str] = set()
        self.ended: set[str] = set()
        self.left_out: dict[str, Counter[str]] = defaultdict(Counter)
        """What readers passed over, by subject."""
        self.predicate_uses: Counter[str] = Counter()
        """How many subjects have each predicate."""
        self.type_uses: Counter[str] = Counter()
        self._predicates: dict[str, tuple[str, int | None]] = {}

    def add(self, item: StoreItem) -> None:
        match item:
            case tuple():
                self._add_triples([item])
            case list():
                self._add_triples(item)
            case QualifiedTriple((subject, predicate, value), qualifiers):
                self._add_triples([item.triple])
                if qualifiers:
                    triple = subject, self._predicates[predicate][0], value
                    self.qualifiers.setdefault(triple, []).append(qualifiers)
            case Document():
                self._add_triples(item.triples)
            case NodeDetails():
                self._add_details(item)
            case LeftOut(reason, count, subject):
                self.left_out[subject][reason] += count

    def _add_details(self, details: NodeDetails) -> None:
        node = details.node
        self._add_label(node, PLAIN + details.name, 0)
        if details.is_row or node[0] == nodes.KEYED:
            self._edges.setdefault(node, [])
        if details.is_row:
            self.rows.add(node)
        if types := [PLAIN + kind for kind in details.types]:
            self.types[node] = tuple(dict.fromkeys([*self.types.get(node, ()), *types]))
            self.type_uses.update(types)
        if details.ended:
            self.ended.add(node)
        if details.gender:
            self.genders[node] = (PLAIN + details.gender,)
        if details.description:
            self.descriptions[node] = details.description

    def _add_triples(self, triples: list[NodeTriple]) -> None:
        edges, predicates = self._edges, self._predicates
        for subject, written, value in triples:
            if not (known := predicates.get(written)):
                predicate = canonical(written)
                known = predicates[written] = predicate, place_in(self.mapping.labels, predicate)
            predicate, label_rank = known
            if label_rank is not None and value[0] in (LITERAL, PLAIN):
                self._add_label(subject, value, label_rank)
            elif (flat := edges.get(subject)) is None:
                edges[intern(subject)] = [predicate, intern(value)]
            else:
                flat += predicate, intern(value)

    def add_graph(self, graph: Graph) -> None:
        for triple, qualifiers in graph.statements:
            found = nodes.statement(triple)
            pairs = tuple((PLAIN + key, nodes.literal(value)) for key, value in qualifiers)
            self.add(QualifiedTriple(found, pairs))
            for term, node in zip(triple[::2], found[::2], strict=True):
                if entity := graph.details.get(term):
                    types = (entity.type,) if entity.type else ()
                    gender, description = entity.gender or "", entity.description or ""
                    self.add(NodeDetails(node, "", types, gender, description, ended=entity.ended))

    def _add_label(self, subject: str, value: str, rank: int) -> None:
        tag, text = nodes.literal_parts(value) if value[0] == LITERAL else ("", value[1:])
        label = _ranking(tag, rank) + text
        if 0 < len(text.strip()) <= MAX_TERM_CHARACTERS and label < self._labels.get(subject, "9"):
            self._labels[intern(subject)] = label

    def finish(self) -> None:
        """Apply the shipped mappings, drop repeated triples, and set types and genders aside."""
        predicates = self.predicates()
        self._choose_mappings(predicates)
        if predicates.issuperset(_REIFYING):
            self._fold_annotations()
        if glossary := self.glossary:
            self._labels = ChainMap(self._labels, glossary._labels)
            self.types = ChainMap(self.types, glossary.types)
            self.genders = ChainMap(self.genders, glossary.genders)
            self.type_uses.update(glossary.type_uses)
        mapping = self.mapping
        typing, gendering, describing = (
            {p for p in predicates if place_in(patterns, p) is not None}
            for patterns in (mapping.types, mapping.genders, mapping.descriptions)
        )
        shared: dict[tuple[str, ...], tuple[str, ...]] = {}
        uses: dict[str, int] = defaultdict(int)
        for subject, flat in self._edges.items():
            own = set(flat[::2])
            for predicate in own:
                uses[predicate] += 1
            if 2 * len(own) < len(flat):
                flat[:] = chain.from_iterable(dict.fromkeys(self.edges(subject)))
            if not gendering.isdisjoint(own):
                self.genders[subject] = tuple(v for p, v in self.edges(subject) if p in gendering)
            if not typing.isdisjoint(own):
                types = tuple(map(canonical, _take(flat, typing)))
                self.types[subject] = shared.setdefault(types, types)
                for kind in types:
                    self.type_uses[kind] += 1
            if not describing.isdisjoint(own):
                self._describe(subject, _take(flat, describing))
        self.predicate_uses.update(uses)

    def _choose_mappings(self, predicates: set[str]) -> None:
        # An entity of Wikidata's in a table of query results has no predicate of Wikidata's.
        signs = {*predicates, *(s[:32] for s in self._edges if s.startswith(nodes.WD))}
        self.mapping = self.rules
        for name in SHIPPED:
            namespaces = shipped(name).applies_to
            if self.rules is shipped(name) or any(sign.startswith(namespaces) for sign in signs):
                self.applied.append(name)
                self.mapping = self.mapping.over(shipped(name))
        self.mapping = self.mapping.over(shipped("default"))

    def _describe(self, subject: str, values: list[str]) -> None:
        texts = [nodes.literal_parts(v) for v in values if v[0] == LITERAL and not is_foreign(v)]
        if texts:
            self.descriptions[subject] = min((language_rank(tag), text) for tag, text in texts)[1]

    def _fold_annotations(self) -> None:
        """What is said about a triple qualifies it, provided that the graph asserts the triple."""
        quoted = {}
        for reifier in list(self._edges):
            about = dict(self.edges(reifier))
            if all(role in about for role in _REIFYING):
                subject, predicate, value = (about[role] for role in _REIFYING)
                pairs = [e for e in self.edges(reifier) if e[0] not in (*_REIFYING, RDF + "type")]
                quoted[reifier] = (subject, canonical(predicate), value), tuple(pairs)
        asserted = {
            (s, *edge) for s in {t[0] for t, _ in quoted.values()} for edge in self.edges(s)
        }
        for reifier, (triple, qualifiers) in quoted.items():
            del self._edges[reifier]
            if triple not in asserted:
                self.left_out[triple[0]]["not asserted"] += 1
            elif qualifiers:
                self.qualifiers.setdefault(triple, []).append(qualifiers)

    def __contains__(self, subject: str) -> bool:
        return subject in self._edges

    def predicates(self) -> set[str]:
        return {predicate for predicate, _ in self._predicates.values()}

    def subjects(self) -> Iterable[str]:
        return self._edges.keys()

    def mere_values(self) -> Iterable[str]:
        """The entities that are no subject."""
        values = (value for flat in self._edges.values() for value in flat[1::2])
        return dict.fromkeys(v for v in values if v[0] != LITERAL and v not in self._edges)

    def link(self, subject: str, predicate: str, value: str) -> None:
        """Add an edge that a source's conventions call for."""
        self._edges.setdefault(subject, []).extend((predicate, value))

    def edges(self, subject: str) -> Iterator[tuple[str, str]]:
        flat = iter(self._edges.get(subject, ()))
        return zip(flat, flat, strict=True)

    def columns(self, subject: str) -> tuple[tuple[str, ...], list[str]]:
        """The predicates of its edges, and their values."""
        flat = self._edges[subject]
        return tuple(flat[::2]), flat[1::2]

    def objects(self, subject: str, predicate: str) -> list[str]:
        found = [value for other, value in self.edges(subject) if other == predicate]
        return found or (self.glossary.objects(subject, predicate) if self.glossary else [])

    def degree(self, node: str) -> int:
        return len(self._edges.get(node, ())) // 2

    def twin(self, node: str) -> str:
        for namespace, other in self.mapping.label_twins.items():
            if node.startswith(namespace):
                return other + node.removeprefix(namespace)
        return node

    def label(self, node: str, foreign_too: bool = True) -> str | None:
        """As it was written, line breaks and all."""
        ranked = self._labels.get(node)
        if not ranked and self.mapping.label_twins:
            ranked = self._labels.get(self.twin(node))
        usable = ranked and (foreign_too or ranked[0] != str(_FOREIGN))
        return ranked.partition("\0")[2] if ranked and usable else None


@lru_cache(maxsize=4096)
def _ranking(tag: str, place: int) -> str:
    """Of foreign labels, the first language in the alphabet is best, in any file."""
    rank = language_rank(tag)
    return f"{rank}{chr(65 + place)}{tag if rank == _FOREIGN else ''}\0"


def _take(flat: list[str], predicates: set[str]) -> list[str]:
    """Remove these predicates' edges, and give their values."""
    places = [2 * n for n, predicate in enumerate(flat[::2]) if predicate in predicates]
    values = [flat[place + 1] for place in places]
    for place in reversed(places):
        del flat[place : place + 2]
    return values


def place_in(patterns: tuple[str, ...], predicate: str) -> int | None:
    written = nodes.local_name(predicate) if predicate[0] == IRI else predicate[1:]
    return first_match(patterns, predicate, written)
