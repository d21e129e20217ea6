import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from assets import trials
from assets.comparison import Comparison
from assets.graph import STAGES
from modeling.comparison import scores, texts
from modeling.training import loop
from orchestration.experiments import Catalogue
from orchestration.profiles import builder_for, load_profile


def traits(experiment):
    """What picks a path through the code: settings other than sizes and counts."""
    found = {("task", experiment.task), ("replans", experiment.trained_with != experiment.profile)}
    for section, values in asdict(experiment.profile).items():
        for key, value in values.items() if isinstance(values, dict) else ():
            if isinstance(value, str | bool | tuple):
                found.add((experiment.task, section, key, value))
    return found


def representatives():
    """Few experiments that between them have every trait of all."""
    profile = load_profile("sample")
    catalogue = Catalogue(profile)
    left = {name: traits(catalogue.experiment(name, profile)) for name in catalogue.names}
    while left[name := max(left, key=lambda name: len(left[name]))]:
        yield name
        left = {other: found - left[name] for other, found in left.items()}


def pointers(home):
    found = Path(home, "profiles").glob("*/*.json")
    return {path: path.read_text() for path in found if path.stem != "comparison_report"}


def refuse(*_):
    raise AssertionError("this was done already")


@pytest.mark.parametrize("name", [*representatives(), "mine"])
def test_it_trains_on_the_sample_and_moves_no_pointer_of_the_profile(trial, builder, name):
    before, built = pointers(builder.versions.home), trial(name)
    built.build()
    record = json.loads(Path(built.model_folder, "training.json").read_text())
    assert record["history"][-1]["step"] == 2
    assert record["history"][-1]["loss"] > 0
    written = texts.read_texts(built.folder)
    assert len(written) > 5
    assert all(text.entry.references[0] for text in written)
    assert any(text.output.text for text in written)
    assert pointers(builder.versions.home) == before


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("s-lstm", set()),
        ("no-graph", {"transr_embeddings"}),
        ("no-cooc", {"word_entity_graph", "transr_embeddings"}),
    ],
)
def test_an_overlay_builds_only_what_it_changes(trial, builder, name, own):
    overlaid = trial(name).own
    alone = replace(builder, profile=overlaid.profile)
    upstream = set(trial("gcp").shared_inputs())
    assert {a for a in upstream if overlaid.folder(a) != builder.folder(a)} == own
    assert upstream - set(trial(name).shared_inputs()) == own
    assert overlaid.recipe("gcp_model") == alone.recipe("gcp_model")


def test_what_trials_share(trial):
    assert trial("bilstm").recipe == trial("s-lstm").recipe
    names = ("gcp", "planner-random", "planner-transe")
    assert len({trial(name, 2).network.fingerprint for name in names}) == 1
    assert len({trial(name, 2).recipe.fingerprint for name in names}) == 3
    assert trial("gcp", 1).network != trial("gcp", 2).network


def test_the_default_row_is_the_profiles_own_model(builder):
    sample = builder_for("sample")
    default = trials.Trial(
        Catalogue(sample.profile).experiment("default", sample.profile), 1, sample
    )
    assert default.model_folder == sample.versions.current_folder("gcp_model")


def test_a_stopped_trial_resumes_from_its_last_dev_check(trial, monkeypatch):
    trained, train_epoch = [], loop._train_epoch

    def stopping_once(task, epoch, *state):
        trained.append(epoch)
        if trained == [1, 2]:
            raise KeyboardInterrupt
        return train_epoch(task, epoch, *state)

    monkeypatch.setattr(loop, "_train_epoch", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        trial("t-lstm", 7).build()
    assert not trial("t-lstm", 7).finished()
    trial("t-lstm", 7).build()
    assert trained == [1, 2, 2]


def test_a_changed_report_trains_generates_and_scores_nothing_again(trial, builder, monkeypatch):
    for seed in (1, 2):
        trial("mine", seed).build()
    catalogue = Catalogue(builder.profile)
    first = Comparison(catalogue, builder).build()
    monkeypatch.setattr("modeling.comparison.report.CODE_VERSION", 99)
    monkeypatch.setitem(STAGES, "gcp_model", replace(STAGES["gcp_model"], build=refuse))
    monkeypatch.setattr(texts, "generate_texts", refuse)
    monkeypatch.setattr(scores, "score_systems", refuse)
    trial("mine").build()
    assert Comparison(catalogue, builder).build().recipe != first.recipe
    folder = Path(builder.versions.current_folder("comparison_report"))
    metrics = json.loads((folder / "metrics.json").read_text())
    assert metrics["experiments"]["mine"]["seeds"] == 2
    assert "gone.py, which does not exist" in metrics["not_built"]["broken"]
    assert metrics["not_built"]["gcn-7-none"] == ""
