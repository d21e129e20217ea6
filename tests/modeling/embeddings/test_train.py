import json
import logging
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
import torch

from modeling.embeddings import fitting
from modeling.embeddings.quality import held_out_scores
from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.train import train_embeddings
from modeling.embeddings.transr import NEGATIVES, TransR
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
    assert metadata["pair_order_accuracy"] > 0.8  # Of 13 pairs.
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
    assert "96 nodes" in caplog.messages[0] and "0.6 GB" in caplog.messages[0]
    assert "step 7 of 7" in caplog.messages[-1]


def test_a_step_touches_only_the_rows_of_its_batch(write_graph):
    rows = [(f"a{n}", "COOC", f"b{n}", 5) for n in range(1000)]
    graph, _ = read_graph(write_graph(rows), SETTINGS)
    model = TransR(graph, replace(SETTINGS, batch_size=64, group_size=64), "cpu")
    before = model.embeddings().vectors.copy()
    model.step()
    assert 64 < (model.embeddings().vectors != before).any(axis=1).sum() <= 2 * 64 + 16


def test_small_groups_learn_too_and_keep_the_number_of_negatives(graph, write_graph, tmp_path):
    small = replace(SETTINGS, group_size=2, batch_size=64)
    assert train_embeddings(graph, str(tmp_path), small, "cpu")["link_mrr_cooc"] > 0.4
    wide, _ = read_graph(write_graph([(f"a{n}", "p", f"b{n}", 5) for n in range(9000)]), small)
    model = TransR(wide, replace(small, batch_size=2), "cpu")
    before = model.embeddings().vectors.copy()
    model.step()
    assert (model.embeddings().vectors != before).any(axis=1).sum() == NEGATIVES


@pytest.mark.parametrize(
    ("triples", "relations", "size"), [(30, 30, 4), (6400, 100, 8), (1000, 1, 32), (90_000, 2, 64)]
)
def test_the_group_size_follows_a_relations_share_of_the_graph(triples, relations, size):
    rows = np.ones((triples, 4), np.int32)
    rows[:, 0] = np.arange(triples) * relations // triples
    graph = NumberedGraph(["a", "b"], [f"p{n}" for n in range(relations)], rows)
    assert TransR(graph, SETTINGS, "cpu").group_size == size
    assert TransR(graph, replace(SETTINGS, group_size=3), "cpu").group_size == 3


def test_link_prediction_is_filtered_and_ranks_both_ends():
    # On a line, with p = 1: a + p is nearer to b than to c, but (a, PRE, b) is true as well.
    nodes, places = ["a", "b", "c", "d"], np.float32([[0], [1], [1.9], [0.5]])
    embeddings = Embeddings(nodes, ["PRE"], places, np.float32([[1]]), np.float32([[[1]]]))
    graph = NumberedGraph(nodes, ["PRE"], np.int32([[0, 0, 1, 1], [0, 0, 2, 1]]))
    scores = held_out_scores(embeddings, graph, graph.triples[1:])
    assert scores["link_mrr"] == pytest.approx((1 / 2 + 1 / 3) / 2, abs=1e-4)
    assert scores["pair_order_accuracy"] == 1


def trained(graph, folder, **settings):
    metadata = train_embeddings(graph, str(folder), replace(SETTINGS, **settings), "cpu")
    return Embeddings.load(str(folder)), metadata


def test_transe_learns_without_projections(graph, tmp_path):
    embeddings, metadata = trained(graph, tmp_path, method="transe", steps=150)
    assert (embeddings.projections == np.eye(16)).all()
    assert metadata["link_mrr_cooc"] > 0.4


def test_separate_spaces_owe_nothing_to_each_other(write_graph, tmp_path):
    facts = [(a, "knows", b, 1) for a, b in combinations(ENTITIES[:6], 2)]
    words = [(a, "COOC", b, 9) for a, b in permutations(TOPICS[0], 2)]
    joining = [("a0", "COOC", "$e0", 9), ("$e1", "COOC", "$e0", 9), ("$e1", "PRE", "$e2", 9)]
    apart = {"joint": False, "held_out": 0}
    both, metadata = trained(write_graph(facts + words + joining), tmp_path, steps=10, **apart)
    assert metadata["dropped_for_separate_spaces"] == 3
    assert both.order_score("$e1") is None
    for triples, node, seed in ((facts, "$e0", 1), (words, "a0", 2)):
        alone, _ = trained(write_graph(triples), tmp_path, steps=5, seed=seed, **apart)
        assert (both.vector(node) == alone.vector(node)).all()


def test_the_grid_is_judged_on_held_out_triples_and_its_winner_is_trained(graph, tmp_path):
    grid = {"search_dimensions": (1, 8), "search_learning_rates": (1e-6, 0.2), "search_steps": 60}
    embeddings, metadata = trained(graph, tmp_path, steps=5, learning_rate=9.0, **grid)
    best, *others = metadata["search"]
    assert (best["dimension"], best["learning_rate"], best["margin"]) == (8, 0.2, 0.15)
    assert len(others) == 3 and all(best["link_mrr"] > other["link_mrr"] for other in others)
    record = json.loads((tmp_path / "training.json").read_text())
    assert embeddings.dimension == 8 and record["settings"]["learning_rate"] == 0.2
    assert record["search"] == metadata["search"]
    with pytest.raises(FactscribeError, match="search_nodes"):
        trained(graph, tmp_path, search_nodes=2, **grid)


class Killed(BaseException):
    pass


@pytest.fixture
def steps_until_killed(monkeypatch):
    """A list of one number, which each step counts down. Every step is followed by a checkpoint."""
    left, step = [-1], TransR.step

    def counted(model):
        left[0] -= 1
        if not left[0]:
            raise Killed
        return step(model)

    monkeypatch.setattr(TransR, "step", counted)
    monkeypatch.setattr(fitting, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(fitting, "_WORK_PER_SAVE", 0)
    return left


@pytest.mark.parametrize(
    ("settings", "steps_left"),
    [({}, 14), ({"joint": False}, 14), ({"search_margins": (0.1, 1.0), "search_steps": 10}, 40)],
)
def test_a_killed_run_carries_on_to_the_same_weights(
    graph, tmp_path, steps_until_killed, settings, steps_left
):
    def run(name):
        trained(graph, tmp_path / name, steps=30, **settings)
        record = json.loads((tmp_path / name / "training.json").read_text())
        return (tmp_path / name / "weights.safetensors").read_bytes(), record | {"seconds": 0}

    undisturbed = run("undisturbed")
    steps_until_killed[0] = 17
    with pytest.raises(Killed):
        run("killed")
    steps_until_killed[0] = steps_left + 1
    assert run("killed") == undisturbed
    assert not (tmp_path / "killed" / "checkpoints").exists()


def test_a_checkpoint_of_other_settings_is_ignored_and_a_damaged_one_named(
    graph, tmp_path, steps_until_killed
):
    def kill():
        steps_until_killed[0] = 3
        with pytest.raises(Killed):
            trained(graph, tmp_path, steps=5, seed=2)

    fresh, _ = trained(graph, tmp_path, steps=5)
    kill()
    assert (trained(graph, tmp_path, steps=5)[0].vectors == fresh.vectors).all()
    kill()
    (tmp_path / "checkpoints" / "all.safetensors").write_bytes(b"half")
    with pytest.raises(FactscribeError, match=r"all\.safetensors is damaged"):
        trained(graph, tmp_path, steps=5, seed=2)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"steps": 0}, "steps cannot be 0"),
        ({"search_margins": (1, -1)}, "search_margins cannot be -1"),
        ({"method": "rotate"}, "transr, transe"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(FactscribeError, match=message):
        EmbeddingSettings(**settings)
