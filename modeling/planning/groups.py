"""Cutting a large graph into groups that are each small enough to word."""

from collections.abc import Iterator
from itertools import groupby

from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_phrase
from modeling.planning.layout import Layout
from modeling.planning.plan import triples_by_sentence
from modeling.planning.structural import subjects_in_reading_order

LONG_LIST = 4
"""So many values of one predicate are never cut, since they read best as one list."""


def split_graph(graph: Graph, max_triples: int) -> list[Graph]:
    """Groups in reading order, with each triple once. Only a list may pass `max_triples`."""
    if len(graph.triples) <= max_triples:
        return [graph]
    if graph.plan:
        return _split_by_plan(graph, graph.plan, max_triples)
    groups: list[list[Triple]] = []
    for edges in subjects_in_reading_order(Layout(graph)):
        parts = list(_parts([edge.triple for edge in edges], max_triples))
        if groups and len(parts) == 1 and _joins(groups[-1], parts[0], max_triples):
            groups[-1] += parts[0]
        else:
            groups += parts
    return [_subgraph(graph, triples) for triples in groups]


def is_list(graph: Graph) -> bool:
    """Whether the graph is one long list of values, which `split_graph` leaves whole."""
    return len(graph.triples) >= LONG_LIST and len(set(map(_list_key, graph.triples))) == 1


def _list_key(triple: Triple) -> tuple[str, str]:
    return triple.subject, predicate_phrase(triple.predicate)


def _parts(triples: list[Triple], limit: int) -> Iterator[list[Triple]]:
    """Consecutive parts of even size that keep a predicate's values together."""
    blocks: list[list[Triple]] = []
    for _, grouped in groupby(triples, _list_key):
        values = list(grouped)
        whole = len(values) <= limit or len(values) >= LONG_LIST
        blocks += [values] if whole else [[triple] for triple in values]
    left = sum(len(block) for block in blocks if len(block) <= limit)
    part: list[Triple] = []
    for block in blocks:
        even_size = left / max(-(-left // limit), 1)
        if part and (len(part) >= even_size or len(part) + len(block) > limit):
            yield part
            left -= len(part) if len(part) <= limit else 0
            part = []
        part += block
    yield part


def _joins(group: list[Triple], more: list[Triple], limit: int) -> bool:
    if len(group) + len(more) > limit:
        return False
    return not set(_terms(group)).isdisjoint(_terms(more))


def _terms(triples: list[Triple]) -> dict[str, None]:
    return dict.fromkeys(term for subject, _, value in triples for term in (subject, value))


def _subgraph(
    graph: Graph, triples: list[Triple], plan: tuple[tuple[str, ...], ...] | None = None
) -> Graph:
    details = {term: graph.details[term] for term in _terms(triples) if term in graph.details}
    return Graph(tuple(triples), details, plan)


def _split_by_plan(graph: Graph, plan: tuple[tuple[str, ...], ...], limit: int) -> list[Graph]:
    """A group for each of the user's sentences, or several where a sentence is too long."""
    position = {term: place for place, term in enumerate(t for terms in plan for t in terms)}
    groups = []
    for sentence in triples_by_sentence(graph, plan):
        for part in _parts(sentence, limit):
            order = sorted(_terms(part), key=lambda term: position.get(term, len(position)))
            groups.append(_subgraph(graph, part, (tuple(order),)))
    return groups
