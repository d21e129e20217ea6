import random

from modeling.encoders.source import SourceGraph
from modeling.kg.graph import Graph
from modeling.planning.plan import Plan
from modeling.training.examples import Example
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.outline import Outline


def test_without_masking_a_name_is_hidden_alike_in_the_input_and_the_text():
    graph = Graph.of([("Bank of Peru", "city", "Lima")])
    settings = ModelSettings(decoder="attention", guarantee=False, masked=False)
    source = SourceGraph.of(Outline.of(graph, Plan((graph.terms,))), {}, settings)
    example = Example(source, [], "", ("bank", "of", "peru", "is", "in", "lima"))
    varied = [example.varied(0.9, random.Random(seed)) for seed in range(10)]
    for each in varied:
        bank, city = each.source.names
        assert each.target() == [*bank, "is", "in", *city]
        assert bank[1] == "of"
    assert any("lima" not in each.target() for each in varied)
    assert example.varied(0, random.Random(0)) == example
