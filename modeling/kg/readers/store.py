"""A knowledge graph in memory, with the names, types and genders of its nodes."""

import re
import sys
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from functools import lru_cache
from itertools import chain

from modeling.kg.graph import Entity, Graph
from modeling.kg.names import display_name, predicate_key
from modeling.kg.readers import nodes
from modeling.kg.readers.mapping import Mapping, canonical, first_match, shipped
from modeling.kg.readers.nodes import BLANK, IRI, KEYED, LITERAL, PLAIN, PREFIXES
from modeling.kg.readers.records import (
    MAX_TERM_CHARACTERS,
    LeftOut,
    NodeDetails,
    NodeQualifiers,
    QualifiedTriple,
    StoreItem,
    clean,
)

_WIKIDATA = IRI + PREFIXES["wd"], IRI + PREFIXES["wdt"]
_VOCABULARY = tuple(IRI + PREFIXES[prefix] for prefix in ("rdf", "rdfs", "owl", "wikibase"))
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", re.IGNORECASE)
_NO_VALUE = "<http://www.wikidata.org/prop/novalue/"


def language_rank(tag: str) -> int:
    """English, regional English, Wikidata's label for all languages, no language, any other."""
    if not tag.startswith("@"):
        return 3
    return 0 if tag == "@en" else 1 if tag.startswith("@en-") else 2 if tag == "@mul" else 4


class TripleStore:
    """`add` every statement, then call `finish` once."""

    def __init__(self, rules: Mapping, glossary: "TripleStore | None" = None) -> None:
        """A glossary is a finished base that lends its labels, types and genders."""
        self._rules = rules
        self._glossary = glossary
        self.mapping = rules.over(shipped("default"))
        # Predicates and objects alternate: a tuple for each edge would treble the memory.
        self._edges: dict[str, list[str]] = {}
        # A rank in two characters, then the label, so that the least string is the best.
        self._labels: MutableMapping[str, str] = {}
        self.types: MutableMapping[str, tuple[str, ...]] = {}
        self.genders: MutableMapping[str, str | None] = {}
        self.descriptions: dict[str, str] = {}
        self.qualifiers: dict[tuple[str, str, str], list[NodeQualifiers]] = {}
        self.left_out: dict[str, Counter[str]] = defaultdict(Counter)
        """What readers passed over, by subject."""
        self.predicate_uses: Counter[str] = Counter()
        """How many subjects have each predicate."""
        self._type_uses: Counter[str] = Counter()
        self._predicates: dict[str, tuple[str, int | None]] = {}
        self.name = lru_cache(maxsize=65_536)(self._name)

    def add(self, item: StoreItem) -> None:
        match item:
            case tuple():
                self._add_triple(*item)
            case QualifiedTriple((subject, predicate, value), qualifiers):
                self._add_triple(subject, predicate, value)
                if qualifiers:
                    triple = subject, canonical(predicate), value
                    self.qualifiers.setdefault(triple, []).append(qualifiers)
            case NodeDetails():
                self._add_details(item)
            case LeftOut(reason, count, subject):
                self.left_out[subject][reason] += count

    def _add_details(self, details: NodeDetails) -> None:
        node = details.node
        self._add_label(node, PLAIN + details.name, 0)
        if types := [PLAIN + kind for kind in details.types]:
            self.types[node] = tuple(dict.fromkeys([*self.types.get(node, ()), *types]))
            self._type_uses.update(types)
        if details.gender:
            self.genders[node] = self._gender(PLAIN + details.gender)
        if details.description:
            self.descriptions[node] = details.description

    def _add_triple(self, subject: str, written: str, value: str) -> None:
        if written not in self._predicates:
            predicate = canonical(written)
            self._predicates[written] = predicate, self._place(self.mapping.labels, predicate)
        predicate, label_rank = self._predicates[written]
        if label_rank is not None and value[0] in (LITERAL, PLAIN):
            self._add_label(subject, value, label_rank)
        elif subject in self._edges:
            self._edges[subject] += predicate, sys.intern(value)
        else:
            self._edges[sys.intern(subject)] = [predicate, sys.intern(value)]

    def add_graph(self, graph: Graph) -> None:
        for triple, qualifiers in graph.statements:
            statement = nodes.statement(triple)
            pairs = tuple((PLAIN + key, nodes.literal(value)) for key, value in qualifiers)
            self.add(QualifiedTriple(statement, pairs))
            for term, node in zip(triple[::2], statement[::2], strict=True):
                if entity := graph.details.get(term):
                    self.types[node] = (PLAIN + entity.type,) if entity.type else ()
                    self.genders[node] = entity.gender

    def _add_label(self, subject: str, value: str, rank: int) -> None:
        tag, text = nodes.literal_parts(value) if value[0] == LITERAL else ("", value[1:])
        label = f"{language_rank(tag)}{chr(65 + rank)}{text}"
        if 0 < len(text.strip()) <= MAX_TERM_CHARACTERS and label < self._labels.get(subject, "9"):
            self._labels[sys.intern(subject)] = label

    def finish(self) -> None:
        """Drop repeated statements, and take types and genders from the rest."""
        predicates = {predicate for predicate, _ in self._predicates.values()}
        if any(node.startswith(_WIKIDATA) for node in chain(predicates, self._edges)):
            self.mapping = self._rules.over(shipped("wikidata")).over(shipped("default"))
        if glossary := self._glossary:
            self._labels = ChainMap(self._labels, glossary._labels)
            self.types = ChainMap(self.types, glossary.types)
            self.genders = ChainMap(self.genders, glossary.genders)
        typing = {p for p in predicates if self._place(self.mapping.types, p) is not None}
        gendering = {p for p in predicates if self._place(self.mapping.genders, p) is not None}
        for subject in self._edges:
            edges = dict.fromkeys(self.edges(subject))
            self._edges[subject] = [
                node for edge in edges if edge[0] not in typing for node in edge
            ]
            self.predicate_uses.update({predicate for predicate, _ in edges})
            if types := tuple(value for predicate, value in edges if predicate in typing):
                self.types[subject] = types
                self._type_uses.update(types)
            if genders := {self._gender(value) for p, value in edges if p in gendering}:
                self.genders[subject] = genders.pop() if len(genders) == 1 else None

    @staticmethod
    def _place(patterns: tuple[str, ...], predicate: str) -> int | None:
        written = nodes.local_name(predicate) if predicate[0] == IRI else predicate[1:]
        return first_match(patterns, predicate, written)

    def _gender(self, value: str) -> str | None:
        name = predicate_key(self.name(value) or "")
        stated = self.mapping.gender_values.get(value) or self.mapping.gender_values.get(name, name)
        return stated if stated in ("female", "male") else None

    def subjects(self) -> Iterable[str]:
        return self._edges.keys()

    def edges(self, subject: str) -> Iterator[tuple[str, str]]:
        flat = iter(self._edges.get(subject, ()))
        return zip(flat, flat, strict=True)

    def objects(self, subject: str, predicate: str) -> Iterator[str]:
        yield from (value for other, value in self.edges(subject) if other == predicate)
        if self._glossary:
            yield from self._glossary.objects(subject, predicate)

    def degree(self, node: str) -> int:
        return len(self._edges.get(node, ())) // 2

    def twin(self, node: str) -> str:
        for namespace, other in self.mapping.label_twins.items():
            if node.startswith(namespace):
                return other + node.removeprefix(namespace)
        return node

    def label(self, node: str) -> str | None:
        ranked = self._labels.get(node) or self._labels.get(self.twin(node))
        return clean(ranked[2:]) if ranked else None

    def _name(self, node: str) -> str | None:
        """None for a node that has nothing fit to print."""
        if node[0] == LITERAL:
            return clean(nodes.literal_parts(node)[1]) or None
        if label := self.label(node):
            return label
        if node[0] == PLAIN:
            return display_name(node[1:])
        if node[0] == KEYED:
            return nodes.key_of(node)
        if node[0] == BLANK:
            kind = self.degree(node) and self.entity(node, "").type
            return f"the {predicate_key(kind)}" if kind else None
        needs_label = first_match(self.mapping.need_labels, node) is not None
        if needs_label or _UUID.search(node) or len(node) > MAX_TERM_CHARACTERS:
            return None
        return clean(nodes.name_from_iri(node)) or None

    def is_vocabulary(self, subject: str) -> bool:
        """A class or a property, which is not one of the things that the graph is about."""
        return any(
            kind.startswith(_VOCABULARY) and kind.endswith(("Class", "Property", "Ontology"))
            for kind in self.types.get(subject, ())
        )

    def entity(self, node: str, name: str) -> Entity:
        """Of several types, the rarest in the graph is taken to be the most specific."""
        named = [
            (self._uses_of_type(kind), kind_name)
            for kind in self.types.get(node, ())
            if not kind.startswith((BLANK, *_VOCABULARY, _NO_VALUE))
            and (kind_name := self.name(kind))
        ]
        kind = min(named)[1] if named else None
        return Entity(name, kind, self.genders.get(node), self.descriptions.get(node))

    def _uses_of_type(self, kind: str) -> int:
        return self._type_uses[kind] + (self._glossary._type_uses[kind] if self._glossary else 0)
