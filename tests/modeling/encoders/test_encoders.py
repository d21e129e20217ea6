import pytest
import torch

from modeling.decoding.network import Embedder
from modeling.encoders.batch import Batch
from modeling.encoders.gcp import ENCODERS
from modeling.encoders.graph_lstm import GraphLSTMCell
from modeling.encoders.source import Source
from modeling.encoders.vocabulary import Vocabulary
from modeling.kg.graph import Graph
from modeling.planning.plan import Plan
from modeling.writing.outline import Outline

CPU = torch.device("cpu")


def source(triples):
    graph = Graph.of(triple.split() for triple in triples.split(", "))
    return Source.of(Outline.of(graph, Plan((graph.terms,))), {})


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


@pytest.mark.parametrize("name", ENCODERS)
def test_padding_changes_nothing(name):
    small, large = source("A p B"), source("C p D, D q E, E r C, C s F")
    vocabulary = Vocabulary.of([], small.tokens() + large.tokens())
    torch.manual_seed(0)
    embed, encoder = Embedder(len(vocabulary.tokens), 8, 0), ENCODERS[name](8, 12, 0)
    alone = encoder(Batch.of([small], vocabulary, CPU), embed)
    together = encoder(Batch.of([large, small], vocabulary, CPU), embed)
    assert together.states.shape == (2, 5, 12)
    assert together.mask.sum(1).tolist() == [5, 2]
    assert torch.allclose(alone.states[0], together.states[1, :2], atol=1e-5)
