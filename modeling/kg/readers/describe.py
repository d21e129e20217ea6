"""From a knowledge graph to the small graphs that are put into words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity
from modeling.kg.names import fold
from modeling.kg.readers import claims, nodes
from modeling.kg.readers.drafts import Draft, Said, connected_parts
from modeling.kg.readers.facts import FactFinder, Findings, SayableFact
from modeling.kg.readers.idle_rules import idle_rules
from modeling.kg.readers.mapping import canonical
from modeling.kg.readers.nodes import IRI, PLAIN
from modeling.kg.readers.omissions import Omissions, listed
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.plain_subjects import PlainSubjects
from modeling.kg.readers.records import MAX_TRIPLES, TOO_MANY, Invalid, Record, attempt
from modeling.kg.readers.redundancy import drop_redundant
from modeling.kg.readers.selection import Selector
from modeling.kg.readers.store import TripleStore

SMALL_GRAPH = 30


class Describer:
    def __init__(
        self, store: TripleStore, name: str, options: ReadOptions, omissions: Omissions
    ) -> None:
        self._store, self._name, self._options = store, name, options
        self._finder = FactFinder(store, options.keep_all, omissions)
        self._names = self._finder.names
        self._selector = Selector(store, self._finder, options)
        # A hub is ranked once, however many descriptions reach it.
        self._best_further_out = lru_cache(maxsize=4096)(self._best)
        self._omissions = omissions
        omissions.note_idle(idle_rules(store, self._finder))

    def records(self) -> Iterator[Record | Invalid]:
        """A small input gives a graph for each connected part; any other, one for each subject."""
        options = self._options
        are_entities = any(rules.is_about_entities() for rules in self._finder.conventions)
        by_subject = options.describes or options.subject_column or self._store.rows or are_entities
        if options.one_graph:
            yield attempt(self._name, self.whole)
        elif options.about:
            yield from self._those_asked_for()
        elif not (by_subject or self._has_a_hub()) and (small := self._everything(SMALL_GRAPH)):
            yield from self._each_part(small)
        else:
            yield from self._every_subject()

    def _has_a_hub(self) -> bool:
        """It shows a large graph, with no need to put all of its values into words."""
        return any(self._store.degree(node) > MAX_TRIPLES for node in self._store.subjects())

    def of_document(self, top: list[str]) -> Iterator[Record]:
        """A page of schema.org is about its main entities."""
        main = [node for rules in self._finder.conventions for node in rules.main_entities(top)]
        if not main:
            yield from self._every_subject()
            return
        drafts = self._descriptions(dict.fromkeys(main))
        chosen = [node for node, draft in drafts.items() if draft.said]
        reached = self._crossed.union(*(draft.findings for draft in drafts.values()))
        for subject in self._store.subjects():
            if subject not in reached and not self._finder.is_part(subject):
                drafts[(chosen or main)[0]].left_out[claims.DETAIL] += self._store.degree(subject)
        for node, draft in drafts.items():
            if draft.said:
                yield self._record(draft, node)
            else:
                self._omissions.counts.update(+Counter(draft.left_out))

    def whole(self) -> Record:
        if not (everything := self._everything(MAX_TRIPLES)):
            raise FactscribeError(TOO_MANY)
        if not everything.said:
            raise FactscribeError(f"nothing is left to say{listed(everything.left_out)}")
        return self._record(everything, None)

    def _each_part(self, everything: Draft) -> Iterator[Record]:
        unsaid = everything.findings
        for part in connected_parts(everything.said):
            draft = Draft(part)
            for subject in dict.fromkeys(subject for subject, _ in part):
                draft.take(subject, unsaid.pop(subject))
            roots = draft.findings.keys() - {fact.node for _, fact in part}
            root = roots.pop() if len(roots) == 1 else None
            yield self._record(draft, root, is_topic=bool(root and self._names.type_name(root)))
        for found in unsaid.values():
            self._omissions.counts.update(found.left_out)

    @cached_property
    def _crossed(self) -> set[str]:
        return self._finder.nesting.crossed()

    def _subjects(self) -> Iterator[str]:
        """Without the vocabulary, and the nodes that only serve to describe others."""
        crossed = self._crossed
        for node in self._store.subjects():
            if not (
                node in crossed or self._finder.is_part(node) or self._names.is_vocabulary(node)
            ):
                yield node

    def _everything(self, limit: int) -> Draft | None:
        """Every fact; None if there are too many."""
        draft = Draft()
        for subject in self._subjects():
            found = self._finder.of(subject)
            entity = self._entity(subject, found)
            if entity and self._finder.conventions and not self._options.keep_all:
                drop_redundant(found, subject, entity, self._store, self._names)
            draft.take(subject, found)
            draft.said += ((subject, fact) for fact in found.facts)
            if len(draft.said) > limit:
                return None
        return draft

    def _entity(self, subject: str, found: Findings) -> Entity | None:
        """Nothing can be said of a subject that has no name, so its facts are counted."""
        if name := self._names.subject_name(subject):
            return self._names.entity(subject, name, True)
        if found.facts:
            if subject[0] == IRI:
                self._omissions.note_unlabelled(subject)
            reason = claims.UNLABELLED if subject[0] == IRI else claims.UNNAMED
            found.left_out[reason] += len(found.facts)
            found.facts = []
        return None

    def _every_subject(self) -> Iterator[Record]:
        subjects: Iterable[str] = self._subjects()
        if types := self._options.types:
            subjects = list(self._of_types(subjects, types))
            if not subjects:
                raise FactscribeError(f"{self._name}: no subject has the type {' or '.join(types)}")
        is_special = self._options.keep_all or (self._options.depth or 1) > 1
        is_plain = self._finder.is_plain and not (is_special or self._store.left_out)
        plain = PlainSubjects(self._store, self._finder, self._selector)
        for subject in subjects:
            if is_plain and (described := plain.described(subject)):
                graph, left_out = described
                self._omissions.count(left_out)
                yield Record(graph, self._name, iri=subject[1:], left_out=left_out)
                continue
            draft = self._description(subject, by_type_alone=subject in self._store.rows)
            if draft.said:
                yield self._record(draft, subject)
            else:
                self._omissions.counts.update(draft.left_out)

    def _of_types(self, subjects: Iterable[str], wanted: Iterable[str]) -> Iterator[str]:
        spellings = set(map(_spelling, wanted))
        iris = {canonical(self._iri(name) or "") for name in wanted}

        @lru_cache(maxsize=4096)
        def matches(kind: str) -> bool:
            return kind in iris or not spellings.isdisjoint(
                map(_spelling, self._names.spellings(kind))
            )

        for subject in subjects:
            said = self._names.type_name(subject)
            if any(map(matches, self._store.types.get(subject, ()))) or (
                said and _spelling(said) in spellings
            ):
                yield subject

    def _iri(self, written: str) -> str | None:
        return nodes.written_iri(written, self._store.mapping.prefixes)

    def _those_asked_for(self) -> Iterator[Record | Invalid]:
        found = self._called(self._options.about, filter(self._is_entity, self._store.subjects()))
        if missing := [wanted for wanted, matches in found.items() if not matches]:
            found |= self._called(missing, self._store.mere_values())
        self._selector.incoming.asked_for = {node for matches in found.values() for node in matches}
        for wanted in self._options.about:
            drafts = self._descriptions(found[wanted])
            if not drafts:
                yield Invalid(self._name, f"no facts have the subject {wanted!r}")
            elif not any(draft.said for draft in drafts.values()):
                left_out = sum(
                    (Counter(draft.left_out) for draft in drafts.values()), Counter[str]()
                )
                yield Invalid(
                    self._name, f"nothing is left to say about {wanted!r}{listed(left_out)}"
                )
            # Namesakes that the graph only mentions give way to one that it describes.
            described = [
                node for node, draft in drafts.items() if draft.said and self._store.degree(node)
            ]
            for node in described or [node for node, draft in drafts.items() if draft.said]:
                yield self._record(drafts[node], node)

    def _is_entity(self, node: str) -> bool:
        return not self._finder.is_part(node)

    def _called(self, wanted: Iterable[str], candidates: Iterable[str]) -> dict[str, list[str]]:
        """The nodes that each of the user's words stands for: an IRI, an ID or a name."""
        found: dict[str, list[str]] = {name: [] for name in wanted}
        by_spelling: dict[str, list[str]] = {}
        for name in found:
            # The address of a Wikidata page is what a browser shows for the entity.
            iri = (self._iri(name) or "").replace("<https://www.wikidata.org/wiki/", nodes.WD)
            iri = iri.replace("<https://www.wikidata.org/entity/", nodes.WD)
            by_spelling.setdefault(iri or _spelling(name), []).append(name)
            by_spelling.setdefault(_spelling(name), []).append(name)
        for node in candidates:
            spellings = {node, *map(_spelling, self._names.spellings(node))}
            for name in {
                name for key in spellings & by_spelling.keys() for name in by_spelling[key]
            }:
                found[name].append(node)
        return found

    def _best(self, subject: str, is_topic: bool = False) -> Findings:
        if name := self._names.subject_name(subject):
            return self._selector.best(subject, self._names.entity(subject, name, True), is_topic)
        found = self._finder.of(subject, MAX_TRIPLES)
        self._entity(subject, found)
        return found

    def _descriptions(self, subjects: Collection[str]) -> dict[str, Draft]:
        """Where there is nothing else to say of any of them, their types will do."""
        drafts = {subject: self._description(subject) for subject in subjects}
        if any(draft.said for draft in drafts.values()):
            return drafts
        return {subject: self._description(subject, by_type_alone=True) for subject in subjects}

    def _description(self, subject: str, by_type_alone: bool = False) -> Draft:
        """Nearer facts first, up to the cap."""
        draft, found = Draft(), self._best(subject, is_topic=True)
        draft.take(subject, found)
        draft.said = [(subject, fact) for fact in found.facts]
        kind = by_type_alone and not draft.said and self._names.type_name(subject)
        if kind and kind not in ("person", "human") and self._names.name(subject):
            predicate = self._finder.predicates.of((PLAIN + "instance of",))
            draft.said.append((subject, SayableFact(predicate, nodes.literal(kind), kind)))
        latest = draft.said
        for _ in range((self._options.depth or 1) - 1):
            latest = self._go_further(draft, latest, self._selector.cap(subject))
        return draft

    def _go_further(self, draft: Draft, latest: Said, cap: int) -> Said:
        """Add the best facts of the values that were said last, taking from each in turn."""
        ranked = []
        for node in dict.fromkeys(fact.node for _, fact in latest if not fact.is_incoming):
            if node not in draft.findings and not self._finder.is_part(node):
                found = self._best_further_out(node)
                draft.take(node, found.copy())
                ranked += [(place, node, fact) for place, fact in enumerate(found.facts)]
        ranked.sort(key=lambda row: row[0])
        room = max(cap - len(draft.said), 0)
        for _, node, fact in ranked[room:]:
            draft.findings[node].cut.add(fact.list_key)
            draft.left_out[claims.OVER_THE_CAP] += len(fact.qualifiers)
        chosen = [(node, fact) for _, node, fact in ranked[:room]]
        draft.said = draft.said + chosen
        return chosen

    def _record(self, draft: Draft, subject: str | None, is_topic: bool = True) -> Record:
        for described in draft.findings if self._store.left_out else ():
            draft.count(self._store.left_out.pop(described, {}))
        left_out = {reason: count for reason, count in draft.left_out.items() if count}
        self._omissions.count(left_out)
        iri = subject[1:] if subject and subject[0] == IRI else ""
        key = nodes.key_of(subject) if subject else ""
        graph = draft.graph(self._names, subject if is_topic else None)
        return Record(graph, self._name, key, iri=iri, left_out=left_out)


def _spelling(name: str) -> str:
    return fold(name).replace("_", "").replace(" ", "")
