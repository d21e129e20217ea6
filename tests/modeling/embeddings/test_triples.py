import numpy as np
import pytest

from modeling.embeddings import triples as reading
from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.triples import read_graph
from modeling.errors import FactscribeError

SMALL = [
    ("the", "COOC", "city", 90),
    ("$oslo", "COOC", "city", 6),
    ("$oslo", "PRE", "$rare", 1),
    ("$oslo", "mayor", "$known", 1),
]
DENSE = [(f"a{i}", "COOC", f"b{j}", 10_000 if i == j else 5) for i in range(30) for j in range(30)]


def named(graph):
    return {
        (graph.nodes[head], graph.relations[relation], graph.nodes[tail], count)
        for relation, head, tail, count in graph.triples.tolist()
    }


@pytest.mark.parametrize(
    ("settings", "kept", "dropped"),
    [
        ({"min_node_count": 1}, [0, 1, 2, 3], (0, 0)),
        ({}, [0, 1, 3], (1, 0)),
        ({"max_nodes": 3}, [0, 1], (2, 0)),
        ({"max_relations": 1}, [0, 1], (1, 1)),
    ],
)
def test_pruning_keeps_core_entities_and_counts_drops(write_graph, settings, kept, dropped):
    graph, counts = read_graph(write_graph(SMALL), EmbeddingSettings(**settings))
    assert named(graph) == {SMALL[row] for row in kept}
    assert set(graph.nodes) == {SMALL[row][side] for row in kept for side in (0, 2)}
    assert (counts["dropped_for_rare_node"], counts["dropped_for_rare_relation"]) == dropped


def test_the_cap_favours_frequent_triples_whatever_the_sharding(write_graph, monkeypatch):
    settings = EmbeddingSettings(max_triples=100)
    whole, counts = read_graph(write_graph(DENSE), settings)
    monkeypatch.setattr(reading, "_CHUNK_ROWS", 50)
    streamed, _ = read_graph(write_graph(DENSE[::-1], parts=17), settings)
    assert streamed.nodes == whole.nodes
    assert np.array_equal(streamed.triples, whole.triples)
    assert (len(whole.triples), counts["dropped_over_max_triples"]) == (100, 800)
    assert sum(count > 5 for *_, count in named(whole)) == 30


def test_the_commonest_nodes_survive_a_vocabulary_too_large_to_hold(write_graph, monkeypatch):
    monkeypatch.setattr(reading, "_CHUNK_ROWS", 10)
    rows = [(f"rare{n}", "COOC", "hub", 5) for n in range(300)] + [("late", "COOC", "hub", 50)]
    graph, _ = read_graph(write_graph(rows, parts=30), EmbeddingSettings(max_nodes=2))
    assert named(graph) == {rows[-1]}


def test_held_out_triples_are_not_trained_on(write_graph):
    graph, _ = read_graph(write_graph(DENSE + SMALL), EmbeddingSettings())
    training, held_out = graph.split(most=25, seed=1)
    assert len(held_out) == 25
    assert sorted(training.triples.tolist() + held_out.tolist()) == graph.triples.tolist()


@pytest.mark.parametrize("rows", [[], [("$a", "PRE", "$b", 1)]])
def test_nothing_to_train_on(write_graph, rows):
    with pytest.raises(FactscribeError, match="left to train on"):
        read_graph(write_graph(rows), EmbeddingSettings())
