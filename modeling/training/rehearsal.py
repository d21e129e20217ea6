"""Keeping a model from forgetting as it adapts: it also trains on its own old texts."""

import random
from collections import Counter
from collections.abc import Sequence

from modeling.decoding.drafter import TrainedDrafter
from modeling.training.examples import Example, example_of
from modeling.training.invented_graphs import invented_graphs
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.outline import Outline

_MOST_GRAPHS = 2000
_GRAPHS_A_PREDICATE = 10
_TEXTS_THAT_REWORD = 3


def rehearsal_examples(
    base: TrainedDrafter, new: Sequence[Example], settings: ModelSettings
) -> list[Example]:
    """The base's drafts for made-up graphs, without the predicates that the new pairs teach."""
    learned = base.learned
    uses = Counter(r for e in new for r in {edge.relation for edge in e.source.outline.edges})
    taught = {relation for relation, texts in uses.items() if texts >= _TEXTS_THAT_REWORD}
    count = min(_MOST_GRAPHS, _GRAPHS_A_PREDICATE * len(learned.relations.texts))
    graphs = invented_graphs(learned, taught, count, random.Random(f"{settings.seed} rehearsal"))
    outlines = [
        Outline.planned(graph, learned.planner)
        for graph in graphs
        if len(graph.triples) <= learned.max_triples
    ]
    return [
        example_of(outline, drafts[0].template, learned.lexicon, settings)
        for outline, drafts in zip(outlines, base.drafts(outlines, verbatim=False), strict=True)
        if drafts
    ]
