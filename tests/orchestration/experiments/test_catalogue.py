from dataclasses import replace

import pytest

from modeling.comparison.tables import COLUMNS
from modeling.encoders.names import ENCODERS
from modeling.errors import FactscribeError
from modeling.planning.registry import PLANNERS
from orchestration.experiments import Catalogue
from orchestration.profiles import load_profile

TABLE_2 = "s-lstm t-lstm s-trans t-trans tff gcn graphwriter gcp".split()


def experiments(name, overrides=None):
    profile = load_profile(name, overrides)
    catalogue = Catalogue(profile)
    return {name: catalogue.experiment(name, profile) for name in catalogue.names}


@pytest.fixture(scope="module")
def cpu():
    return experiments("cpu")


@pytest.mark.parametrize("profile", ["sample", "cpu", "paper"])
def test_every_overlay_is_valid_and_only_ours_use_our_additions(profile):
    for name, experiment in experiments(profile).items():
        model = experiment.profile.model
        additions = [model.guarantee, model.average, model.label_smoothing]
        additions += [model.decoder == "guided", model.planner == "learned"]
        assert all(additions) if name.startswith("default") else not any(additions), name


def test_every_encoder_and_each_of_the_papers_planners_has_an_experiment(cpu):
    models = [experiment.profile.model for experiment in cpu.values()]
    assert {model.encoder for model in models} == set(ENCODERS)
    assert {model.planner for model in models} == set(PLANNERS) - {"structural"}


def test_the_budget_is_stated_once_for_all_but_the_default_model():
    found = experiments("cpu", {"experiments": {"budget": {"updates": 7}}})
    assert [name for name, e in found.items() if e.profile.model.updates != 7] == ["default"]
    assert found["default"].profile.model == load_profile("cpu").model


def test_unmasked_experiments_differ_only_in_masking_and_copying(cpu):
    for name in (name for name in cpu if name.endswith("-unmasked")):
        masked = cpu[name.removesuffix("-unmasked")].profile
        model = replace(masked.model, masked=False, copy="unknown")
        assert cpu[name].profile == replace(masked, model=model)


def test_only_gcp_and_one_baseline_get_tags_in_plan_order(cpu):
    names = [*TABLE_2, "s-lstm-planned"]
    assert [n for n in names if cpu[n].profile.model.tags == "plan"] == ["gcp", "s-lstm-planned"]


def test_planners_share_the_network_of_gcp(cpu):
    for name in (name for name in cpu if name.startswith("planner-")):
        gcp = cpu["gcp-unmasked" if name.endswith("-unmasked") else "gcp"]
        assert cpu[name].trained_with == gcp.profile != cpu[name].profile


def test_the_paper_profile_gives_each_paper_its_own_sizes():
    found = experiments("paper")
    sizes = {"gcp": 512, "gcn": 512, "gcn-4-residual": 256, "gcn-ec": 300, "deep-gcn": 500}
    assert {name: found[name].profile.model.hidden_size for name in sizes} == sizes
    ours, stated = found["gcp"].profile.model, load_profile("paper").model
    for setting in ("embedding_size", "dropout", "epochs", "learning_rate", "schedule", "updates"):
        assert getattr(ours, setting) == getattr(stated, setting)


def test_names_select_experiments_and_tables():
    catalogue = Catalogue(load_profile("cpu"))
    assert catalogue.select(["gcn", "table2-masked"]) == list(
        dict.fromkeys(["gcn", *TABLE_2, "default"])
    )
    unmasked = [f"{name}-unmasked" for name in TABLE_2]
    assert catalogue.select(["table2"]) == [*TABLE_2, "default", *unmasked]
    for typo, meant in {
        "GraphWriter": "graphwriter",
        "tabel2": "table2",
        "Table 5": "table5",
    }.items():
        with pytest.raises(FactscribeError, match=rf"did you mean {meant}\?"):
            catalogue.select([typo])


def test_every_experiment_is_in_a_table_and_published_figures_name_real_cells():
    catalogue = Catalogue(load_profile("cpu"))
    assert {row for t in catalogue.tables.values() for row in t.rows} == set(catalogue.names)
    for name, published in catalogue.published.items():
        assert name in catalogue.names
        assert published.split
        for metric, figures in published.figures.items():
            assert set(figures) <= set(COLUMNS)
            assert all((figure > 1) == (metric == "bleu") for figure in figures.values())


def test_a_profile_adds_experiments_and_tables_with_paths_beside_it(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "sample"\n'
        '[experiments.define.mine]\nlike = "s-lstm"\nmodel.encoder = "code/bag.py"\n'
        '[experiments.define.gcn-ec.model]\nword_vectors = "glove.txt"\n'
        '[experiments.tables.ours-and-theirs]\nrows = ["gcp", "mine"]\n'
    )
    found = experiments(str(tmp_path / "mine.toml"))
    encoder = str(tmp_path / "code/bag.py")
    assert found["mine"].profile.model == replace(found["s-lstm"].profile.model, encoder=encoder)
    assert found["mine"].label == "mine"
    assert found["gcn-ec"].profile.model.word_vectors == str(tmp_path / "glove.txt")
    assert found["gcn-ec"].profile.model.word_nodes
    assert Catalogue(found["mine"].profile).select(["ours-and-theirs"]) == ["gcp", "mine"]


@pytest.mark.parametrize(
    ("section", "name", "values", "cause"),
    [
        (
            "define",
            "x",
            {"like": "gpc"},
            "experiment x: there is no experiment 'gpc'; did you mean",
        ),
        ("define", "x", {"like": "x"}, "like itself"),
        ("define", "x", {"like": 3}, "like: input should be"),
        ("define", "x", {"encoder": "gcn"}, "cannot set encoder"),
        ("define", "x", {"model": {"layer": 2}}, "did you mean model.layers"),
        ("define", "x", {"model": {"layers": "two"}}, "experiment x: model.layers should be"),
        ("define", "x", {"runner": {"workers": 2}}, "cannot set runner"),
        ("define", "x", {"model": "gcn"}, "cannot set model"),
        ("define", "x", {"like": "gcp", "network": "gone"}, "experiment x: there is no"),
        ("define", "x", {"like": "deep-gcn", "network": "gcp"}, "no planner"),
        ("define", "x", {"like": "planner-random", "model": {"hidden_size": 8}}, "hidden_size"),
        ("define", "../x", {}, "only letters"),
        ("tables", "t", {"rows": ["gcp", "nothing"]}, "table t: there is no experiment"),
        ("tables", "t", {"rows": []}, "no rows"),
        ("tables", "t", {}, "rows: field required"),
        ("tables", "t", {"rows": ["gcp"], "against": "tff"}, "not a row"),
        ("tables", "t", {"rows": ["gcp"], "columns": ["dev"]}, "columns must be"),
        ("tables", "gcp", {"rows": ["gcp"]}, "name of an experiment"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(section, name, values, cause):
    with pytest.raises(FactscribeError, match=cause):
        profile = load_profile("cpu", {"experiments": {section: {name: values}}})
        Catalogue(profile).experiment(name, profile)
