import json
import os
import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest

from modeling.errors import FactscribeError
from orchestration.refresh import runs, triggers
from orchestration.refresh.watching import Watch
from orchestration.registry import refreshes
from orchestration.registry.database import now


class Daemon:
    """Ticks on request. A refresh's run takes only its first step, and a test ends it."""

    def __init__(self, dagster, watched):
        self.dagster, self.instance = dagster, dagster.instance
        self._ledger = Watch.of(str(watched.file)).ledger

    def sense(self):
        return self._begun(self.dagster.tick("new_dump"))

    def schedule(self):
        return self._begun(self.dagster.tick("monthly_refresh"))

    def monitor(self):
        return self._begun(self.dagster.tick("refresh_monitor"))

    def fail(self, run, cause="it failed"):
        self.notice(run, self.instance.report_run_failed(run, cause), "refresh_failed")

    def notice(self, run, event, sensor):
        context = dg.build_run_status_sensor_context(sensor, event, self.instance, run)
        context = context.for_run_failure() if sensor == "refresh_failed" else context
        if isinstance(tick := self.dagster.defs.resolve_sensor_def(sensor)(context), dg.RunRequest):
            self.dagster.launch(tick)

    def _begun(self, run):
        if run and (target := runs.target_of(run)):
            tags = runs.tags_of(self._ledger, target, self._ledger.begin(target).attempt)
            self.instance.add_run_tags(run.run_id, tags)
        return run


@pytest.fixture
def daemon(watched, open_dagster):
    return Daemon(open_dagster(), watched)


@pytest.fixture
def states(watched):
    return lambda: [entry.state for entry in Watch.of(str(watched.file)).ledger.entries()]


@pytest.fixture
def wait(monkeypatch):
    """Put the clocks this far ahead."""
    real = time.time

    def wait(**span):
        ahead = timedelta(**span)
        monkeypatch.setattr(time, "time", lambda: real() + ahead.total_seconds())
        for module in (refreshes, runs, triggers):
            monkeypatch.setattr(module, "now", lambda: now() + ahead)

    return wait


@pytest.fixture
def webhook(monkeypatch):
    """A server that keeps the alerts it takes, and the paths that it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.refusals -= 1
            if server.refusals < 0:
                server.alerts.append(alert)
            self.send_response(200 if server.refusals < 0 else 503)
            self.end_headers()

        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.alerts, server.asked, server.refusals = [], [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("FACTSCRIBE_WEBHOOK", f"{server.url}/s3cret")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_preview_changes_nothing_and_a_dump_gets_one_run(built, home, daemon, states):
    def contents():
        stored = (path for path in home.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in stored if "checksums" not in path.parts}

    built.drop("20260201")
    before = contents()
    for trigger in ("new_dump", "monthly_refresh", "new_dump"):
        assert len(daemon.dagster.preview(trigger).run_requests) == 1
    for trigger in ("refresh_monitor", "home_sync"):
        assert not daemon.dagster.preview(trigger).run_requests
    assert (contents(), daemon.instance.get_runs_count()) == (before, 0)
    daemon.dagster.tick("home_sync")
    assert daemon.dagster.agreed()["articles"] != "MISSING"
    assert daemon.sense()
    assert not any([daemon.sense(), daemon.schedule(), daemon.monitor()])
    assert states() == ["running"]


def test_the_dump_that_the_model_was_built_from_is_not_new(built, daemon, states):
    os.utime(next(built.dumps.iterdir()), (1, 1))
    assert not daemon.sense()
    assert daemon.dagster.reason == "no new dump: the model was built from the newest"
    built.drop("20260101", built.text.replace("1889", "1898"))  # Of the same size.
    assert daemon.sense()


def test_an_older_dump_is_not_new(paper_home, watched, daemon):
    paper_home.build(6, watched.label)
    watched.drop("20250501")
    assert not daemon.schedule()
    watched.drop("20250701")
    assert daemon.schedule()


def test_a_file_that_is_being_copied_is_not_a_dump(watched, daemon, wait):
    watched.configure(quiet_seconds=60)
    watched.drop("20260201", watched.text[:9000])
    wait(minutes=5)
    assert not daemon.sense()
    wait(minutes=0)
    os.utime(watched.drop("20260201"), (1, 1))  # As `cp -p` leaves it.
    assert not daemon.sense()
    assert daemon.dagster.reason == "a dump's files are still changing"
    wait(minutes=2)
    assert daemon.sense()


def test_only_the_last_failure_alerts_and_it_is_sent_until_it_is_taken(
    database, watched, open_dagster, webhook, command, states, monkeypatch
):
    monkeypatch.setattr("dagster.RetryPolicy.calculate_delay", lambda *_: 0)
    daemon = Daemon(open_dagster(), watched)
    watched.drop("20260201")
    daemon.fail(first := daemon.sense())
    assert (states(), webhook.alerts) == (["running"], [])
    tags = {**daemon.instance.get_run_by_id(first.run_id).tags, runs.MAX_RETRIES_TAG: "0"}
    webhook.refusals = 2
    daemon.fail(daemon.instance.add_run(dg.DagsterRun("refresh", tags=tags)), "<!channel> no room")
    assert not any([daemon.monitor(), daemon.sense(), daemon.schedule()])
    [alert] = webhook.alerts
    assert (states(), alert["dump_date"], alert["cause"]) == (
        ["failed"],
        "2026-02-01",
        "<!channel> no room",
    )
    assert "&lt;!channel&gt; no room. Run `factscribe refresh retry`" in alert["text"]
    with pytest.raises(FactscribeError, match="is failed, not blocked"):
        command("refresh accept")
    command("refresh retry")
    assert daemon.monitor()


def test_a_dead_run_is_given_up_but_not_a_slow_one_or_a_queued_step(watched, daemon, wait):
    def is_given_up():
        daemon.monitor()
        return daemon.instance.get_run_by_id(run.run_id).is_failure

    watched.drop("20260201")
    run, watch = daemon.sense(), Watch.of(str(watched.file))
    wait(hours=5)
    watch.ledger.update(watch.ledger.entries()[0], heard_at=runs.now())
    assert not is_given_up()
    daemon.instance.report_engine_event("Submitting celery task", run, step_key="build_gcp_model")
    wait(hours=9)
    assert not is_given_up()
    wait(days=2)
    assert daemon.dagster.preview("refresh_monitor").run_requests
    assert not daemon.instance.get_run_by_id(run.run_id).is_failure
    assert is_given_up()
    assert daemon.instance.get_run_by_id(run.run_id).tags["dagster/will_retry"] == "true"


def test_a_step_beats_while_it_works(watched, daemon, monkeypatch):
    monkeypatch.setattr(runs, "_BEAT_SECONDS", 0.01)
    watched.drop("20260201")
    daemon.sense()
    book = Watch.of(str(watched.file)).ledger
    [entry], deadline = book.entries(), time.monotonic() + 60
    with runs.heartbeat(book, entry):
        while book.entries()[0].heard_at == entry.heard_at:
            assert time.monotonic() < deadline


def test_a_cancelled_run_and_a_deleted_one_alert(watched, daemon, webhook, wait, command):
    watched.drop("20260201")
    run = daemon.sense()
    daemon.notice(run, daemon.instance.report_run_canceled(run), "refresh_cancelled")
    command("refresh retry")
    daemon.instance.delete_run(daemon.monitor().run_id)
    wait(minutes=11)
    assert not daemon.monitor()
    causes = [alert["cause"] for alert in webhook.alerts]
    assert causes == ["its run was cancelled", "Dagster no longer has its run"]


def test_one_refresh_runs_at_a_time_and_the_newest_dump_goes_next(watched, daemon, states):
    watched.drop("20260201")
    first = daemon.sense()
    for date in ("20260301", "20260401"):
        watched.drop(date)
        assert not daemon.sense()
    daemon.fail(first)
    assert runs.target_of(daemon.sense()).date == "2026-04-01"
    retry = daemon.dagster.run("refresh", tags=first.tags)
    assert [event.step_key for event in retry.get_step_success_events()] == ["choose_dump"]
    assert states() == ["superseded", "running"]


def test_a_site_is_asked_hourly_and_one_that_stays_broken_alerts(watched, daemon, webhook, wait):
    watched.file.write_text(f'download.sites = ["{webhook.url}"]')
    daemon.sense()
    asked = len(webhook.asked)
    daemon.sense()
    daemon.monitor()
    assert len(webhook.asked) == asked > 0
    assert not webhook.alerts
    for hours in (25, 27):
        wait(hours=hours)
        daemon.sense()
    [alert] = webhook.alerts
    assert "cannot look for a new dump" in alert["text"]


def test_a_folder_that_is_gone_alerts_and_an_empty_one_does_not(watched, daemon, states):
    assert not daemon.schedule()
    watched.dumps.rmdir()
    [request] = daemon.dagster.preview("monthly_refresh").run_requests
    result = daemon.dagster.run("refresh", tags={**request.tags, runs.MAX_RETRIES_TAG: "0"})
    daemon.notice(result.dagster_run, result.get_run_failure_event(), "refresh_failed")
    [entry] = Watch.of(str(watched.file)).ledger.entries(state="unreachable")
    assert entry.outcome == f"choose_dump: {watched.dumps} does not exist"
