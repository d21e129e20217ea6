import json
import shutil
import sys

import pytest

from modeling.errors import FactscribeError
from orchestration.models import list_models, resolve_model
from orchestration.profiles import builder_for
from orchestration.registry import lookup

GRAPH = "Ada Lovelace | birth place | London\n"


def test_a_published_model_is_recorded_with_its_origins_and_scores(database, paper_home, command):
    built = paper_home.build(3, seed=7)
    builder = builder_for("sample")
    builder.publish(builder.versions.current("gcp_model"))
    assert lookup.fingerprint_of(database, "sample-1") == built["gcp_model"].fingerprint
    record = json.loads(command("models show sample-1 --json"))
    assert (record["seed"], record["code_version"], record["dump_date"]) == (7, 1, "2025-03-01")
    assert record["settings"] == {"model.seed": 7, "articles.shard_bytes": 9}
    assert record["scores"] == {"dev_bleu": 63.0, "bleu_all": 50.5}
    assert record["inputs"] == {
        "the dump": "2025-03-01",
        **{name: built[name].fingerprint for name in ("wikipedia_dump", "articles", "text_pairs")},
    }
    row = command("models list").splitlines()[-1].split()
    assert row[:3] + row[5:] == "sample-1 current sample 2025-03-01 7 63.00 50.50".split()


def test_a_report_made_later_adds_its_scores(paper_home, command):
    model = paper_home.add("sample", "gcp_model", dev_bleu=None)
    assert json.loads(command("models list --json"))[0]["scores"] == {}
    paper_home.add("sample", "evaluation_report", [model], bleu_all=41.0, split="test")
    assert json.loads(command("models list --json"))[0]["scores"] == {"bleu_all": 41.0}


def test_an_experiments_model_is_named_after_it(paper_home, command):
    model = paper_home.add("gone", "gcp_model")
    shutil.rmtree(paper_home.folder / "profiles/gone")
    paper_home.add("cpu/experiments/gcn@2", "experiment_models", [model])
    command("models list")
    assert resolve_model("gcn@2-1") == paper_home.versions().folder(model)


def test_promotion_is_per_profile_and_is_undone_step_by_step(database, paper_home, command):
    folders = []
    for month in (1, 2, 3):
        folders.append(paper_home.model(paper_home.build(month)))
        command("models list")
    other = paper_home.model(paper_home.build(4, "cpu"))
    for name in ("sample-2", "sample-1", "sample-1"):
        command(f"models promote {name}")
    assert resolve_model(None) == folders[0]
    assert command("path promoted_model", FACTSCRIBE_PROFILE="cpu") == f"{other}\n"
    assert [(m.name, m.promoted) for m in list_models()] == [
        ("cpu-1", False),
        ("sample-3", False),
        ("sample-2", False),
        ("sample-1", True),
    ]
    assert command("models undo") == "The sample profile now uses sample-2.\n"
    assert resolve_model(None) == folders[1]
    command("models promote --undo")
    assert resolve_model(None) == folders[2] == resolve_model("sample-3")
    with pytest.raises(FactscribeError, match="no promotion to undo"):
        command("models undo")
    assert "by hand" in command("models show sample-1")


def test_compare_shows_the_scores_and_only_what_differs(paper_home, command):
    first = paper_home.build(1)["gcp_model"].fingerprint
    paper_home.build(2, seed=2)
    shown = command(f"models compare {first} sample-1")
    rows = {words[0]: words[1:] for line in shown.splitlines() if (words := line.split())}
    assert rows["model.seed"] == ["1", "2"]
    assert rows["scores.dev_bleu"] == ["61", "62"]
    assert "articles.shard_bytes" not in rows
    assert "different versions of text_pairs" in shown


def test_a_wrong_name_or_a_deleted_model_is_said_so(paper_home, command):
    built = paper_home.build(1)
    with pytest.raises(FactscribeError, match=r"no model 'Sample1'; did you mean sample-1\?"):
        command("models promote Sample1")
    with pytest.raises(FactscribeError, match=r"sample-2 is not a model folder.*models list"):
        resolve_model("sample-2")
    command("models promote sample-1")
    shutil.rmtree(paper_home.model(built))
    for name in (None, "sample-1"):
        with pytest.raises(FactscribeError, match="the model sample-1 is no longer in"):
            resolve_model(name)
    assert "pruned" in command("models list")


def test_one_damaged_manifest_does_not_hide_the_other_models(paper_home, command, caplog):
    damaged = paper_home.build(1)["gcp_model"].fingerprint
    paper_home.build(2)
    (paper_home.folder / f"assets/gcp_model/{damaged}/_manifest.json").write_text("{")
    assert "sample-1" in command("models list")
    assert f"{damaged}/_manifest.json is damaged" in caplog.text


def test_reading_an_empty_home_makes_nothing(paper_home, command):
    assert command("models").startswith("No models yet")
    assert command("refresh").startswith("No refreshes yet")
    assert command("prune --dry-run") == command("prune") == "Nothing to prune.\n"
    assert command("studies list") == ""
    refusals = {
        "models show sample-1": "there are no models",
        "refresh retry": "has had no refresh",
        "studies links pilot": "there is no study named 'pilot'",
    }
    for line, cause in refusals.items():
        with pytest.raises(FactscribeError, match=cause):
            command(line)
    assert list_models() == []
    assert not paper_home.folder.exists()


def test_a_build_outlives_a_broken_registry_and_is_recorded_later(paper_home, command, caplog):
    paper_home.build(1)
    (broken := paper_home.folder / "registry.sqlite").write_text("not a database " * 100)
    builder = builder_for("sample")
    builder.publish(builder.versions.current("gcp_model"))
    assert "will be recorded when the registry is next used" in caplog.text
    assert [resolve_model(name) for name in ("patterns", "some/folder")] == [
        "patterns",
        "some/folder",
    ]
    broken.unlink()
    assert "sample-1" in command("models list")


def test_an_object_store_home_works_without_a_registry_and_asks_for_one(
    paper_home, command, tmp_path, monkeypatch
):
    paper_home.folder = f"memory:/{tmp_path}"
    monkeypatch.setenv("FACTSCRIBE_HOME", paper_home.folder)
    folder = paper_home.model(paper_home.build(1))
    assert resolve_model(None) == folder == resolve_model(list_models()[0].name)
    with pytest.raises(FactscribeError, match="cannot hold the registry: set FACTSCRIBE_REGISTRY"):
        command("models list")
    monkeypatch.setenv("FACTSCRIBE_REGISTRY", f"sqlite:///{tmp_path}/models.db")
    command("models promote sample-1")
    assert resolve_model("sample-1") == folder


def test_a_home_from_before_the_registry_works_and_gains_one(home, command):
    (home / "registry.sqlite").unlink(missing_ok=True)
    text = command("generate -", GRAPH)
    assert not (home / "registry.sqlite").exists()
    command("models promote sample-1")
    assert command("generate - --model sample-1", GRAPH) == text
    assert "the promoted model, sample-1" in command("status")


def test_finding_the_promoted_model_imports_no_database_toolkit(database, paper_home, command, run):
    folder = paper_home.model(paper_home.build(1))
    command("models promote sample-1")
    paper_home.build(2)
    program = (
        "import sys; from orchestration.models import resolve_model; "
        "print(resolve_model(None), *{'sqlalchemy', 'alembic', 'assets.graph'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", program).stdout == f"{folder}\n"
