from dataclasses import replace

import pytest
import torch

from modeling.encoders.graph_lstm import GraphLSTMCell
from modeling.encoders.nodes import by_triple, linearised
from modeling.encoders.registry import encoder_class
from modeling.encoders.source import SourceGraph
from modeling.encoders.variants.gcn import Convolution
from modeling.kg.graph import Graph
from modeling.planning.plan import Plan
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.outline import Outline

PAPER = ModelSettings(encoder="gcn", decoder="attention", guarantee=False, tags="input")
UNMASKED = replace(PAPER, masked=False)


def source(triples, settings=PAPER):
    graph = Graph.of(triple.split() for triple in triples.split(", "))
    return SourceGraph.of(Outline.of(graph, Plan((graph.terms,))), {}, settings)


def steps(triples):
    """Each state as its vertex and the vertex of the state that it continues."""
    made = source(triples)
    names = [made.outline.order[state.vertex] for state in made.states]
    return sorted(
        f"{names[s.parent] if s.parent >= 0 else ''}>{n}"
        for s, n in zip(made.states, names, strict=True)
    )


def test_figure_4_has_five_states_for_four_vertices():
    cycle = "David born 1966, David from London, London capital England, England leader David"
    assert steps(cycle) == [
        ">David",
        "David>1966",
        "David>London",
        "England>David",
        "London>England",
    ]


@pytest.mark.parametrize(
    ("triples", "expected"),
    [
        ("A likes A", [">A", "A>A"]),
        ("A p B, A q B", [">A", "A>B", "A>B"]),
        ("A p B, C p D", [">A", ">C", "A>B", "C>D"]),
    ],
)
def test_self_loops_parallel_edges_and_islands(triples, expected):
    assert steps(triples) == expected


def test_the_unit_has_a_forget_gate_for_each_input():
    cell = GraphLSTMCell(2, 3)
    for weight in cell.parameters():
        torch.nn.init.zeros_(weight)
    state, memory = cell(torch.ones(1, 2), torch.ones(1, 2), torch.zeros(1, 3), torch.ones(1, 3))
    # Every gate is a half, so Eq. 10 keeps (1/2 + 1/2) of the parent's cell.
    assert torch.allclose(memory, torch.ones(1, 3))
    assert torch.allclose(state, torch.tanh(memory) / 2)


def test_baselines_read_the_triples_in_input_order_or_in_plan_order():
    def predicates(tags):
        graph = by_triple(source("A p B, C q D, A r B", replace(PAPER, tags=tags)))
        return [node.tokens[3] for node in graph.nodes]

    assert predicates("input") == ["p", "q", "r"]
    assert predicates("plan") == ["p", "r", "q"]


def test_a_masked_entity_is_three_tokens_and_an_unmasked_one_its_words():
    triple = "Into_Battle author Nix"
    assert linearised(source(triple)).tokens()[:4] == ["ENT-1", "$into_battle", "[name]", "author"]
    assert linearised(source(triple, UNMASKED)).tokens() == ["into", "battle", "author", "nix"]


def test_gcn_ec_reifies_relations_and_joins_the_words_of_a_name():
    settings = replace(UNMASKED, word_nodes=True)
    graph = encoder_class("gcn").view(source("Into_Battle author Nix", settings), settings)
    words = [node.tokens[0] for node in graph.nodes]
    assert {(words[start], label, words[end]) for start, end, label in graph.links} == {
        ("into", "<NE>", "battle"),
        ("author", "<A0>", "into"),
        ("author", "<A1>", "nix"),
    }


@pytest.mark.parametrize(("gates", "share"), [(False, 1), (True, 0.5)])
def test_a_convolution_sums_messages_by_direction_and_label(gates, share):
    layer = Convolution(1, replace(PAPER, embedding_size=1, hidden_size=2, gates=gates))
    width = 2 + gates
    for weight in layer.parameters():
        torch.nn.init.zeros_(weight)
    with torch.no_grad():
        layer.own.weight[0], layer.by_label.weight[0] = 1, 1000
        layer.by_direction.weight[0], layer.by_direction.weight[width] = 10, 100
    nodes, label = torch.tensor([[[1.0], [2.0]]]), torch.ones(1, 1, 1)
    start, end = torch.eye(2).view(2, 1, 1, 2)
    expected = [share * (1 + 100 * 2), share * (2 + 10 * 1 + 1000)]
    assert layer(nodes, label, start, end)[0, :, 0].tolist() == expected
