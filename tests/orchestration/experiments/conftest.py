import shutil
from pathlib import Path

import pytest

from assets.graph import built_before
from assets.trials import Trial
from orchestration.experiments import Catalogue
from orchestration.profiles import builder_for, load_profile

PROFILE = """
extends = "sample"
dataset = "pairs.jsonl"
masking.parser = ""
embeddings.steps = 5

[experiments.budget]
hidden_size = 16
embedding_size = 8
updates = 2
epochs = 2
batch_size = 8
dev_graphs = 1
min_word_count = 1

[experiments.define]
plain.model.beam_width = 1
ours.model.beam_width = 1
default.budget = true
deep-task.deep.recogniser = ""
mine = { like = "s-lstm", model.encoder = "bag.py" }
broken = { like = "s-lstm", model.encoder = "gone.py" }

[experiments.define.gcp-grid-search.embeddings]
search_steps = 1
search_dimensions = [4]
search_margins = [1]
"""


@pytest.fixture(scope="session")
def lab_folder(sample_home, own_encoder, tmp_path_factory):
    """A user's profile, with some of the sample's pairs, and a home that these tests share."""
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(sample_home, folder / "home")
    (folder / "lab.toml").write_text(PROFILE)
    (folder / "bag.py").write_text(own_encoder)
    pairs = Path(load_profile("sample").dataset[0]).read_text().splitlines(keepends=True)
    (folder / "pairs.jsonl").write_text("".join(pairs[::7]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACTSCRIBE_HOME", str(folder / "home"))
        builder = builder_for(str(folder / "lab.toml"))
        for asset in built_before("gcp_model", builder.profile):
            builder.publish(builder.build(asset), asset)
    return folder


@pytest.fixture
def builder(lab_folder, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(lab_folder / "home"))
    monkeypatch.setenv("FACTSCRIBE_PROFILE", str(lab_folder / "lab.toml"))
    monkeypatch.setattr("modeling.comparison.significance.TRIALS", 20)
    monkeypatch.setattr("modeling.comparison.significance.RESAMPLES", 20)
    return builder_for(str(lab_folder / "lab.toml"))


@pytest.fixture
def trial(builder):
    catalogue = Catalogue(builder.profile)
    return lambda name, seed=1: Trial(catalogue.experiment(name, builder.profile), seed, builder)
