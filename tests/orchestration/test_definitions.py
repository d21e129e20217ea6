import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

PATIENCE_SECONDS = 600


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.5)


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def dagster_dev(watched, tmp_path):
    """The address of `dagster dev`, started on an empty home, outside a clone."""
    watched.configure(sensor="false")
    watched.drop("20260101", watched.text)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (tmp_path / "dev.log").open("w") as log:
        command = ["dagster", "dev", "--port", str(port)]
        server = subprocess.Popen(
            command, cwd=tmp_path, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_for(lambda: server.poll() is not None or is_listening(port))
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


class UI:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def ask(self, query):
        return httpx.post(f"{self.address}/graphql", json={"query": query}, timeout=120).json()[
            "data"
        ]

    def runs(self):
        return self.ask("{ runsOrError { ... on Runs { results { id status } } } }")["runsOrError"][
            "results"
        ]

    def shown(self):
        nodes = self.ask("{ assetNodes { assetKey { path } staleStatus } }")["assetNodes"]
        return {node["assetKey"]["path"][0]: node["staleStatus"] for node in nodes}

    def in_progress(self, asset):
        query = '{ assetsLatestInfo(assetKeys: [{path: ["%s"]}]) { inProgressRunIds } }'
        return self.ask(query % asset)["assetsLatestInfo"][0]["inProgressRunIds"]

    def stop_sensor(self, name):
        sensors = "... on RepositoryConnection { nodes { sensors { id name } } }"
        query = f"{{ repositoriesOrError {{ {sensors} }} }}"
        [repository] = self.ask(query)["repositoriesOrError"]["nodes"]
        [sensor] = (sensor["id"] for sensor in repository["sensors"] if sensor["name"] == name)
        self.ask(f'mutation {{ stopSensor(id: "{sensor}") {{ __typename }} }}')

    def materialize(self, asset, overrides=None):
        """From the asset's page, and through the Launchpad if there are overrides."""
        page, before = self.page, len(self.runs())
        page.goto(f"{self.address}/assets/{asset}")
        button = page.get_by_role("button", name=re.compile("Materialize$")).first
        button.click(modifiers=["Shift"] if overrides else [])
        if overrides:
            config = f"resources: {{profile: {{config: {{overrides: {overrides}}}}}}}"
            page.locator(".CodeMirror").evaluate("(e, text) => e.CodeMirror.setValue(text)", config)
            page.get_by_role("dialog").get_by_role(
                "button", name=re.compile("Materialize|Launch")
            ).click()
        confirm = page.get_by_role("button", name="Confirm")

        def has_started():
            if confirm.is_visible():  # It warns of inputs that were never materialised.
                confirm.click()
            return len(self.runs()) > before

        wait_for(has_started)
        return self.runs()[0]["id"]

    def outcome(self):
        wait_for(lambda: self.runs()[0]["status"] in ("SUCCESS", "FAILURE", "CANCELED"))
        return self.runs()[0]["status"]


def test_a_newcomer_builds_a_model_changes_its_seed_and_opens_its_report(
    page, dagster_dev, status, tmp_path
):
    def agreed():
        states, shown = status(), ui.shown()
        assert {asset: shown[asset] for asset in states} == states
        return states

    ui = UI(page, dagster_dev)
    # The sensor would mend what a run got wrong.
    ui.stop_sensor("home_sync")

    run = ui.materialize("gcp_model")
    page.goto(f"{dagster_dev}/runs/{run}")
    wait_for(lambda: ui.in_progress("entity_catalog") or ui.shown()["entity_catalog"] == "FRESH")
    page.get_by_role("button", name="Terminate").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Terminate")).click()
    assert ui.outcome() == "CANCELED"
    assert (agreed()["articles"], agreed()["gcp_model"]) == ("FRESH", "MISSING")

    ui.materialize("gcp_model")
    assert (ui.outcome(), len(ui.runs())) == ("SUCCESS", 2)
    assert [asset for asset, state in agreed().items() if state != "FRESH"] == ["evaluation_report"]

    seed = "{model: {seed: 2, learning_rate: 1e-3}}"
    ui.materialize("gcp_model", seed)
    assert (ui.outcome(), agreed()["gcp_model"]) == ("SUCCESS", "STALE")
    run = ui.materialize("evaluation_report")
    assert (ui.outcome(), agreed()["gcp_model"]) == ("FAILURE", "STALE")
    page.goto(f"{dagster_dev}/runs/{run}")
    page.get_by_text("To keep them, put them in the profile's file").first.wait_for()

    ui.materialize("evaluation_report", seed)
    assert (ui.outcome(), agreed()["evaluation_report"]) == ("SUCCESS", "STALE")
    page.goto(f"{dagster_dev}/assets/evaluation_report")
    page.get_by_text("model.seed = 2").first.wait_for()
    page.get_by_text("watch-2").first.wait_for()
    with page.expect_popup() as opened:
        page.get_by_role("link", name=re.compile("report.html")).first.click()
    opened.value.get_by_role("heading", name="Evaluation report").wait_for()
    assert httpx.get(f"{dagster_dev}/factscribe/reports/gcp_model/x/model.json").status_code == 404
    assert " DEBUG " not in (tmp_path / "dev.log").read_text()


def test_a_bad_profile_stops_dagster_with_one_line(run, tmp_path):
    (tmp_path / "mine.toml").write_text("[embeddings]\nmargn = 2")
    command = "dagster asset materialize --select gcp_model"
    result = run(*command.split(), cwd=tmp_path, FACTSCRIBE_PROFILE="mine.toml")
    assert result.returncode == 1
    assert result.stderr.endswith("did you mean embeddings.margin?\n")
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [({"modle": {}}, "did you mean model?"), ({"dump": "gone.xml"}, "gone.xml does not exist")],
)
def test_a_runs_overrides_apply_and_a_mistake_shows_no_stack(run, tmp_path, overrides, cause):
    config = json.dumps({"resources": {"profile": {"config": {"overrides": overrides}}}})
    command = "dagster asset materialize --select articles --config-json"
    result = run(*command.split(), config, cwd=tmp_path)
    assert result.returncode == 1
    assert f"{cause}\n" in result.stderr
    assert 'File "' not in result.stderr
    assert " DEBUG " not in result.stderr
