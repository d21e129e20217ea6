"""What one text will say, in the store's nodes, and the graph that comes of it."""

from collections import defaultdict
from dataclasses import replace

from modeling.kg.graph import Entity, Graph, Statement, Triple
from modeling.kg.names import display_name
from modeling.kg.readers.facts import Findings, SayableFact
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import LITERAL, PLAIN

Said = list[tuple[str, SayableFact]]
"""Facts, each with its subject."""


class Draft:
    __slots__ = ("findings", "left_out", "said")

    def __init__(self, said: Said | None = None) -> None:
        self.said: Said = said or []
        self.findings: dict[str, Findings] = {}
        """For each subject that was looked at."""
        self.left_out: dict[str, int] = defaultdict(int)

    def take(self, subject: str, found: Findings) -> None:
        self.findings[subject] = found
        self.count(found.left_out)

    def count(self, left_out: dict[str, int]) -> None:
        for reason, count in left_out.items():
            self.left_out[reason] += count

    def graph(self, names: Names, topic: str | None) -> Graph:
        terms, details = self._terms(names, topic)
        triples, qualified, cut = [], False, set()
        for subject, fact in self.said:
            own, other = terms[subject], terms.get(fact.node, fact.name)
            if "_" in other and fact.node[0] == LITERAL and other != display_name(other):
                details.setdefault(other, Entity(other))
            term = fact.predicate.term
            triples.append(
                Triple(other, term, own) if fact.is_incoming else Triple(own, term, other)
            )
            qualified |= fact.qualifiers != ((),)
            if (lists := self.findings[subject].cut) and fact.list_key in lists:
                cut.add((own, term))
        graph = Graph(
            tuple(dict.fromkeys(triples)),
            details,
            topic=topic and terms[topic],
            cut_lists=frozenset(cut),
        )
        if not qualified:
            return graph
        stated = Graph.of_statements(
            Statement(triple, qualifiers)
            for triple, (_, fact) in zip(triples, self.said, strict=True)
            for qualifiers in fact.qualifiers
        )
        return replace(graph, qualifiers=stated.qualifiers)

    def _terms(self, names: Names, topic: str | None) -> tuple[dict[str, str], dict[str, Entity]]:
        """A term is its entity's name. Only a second entity of the same name gets a number."""
        terms = {fact.node: fact.name for _, fact in self.said if fact.node[0] != LITERAL}
        subjects = {subject for subject, _ in self.said}
        for subject in subjects:
            terms[subject] = names.subject_name(subject) or ""
        details: dict[str, Entity] = {}
        gone = self.findings[topic].gone if topic in self.findings else ()
        namesakes: dict[str, int] = {}
        has_namesakes = len(set(terms.values())) < len(terms)
        for node in sorted(terms, key=lambda n: (n != topic, n)) if has_namesakes else terms:
            term = name = terms[node]
            if node[0] == PLAIN and name == display_name(node[1:]) and name not in namesakes:
                term = terms[node] = node[1:]
            elif has_namesakes:
                namesakes[name] = count = namesakes.get(name, 0) + 1
                term = terms[node] = name if count == 1 else f"{name} #{count}"
            is_subject = node in subjects
            entity = names.entity(node, name, is_subject) if names.has_details(node) else None
            if node in gone or (is_subject and self.findings[node].ended):
                entity = replace(entity or Entity(name), ended=True)
            if entity and term == f"{name} #2" and name == terms.get(topic or ""):
                is_alike = entity.type and entity.type == names.type_name(topic or "")
                entity = replace(entity, name=f"another {name}") if is_alike else entity
            if entity and entity.is_detailed:
                details[term] = entity
            elif (term != name or "_" in name or name[0] == '"') and name != display_name(term):
                details[term] = Entity(name)
        return terms, details


def connected_parts(said: Said) -> list[Said]:
    """Two subjects are connected when one is the other's value, or when they share a value."""
    links = [
        {subject, fact.name if fact.node[0] == LITERAL else fact.node} for subject, fact in said
    ]
    parts: list[set[str]] = []
    for ends in links:
        joined = ends.union(*(part for part in parts if part & ends))
        parts = [part for part in parts if not part & ends] + [joined]
    in_order: dict[int, Said] = {}
    for subject, fact in said:
        place = next(place for place, part in enumerate(parts) if subject in part)
        in_order.setdefault(place, []).append((subject, fact))
    return list(in_order.values())
