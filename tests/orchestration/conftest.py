import itertools
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import dagster as dg
import pytest
from dagster._core.definitions.data_version import CachingStaleStatusResolver
from dagster._core.loader import LoadingContextForTest
from typer.testing import CliRunner

from assets.store.versions import Manifest, Recipe, Versions
from orchestration.cli import app
from orchestration.definitions import definitions
from orchestration.environment import profile_name
from orchestration.profiles import load_profile
from orchestration.startup import INSTANCE_SETTINGS


def _postgres_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL's server is not installed")
    return found[-1].resolve().parent


@pytest.fixture(scope="session")
def postgres():
    """The URL, without a database, of a PostgreSQL server of the tests' own."""
    psycopg, programs = pytest.importorskip("psycopg"), _postgres_programs()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"postgresql://factscribe@127.0.0.1:{port}"
    # It will not run as root, and pytest's folders are closed to other users.
    with tempfile.TemporaryDirectory() as data:
        owner = {"cwd": data, "user": "nobody" if os.geteuid() == 0 else None}
        if owner["user"]:
            shutil.chown(data, owner["user"])
        setup = ["-D", data, "-U", "factscribe", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *setup], check=True, **owner)
        options = ["-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen([programs / "postgres", *options], **owner) as server:
            try:
                while server.poll() is None:
                    try:
                        psycopg.connect(f"{url}/postgres").close()
                        break
                    except psycopg.OperationalError:
                        time.sleep(0.2)
                yield url
            finally:
                server.send_signal(signal.SIGQUIT)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, monkeypatch):
    """The URL of an empty database of each kind, set as FACTSCRIBE_REGISTRY."""
    url = f"sqlite:///{tmp_path}/registry.sqlite"
    if request.param == "postgresql":
        server, name = request.getfixturevalue("postgres"), f"test_{uuid.uuid4().hex}"
        import psycopg

        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        url = f"{server}/{name}"
    monkeypatch.setenv("FACTSCRIBE_REGISTRY", url)
    return url


@pytest.fixture
def command():
    """Run `factscribe` in this process, and return what it prints."""

    def command(line, input=None, **variables):
        result = CliRunner().invoke(app, line.split(), input, variables, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return command


class PaperHome:
    """A home of manifests alone, for tests of bookkeeping."""

    def __init__(self, folder):
        self.folder, self._minutes = folder, itertools.count(1)

    def versions(self, profile="sample"):
        return Versions(str(self.folder), profile)

    def add(self, profile, asset, inputs=(), settings=None, **metadata):
        inputs = inputs if isinstance(inputs, dict) else {r.asset: r.fingerprint for r in inputs}
        recipe, versions = Recipe(asset, 1, settings or {}, inputs), self.versions(profile)
        hours, minutes = divmod(next(self._minutes), 60)
        if not versions.find(recipe):
            built_at = f"2026-01-01T{hours:02}:{minutes:02}:00+00:00"
            versions.finish(Manifest(recipe, built_at, metadata, {}))
        versions.point_to(recipe)
        return recipe

    def build(self, month, profile="sample", seed=1):
        """The recipes from a month's dump to a report, by asset."""
        date = f"2025-{month:02}-01"
        dump = self.add(profile, "wikipedia_dump", {"the dump": date}, dump_date=date, bytes=1)
        articles = self.add(profile, "articles", [dump], {"shard_bytes": 9}, rows=9, sentences=90)
        pairs = self.add(profile, "text_pairs", [articles])
        model = self.add(profile, "gcp_model", [pairs], {"seed": seed}, dev_bleu=60.0 + month)
        report = self.add(profile, "evaluation_report", [model, pairs], bleu_all=50.5, rows=7)
        return {recipe.asset: recipe for recipe in (dump, articles, pairs, model, report)}

    def has(self, built):
        return {asset for asset, recipe in built.items() if self.versions().find(recipe)}

    def model(self, built):
        return self.versions().folder(built["gcp_model"])


@pytest.fixture
def paper_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path / "home"))
    return PaperHome(tmp_path / "home")


SAMPLE = load_profile("sample")

TINIEST = """
extends = "sample"
dump = "dumps"
dataset = "pairs.jsonl"
runner.workers = 1
embeddings.steps = 5
masking.parser = ""
report = {{ metrics = ["bleu"], shuffled = false }}
refresh = {{ {refresh} }}

[model]
guarantee = false
embedding_size = 32
hidden_size = 16
epochs = 1
dev_graphs = 2
beam_width = 1
"""


class Watched:
    """A profile that watches a folder."""

    label = "watch.toml"

    def __init__(self, folder):
        self.file, self.dumps = folder / self.label, folder / "dumps"
        self.text = Path(SAMPLE.dump).read_text()
        pairs = Path(SAMPLE.dataset[0]).read_text().splitlines(keepends=True)
        (folder / "pairs.jsonl").write_text("".join(pairs[::7]))
        self.dumps.mkdir()
        self.configure()

    def configure(self, **settings):
        settings = {"sensor": "true", "quiet_seconds": 0, "retry_minutes": 0} | settings
        refresh = ", ".join(f"{name} = {value}" for name, value in settings.items())
        self.file.write_text(TINIEST.format(refresh=refresh))

    def drop(self, date, text=None):
        """By default the sample with one article edited."""
        edited = self.text.replace("completed in 1889.", f"completed in 1889 and seen in {date}.")
        (dump := self.dumps / f"samplewiki-{date}-pages-articles.xml").write_text(text or edited)
        return dump


@pytest.fixture
def watched(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FACTSCRIBE_PROFILE", str(tmp_path / Watched.label))
    return Watched(tmp_path)


@pytest.fixture
def built(home, watched):
    """The watched profile, with the sample's versions current and the sample as January's dump."""
    (home / "profiles/sample").rename(home / "profiles" / watched.label)
    (home / "registry.sqlite").unlink(missing_ok=True)
    watched.drop("20260101", watched.text)
    return watched


@pytest.fixture
def status(command):
    """What `factscribe status` says of each asset, in Dagster's words."""

    def status():
        rows = re.findall(r"^(\S+) +(fresh|stale|missing)\b", command("status"), re.MULTILINE)
        return {asset: state.upper() for asset, state in rows}

    return status


class Dagster:
    """The definitions on a real instance, whose runs and ticks happen in this process."""

    def __init__(self, instance, status):
        self.instance, self._status, self._cursors, self.reason = instance, status, {}, None
        self.reload()

    def reload(self):
        self.defs = definitions()

    def run(self, job, *assets, overrides=None, **options):
        profile = {"config": {"name": profile_name(), "overrides": overrides or {}}}
        return self.defs.resolve_job_def(job).execute_in_process(
            {"resources": {"profile": profile}},
            instance=self.instance,
            asset_selection=[dg.AssetKey(asset) for asset in assets] or None,
            raise_on_error=False,
            **options,
        )

    def materialize(self, *assets, **options):
        return self.run("__ASSET_JOB", *assets, **options)

    def preview(self, name):
        """What a sensor or the schedule would do."""
        repository = self.defs.get_repository_def()
        if name == "monthly_refresh":
            context = dg.build_schedule_context(self.instance, repository_def=repository)
            tick = repository.get_schedule_def(name).evaluate_tick(context)
        else:
            cursor = self._cursors.get(name)
            context = dg.build_sensor_context(self.instance, cursor, repository_def=repository)
            tick = repository.get_sensor_def(name).evaluate_tick(context)
        self.reason = tick.skip_message
        return tick

    def tick(self, name):
        """Carry out a tick as the daemon does, but for a refresh's run, which is only a record."""
        tick = self.preview(name)
        self._cursors[name] = getattr(tick, "cursor", None)
        for event in getattr(tick, "asset_events", ()):
            self.instance.report_runless_asset_event(event)
        return next(filter(None, map(self.launch, tick.run_requests or ())), None)

    def launch(self, request):
        key = {"dagster/run_key": request.run_key} if request.run_key else {}
        if key and self.instance.get_runs(dg.RunsFilter(tags=key)):
            return None
        if request.job_name in (None, "refresh"):
            job = self.defs.resolve_job_def("refresh")
            tags, started = {**job.run_tags, **request.tags, **key}, dg.DagsterRunStatus.STARTED
            return self.instance.add_run(dg.DagsterRun("refresh", tags=tags, status=started))
        self.defs.resolve_job_def(request.job_name).execute_in_process(
            request.run_config, self.instance, tags=key, raise_on_error=False
        )
        return None

    def shown(self):
        """The stale status that the UI gives each asset and built partition."""
        graph, instance = self.defs.resolve_asset_graph(), self.instance
        resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
        shown = {}
        for key in graph.materializable_asset_keys:
            name = key.to_user_string()
            if graph.get(key).is_partitioned:
                for part in instance.get_materialized_partitions(key):
                    shown[f"{name}[{part}]"] = resolver.get_status(key, part).value
            elif name != "promoted_model":  # `status` names that one in a note.
                shown[name] = resolver.get_status(key).value
        return shown

    def agreed(self):
        """Each asset's state, on which Dagster and `factscribe status` must agree."""
        shown = self.shown()
        assert shown == dict.fromkeys(shown, "MISSING") | self._status()
        return shown

    def stale(self):
        return {asset for asset, state in self.agreed().items() if state == "STALE"}

    def metadata(self, asset):
        event = self.instance.get_latest_materialization_event(dg.AssetKey(asset))
        return {name: entry.value for name, entry in event.asset_materialization.metadata.items()}

    @staticmethod
    def failure(result):
        [event] = result.get_step_failure_events()
        return event.step_failure_data.user_failure_data.description


@pytest.fixture
def open_dagster(status):
    """Call it once the profile and the home are set."""
    with dg.instance_for_test(INSTANCE_SETTINGS, set_dagster_home=False) as instance:
        yield lambda: Dagster(instance, status)
