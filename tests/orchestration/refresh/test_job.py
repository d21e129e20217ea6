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
from modeling.storage.schemas import TEXT_PAIRS
from orchestration.definitions import defs
from orchestration.models import resolve_model
from orchestration.refresh.job import start_next
from orchestration.refresh.supervision import review_runs
from orchestration.refresh.watching import Watch
from orchestration.registry.home_index import HomeIndex

PATIENCE_SECONDS = 900


def execute(watched, job, *assets, instance=None):
    return defs.resolve_job_def(job).execute_in_process(
        {"resources": {"profile": {"config": {"name": str(watched.file)}}}},
        instance=instance,
        asset_selection=[dg.AssetKey(asset) for asset in assets] or None,
        raise_on_error=False,
    )


def current_versions(versions):
    pointers = HomeIndex(versions.home).pointers()
    return [versions.current(asset) for view, asset in pointers if view == versions]


def states(status):
    return dict(re.findall(r"^(\w+) +(fresh|stale|missing)\b", status, re.MULTILINE))


def test_a_shrunken_corpus_stops_the_refresh_until_it_is_accepted(built, command):
    watch = Watch.of(str(built.file))
    built.drop("20260201", "</page>".join(built.text.split("</page>")[:9]) + "</page></mediawiki>")
    before = current_versions(watch.versions)
    result = execute(built, "refresh")
    made = {event.asset_key.to_user_string() for event in result.get_asset_materialization_events()}
    assert (result.success, made) == (False, {"wikipedia_dump", "articles"})
    assert current_versions(watch.versions) == before
    [entry] = watch.ledger.entries(state="blocked", alert_due=True)
    assert re.match(r"the corpus shrank by more than 20%, from \d\d to 9 articles", entry.outcome)
    assert entry.outcome in command("refresh")
    command("refresh accept")
    assert start_next(watch).check_size() == (True, f"{entry.outcome}, which was accepted")


def test_the_cause_of_a_failed_run_is_kept(watched):
    watch, instance = Watch.of(str(watched.file)), dg.DagsterInstance.ephemeral()
    watched.drop("20260201", "<html><body>Not found</body></mediawiki>")
    assert not execute(watched, "refresh", instance=instance).success
    review_runs(watch.ledger, instance)
    [entry] = watch.ledger.entries(state="waiting", retries_used=1)
    assert re.match(r"wikipedia_dump: .*20260201-pages-articles.xml is not a", entry.outcome)


@pytest.fixture
def staged(built):
    """Stage a refresh whose model is a copy of the one in use, and whose pairs are these."""

    def staged(change_split):
        watch = Watch.of(str(built.file))
        built.drop("20260201")
        watch.look()
        staging, live = start_next(watch), watch.versions
        for manifest in current_versions(live):
            staging.versions.point_to(manifest.recipe)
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
        return lambda: staging.finish(watch.profile), live.folder(model)

    return staged


def test_a_model_that_is_no_worse_is_promoted_and_that_can_be_undone(staged, command):
    old = resolve_model(None)
    finish, new = staged({"train": "train", "dev": "dev", "test": "test"})
    verdict = r"watch-2 was promoted: BLEU ([\d.]+) against \1 for watch-1, on the same \d+ dev"
    assert re.match(verdict, finish())
    assert resolve_model(None) == new
    command("models undo")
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

    def until(text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not re.search(text, said := log.read_text()):
            assert process.poll() is None and time.monotonic() < deadline, said[-5000:]
            assert "RUN_FAILURE" not in said, said[-5000:]
            time.sleep(0.5)

    try:
        yield until
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_dump_dropped_in_a_folder_becomes_a_corpus_a_model_and_a_report(
    built, home, command, tmp_path, pytestconfig
):
    versions = Watch.of(str(built.file)).versions
    before = {manifest.recipe.asset: manifest.recipe for manifest in current_versions(versions)}
    old_model = resolve_model(None)
    with daemon(tmp_path / "dagster", pytestconfig.rootpath) as until:
        until("no new dump: the model was built from the newest")
        built.drop("20260201")
        until("(?s)promoted_model - .*the refresh of the dump of 2026-02-01 is done")
    assert dg.DagsterInstance.from_config(str(tmp_path / "dagster")).get_runs_count() == 1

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
    status = command("status")
    assert set(states(status).values()) == {"fresh"}
    assert "The dump is of 2026-02-01." in status
    written = {path: path.stat().st_mtime_ns for path in (home / "assets").rglob("*")}
    result = execute(built, "__ASSET_JOB", *states(status))
    assert [
        event.materialization.metadata["reused"].value
        for event in result.get_asset_materialization_events()
    ] == [True] * len(states(status))
    assert {path: path.stat().st_mtime_ns for path in (home / "assets").rglob("*")} == written
