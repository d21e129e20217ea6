import logging
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
import torch

from modeling.embeddings.quality import held_out_scores
from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.train import train_embeddings
from modeling.embeddings.transr import TransR
from modeling.embeddings.triples import NumberedGraph, read_graph
from modeling.embeddings.vectors import Embeddings
from modeling.errors import FactscribeError

SETTINGS = EmbeddingSettings(dimension=16, steps=400, batch_size=256)
TOPICS = [[f"{topic}{n}" for n in range(12)] for topic in "abcdef"]
ENTITIES = [f"$e{n}" for n in range(24)]


@pytest.fixture(scope="module")
def graph(write_graph):
    """Words that occur only within their topic, and entities that come in a fixed order."""
    return write_graph(
        [(a, "COOC", b, 9) for topic in TOPICS for a, b in permutations(topic, 2)]
        + [(a, "PRE", b, 2) for a, b in combinations(ENTITIES, 2)]
    )


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_it_learns_topics_and_order(graph, tmp_path, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    metadata = train_embeddings(graph, str(tmp_path), SETTINGS, device)
    assert metadata["link_mrr_cooc"] > 0.4
    assert metadata["pair_order_accuracy"] > 0.85
    embeddings = Embeddings.load(str(tmp_path))
    assert np.linalg.norm(embeddings.vectors, axis=1).max() <= 1 + 1e-5
    assert sorted(ENTITIES[::-6], key=embeddings.order_score) == ENTITIES[5::6]
    distances = np.linalg.norm(embeddings.vectors - embeddings.vector("c0"), axis=1)
    assert {embeddings.nodes[row] for row in distances.argsort()[:12]} == set(TOPICS[2])


def test_a_seed_fixes_the_weights_and_the_cost_is_stated_first(graph, tmp_path, caplog):
    def weights(seed):
        train_embeddings(graph, str(tmp_path), replace(SETTINGS, steps=7, seed=seed), "cpu")
        return (tmp_path / "weights.safetensors").read_bytes()

    with caplog.at_level(logging.INFO, "modeling"):
        assert weights(1) == weights(1) != weights(2)
    assert "96 nodes" in caplog.messages[0] and "minutes and" in caplog.messages[0]
    assert "step 7 of 7" in caplog.messages[-1]


def test_a_step_touches_only_the_rows_of_its_batch(write_graph):
    rows = [(f"a{n}", "COOC", f"b{n}", 5) for n in range(1000)]
    graph, _ = read_graph(write_graph(rows), SETTINGS)
    model = TransR(graph, replace(SETTINGS, batch_size=64), "cpu")
    before = model.embeddings().vectors.copy()
    model.step()
    assert 64 < (model.embeddings().vectors != before).any(axis=1).sum() <= 2 * 64 + 16


def test_link_prediction_is_filtered_and_ranks_both_ends():
    # On a line, with p = 1: a + p is nearer to b than to c, but (a, PRE, b) is true as well.
    nodes, places = ["a", "b", "c", "d"], np.float32([[0], [1], [1.9], [0.5]])
    embeddings = Embeddings(nodes, ["PRE"], places, np.float32([[1]]), np.float32([[[1]]]))
    graph = NumberedGraph(nodes, ["PRE"], np.int32([[0, 0, 1, 1], [0, 0, 2, 1]]))
    scores = held_out_scores(embeddings, graph, graph.triples[1:])
    assert scores["link_mrr"] == pytest.approx((1 / 2 + 1 / 3) / 2, abs=1e-4)
    assert scores["pair_order_accuracy"] == 1


def test_bad_settings():
    with pytest.raises(FactscribeError, match="steps cannot be 0"):
        EmbeddingSettings(steps=0)
