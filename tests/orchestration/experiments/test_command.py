import subprocess
from contextlib import nullcontext
from pathlib import Path

import dagster as dg
import pytest
from typer.testing import CliRunner

from assets.experiments import experiment_assets
from assets.graph import built_before
from modeling.errors import FactscribeError
from orchestration.cli import app
from orchestration.experiments.resource import experiments_resource
from orchestration.profiles import load_profile


def factscribe(*words):
    return CliRunner().invoke(app, ["experiments", *words], catch_exceptions=False).stdout


def test_a_run_survives_a_failure_builds_the_rest_and_skips_them_next_time(
    builder, lab_folder, monkeypatch
):
    """Only the training runs as a real command: each costs seconds to start."""
    started, run = [], subprocess.run

    def dagster(command, **options):
        if "materialize" not in command:
            return run(command, **options)
        started.append(command[6] if "--partition" in command else command[4])
        if started[-1] == "s-trans":
            return run(command, cwd=lab_folder)
        result = dg.materialize(
            experiment_assets(builder.profile, ["broken"]),
            selection=command[4],
            partition_key=command[6] if "--partition" in command else None,
            resources={"profile": builder, "experiments": experiments_resource},
            raise_on_error=False,
        )
        for event in result.get_step_failure_events():
            assert "gone.py" in event.step_failure_data.user_failure_data.description
        return subprocess.CompletedProcess(command, not result.success)

    monkeypatch.setattr(subprocess, "run", dagster)
    with pytest.raises(FactscribeError, match=r"^broken failed"):
        factscribe("run", "broken", "s-trans", "--seeds", "2")
    assert started == ["broken", "s-trans", "comparison_report"]
    compared = builder.versions.current("comparison_report").metadata
    assert "s-trans" in compared["built"]
    assert "broken" in compared["not_built"]

    factscribe("run", "s-trans", "--seeds", "2", "--no-compare")
    assert len(started) == 3
    listed = factscribe("list", "s-trans", "broken").splitlines()
    assert [line.split()[:2] for line in listed[2:4]] == [["s-trans", "2"], ["broken", "?"]]
    assert "gone.py" in listed[-1]
    assert Path(factscribe("path", "s-trans", "--seed", "2").strip(), "model.json").exists()


@pytest.fixture
def selections(monkeypatch):
    """What `run` asks of Dagster, run by run, when steps go to remote workers."""
    monkeypatch.setattr("orchestration.cli.experiments.kind_of_workers", lambda: "celery")

    def selections(name, failing=False):
        started = []

        def dagster(command, **_):
            started.append(command[command.index("--select") + 1].split(","))
            return subprocess.CompletedProcess(command, int(failing))

        monkeypatch.setattr(subprocess, "run", dagster)
        with pytest.raises(FactscribeError, match=f"{name} failed") if failing else nullcontext():
            factscribe("run", name, "--no-compare")
        return started

    return selections


def test_with_remote_workers_a_run_builds_the_missing_inputs_first(
    selections, tmp_path, monkeypatch
):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    inputs = built_before("gcp_model", load_profile("sample"))
    assert selections("gcp") == [inputs, ["experiment_models"]]
    assert selections("deep-gcn-features") == [["deep_graphs"], ["experiment_models"]]
    assert selections("gcp", failing=True) == [inputs]
    monkeypatch.setenv("FACTSCRIBE_PROFILE", "cpu")  # Its sources have yet to be downloaded.
    assert selections("gcp") == [inputs, ["experiment_models"]]


def test_with_remote_workers_an_adapted_model_needs_no_dump(selections, tmp_path, monkeypatch):
    (tmp_path / "base").mkdir()
    (tmp_path / "mine.toml").write_text('extends = "sample"\nmodel.start_from = "base"')
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    monkeypatch.setenv("FACTSCRIBE_PROFILE", str(tmp_path / "mine.toml"))
    assert selections("default") == [["text_pairs", "masked_pairs"], ["experiment_models"]]


@pytest.mark.usefixtures("home")
def test_with_remote_workers_built_inputs_cost_no_run(selections):
    assert selections("gcp") == [["experiment_models"]]


@pytest.mark.usefixtures("builder")
@pytest.mark.parametrize(
    ("words", "cause"),
    [(["run", "gcp", "tabel2"], "did you mean"), (["path", "gcn-7-none"], "is not built")],
)
def test_a_wrong_name_is_refused_before_anything_runs(words, cause):
    with pytest.raises(FactscribeError, match=cause):
        factscribe(*words)
