"""What a node is called, and what it is."""

import re
from collections import Counter
from functools import cache, lru_cache

from modeling.kg import classes
from modeling.kg.graph import Entity
from modeling.kg.names import display_name, predicate_key, predicate_phrase
from modeling.kg.readers import literal_values, nodes
from modeling.kg.readers.mapping import first_match
from modeling.kg.readers.nodes import BLANK, FOAF, IRI, KEYED, LITERAL, PLAIN, RDFS, SCHEMA
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, clean
from modeling.kg.readers.store import TripleStore, is_foreign, place_in

_OPAQUE = re.compile(r"(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32})$", re.I)
_ONE_WORD = re.compile(r"[A-Za-z0-9_]+")
_GIVEN_NAMES = SCHEMA + "givenName", FOAF + "givenName", FOAF + "firstName"
_FAMILY_NAMES = SCHEMA + "familyName", FOAF + "familyName", FOAF + "surname", FOAF + "lastName"
_VOCABULARY = tuple(
    IRI + nodes.PREFIXES[prefix].rstrip("#") for prefix in ("rdf", "rdfs", "owl", "wikibase")
)


class NamingRules:
    """What one source does differently. Each method is given what the general rules found."""

    def name(self, node: str, found: str | None) -> str | None:
        return found

    def subject_name(self, node: str, found: str) -> str:
        return found

    def type_name(self, node: str, found: str | None) -> str | None:
        return found

    def gender(self, node: str, found: str | None) -> str | None:
        return found

    def description(self, node: str, found: str | None) -> str | None:
        return found

    def has_ended(self, node: str) -> bool:
        return False


class Names:
    def __init__(self, store: TripleStore) -> None:
        self._store, self._mapping = store, store.mapping
        self.rules: list[NamingRules] = []
        self.name = lru_cache(maxsize=65_536)(self._name)
        self._stated_name = lru_cache(maxsize=4096)(self._name_in_facts)
        self.entity = lru_cache(maxsize=16_384)(self._entity)
        self.words_of_type = cache(self._words_of_type)
        self._best_type = lru_cache(maxsize=4096)(self._choose_type)
        self._fallbacks = {
            predicate: place
            for predicate in store.predicates() | (store.glossary or store).predicates()
            if (place := place_in(self._mapping.fallback_labels, predicate)) is not None
        }
        self._has_names_in_facts = bool(self._fallbacks) or not store.predicates().isdisjoint(
            _FAMILY_NAMES
        )
        self._otherwise_detailed = {*store.genders, *store.descriptions, *store.ended}
        self._need_labels = tuple(p[:-1] for p in self._mapping.need_labels if p[-1] == "*")

    def label(self, node: str) -> str | None:
        """A name that the graph gives in so many words."""
        if label := self._store.label(node):
            return clean(label)
        return (
            self._stated_name(node)
            if self._has_names_in_facts and node[0] in (IRI, BLANK)
            else None
        )

    def _name_in_facts(self, node: str) -> str | None:
        edges = [*self._store.edges(node), *(self._store.glossary or self._store).edges(node)]
        texts = [(p, value) for p, value in edges if value[0] == LITERAL]
        ranked = [(is_foreign(v), self._fallbacks[p], v) for p, v in texts if p in self._fallbacks]
        given, family = (
            [value for p, value in texts if p in kind] for kind in (_GIVEN_NAMES, _FAMILY_NAMES)
        )
        whole = [v for *_, v in sorted(ranked) if v not in given + family]
        parts = whole[:1] or (given[:1] + family[:1] if given and family else [])
        return clean(" ".join(nodes.literal_parts(part)[1] for part in parts)) or None

    def _name(self, node: str) -> str | None:
        """None for a node that has nothing fit to print."""
        if node[0] == LITERAL:
            datatype, text = nodes.literal_parts(node)
            return literal_values.spelled(clean(text), datatype) or None
        name = self.label(node) or self._unlabelled(node)
        for rules in self.rules:
            name = rules.name(node, name)
        return name

    def _unlabelled(self, node: str) -> str | None:
        if node[0] == PLAIN:
            return display_name(node[1:])
        if node[0] == KEYED:
            return nodes.key_of(node)
        if node[0] == BLANK or node.startswith(self._need_labels):
            return None
        if node in self._mapping.need_labels or len(node) > MAX_TERM_CHARACTERS:
            return None
        name = nodes.name_from_iri(node)
        return None if len(name) >= 32 and _OPAQUE.search(node[-36:]) else clean(name)

    def subject_name(self, node: str) -> str | None:
        """A subject that has no name goes by its type: "the product"."""
        if name := self.name(node):
            for rules in self.rules:
                name = rules.subject_name(node, name)
            return name
        # An identifier stands for something that has a name elsewhere.
        is_identifier = node[0] == IRI and (
            node.startswith(self._need_labels) or _OPAQUE.search(node)
        )
        kind = not is_identifier and self.type_name(node)
        return f"the {kind}" if kind else None

    def has_details(self, node: str) -> bool:
        """A quick test of whether `entity` could give more than the name."""
        if node in self._store.types or node in self._otherwise_detailed:
            return True
        return bool(self.rules) and node in self._store

    def _entity(self, node: str, name: str, is_subject: bool) -> Entity:
        description = self._store.descriptions.get(node) if is_subject else None
        ended = node in self._store.ended
        for rules in self.rules:
            description = rules.description(node, description) if is_subject else None
            ended |= rules.has_ended(node)
        description = clean(description) if description else None
        return Entity(name, self.type_name(node), self.gender(node), description, ended)

    def type_name(self, node: str) -> str | None:
        types = self._store.types.get(node)
        found = self._best_type(types) if types else None
        for rules in self.rules:
            found = rules.type_name(node, found)
        return found

    def _choose_type(self, types: tuple[str, ...]) -> str | None:
        """The most specific: not listed as broad, above no other, and then the rarest."""
        store, broad = self._store, self._mapping.broad_types
        above = {parent for kind in types for parent in store.objects(kind, RDFS + "subClassOf")}
        named = {kind: words for kind in types if (words := self.words_of_type(kind))}
        uses = Counter[str]()
        for kind, words in named.items():
            uses[words] = max(uses[words], store.type_uses[kind])

        def breadth(kind: str) -> tuple[int, bool, int, int, str]:
            words = named[kind]
            place = first_match(broad, kind, words)
            depth = len(classes.of_type(words))
            return (
                0 if place is None else len(broad) - place,
                kind in above,
                uses[words],
                -depth,
                words,
            )

        return named[min(named, key=breadth)] if named else None

    def _words_of_type(self, kind: str) -> str | None:
        if kind[0] == BLANK or kind.startswith(_VOCABULARY):
            return None
        name = self._mapping.rename.get(kind)
        if not name and (name := self.name(kind)) and not kind.startswith(nodes.WD):
            is_coined = _ONE_WORD.fullmatch(name) or not self._store.label(kind)
            if is_coined and (kind[0] == IRI or _ONE_WORD.fullmatch(kind[1:]) or name.istitle()):
                name = predicate_phrase(name.lower() if "_" in kind and name.isupper() else name)
        return name if name and first_match(self._mapping.empty_types, kind, name) is None else None

    def gender(self, node: str) -> str | None:
        values = self._store.genders.get(node)
        stated = set(map(self.as_gender, values)) if values else None
        found = stated.pop() if stated and len(stated) == 1 else None
        for rules in self.rules:
            found = rules.gender(node, found)
        return found

    def as_gender(self, value: str) -> str | None:
        name = self.name(value) or ""
        name = predicate_key(nodes.local_name(IRI + name) if "://" in name else name)
        stated = self._mapping.gender_values.get(value) or self._mapping.gender_values.get(
            name, name
        )
        return stated if stated in ("female", "male") else None

    def is_vocabulary(self, node: str) -> bool:
        """A class or a property, which is not one of the things that the graph is about."""
        return _are_of_vocabulary(self._store.types.get(node, ()))

    def spellings(self, node: str) -> set[str]:
        """What a user may call it in `--about` or `--type`."""
        written = nodes.local_name(node) if node[0] == IRI else nodes.key_of(node) or node[1:]
        return {written, self.name(node) or written, self._store.label(node) or written}


@lru_cache(maxsize=4096)
def _are_of_vocabulary(types: tuple[str, ...]) -> bool:
    return any(
        kind.startswith(_VOCABULARY) and kind.endswith(("Class", "Property", "Ontology"))
        for kind in types
    )
