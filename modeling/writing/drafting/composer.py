"""Draft, read back, split and try again. What is left is the writer's."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, Protocol, TypeVar

from modeling.english.clauses import Word
from modeling.kg.graph import Graph, Triple
from modeling.masking.template import Template
from modeling.planning.groups import is_list, split_graph
from modeling.writing.drafted import Passage
from modeling.writing.drafting.delivery import passage_of
from modeling.writing.drafting.evidence import value_kind
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.mending import mended
from modeling.writing.drafting.outline import Draft, Outline
from modeling.writing.drafting.reading import DraftReader, ReadBack
from modeling.writing.drafting.senses import Senses, Wanted
from modeling.writing.drafting.wordlist import forbidden_words
from modeling.writing.entities import Profiles

_GROUP_OF_A_LARGE_GRAPH = 4
_cost = itemgetter(0)
_DRAFTS_CUT = 2
_CUT_BEFORE = frozenset({".", ",", "and", "which", "who", "where", "whose", "that"})
_MENDING_COST = 3.0
_TOKEN_REWARD = 0.1
"""In nats, against a draft's log-probability, which favours short texts. Chosen on dev data."""

_Path = tuple[int, ...]
"""A graph's number, then the number of its part at each split."""
Said = TypeVar("Said")
Accepted = tuple[list[Said], Sequence[Triple]]
"""The ways to say a group or the beginning of it, and the triples that they leave unsaid."""


class Drafter(Protocol):
    @property
    def takes_words(self) -> bool:
        """Whether it can say a predicate that it was not trained on, in words that it is given."""

    def drafts(self, outlines: Sequence[Outline], verbatim: bool) -> list[list[Draft]]: ...


class Composition(NamedTuple):
    groups: list[list[Passage]]
    """In reading order: for each group of statements, the ways to say it, best first."""
    has_failed: bool
    """Whether some statement was drafted, and no draft of it read back."""


@dataclass(frozen=True)
class Composer:
    learned: LearnedData
    drafter: Drafter

    @cached_property
    def senses(self) -> Senses:
        return Senses(self.learned.relations)

    def compose(
        self, graphs: Sequence[Profiles], verbatim: bool, strict: bool, best_only: bool = False
    ) -> list[Composition]:
        """With `best_only`, a group has only its best passage."""
        takes_words = self.drafter.takes_words
        wanted = [
            {each.triple: each for each in self.senses.draftable(profiles, strict, takes_words)}
            for profiles in graphs
        ]
        composed = self._composed(graphs, wanted, verbatim, best_only)
        scattered = {
            number: triples
            for number, each in enumerate(composed)
            if (triples := _scattered(each.groups, graphs[number].graph))
        }
        rest = [
            {t: w for t, w in wanted[n].items() if t not in own} for n, own in scattered.items()
        ]
        again = self._composed([graphs[n] for n in scattered], rest, verbatim, best_only)
        for number, composition in zip(scattered, again, strict=True):
            composed[number] = composition._replace(has_failed=True)
        return composed

    def _composed(
        self,
        graphs: Sequence[Profiles],
        wanted: Sequence[dict[Triple, Wanted]],
        verbatim: bool,
        best_only: bool,
    ) -> list[Composition]:
        def own(number: int, graph: Graph) -> list[Wanted]:
            return [wanted[number][triple] for triple in graph.triples]

        def read(number: int, outline: Outline, drafts: list[Draft]) -> Accepted[Passage]:
            profiles, triples = graphs[number], outline.graph.triples
            passages = self._passages(outline, drafts, own(number, outline.graph), profiles)
            if not (best := next(passages, None)):
                return [], triples
            left = [t for t in triples if wanted[number][t].mark not in best.frames]
            return [best, *(() if best_only or left else passages)], left

        parts = [_parts(p.graph, [*own]) for p, own in zip(graphs, wanted, strict=True)]
        said = self.search(parts, verbatim, read, lambda n, o: self._briefed(o, own(n, o.graph)))
        return [
            # The writer alone can follow a user's plan across its own sentences and the model's.
            Composition([] if p.graph.plan and not all(g) else [*filter(None, g)], not all(g))
            for p, g in zip(graphs, said, strict=True)
        ]

    def search(
        self,
        parts: Sequence[list[Graph]],
        verbatim: bool,
        accept: Callable[[int, Outline, list[Draft]], Accepted[Said]],
        brief: Callable[[int, Outline], Outline] = lambda _, outline: outline,
    ) -> list[list[list[Said]]]:
        """For each graph, what was accepted for each group of its `parts`, which may be nothing."""
        said: dict[_Path, list[Said]] = {}
        waiting: dict[_Path, Graph] = {
            (number, place): part
            for number, own in enumerate(parts)
            for place, part in enumerate(own)
        }
        while waiting:
            outlines = {
                path: brief(path[0], Outline.planned(graph, self.learned.planner))
                for path, graph in waiting.items()
                if self._can_draft(graph)
            }
            drafts = dict(
                zip(outlines, self.drafter.drafts([*outlines.values()], verbatim), strict=True)
            )
            smaller: dict[_Path, Graph] = {}
            for path, graph in waiting.items():
                outline = outlines.get(path)
                found, left = accept(path[0], outline, drafts[path]) if outline else ([], ())
                rest = _parts(graph, left) if found and left else []
                if not found and len(cut := self._split(graph, outline)) > 1:
                    rest = cut
                else:
                    said[path] = found
                smaller |= {(*path, number): part for number, part in enumerate(rest)}
            waiting = smaller
        groups: list[list[list[Said]]] = [[] for _ in parts]
        for path in sorted(said):
            groups[path[0]].append(said[path])
        return groups

    def _can_draft(self, graph: Graph) -> bool:
        learned = self.learned
        return (
            len(graph.triples) <= learned.max_triples and len(graph.terms) <= learned.max_entities
        )

    def _briefed(self, outline: Outline, wanted: list[Wanted]) -> Outline:
        """With the words that a draft may use, and the writer's frames for new predicates."""
        covers = self.learned.relations.covers
        quoted = {w.relation: _frame_words(w) for w in wanted if not covers(w.relation)}
        return replace(outline, quoted=quoted, words=frozenset().union(*(w.words for w in wanted)))

    def _passages(
        self, outline: Outline, drafts: list[Draft], wanted: list[Wanted], profiles: Profiles
    ) -> Iterator[Passage]:
        """Those that say it all, best first, or else the one that says most."""
        lexicon, reader = self.learned.lexicon, DraftReader(wanted, profiles)
        words = {token for template, _ in drafts for token in template if isinstance(token, str)}
        forbidden = forbidden_words(words, outline, lexicon)
        queue: list[tuple[float, Template | ReadBack]] = sorted(
            ((-p - _TOKEN_REWARD * len(template), template) for template, p in drafts), key=_cost
        )
        partial: list[tuple[float, Template]] = []
        has_whole = False
        while queue:
            cost, draft = queue.pop(0)
            if isinstance(draft, ReadBack):
                read = mended(draft, reader)
            elif not forbidden.isdisjoint(draft):
                continue
            else:
                read = reader.matched(draft)
                partial.append((cost, draft))
            if read and not read.is_matched:
                insort(queue, (cost + _MENDING_COST, read), key=_cost)
            elif read and reader.read_back(read.template):
                has_whole = True
                yield passage_of(read, profiles, lexicon, -cost)
        if not has_whole and not outline.graph.plan:
            starts = ((_beginning(t, reader), c) for c, t in partial[:_DRAFTS_CUT])
            if found := [(start, cost) for start, cost in starts if start]:
                start, cost = max(found, key=lambda each: len(each[0].matches))
                yield passage_of(start, profiles, lexicon, -cost)

    def _split(self, graph: Graph, failed: Outline | None) -> list[Graph]:
        size = len(graph.triples)
        if size == 1 or is_list(graph):
            return [graph]
        limit = min(-(-size // 2), _GROUP_OF_A_LARGE_GRAPH, max(self.learned.max_triples, 1))
        if graph.plan or not failed:
            return split_graph(graph, limit)
        # Cut along the plan that failed, so that the text still comes in its order.
        sentences = failed.plan.sentences
        parts = split_graph(replace(graph, plan=sentences), size - 1 if sentences[1:] else limit)
        return [piece for part in parts for piece in _parts(replace(part, plan=None), part.triples)]


def _beginning(template: Template, reader: DraftReader) -> ReadBack | None:
    """The longest start of a draft that reads back as some of the statements."""
    cuts = (at for at in reversed(range(1, len(template))) if template[at] in _CUT_BEFORE)
    starts = (reader.read_back([*template[:at], "."], whole=False) for at in cuts)
    return next(filter(None, starts), None)


def _scattered(groups: list[list[Passage]], graph: Graph) -> set[Triple]:
    """Facts in separate sentences that share a predicate or a value. The writer joins them."""
    statements = graph.statements
    sentences = (tokens for choices in groups for tokens in choices[0].sentences)
    places: dict[tuple[str, ...], dict[Triple, int]] = defaultdict(dict)
    for number, tokens in enumerate(sentences):
        for mark in {mark for token in tokens if isinstance(token, Word) for mark in token.marks}:
            subject, predicate, value = triple = statements[mark].triple
            for shared in ((subject, predicate, ""), (subject, "", value)):
                places[shared][triple] = number
    return {triple for own in places.values() if len({*own.values()}) > 1 for triple in own}


def _parts(graph: Graph, triples: Sequence[Triple]) -> list[Graph]:
    """Those triples, with a graph for each set that is joined by entities."""
    if graph.plan:
        return [graph] if len(triples) == len(graph.statements) else []
    subjects = {triple.subject for triple in triples}
    parts: list[tuple[set[str], list[Triple]]] = []
    for triple in triples:
        # Two subjects that share a date or a number have nothing to do with each other.
        is_entity = (
            triple.object in subjects or value_kind(graph.entity(triple.object).name) == "name"
        )
        ends = {triple.subject, *[triple.object] * is_entity}
        joined = [part for part in parts if not ends.isdisjoint(part[0])]
        parts = [part for part in parts if ends.isdisjoint(part[0])]
        terms = ends.union(*(terms for terms, _ in joined))
        parts.append((terms, [*(each for _, own in joined for each in own), triple]))
    place = {triple: number for number, triple in enumerate(triples)}
    ordered = sorted((own for _, own in parts), key=lambda own: (-len(own), min(own)))
    return [Graph(tuple(sorted(own, key=place.__getitem__)), graph.details) for own in ordered]


def _frame_words(wanted: Wanted) -> str:
    """Those of its best frame that can be asked for."""
    hints = (each.phrase.hint(not each.opens_with_subject) for each in wanted.frames.values())
    return next(filter(None, hints), wanted.relation)
