from dataclasses import replace

import pytest

from modeling.kg.graph import Graph
from modeling.masking.template import Ref, sentence_plan
from modeling.planning.plan import Plan
from modeling.writing.outline import NOUN, VERB, Outline


@pytest.fixture
def outlined():
    """An outline and a template from triples and words, with capitals for entities."""

    def build(triples, words, copied=()):
        graph = Graph.of(triple.split() for triple in triples.split(", "))
        copies = {"noun": NOUN, "verb": VERB}
        template = [Ref(w) if w in graph.terms else copies.get(w, w) for w in words.split()]
        outline = Outline.of(graph, Plan(sentence_plan(template)))
        outline = replace(outline, copies=outline.copies_of(lambda edge: edge.relation in copied))
        return outline, template

    return build
