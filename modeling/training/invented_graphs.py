"""Graphs like those that a model was trained on, made up from what its folder remembers."""

import random
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from modeling.kg.graph import Graph, Triple
from modeling.kg.names import predicate_key
from modeling.masking.entity_types import kind_of
from modeling.planning.learned import LearnedPlanner
from modeling.writing.drafting.learned_data import LearnedData

_SUBJECTS = ("Alder Holm", "Brenna", "Corvin Institute", "Dalby 4", "Elin Marsh")
_VALUES = ("Fenwick", "Garda Lind", "Hale River", "iron", "12", "340.5", "1984", "1962-03-09")
_SIZES = (1, 1, 2, 2, 3, 3, 4, 4, 5, 6)
_CHAINED = 0.2


class _Memory(NamedTuple):
    values: dict[str, list[str]]
    """By predicate. The empty predicate has the subjects."""
    companions: dict[str, list[str]]
    """For a predicate, those that shared a graph with it."""


def invented_graphs(
    learned: LearnedData, leaving_out: Collection[str], count: int, chance: random.Random
) -> list[Graph]:
    """They need not be true, only shaped as the real ones were. Some may repeat."""
    texts = learned.relations.texts
    # The square root keeps rare predicates from being crowded out.
    weights = {
        p: texts[p] ** 0.5 for p in texts if learned.relations.covers(p) and p not in leaving_out
    }
    memory = _remembered(learned)
    return [_graph(memory, weights, chance) for _ in range(count if weights else 0)]


def _graph(memory: _Memory, weights: dict[str, float], chance: random.Random) -> Graph:
    subject = chance.choice(memory.values.get("") or _SUBJECTS)
    triples: list[Triple] = []
    suitable = list(weights)
    for _ in range(chance.choice(_SIZES)):
        [predicate] = chance.choices(suitable, [weights[each] for each in suitable])
        value = chance.choice(memory.values.get(predicate) or _VALUES)
        if value != subject and all(value not in triple for triple in triples):
            triples.append(Triple(subject, predicate, value))
            if kind_of(value) == "name" and chance.random() < _CHAINED:
                subject = value
        companions = set(memory.companions.get(predicate, suitable))
        if not (suitable := [each for each in suitable if each in companions]):
            break
    return Graph(tuple(triples)) if triples else _graph(memory, weights, chance)


def _remembered(learned: LearnedData) -> _Memory:
    """The learned planner's features name the entities and predicates that it met."""
    memory = _Memory(defaultdict(list), defaultdict(list))
    planner = learned.planner
    for feature in sorted(planner.order_weights) if isinstance(planner, LearnedPlanner) else ():
        match feature.split("|"):
            case ["entity", "open", name, phrase]:
                memory.values[predicate_key(phrase)].append(name)
            case ["phrase", "before", first, second]:
                memory.companions[predicate_key(first)].append(predicate_key(second))
                memory.companions[predicate_key(second)].append(predicate_key(first))
    return memory
