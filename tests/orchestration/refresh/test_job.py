import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
import pytest

from assets.store.versions import Manifest, Recipe
from modeling.errors import FactscribeError
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.models import resolve_model
from orchestration.profiles import builder_for
from orchestration.refresh import runs
from orchestration.refresh.staging import Staging
from orchestration.refresh.watching import Watch
from orchestration.registry.home_index import HomeIndex

PATIENCE_SECONDS = 900


def current_versions(versions):
    pointers = HomeIndex(versions.home).pointers()
    return {asset: versions.current(asset) for view, asset in pointers if view == versions}


@pytest.fixture
def dagster(home, watched, open_dagster):
    """On the sample as it is built, with a folder that only the UI's switch has it watch."""
    (home / "profiles/sample").rename(home / "profiles" / watched.label)
    watched.drop("20260101", watched.text)
    watched.file.write_text('extends = "sample"\ndump = "dumps"\nrefresh.quiet_seconds = 0')
    dagster = open_dagster()
    assert dagster.materialize("gcp_model").success
    return dagster


def test_with_no_new_dump_a_refresh_skips_and_a_part_of_one_is_refused(dagster):
    result = dagster.run("refresh")
    assert result.success
    assert [event.step_key for event in result.get_step_success_events()] == ["choose_dump"]
    part = dagster.run("refresh", op_selection=["build_gcp_model"])
    assert "materialise that asset" in dagster.failure(part)
    kinds = {entry.dagster_event_type for entry in dagster.instance.all_logs(result.run_id)}
    assert dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED not in kinds
    assert dagster.stale() == set()


def test_a_blocked_dump_is_not_used_until_it_is_accepted(dagster, watched, command):
    watch, accept = Watch.of(str(watched.file)), "run `factscribe refresh accept`"
    watched.drop(
        "20260201", "</page>".join(watched.text.split("</page>")[:9]) + "</page></mediawiki>"
    )
    before, corpus = current_versions(watch.versions), dagster.metadata("articles")["path"]
    result = dagster.run("refresh")
    assert accept in dagster.failure(result)
    assert dagster.instance.get_run_by_id(result.run_id).tags["dagster/will_retry"] == "false"
    [entry] = watch.ledger.entries(state="blocked", alert_due=True)
    assert re.match(r"the corpus shrank by more than 20%, from \d\d to 9 articles", entry.outcome)
    assert entry.outcome in command("refresh")
    assert accept in command("status")
    assert (dagster.metadata("articles")["path"], dagster.stale()) == (corpus, set())

    again = dagster.materialize("articles", "gcp_model")
    assert again.success
    assert [c.check_name for c in again.get_asset_check_evaluations() if not c.passed] == [
        "not_shrunk"
    ]
    next(watched.dumps.glob("*20260101*")).unlink()
    assert accept in dagster.failure(dagster.materialize("gcp_model"))
    assert current_versions(watch.versions) == before
    dagster.tick("home_sync")
    assert "wikipedia_dump" in dagster.stale()  # Its files are gone.

    command("refresh accept")
    tags = dagster.tick("refresh_monitor").tags
    steps = ["choose_dump", "build_wikipedia_dump", "build_articles", "check_not_shrunk"]
    [check] = dagster.run("refresh", op_selection=steps, tags=tags).get_asset_check_evaluations()
    assert check.metadata["finding"].value == f"{entry.outcome}, which was accepted"
    assert dagster.materialize("articles").success
    assert dagster.metadata("articles")["dagster/row_count"] == 9
    assert (dagster.agreed()["articles"], dagster.agreed()["gcp_model"]) == ("FRESH", "STALE")


@pytest.fixture
def staged(built):
    """Stage a refresh whose model is a copy of the one in use, and whose pairs are these."""

    def staged(change_split):
        watch = Watch.of(str(built.file))
        built.drop("20260201")
        live = watch.versions
        staging = Staging(watch.ledger, live, watch.ledger.begin(watch.look()))
        for asset, manifest in current_versions(live).items():
            staging.versions.point_to(manifest.recipe, asset)
        pairs = Recipe("text_pairs", 0)
        model = Recipe("gcp_model", 0, inputs={"text_pairs": pairs.fingerprint})
        rows = list(TEXT_PAIRS.rows(live.current_folder("text_pairs")))[::6]
        TEXT_PAIRS.write(
            live.folder(pairs), [r | {"split": change_split[r["split"]]} for r in rows]
        )
        shutil.copytree(live.current_folder("gcp_model"), live.folder(model))
        for recipe in (pairs, model, Recipe("evaluation_report", 0)):
            live.finish(Manifest(recipe, "2099-01-01T00:00:00+00:00", {"dev_bleu": 0.0}, {}))
            staging.versions.point_to(recipe)
        return lambda wanted=lambda: None: staging.finish(
            builder_for(str(built.file)), wanted
        ), live.folder(model)

    return staged


def test_a_model_that_is_no_worse_is_promoted_and_that_can_be_undone(staged, command):
    old = resolve_model(None)
    finish, new = staged({"train": "train", "dev": "dev", "test": "test"})
    verdict = r"watch-2 was promoted: BLEU ([\d.]+) against \1 for watch-1, on the same \d+ dev"
    assert re.match(verdict, finish())
    assert resolve_model(None) == new
    command("models undo")
    assert resolve_model(None) == old


def test_a_refresh_cancelled_while_it_scores_promotes_nothing(staged, built):
    old, versions = resolve_model(None), Watch.of(str(built.file)).versions
    finish, _ = staged({"train": "train", "dev": "dev", "test": "test"})
    before, asked = current_versions(versions), []

    def cancelled_after_it_began():
        if asked:
            raise FactscribeError("cancelled")
        asked.append(True)

    with pytest.raises(FactscribeError, match="cancelled"):
        finish(cancelled_after_it_began)
    assert (resolve_model(None), current_versions(versions)) == (old, before)


def test_the_last_step_of_a_cancelled_run_refuses(staged, built, open_dagster, monkeypatch):
    """As on a worker that the cancellation did not reach."""
    staged({"train": "train", "dev": "dev", "test": "test"})
    dagster, watch, old = open_dagster(), Watch.of(str(built.file)), resolve_model(None)
    reread, cancelled = runs.reread, dg.DagsterRunStatus.CANCELED
    monkeypatch.setattr(runs, "reread", lambda context: reread(context).with_status(cancelled))
    tags = runs.tags_of(watch.ledger, watch.look(again=True), 1)
    assert "cancelled" in dagster.failure(
        dagster.run("refresh", op_selection=["promote"], tags=tags)
    )
    assert resolve_model(None) == old


def test_graphs_that_the_old_model_learned_do_not_judge_the_new(staged):
    old = resolve_model(None)
    finish, _ = staged({"train": "dev", "dev": "train", "test": "test"})
    assert finish().endswith("watch-2 has no dev pairs that watch-1 was not trained on")
    assert resolve_model(None) == old


@contextmanager
def daemon(state, root):
    """A real `dagster-daemon`, as a function that waits for it to log something."""
    state.mkdir()
    shutil.copy(root / "dagster.yaml", state)
    with (log := state / "daemon.log").open("w") as output:
        process = subprocess.Popen(
            ["dagster-daemon", "run", "-w", root / "workspace.yaml"],
            cwd=state,
            env=os.environ | {"DAGSTER_HOME": str(state)},
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def until(text, holds=lambda: True):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (re.search(text, said := log.read_text()) and holds()):
            assert process.poll() is None and time.monotonic() < deadline, said[-5000:]
            time.sleep(0.5)

    try:
        yield until
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_dump_dropped_in_a_folder_becomes_a_corpus_a_model_and_a_report(
    built, home, command, status, open_dagster, tmp_path, pytestconfig
):
    versions = Watch.of(str(built.file)).versions
    before = {asset: manifest.recipe for asset, manifest in current_versions(versions).items()}
    old_model = resolve_model(None)
    with daemon(tmp_path / "dagster", pytestconfig.rootpath) as until:
        until("no new dump: the model was built from the newest")
        (pairs := tmp_path / "pairs.jsonl").rename(away := tmp_path / "away")
        built.drop("20260201")
        until("build_wikipedia_dump.*failed")
        away.rename(pairs)
        until("(?s) promote - .*the refresh of the dump of 2026-02-01 is done")
        dagster = open_dagster()
        dagster.instance = dg.DagsterInstance.from_config(str(tmp_path / "dagster"))
        until("", lambda: dagster.instance.get_runs()[0].is_finished)
    retry, failed = dagster.instance.get_runs()
    assert (failed.is_failure, retry.parent_run_id) == (True, failed.run_id)
    assert dagster.stale() == set()

    for asset in ("articles", "masked_corpus", "gcp_model"):
        assert versions.current(asset).recipe != before[asset]
    assert 0 < versions.current("articles").metadata["parsed_pages"] < 3
    assert (Path(command("path evaluation_report").strip()) / "report.html").exists()
    assert json.loads(command("models show watch-2 --json"))["dump_date"] == "2026-02-01"
    # One epoch of a tiny network is worse than the sample's model.
    assert re.search(r"done .* watch-2 was not promoted: BLEU", command("refresh"))
    assert resolve_model(None) == old_model

    # Nothing but a refresh moves on to a later dump, and nothing else has changed.
    built.configure(quiet_seconds=10_000)
    built.drop("20260301")
    assert set(status().values()) == {"FRESH"}
    assert "The dump is of 2026-02-01." in command("status")
    written = {path: path.stat().st_mtime_ns for path in (home / "assets").rglob("*")}
    assert dagster.materialize("evaluation_report").success
    assert {path: path.stat().st_mtime_ns for path in (home / "assets").rglob("*")} == written
