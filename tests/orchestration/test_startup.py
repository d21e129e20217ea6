import pytest

from orchestration.startup import needs_definitions

MATERIALIZE = "asset materialize --select gcp_model"
OTHER_PROJECT = """
import pathlib, dagster

@dagster.asset
def mine():
    pathlib.Path("ran").touch()
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", [MATERIALIZE, "asset list", "dev", "dev -p 3001"])
def test_a_command_with_no_target_gets_ours(command):
    assert needs_definitions(command.split())


@pytest.mark.parametrize(
    "command",
    [
        f"{MATERIALIZE} -f other.py",
        f"{MATERIALIZE} -mother",
        f"{MATERIALIZE} --module-name=other",
        f"{MATERIALIZE} --package-name other",
        "dev -w other.yaml",
        "dev --empty-workspace",
        "asset wipe --all",
        "api grpc",
    ],
)
def test_other_commands_are_left_alone(command):
    assert not needs_definitions(command.split())


def test_a_target_in_the_environment_is_respected(monkeypatch):
    monkeypatch.setenv("DAGSTER_PYTHON_FILE", "other.py")
    assert not needs_definitions(MATERIALIZE.split())


@pytest.mark.parametrize("file", ["workspace.yaml", "pyproject.toml"])
def test_dev_keeps_the_folders_own_workspace(tmp_path, file):
    (tmp_path / file).write_text("[tool.dagster]")
    assert not needs_definitions(["dev"])
    assert needs_definitions(MATERIALIZE.split())


@pytest.mark.parametrize("target", ["-f other.py", "-m other"])
def test_another_project_still_materialises(run, tmp_path, target):
    (tmp_path / "other.py").write_text(OTHER_PROJECT)
    result = run(*f"dagster asset materialize --select mine {target}".split())
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "ran").exists()


def test_a_mistyped_asset_gets_a_suggestion_and_no_traceback(run):
    result = run(*"dagster asset materialize --select gcp_modle".split())
    assert result.returncode == 1
    assert '["gcp_model"]' in result.stderr
    assert "Traceback" not in result.stderr
