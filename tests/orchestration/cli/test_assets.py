import pytest
from typer.testing import CliRunner

from orchestration.cli import app
from orchestration.profiles import load_profile


@pytest.fixture
def factscribe(home):
    return lambda *arguments, **variables: CliRunner().invoke(app, arguments, env=variables).stdout


def rows(status):
    return {line.split()[0]: line for line in status.splitlines() if line}


def test_path_prints_the_current_version(factscribe, home):
    [folder] = (home / "assets/gcp_model").iterdir()
    assert factscribe("path", "gcp_model") == f"{folder}\n"


def test_status_says_what_is_stale_and_why(factscribe, home, tmp_path):
    (home / "profiles/sample").rename(home / "profiles/mine.toml")
    (mine := tmp_path / "mine.toml").write_text('extends = "sample"\ncooc.window = 3')
    status = rows(factscribe("status", FACTSCRIBE_PROFILE=str(mine)))
    states = {
        name: status[name].split()[1] for name in ("articles", "gcp_model", "evaluation_report")
    }
    assert states == {"articles": "fresh", "gcp_model": "stale", "evaluation_report": "missing"}
    window = load_profile("sample").cooc.window
    assert status["cooc_triples"].endswith(f"window changed from {window} to 3")
    assert status["gcp_model"].endswith("transr_embeddings changed")


def test_status_works_without_the_sources(factscribe, home):
    (home / "profiles/sample").rename(home / "profiles/cpu")
    status = factscribe("status", FACTSCRIBE_PROFILE="cpu")
    assert rows(status)["gcp_model"].split()[1] == "built"
    assert status.count("set FACTSCRIBE_DUMP") == 1
