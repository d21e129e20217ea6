"""A planner that needs no training: subject by subject, with related facts together."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from modeling.kg.graph import Graph
from modeling.planning.layout import Layout, LayoutEdge
from modeling.planning.plan import Plan

FACTS_PER_SENTENCE = 3

# The order of an encyclopedia's opening: what a thing is, how it began, where it is, how it ended.
_TOPICS = (
    "type instance class subclass category kind",
    "birth born",
    "nationality citizenship occupation profession genre",
    "author creator created artist director directed architect designer designed written "
    "manufacturer developer founder founded founding established inception built origin",
    "location located address city region state country continent part",
    "",
    "predecessor preceded previous",
    "successor succeeded followed next",
    "retired retirement dissolved closed demolished death died",
    "burial buried resting",
)
_TOPIC_OF = {word: rank for rank, words in enumerate(_TOPICS) for word in words.split()}


class StructuralPlanner:
    def plans(self, graph: Graph, count: int = 1) -> list[Plan]:
        layout = Layout(graph)
        edges = (edge for facts in subjects_in_reading_order(layout) for edge in facts)
        order = dict.fromkeys(vertex for edge in edges for vertex in (edge.subject, edge.object))
        return [cut_into_sentences(layout, list(order))]

    def to_json(self) -> dict[str, Any]:
        return {"name": "structural"}


@lru_cache(maxsize=4096)
def topic(phrase: str) -> int:
    """`place of birth` and `birth date` share a topic. Lower is earlier."""
    ranks = [_TOPIC_OF[word] for word in phrase.split() if word in _TOPIC_OF]
    other = _TOPICS.index("")
    return max(ranks, key=lambda rank: abs(rank - other), default=other)


def subjects_in_reading_order(layout: Layout) -> Iterator[list[LayoutEdge]]:
    """Each subject's edges, depth first from the main subject, a predicate's values adjacent."""
    seen: set[int] = set()
    subjects = (vertex for vertex in layout.vertices if layout.outgoing[vertex])
    for root in sorted(subjects, key=partial(_precedence_as_root, layout)):
        stack = [root]
        while stack:
            subject = stack.pop()
            if subject in seen or not layout.outgoing[subject]:
                continue
            seen.add(subject)
            edges = _in_reading_order(layout, layout.outgoing[subject])
            yield edges
            stack += [edge.object for edge in reversed(edges)]
            if len(edges) < FACTS_PER_SENTENCE:
                stack.append(edges[-1].object)  # Its facts can join the same sentence.


def _precedence_as_root(layout: Layout, vertex: int) -> tuple[bool, int, int, str]:
    """Best described first; those of which the same thing is said come together."""
    edges = layout.outgoing[vertex]
    return bool(layout.incoming[vertex]), -len(edges), edges[0].object, edges[0].phrase


def _in_reading_order(layout: Layout, edges: list[LayoutEdge]) -> list[LayoutEdge]:
    """By topic, but a value whose own facts fit in the same sentence goes last, and leads on."""

    def leads_on(edge: LayoutEdge) -> bool:
        return 0 < len(layout.outgoing[edge.object]) <= FACTS_PER_SENTENCE - len(edges)

    lists = [sorted(same, key=leads_on) for _, same in groupby(edges, lambda edge: edge.phrase)]
    lists.sort(key=lambda same: (leads_on(same[-1]), topic(same[0].phrase)))
    return [edge for same in lists for edge in same]


def cut_into_sentences(layout: Layout, order: Sequence[int]) -> Plan:
    """Break where the subject changes, and share a subject's facts evenly between sentences."""
    position = {vertex: place for place, vertex in enumerate(order)}
    introduced = [(*_introduction(layout, position, vertex), vertex) for vertex in order]
    sentences: list[list[int]] = [[]]
    room = FACTS_PER_SENTENCE
    for subject, run in groupby(introduced, itemgetter(0)):
        facts = [[vertex for *_, vertex in same] for _, same in groupby(run, itemgetter(1))]
        opening = facts.pop(0) if facts[0] == [subject] else []
        leads_on = sentences[-1][-1:] == [subject] and len(facts) <= room
        for part in _even_parts(facts) or [[]]:
            if not leads_on and room < FACTS_PER_SENTENCE:
                sentences.append([])
                room = FACTS_PER_SENTENCE
            sentences[-1] += chain(opening, *part)
            opening, room = [], room - len(part)
        if not facts and any(
            position[e.object] < position[subject] for e in layout.outgoing[subject]
        ):
            room -= 1  # It brings in no value, but has a fact about one named before.
    return layout.plan(sentences)


def _introduction(layout: Layout, position: dict[int, int], vertex: int) -> tuple[int, str]:
    """The subject and predicate that bring a vertex in; itself and nothing if there are none."""
    earlier = [
        edge for edge in layout.incoming[vertex] if position[edge.subject] < position[vertex]
    ]
    first = min(earlier, key=lambda edge: position[edge.subject], default=None)
    return (first.subject, first.phrase) if first else (vertex, "")


def _even_parts(facts: list[list[int]]) -> list[list[list[int]]]:
    """Four facts are two and two, not three and one."""
    count = -(-len(facts) // FACTS_PER_SENTENCE)
    return [facts[len(facts) * i // count : len(facts) * (i + 1) // count] for i in range(count)]
