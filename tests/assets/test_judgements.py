import shutil
from dataclasses import replace
from pathlib import Path

import dagster as dg
import pytest

from assets.builder import Builder
from assets.graph import STAGES, lineage_of
from assets.materialize import dagster_assets
from modeling.kg.graph import Triple
from modeling.ratings.study import Item, Study
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.profiles import builder_for
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from pipelines import gkb_dataset, phrasebook
from pipelines.gkb_review import aligned_pairs
from pipelines.mining.splits import held_out_pages

SCORING = {"gkb_dataset", "text_pairs", "evaluation_report"}


@pytest.fixture
def reviews(home):
    return Reviews(open_database(str(home)))


@pytest.fixture
def no_alignment(monkeypatch):
    monkeypatch.setattr(gkb_dataset, "build", lambda *_: pytest.fail("aligned again"))


def pairs_in(builder):
    return {row["key"]: row for row in gkb_dataset.TABLE.rows(builder.folder("gkb_dataset"))}


def changed(overrides=None):
    """The assets whose fingerprints owe something to the registry."""
    builder = builder_for("sample", overrides)
    plain = Builder(builder.profile, builder.versions)
    names = set(STAGES) - {"human_evaluation_report"}
    return {name for name in names if builder.recipe(name) != plain.recipe(name)}


def materialize(asset):
    builder = builder_for("sample")
    dg.materialize(
        dagster_assets(builder.profile), selection=[asset], resources={"profile": builder}
    )
    return builder


def test_a_decision_changes_only_assets_of_the_pairs_size(reviews):
    assert changed() == set()
    reviews.judge("me", "a pair", "rejected")
    assert changed() == SCORING
    assert changed({"pairs": {"gkb": "join"}}) == SCORING | {"masked_pairs", "gcp_model"}
    reviews.undo("me")
    assert changed() == set()


def test_decisions_are_applied_without_aligning_again(reviews, no_alignment):
    before = builder_for("sample")
    pairs = pairs_in(before)
    rejected = next(pair for pair in pairs.values() if pair["split"] == "test")
    trimmed = next(p for p in pairs.values() if len(p["triples"]) == 2 and p is not rejected)
    reviews.judge("me", rejected["key"], "rejected")
    reviews.drop("me", trimmed["key"], Triple(**trimmed["triples"][0]))
    reviews.judge("me", "a pair of another dump", "accepted")

    after = materialize("text_pairs")
    assert after.built == {"gkb_dataset", "text_pairs"}
    assert after.why_outdated("gcp_model") == []
    del pairs[rejected["key"]]
    trimmed |= {"triples": trimmed["triples"][1:], "coverage": round(trimmed["coverage"] / 2, 3)}
    assert pairs_in(after) == pairs
    assert rejected["text"] not in {
        row["text"] for row in TEXT_PAIRS.rows(after.folder("text_pairs"))
    }
    folders = before.folder("gkb_dataset"), after.folder("gkb_dataset")
    assert aligned_pairs(folders[0]) == aligned_pairs(folders[1])
    assert held_out_pages(folders[0]) == held_out_pages(folders[1]) != set()
    assert after.finished("gkb_dataset").metadata["decisions_without_a_pair"] == 1


def test_a_rejected_frame_leaves_at_the_rebuild_with_its_pairs(reviews, no_alignment, monkeypatch):
    def frames_in(builder):
        return {row["key"] for row in phrasebook.TABLE.rows(builder.folder("phrasebook"))}

    monkeypatch.setattr(phrasebook, "build", lambda *_: pytest.fail("mined again"))
    before = builder_for("sample")
    frames, pairs = frames_in(before), pairs_in(before)
    rejected = min(key for pair in pairs.values() for key in pair["frames"])
    reviews.judge("me", rejected, "rejected")
    assert frames_in(materialize("phrasebook")) == frames - {rejected} != frames
    after = materialize("gkb_dataset")
    assert set(pairs_in(after)) == {
        k for k, pair in pairs.items() if rejected not in pair["frames"]
    }
    assert changed() == SCORING | {"phrasebook", "gcp_model"}


def test_it_can_be_limited_to_accepted_pairs(reviews, no_alignment):
    accepted, rejected, *_ = pairs_in(builder_for("sample"))
    reviews.judge("me", accepted, "accepted")
    reviews.judge("me", rejected, "rejected")
    builder = builder_for("sample", {"gkb": {"reviewed_only": True}})
    reviews.judge("me", rejected, "accepted")
    builder.recipe("gkb_dataset")
    reviews.judge("me", rejected, "rejected")  # Too late for this run, whose fingerprint is set.
    builder.build("gkb_dataset")
    assert list(pairs_in(builder)) == [accepted, rejected]
    later = replace(builder)
    later.build("gkb_dataset")
    assert list(pairs_in(later)) == [accepted]


def test_decisions_outlast_a_new_alignment(reviews, home):
    rejected, *kept = pairs_in(builder_for("sample"))
    reviews.judge("me", rejected, "rejected")
    shutil.rmtree(home / "assets/gkb_dataset")
    quick = {"runner": {"workers": 1}, "masking": {"parser": ""}}
    builder = builder_for("sample", {"gkb": {"min_confidence": 0.69}, **quick})
    for asset in [*lineage_of("masked_pairs", builder.profile), "gkb_dataset"]:
        builder.build(asset)
    assert Builder(builder.profile, builder.versions).finished("masked_pairs")
    assert rejected not in pairs_in(builder)
    assert set(kept) <= set(pairs_in(builder))


def test_the_human_evaluation_report_follows_the_ratings(tmp_path, monkeypatch):
    def report():
        return Path(materialize(name).folder(name), "report.html").read_text()

    name = "human_evaluation_report"
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    assert "no ratings yet" in report()
    studies = Studies(open_database(str(tmp_path)))
    studies.create(Study("made up", 1, ["m"], [Item([["a", "b", "c"]], "seen", {"m": "A."})]), 2)
    for score, rater in enumerate(studies.raters("made up"), 2):
        studies.rate(rater, 0, {0: {"correctness": score, "grammar": 1, "fluency": 1}})
    assert builder_for("sample").why_outdated(name) == ["the ratings changed"]
    assert "2.50" in report()
