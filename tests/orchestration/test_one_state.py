"""Dagster and `factscribe status` say the same of every asset, whatever is done to the home."""

import json
import shutil
from pathlib import Path

import dagster as dg
import pytest

from assets.graph import upstream_of
from orchestration.profiles import builder_for, load_profile
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from pipelines import gkb_dataset

FROM_COOC = {"cooc_triples", "word_entity_graph", "transr_embeddings", "gcp_model"}


@pytest.fixture
def mine(home, tmp_path, monkeypatch):
    """The file of a user's profile, which has built the sample."""
    (home / "profiles/sample").rename(home / "profiles/mine.toml")
    shutil.copy(load_profile("sample").dataset[0], tmp_path / "pairs.jsonl")
    (file := tmp_path / "mine.toml").write_text('extends = "sample"\ndataset = "pairs.jsonl"\n')
    monkeypatch.setenv("FACTSCRIBE_PROFILE", str(file))
    return file


@pytest.fixture
def dagster(mine, open_dagster):
    dagster = open_dagster()
    dagster.tick("home_sync")
    return dagster


def test_a_home_built_elsewhere_appears_by_the_sensor_which_then_rests(dagster):
    fresh = {asset for asset, state in dagster.agreed().items() if state == "FRESH"}
    assert fresh == set(upstream_of("evaluation_report", load_profile("sample")))
    assert dagster.metadata("promoted_model")["registry name"] == "sample-1"
    assert not dagster.preview("home_sync").asset_events


def test_a_home_built_elsewhere_appears_by_a_run_too(mine, open_dagster):
    dagster = open_dagster()
    assert dagster.materialize("gcp_model").success
    assert dagster.agreed()["articles"] == "FRESH"


def test_an_edited_profile_is_stale_after_a_reload_and_fresh_when_it_is_put_back(dagster, mine):
    before = mine.read_text()
    mine.write_text(f"{before}cooc.window = 3\nrunner.workers = 1")
    dagster.reload()
    assert dagster.stale() == FROM_COOC
    assert not dagster.preview("home_sync").asset_events
    mine.write_text(before)
    dagster.reload()
    assert dagster.stale() == set()


def test_the_sensor_follows_an_edited_source_and_a_lost_file(dagster, mine, command):
    pairs = mine.with_name("pairs.jsonl")
    before = pairs.read_text()
    pairs.write_text(before.partition("\n")[2])
    dagster.tick("home_sync")
    assert FROM_COOC | {"text_pairs"} <= dagster.stale()
    assert dagster.metadata("text_pairs")["stale because"] == "the dataset changed"
    pairs.write_text(before)
    Path(command("path gcp_model").strip(), "weights.safetensors").unlink()
    dagster.tick("home_sync")
    assert dagster.stale() == {"gcp_model"}
    assert "weights.safetensors is missing" in command("status")


def test_an_override_is_never_undone_silently(dagster, command):
    changed = {"graph": {"pre": False}, "embeddings": {"steps": 5, "learning_rate": "1e-3"}}
    assert dagster.materialize("transr_embeddings", overrides=changed).success
    assert dagster.stale() == FROM_COOC - {"cooc_triples"}
    assert "embeddings.learning_rate = 0.001" in dagster.metadata("transr_embeddings")["overrides"]
    assert "it was built with the overrides graph.pre = false" in command("status")

    before = command("path transr_embeddings")
    refusal = dagster.failure(dagster.materialize("gcp_model"))
    assert command("path transr_embeddings") == before
    advised = json.loads(refusal[refusal.index("{") : refusal.rindex("}") + 1])
    kept = advised["resources"]["profile"]["config"]["overrides"]
    assert dagster.materialize("transr_embeddings", overrides=kept).success
    assert command("path transr_embeddings") == before

    back = dagster.materialize("word_entity_graph", "transr_embeddings")
    said = [entry.user_message for entry in dagster.instance.all_logs(back.run_id)]
    assert any("word_entity_graph goes back to the profile's settings" in line for line in said)
    assert dagster.metadata("transr_embeddings")["reused"]
    assert dagster.stale() == set()


def test_lineage_shows_the_pairs_before_and_after_their_review(dagster, home):
    pair = next(gkb_dataset.TABLE.rows(builder_for("sample").folder("gkb_dataset")))
    Reviews(open_database(str(home))).judge("me", pair["key"], "rejected")
    dagster.tick("home_sync")
    assert dagster.stale() == {"gkb_dataset", "text_pairs"}
    assert dagster.materialize("text_pairs").success
    assert dagster.stale() == set()
    rows = [dagster.metadata(f"{n}gkb_dataset")["dagster/row_count"] for n in ("unreviewed_", "")]
    assert rows[0] == rows[1] + 1
    graph = dagster.defs.resolve_asset_graph()
    assert (
        dg.AssetKey("unreviewed_gkb_dataset") in graph.get(dg.AssetKey("cooc_triples")).parent_keys
    )


def test_an_experiment_shows_its_graphs_and_its_overrides(dagster, mine, command, monkeypatch):
    monkeypatch.setattr("modeling.comparison.significance.RESAMPLES", 20)
    mine.write_text(f'{mine.read_text()}deep.recogniser = ""')
    dagster.reload()
    budget = {"updates": 2, "epochs": 1, "hidden_size": 8, "dev_graphs": 1}
    overrides = {"experiments": {"budget": budget}, "model": {"beam_width": 1}}
    options = {"partition_key": "deep-bilstm", "overrides": overrides}
    assert dagster.materialize("experiment_models", **options).success
    assert dagster.agreed()["deep_graphs"] == "FRESH"
    assert dagster.stale() == {"experiment_models[deep-bilstm]"}
    listed = command("experiments list deep-bilstm").splitlines()[2]
    assert listed.split()[1] == "1"
    assert "with experiments.budget.updates = 2" in listed

    assert dagster.materialize("comparison_report").success
    assert dagster.agreed()["comparison_report"] == "FRESH"
    shown = dagster.metadata("comparison_report")
    assert list(shown)[:4] == ["report", "notice", "scores", "sample texts"]
    assert shown["built"] == ["deep-bilstm"]
    assert "Nothing to prune" in command("prune --experiments")

    mine.write_text(f"{mine.read_text()}\ndeep.anonymise = false")
    dagster.tick("home_sync")
    assert "comparison_report" in dagster.stale()
    assert "Nothing to prune" in command("prune")
    foreseen = command("prune --experiments --dry-run").splitlines()[:-1]
    assert command("prune --experiments").splitlines()[:-1] == foreseen
    assert {"experiment_models", "deep_model"} <= {line.partition(" ")[0] for line in foreseen}
    assert Path(command("path comparison_report").strip(), "report.html").exists()


def test_every_sensor_and_the_schedule_is_described_and_none_looks_for_a_dump(dagster):
    triggers = (*dagster.defs.sensors, *dagster.defs.schedules)
    assert all(len(trigger.description or "") > 40 for trigger in triggers)
    stopped = {trigger.name for trigger in triggers if trigger.default_status.name == "STOPPED"}
    assert stopped == {"new_dump", "monthly_refresh"}
