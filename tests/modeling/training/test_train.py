import json
import logging
from dataclasses import replace

import numpy as np
import pytest
import torch

from modeling import FactscribeError, Generator
from modeling.embeddings.vectors import Embeddings
from modeling.model_folder import Model
from modeling.training import loop
from modeling.training.settings import ModelSettings
from modeling.training.train import train_model

TINY = ModelSettings(
    embedding_size=16, hidden_size=32, epochs=6, learning_rate=0.02, dropout=0.0, average=0.5
)
PAPER = replace(TINY, encoder="gcp", decoder="attention", planner="transr", guarantee=False)


def say(folder, predicate):
    return Generator.load(folder).generate([[("Newby", predicate, "Oldham")]])[0].text


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


@pytest.fixture(scope="module")
def model(pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train_model(pairs, None, str(folder), TINY, "cpu")
    return folder


def test_it_learns_each_predicates_wording(model):
    assert say(model, "home") == "Newby lives in Oldham."
    assert say(model, "teacher") == "Newby studied under Oldham."
    assert json.loads((model / "training.json").read_text())["licence"] == "CC0"


def test_the_papers_model_learns_too(pairs, tmp_path):
    train_model(pairs, None, str(tmp_path), PAPER, "cpu")
    assert say(tmp_path, "teacher") == "Newby studied under Oldham."


def test_a_killed_run_resumes_to_the_same_weights(model, pairs, tmp_path, monkeypatch, caplog):
    save = loop.save_checkpoint

    def save_then_die(location, weights, optimiser, record):
        save(location, weights, optimiser, record)
        if len(record.history) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "save_checkpoint", save_then_die)
    with pytest.raises(KeyboardInterrupt):
        train_model(pairs, None, str(tmp_path), TINY, "cpu")
    caplog.clear()
    with caplog.at_level(logging.INFO, "modeling"):
        train_model(pairs, None, str(tmp_path), TINY, "cpu")
    assert "Epoch 2 " not in caplog.text
    assert weights(tmp_path) == weights(model)


def test_training_stops_when_dev_bleu_does(pairs, tmp_path):
    train_model(
        pairs, None, str(tmp_path), replace(TINY, epochs=50, patience=2, schedule="constant"), "cpu"
    )
    record = json.loads((tmp_path / "training.json").read_text())
    assert record["dev_bleu"] == pytest.approx(100)
    assert len(record["history"]) < 15


def test_transr_vectors_start_the_embeddings(pairs, tmp_path):
    vectors = np.array([[1, 0], [-1, 0]], np.float32)
    Embeddings(
        ["lives", "$almex"], ["PRE"], vectors, vectors[:1], np.eye(2, dtype=np.float32)[None]
    ).save(str(tmp_path))
    unmoved = replace(TINY, epochs=1, learning_rate=1e-9)
    train_model(pairs, str(tmp_path), str(tmp_path / "model"), unmoved, "cpu")
    drafter = Model.load(str(tmp_path / "model")).drafter
    rows = drafter.network.embed.table[
        drafter.network.vocabulary.ids(["lives", "$almex"]), :2
    ].detach()
    assert torch.allclose(torch.nn.functional.normalize(rows), torch.from_numpy(vectors), atol=1e-4)


def test_adapting_adds_a_domain_and_keeps_the_old_one_and_its_licence(model, masked, tmp_path):
    medicine = masked({"counterAgent": "{s} is prescribed against {o}."}, licence="in-house")
    train_model(
        medicine,
        None,
        str(tmp_path),
        ModelSettings(start_from=str(model), learning_rate=0.02, epochs=5),
        "cpu",
    )
    assert "prescribed" not in say(model, "counterAgent")
    assert say(tmp_path, "counterAgent") == "Newby is prescribed against Oldham."
    assert say(tmp_path, "home") == "Newby lives in Oldham."
    assert say(tmp_path, "teacher") == "Newby studied under Oldham."
    assert Generator.load(tmp_path).licence == "CC0; in-house"


def test_adapting_rewords_a_predicate_and_keeps_the_others(model, masked, tmp_path):
    reworded = masked({"home": "{s} is settled at {o}."})
    settings = ModelSettings(start_from=str(model), learning_rate=0.02, epochs=5)
    train_model(reworded, None, str(tmp_path), settings, "cpu")
    assert say(tmp_path, "home") == "Newby is settled at Oldham."
    assert say(tmp_path, "teacher") == "Newby studied under Oldham."


def test_pairs_that_would_teach_invention_are_refused(masked, tmp_path):
    with pytest.raises(
        FactscribeError, match="a name, number, unit or gender that the triples lack"
    ):
        train_model(masked({"home": "{s} moved to {o} in 1999."}), None, str(tmp_path), TINY, "cpu")


def test_the_module_trains_without_the_rest_of_the_stack(pairs, tmp_path, run):
    absent = "dagster apache_beam spacy pydantic typer rich rapidfuzz unidecode pyoxigraph".split()
    code = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({absent}));"
        "runpy.run_module('modeling.training', run_name='__main__')"
    )
    result = run(
        "python",
        "-c",
        code,
        "--pairs",
        pairs,
        "--out",
        tmp_path,
        "--epochs",
        "1",
        "--hidden-size",
        "16",
    )
    assert "Epoch 1 of 1" in result.stderr
    assert "Oldham" in say(tmp_path, "home")


def test_a_pretrained_model_is_tuned_and_then_works_alone(pairs, tmp_path):
    hub = pytest.importorskip("huggingface_hub", reason="the pretrained extra is not installed")
    try:
        hub.hf_hub_download("google-t5/t5-small", "config.json")
    except OSError:
        pytest.skip("the model hub cannot be reached")
    settings = ModelSettings(pretrained="google-t5/t5-small", pretrained_pairs=144, dev_graphs=2)
    train_model(pairs, None, str(tmp_path), settings, "cpu")
    result = Generator.load(tmp_path).generate([[("Newby", "home", "Oldham")]])[0]
    assert (result.text, result.fallback) == ("Newby lives in Oldham.", False)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_model_trained_on_cuda_loads_on_a_cpu(pairs, tmp_path):
    train_model(pairs, None, str(tmp_path), TINY, "cuda")
    assert say(tmp_path, "home") == "Newby lives in Oldham."
