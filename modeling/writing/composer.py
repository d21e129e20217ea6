"""Draft, check, split and try again, until every triple of every graph is said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol

from modeling.kg.graph import Graph
from modeling.planning.groups import is_list, split_graph
from modeling.writing.learned_data import LearnedData
from modeling.writing.outline import Draft, Outline
from modeling.writing.outlining import outline_for, shares_a_measured_value
from modeling.writing.passages import Passage, passages_from

_GROUP_OF_A_LARGE_GRAPH = 4

_Path = tuple[int, ...]
"""A graph's number, then the number of its part at each split."""
Choices = list[Passage]
"""The ways to say one group of triples, best first. None, if every draft failed."""


class Drafter(Protocol):
    @property
    def copies(self) -> bool:
        """Whether it says uncovered predicates through the tokens of `COPIES`."""

    def drafts(self, outlines: Sequence[Outline], verbatim: bool) -> list[list[Draft]]: ...


@dataclass(frozen=True)
class Composer:
    learned: LearnedData
    drafter: Drafter

    def compose(
        self, graphs: Sequence[Graph], verbatim: bool, strict: bool, best_only: bool = False
    ) -> list[list[Choices]]:
        """For each graph, the choices for each of its groups in reading order.

        With `best_only`, choices after the first may be missing.
        """
        said: dict[_Path, Choices] = {}
        waiting: dict[_Path, Graph] = {(n,): graph for n, graph in enumerate(graphs)}
        while waiting:
            ready = {path: graph for path, graph in waiting.items() if self._can_draft(graph)}
            drafted = self._draft(ready, verbatim, strict, best_only)
            parts: dict[_Path, Graph] = {}
            for path, graph in waiting.items():
                if drafted.get(path):
                    said[path] = drafted[path]
                elif len(smaller := self._split(graph)) > 1:
                    parts |= {(*path, number): part for number, part in enumerate(smaller)}
                else:
                    said[path] = []
            waiting = parts
        by_graph = groupby(sorted(said), key=lambda path: path[0])
        return [[said[path] for path in paths] for _, paths in by_graph]

    def _can_draft(self, graph: Graph) -> bool:
        return (
            len(graph.triples) <= self.learned.max_triples
            and len(graph.terms) <= self.learned.max_entities
            and not (self.learned.guarantee and shares_a_measured_value(graph))
        )

    def _draft(
        self, graphs: dict[_Path, Graph], verbatim: bool, strict: bool, best_only: bool
    ) -> dict[_Path, Choices]:
        """A graph that fails and cannot be split gets a second search, for a plainer outline."""
        drafter, learned = self.drafter, self.learned

        def search(outlines: dict[_Path, Outline]) -> dict[_Path, Choices]:
            found = zip(
                outlines.items(), drafter.drafts([*outlines.values()], verbatim), strict=True
            )
            return {
                path: passages_from(outline, drafts, learned, strict, best_only)
                for (path, outline), drafts in found
            }

        first = {path: outline_for(g, learned, drafter.copies) for path, g in graphs.items()}
        drafted = search(first)
        plainer = {
            path: outline_for(graph, learned, drafter.copies, plainly=True)
            for path, graph in graphs.items()
            if not drafted[path] and _is_indivisible(graph)
        }
        return drafted | search({path: o for path, o in plainer.items() if o != first[path]})

    def _split(self, graph: Graph) -> list[Graph]:
        size = len(graph.triples)
        if _is_indivisible(graph):
            return [graph]
        limit = min(-(-size // 2), _GROUP_OF_A_LARGE_GRAPH, max(self.learned.max_triples, 1))
        if graph.plan or not self._can_draft(graph):
            return split_graph(graph, limit)
        # Cut along the plan that failed, so that the text still comes in its order.
        planned = replace(graph, plan=self.learned.planner.plans(graph)[0].sentences)
        parts = split_graph(planned, size - 1 if len(planned.plan or ()) > 1 else limit)
        return [replace(part, plan=None) for part in parts]


def _is_indivisible(graph: Graph) -> bool:
    return len(graph.triples) == 1 or is_list(graph)
