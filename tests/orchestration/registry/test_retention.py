import json
import time

import pytest

from assets.store.versions import Recipe
from modeling.errors import FactscribeError
from orchestration.models import resolve_model
from pipelines.fingerprints import checksum_of

PROFILE = "mine.toml"
EVERYTHING = {"wikipedia_dump", "articles", "text_pairs", "gcp_model", "evaluation_report"}


@pytest.fixture
def months(paper_home, command, tmp_path, monkeypatch):
    """Five builds, whose models are mine-1 to mine-5, in a profile that keeps one."""
    (tmp_path / PROFILE).write_text('extends = "sample"\nrefresh.keep = 1')
    monkeypatch.setenv("FACTSCRIBE_PROFILE", str(tmp_path / PROFILE))
    built = {}
    for month in range(1, 6):
        built[month] = paper_home.build(month, PROFILE)
        command("models list")
    return built


@pytest.fixture
def whole(paper_home, months):
    """The months of which everything is left. Of the others, nothing is."""

    def whole():
        left = {month: paper_home.has(built) for month, built in months.items()}
        assert all(assets in (EVERYTHING, set()) for assets in left.values()), left
        return [month for month, assets in left.items() if assets]

    return whole


def test_old_versions_go_and_their_records_stay(command, whole):
    planned = command("prune --dry-run")
    assert whole() == [1, 2, 3, 4, 5]
    assert command("prune") == planned.replace("would be", "were")
    assert whole() == [5]
    assert json.loads(command("models show mine-1 --json"))["state"] == ["pruned"]
    assert command("prune") == "Nothing to prune.\n"


def test_promoted_and_undoable_models_stay_whole(database, paper_home, months, command, whole):
    for name in ("mine-1", "mine-2", "mine-3"):
        command(f"models promote {name}")
    command("prune")
    assert whole() == [2, 3, 5]
    command("models undo")
    with pytest.raises(FactscribeError, match="mine-1 is no longer in"):
        command("models undo")
    assert resolve_model(None) == paper_home.model(months[2])


def test_a_kept_model_stays_until_it_is_released(command, whole):
    command("models keep mine-2")
    command("prune")
    assert whole() == [2, 5]
    command("models keep mine-2 --release")
    command("prune")
    assert whole() == [5]


def test_what_other_profiles_and_experiments_need_stays(paper_home, months, command, whole):
    command("models promote mine-1", FACTSCRIBE_PROFILE="cpu")
    paper_home.versions("mine.toml/experiments/gcp@1").point_to(months[2]["gcp_model"])
    trial = paper_home.add(
        "mine.toml/experiments/s-lstm@1", "experiment_models", [months[3]["gcp_model"]]
    )
    theirs = paper_home.build(6, "cpu")
    command("models list")
    paper_home.build(7, "cpu")
    command("prune")
    assert whole() == [1, 2, 3, 5]
    assert paper_home.has(theirs) == EVERYTHING
    # Built again on newer data, an experiment lets go of the old.
    paper_home.add("mine.toml/experiments/s-lstm@1", "experiment_models", [months[5]["gcp_model"]])
    command("prune")
    assert (whole(), paper_home.versions().find(trial)) == ([1, 2, 5], None)


def test_the_model_that_a_profile_adapts_stays(paper_home, months, command, whole, tmp_path):
    start = paper_home.model(months[2])
    (tmp_path / PROFILE).write_text(f'refresh.keep = 1\nmodel.start_from = "{start}"')
    command("prune")
    assert whole() == [2, 5]


def test_the_base_of_another_profiles_adapted_model_stays(paper_home, months, command, whole):
    base = checksum_of(paper_home.model(months[3]), "start_from")
    paper_home.add("kettles.toml", "gcp_model", settings={"start_from": base})
    command("prune")
    assert whole() == [3, 5]


def test_nothing_goes_while_a_run_builds(paper_home, command, whole):
    with (
        paper_home.versions("cpu").building(Recipe("masked_corpus", 1)),
        pytest.raises(FactscribeError, match="a run is building masked_corpus"),
    ):
        command("prune")
    assert whole() == [1, 2, 3, 4, 5]
    command("prune")
    assert whole() == [5]


def test_a_killed_build_can_be_resumed_for_a_week(paper_home, months, command, monkeypatch):
    checkpoint = paper_home.folder / "assets/gcp_model/0123456789abcdef/checkpoint.safetensors"
    checkpoint.parent.mkdir()
    checkpoint.touch()
    command("prune")
    assert checkpoint.exists()
    later = time.time() + 8 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    command("prune")
    assert not checkpoint.parent.exists()


def test_nothing_goes_if_a_need_cannot_be_read(paper_home, months, command):
    pairs = months[5]["text_pairs"].fingerprint
    (paper_home.folder / f"assets/text_pairs/{pairs}/_manifest.json").write_text("{")
    with pytest.raises(FactscribeError, match=f"{pairs}/_manifest.json is damaged"):
        command("prune")
    assert paper_home.has(months[1]) == EVERYTHING
