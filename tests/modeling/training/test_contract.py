"""What every encoder has to do, behind the one decoder and trainer."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
import torch

from modeling import FactscribeError, Generator, Graph
from modeling.encoders import registry
from modeling.encoders.names import ENCODERS
from modeling.encoders.source import SourceGraph
from modeling.model_folder import Model, load_weights, save_weights
from modeling.planning.plan import Plan
from modeling.training.seq2seq import untrained_network
from modeling.training.settings import ModelSettings
from modeling.training.train import replan_model, train_model
from modeling.writing.drafting.outline import Outline

PAPER = ModelSettings(
    decoder="attention",
    planner="transr",
    guarantee=False,
    embedding_size=16,
    hidden_size=32,
    updates=100,
    epochs=1,
    learning_rate=0.015,
    dropout=0.0,
    average=0.0,
    label_smoothing=0.0,
    dev_graphs=1,
)
SYSTEMS = {name: replace(PAPER, encoder=name) for name in ENCODERS} | {
    "gated dense gcn": replace(PAPER, encoder="gcn", connections="dense", gates=True, layers=2),
    "plain gcn": replace(PAPER, encoder="gcn", connections="none", layers=1, tags="input"),
}


def say(folder, *triple):
    return Generator.load(folder).generate([[triple]])[0].text


def small_and_large(settings):
    """A network, and two inputs with their texts."""
    pairs = []
    for triples in ("A p B", "C long_name D_d_d, D_d_d q E, E r C, C s F"):
        graph = Graph.of(triple.split() for triple in triples.split(", "))
        source = SourceGraph.of(Outline.of(graph, Plan((graph.terms,))), {}, settings)
        view = registry.encoder_class(settings.encoder).view(source, settings)
        pairs.append((view, triples.lower().split()))
    return untrained_network(pairs, replace(settings, min_word_count=1)), *zip(*pairs, strict=True)


@pytest.mark.parametrize("masked", [True, False])
@pytest.mark.parametrize("name", SYSTEMS)
def test_shapes_and_that_padding_changes_nothing(name, masked):
    network, (small, large), _ = small_and_large(replace(SYSTEMS[name], masked=masked))
    alone, together = network.start([small])[0], network.start([large, small])[0]
    sizes = [len(large.words()), len(small.words())]
    assert together.states.shape == (2, sizes[0], PAPER.hidden_size)
    assert together.mask.sum(1).tolist() == sizes
    assert together.states.isfinite().all()
    assert torch.allclose(alone.states[0], together.states[1, : sizes[1]], atol=1e-5)


@pytest.mark.parametrize("name", SYSTEMS)
def test_it_learns_a_tiny_set_and_says_it_after_loading(name, pairs, tmp_path):
    assert train_model(pairs, None, str(tmp_path), SYSTEMS[name], "cpu")["updates"] == 100
    assert say(tmp_path, "Almex", "home", "Brunik") == "Almex lives in Brunik."
    assert say(tmp_path, "Almex", "teacher", "Brunik") == "Almex studied under Brunik."


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("name", SYSTEMS)
def test_it_learns_on_cuda_and_says_it_on_a_cpu(name, pairs, tmp_path):
    train_model(pairs, None, str(tmp_path), replace(SYSTEMS[name], updates=200), "cuda")
    assert say(tmp_path, "Almex", "teacher", "Brunik") == "Almex studied under Brunik."


@pytest.mark.parametrize(
    "settings", [*SYSTEMS.values(), ModelSettings(), replace(SYSTEMS["gcn"], copy="pointer")]
)
def test_a_step_runs_in_mixed_precision(settings, monkeypatch):
    # oneDNN has bfloat16 kernels only for some processors.
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    network, views, texts = small_and_large(replace(settings, dropout=0.0))
    with torch.autocast("cpu", torch.bfloat16):
        loss = network.loss(views, texts)
    loss.backward()
    assert loss.item() == pytest.approx(network.loss(views, texts).item(), rel=0.05)
    assert network.embed.table.grad.dtype == torch.float32


@pytest.mark.parametrize(
    "settings", [*SYSTEMS.values(), ModelSettings(), replace(SYSTEMS["gcn"], copy="pointer")]
)
def test_a_step_reads_nothing_back_from_its_device(settings, monkeypatch):
    # Tensors on the meta device have no values, so whatever would wait for a GPU fails there.
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    network, views, texts = small_and_large(settings)
    network.to("meta").loss(views, texts).backward()
    assert network.embed.table.grad.is_meta


def test_an_encoders_buffers_are_saved_with_its_weights(tmp_path):
    networks = [small_and_large(SYSTEMS["gcn"])[0] for _ in range(2)]
    for network in networks:
        network.encoder.register_buffer("mean", torch.rand(3))
    save_weights(networks[0], str(tmp_path))
    load_weights(networks[1], str(tmp_path))
    assert networks[1].encoder.mean.equal(networks[0].encoder.mean)


@pytest.mark.parametrize(
    "changes",
    [
        {"encoder": "gcn", "copy": "pointer", "word_nodes": True, "layers": 2},
        {"encoder": "gcp", "copy": "unknown"},
    ],
)
def test_copying_says_names_that_the_vocabulary_lacks(changes, pairs, tmp_path):
    settings = replace(PAPER, masked=False, min_word_count=30, **changes)
    train_model(pairs, None, str(tmp_path), settings, "cpu")
    assert "almex" not in Model.load(str(tmp_path)).drafter.network.vocabulary.tokens
    said = say(tmp_path, "Newby", "home", "Oldham").lower().removesuffix(".").split()
    assert said[1:3] == ["lives", "in"]
    # Nothing teaches GCP's attention which of two unknown names is which.
    assert {said[0], said[3]} <= {"newby", "oldham"}
    assert settings.copy == "unknown" or said[::3] == ["newby", "oldham"]


def test_word_vectors_come_from_a_glove_file(pairs, tmp_path):
    (glove := tmp_path / "glove.txt").write_text("lives 1 0\nstudied -1 0\nabsent 0 1\n")
    settings = replace(SYSTEMS["gcn"], word_vectors=str(glove), updates=1, learning_rate=1e-9)
    assert train_model(pairs, None, str(tmp_path), settings, "cpu")["vectors"] == "glove.txt"
    network = Model.load(str(tmp_path)).drafter.network
    lives, studied = network.embed.table[network.vocabulary.ids(["lives", "studied"]), :2].tolist()
    assert lives == pytest.approx([8**-0.5, 0], abs=1e-5)
    assert studied == pytest.approx([-(8**-0.5), 0], abs=1e-5)


def test_a_users_encoder_trains_but_a_model_folder_cannot_run_it(
    pairs, own_encoder, tmp_path, monkeypatch
):
    (file := tmp_path / "bag.py").write_text(own_encoder)
    train_model(pairs, None, str(tmp_path), replace(PAPER, encoder=str(file)), "cpu")
    monkeypatch.setattr(registry, "_trusted", set())
    with pytest.raises(FactscribeError, match="if you trust it"):
        Generator.load(tmp_path)
    monkeypatch.setenv("FACTSCRIBE_TRUST_ENCODER", str(file))
    assert say(tmp_path, "Almex", "home", "Brunik") == "Almex lives in Brunik."


def test_another_planner_keeps_the_network(pairs, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    train_model(pairs, None, str(first), replace(SYSTEMS["gcp"], updates=2), "cpu")
    replan_model(str(first), pairs, None, str(second), "random")
    assert Model.load(str(second)).drafter.learned.planner.to_json()["name"] == "random"
    assert len({(folder / "weights.safetensors").read_bytes() for folder in (first, second)}) == 1


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"encoder": "gcn"}, 'decoder = "attention"'),
        ({"masked": False}, 'decoder = "attention"'),
        ({"decoder": "attention", "tags": "input"}, "guarantee = false"),
        ({"encoder": "lstm"}, "s-lstm"),
    ],
)
def test_settings_that_conflict_say_what_to_change(changes, advice):
    with pytest.raises(FactscribeError, match=advice):
        ModelSettings(**changes)
