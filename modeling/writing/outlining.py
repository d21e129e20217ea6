"""Choosing what a search is asked to say: the plan, and the predicates that keep their words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from modeling.kg.graph import Graph
from modeling.kg.names import predicate_key
from modeling.patterns.grammar import object_kind, read_predicate
from modeling.planning.plan import Plan, Planner
from modeling.writing.learned_data import LearnedData
from modeling.writing.lists import fold_lists
from modeling.writing.outline import Outline

_PLANS_TRIED = 4


def outline_for(graph: Graph, learned: LearnedData, copies: bool, plainly: bool = False) -> Outline:
    """The likeliest plan that can be said, marked with the predicates that keep their words.

    Said `plainly`, every subject comes before its values, and every predicate keeps its words.
    """
    relations = {predicate_key(triple.predicate) for triple in graph.triples}
    quoted = frozenset(r for r in relations if plainly or not learned.relations.covers(r))

    def is_copied(relation: str) -> bool:
        return copies and relation in quoted

    graph, lists = fold_lists(graph, is_copied)
    # A plan of one sentence from a user is taken as an order alone.
    sets_breaks = not graph.plan or len(graph.plan) > 1
    outlines = []
    for plan in [Plan(graph.plan)] if graph.plan else _likeliest_plans(graph, learned.planner):
        outline = Outline.of(graph, plan)
        copied = outline.copies_of(lambda edge: is_copied(edge.relation))
        outline = replace(
            outline, copies=copied, lists=lists, sets_breaks=sets_breaks, quoted=quoted
        )
        # A copied verb has no passive, so its subject has to come first.
        verbs = (edge for copy in outline.copies if copy.is_verb for edge in copy.edges)
        if all(e.subject <= e.object for e in (outline.edges if plainly else verbs)):
            return outline
        outlines.append(outline)
    return outlines[0]


def _likeliest_plans(graph: Graph, planner: Planner) -> Iterator[Plan]:
    """The first nearly always serves, so the others are not worked out until it fails."""
    yield from planner.plans(graph)
    yield from planner.plans(graph, _PLANS_TRIED)[1:]


def shares_a_measured_value(graph: Graph) -> bool:
    """Width (cm) 10 and weight (kg) 10 are one tag, so no unit could be put in its place."""
    uses = Counter(triple.object for triple in graph.triples)
    return any(
        uses[value] > 1 and read_predicate(predicate, object_kind(graph.entity(value).name)).unit
        for _, predicate, value in graph.triples
    )
