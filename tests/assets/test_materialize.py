import bz2
import json
import shutil
from pathlib import Path

import dagster as dg
import pytest

from assets.graph import built_before, graph_of
from assets.materialize import dagster_assets
from modeling import Generator
from orchestration.definitions import ProfileResource
from orchestration.profiles import builder_for, load_profile

SAMPLE = load_profile("sample")
BEFORE_THE_REPORT = built_before("evaluation_report", SAMPLE)


class Run:
    """A Dagster run in this process."""

    def __init__(self, selection, **overrides):
        instance = dg.DagsterInstance.ephemeral()
        self.result = dg.materialize(
            dagster_assets(load_profile("sample", overrides)),
            selection=selection,
            resources={"profile": ProfileResource(name="sample", overrides=overrides)},
            instance=instance,
            raise_on_error=False,
        )
        events = instance.get_latest_materialization_events(instance.get_asset_keys())
        self.made = {k.to_user_string(): e.asset_materialization for k, e in events.items() if e}
        self.built = {name for name, m in self.made.items() if not m.metadata["reused"].value}

    @property
    def failure(self):
        [event] = self.result.get_step_failure_events()
        return event.step_failure_data.user_failure_data.description


def test_one_command_on_an_empty_home_builds_all_that_the_model_needs(home):
    builder = builder_for("sample")
    assert [
        name for name in graph_of(SAMPLE) if not builder.why_outdated(name)
    ] == BEFORE_THE_REPORT


def test_the_sample_model_words_a_graph_with_new_names(sample_model):
    generator = Generator.load(sample_model)
    [generation] = generator.generate([[("Zofia Quill", "birth place", "Port Varna")]])
    assert generation.text == "Zofia Quill was born in Port Varna."
    assert not generation.fallback
    assert "demonstration" in generator.notice


def test_an_unchanged_rerun_rebuilds_nothing_and_shows_everything(home):
    def modified():
        return {path: path.stat().st_mtime_ns for path in (home / "assets").rglob("*")}

    before, run = modified(), Run("*gcp_model")
    assert run.result.success
    assert modified() == before
    assert set(run.made) == set(BEFORE_THE_REPORT)
    articles, recipe = run.made["articles"], builder_for("sample").recipe("articles")
    assert articles.tags["dagster/data_version"] == recipe.fingerprint
    assert articles.metadata["dagster/row_count"].value > 30
    assert len(articles.metadata["preview"].records) == 5
    checks = run.result.get_asset_check_evaluations()
    assert all(check.passed for check in checks)
    assert {"schema", "not_empty", "train_only", "clean_prose"} <= {c.check_name for c in checks}


def test_the_report_scores_the_sample_model(home):
    run = Run("evaluation_report")
    assert run.built == {"evaluation_report"}
    shown = run.made["evaluation_report"].metadata
    assert list(shown)[:8] == [
        *("report", "notice", "scores", "sample texts"),
        *("profile", "overrides", "seed", "registry name"),
    ]
    folder = Path(builder_for("sample").versions.current_folder("evaluation_report"))
    assert json.loads((folder / "metrics.json").read_text())["all"]["bleu"] > 30
    assert "BLEU" in (folder / "report.html").read_text()


def test_adapting_a_model_needs_no_dump_and_its_home_may_be_a_url(
    sample_model, tmp_path, monkeypatch
):
    monkeypatch.setenv("FACTSCRIBE_HOME", f"memory:/{tmp_path}")
    lines = Path(SAMPLE.dataset[0]).read_text().splitlines(keepends=True)
    sources = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    for start, source in enumerate(sources):
        source.write_text("".join(lines[start::20]))
    monkeypatch.setenv("FACTSCRIBE_DATASET", ",".join(map(str, sources)))
    model = {"start_from": sample_model, "epochs": 1}
    run = Run("gcp_model", dump="nowhere.xml", model=model, masking={"parser": ""})
    assert run.built == {"text_pairs", "masked_pairs", "gcp_model"}
    rows = run.made["text_pairs"].metadata["dagster/row_count"].value
    assert rows == len(lines[::20]) + len(lines[1::20])


DUMP = Path(SAMPLE.dump).read_bytes()
PAIRS = Path(SAMPLE.dataset[0]).read_bytes()


@pytest.mark.parametrize(
    ("setting", "name", "content", "cause"),
    [
        ("dump", "gone.xml", None, "does not exist"),
        ("dump", "empty.xml", b"", "empty"),
        ("dump", "cut.xml", DUMP[: len(DUMP) // 2], "truncated"),
        ("dump", "cut.xml.bz2", bz2.compress(DUMP)[:-100], "truncated"),
        ("dump", "pairs.xml", PAIRS, "not a"),
        ("dataset", "gone.jsonl", None, "does not exist"),
        ("dataset", "empty.jsonl", b"", "no "),
        ("dataset", "cut.jsonl", PAIRS[:-20], "line"),
        ("dataset", "dump.xml", DUMP, "not"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_stops_the_run_by_name_and_leaves_the_model(
    home, tmp_path, setting, name, content, cause
):
    versions = builder_for("sample").versions
    model = versions.current("gcp_model")
    if content is not None:
        (tmp_path / name).write_bytes(content)
    run = Run("gcp_model", **{setting: str(tmp_path / name)})
    assert name in run.failure
    assert cause in run.failure.replace(str(tmp_path / name), "")
    assert versions.current("gcp_model") == model


def test_a_missing_dataset_stops_the_run_before_any_corpus_is_built(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    run = Run("*gcp_model", dataset="gone.jsonl")
    assert "gone.jsonl" in run.failure
    assert not run.made


def test_a_missing_gpu_stops_the_run_before_any_corpus_is_built(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    run = Run("*gcp_model", device="cuda")
    assert run.failure == "the device is cuda, but this machine has no CUDA device"
    assert not run.made


def test_an_asset_without_its_source_stops_no_unrelated_one(home):
    run = Run(["deep_graphs", "articles"], deep={"source": "gone"})
    assert "gone" in run.failure
    assert set(run.made) == {"wikipedia_dump", "articles"}


def test_a_failed_check_is_shown_and_blocks_what_follows(home, monkeypatch):
    shutil.rmtree(home / "assets/word_entity_graph")
    monkeypatch.setattr("pipelines.word_entity_graph.find_leaks", lambda *_: ["a test triple"])
    run = Run("word_entity_graph*")
    assert run.failure == "word_entity_graph failed its train_only check: a test triple"
    assert set(run.made) == set(built_before("word_entity_graph", SAMPLE))
    failed = [c.check_name for c in run.result.get_asset_check_evaluations() if not c.passed]
    assert failed == ["train_only"]
