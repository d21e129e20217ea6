import subprocess
import sys
from importlib.metadata import version

import pytest

GRAPH = "Ada Lovelace | birth place | London\n"


def test_version(run):
    assert run("factscribe", "--version").stdout == f"factscribe {version('factscribe')}\n"


def test_no_command_lists_the_commands(run):
    shown = run("factscribe").stdout
    assert all(command in shown for command in ("generate", "score", "path", "status"))


@pytest.mark.parametrize("command", ["", "generate", "experiments run"])
def test_h_is_short_for_help(run, command):
    shown = run("factscribe", *command.split(), "-h").stdout
    assert f"Usage: factscribe {command}" in shown
    assert "<bool>" not in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("genrate", "genrate"),
        ("path gcp", "there is no asset 'gcp'"),
        ("path gcp_model", "dagster asset materialize --select gcp_model"),
        ("generate - --model patterns --output folder/", "folder"),
        ("generate - --model=", "--model is empty"),
        ("studies create pilot --model=", "--model is empty"),
        ("score absent.txt --references folder", "factscribe: absent.txt: No such file"),
        ("score folder --references folder", "factscribe: folder: Is a directory"),
    ],
)
def test_an_error_is_one_plain_line(run, tmp_path, arguments, cause):
    (tmp_path / "folder").mkdir()
    result = run("factscribe", *arguments.split(), input=GRAPH, cwd=tmp_path)
    [line] = result.stderr.splitlines()
    assert cause in line
    assert (result.returncode > 0, result.stdout) == (True, "")


def test_the_example_in_the_help_needs_no_model_and_leaves_no_home(run, tmp_path):
    result = run("factscribe", "generate", "-", input=GRAPH, cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("Ada Lovelace was born in London.\n", "")
    assert not any(tmp_path.iterdir())


def test_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        ["factscribe", "generate", "-", "--model", "patterns"], **pipes
    ) as command:
        command.stdout.close()
        command.stdin.write(GRAPH.encode())
        command.stdin.close()
        assert command.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        ("generate -", {"dagster", "apache_beam", "spacy", "assets.graph", "pipelines"}),
        ("status", {"dagster", "apache_beam", "spacy", "torch"}),
    ],
)
def test_a_command_imports_only_what_it_needs(run, sample_home, arguments, unneeded):
    main = "from orchestration.cli import main; main()"
    command = (sys.executable, "-X", "importtime", "-c", main, *arguments.split())
    result = run(*command, input=GRAPH, FACTSCRIBE_HOME=sample_home)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & unneeded
