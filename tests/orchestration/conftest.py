import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assets.store.versions import Manifest, Recipe, Versions
from orchestration.cli import app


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
