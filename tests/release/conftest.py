import tarfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from orchestration.cli import app


@pytest.fixture
def released_home(tmp_path, monkeypatch):
    """What 0.1.0 built from the sample with tiny models, set as the home and the profile.

    Its registry has a promotion, a rejected pair, a blocked refresh, and a study with one rating
    that is made up.
    """
    with tarfile.open(Path(__file__).with_name("home-0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    sample = Path(__file__).parents[2] / "orchestration/sample"
    for source in ("dump.xml", "pairs.jsonl"):
        (tmp_path / source).symlink_to(sample / source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACTSCRIBE_HOME", "home")
    monkeypatch.setenv("FACTSCRIBE_PROFILE", "small.toml")
    return tmp_path / "home"


@pytest.fixture
def factscribe():
    def factscribe(line, input=None):
        result = CliRunner().invoke(app, line.split(), input, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout.strip()

    return factscribe
