import csv
import gzip
import json
import os
import pty
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from modeling.errors import FactscribeError
from orchestration.cli import app
from orchestration.cli.destination import destination

ADA = '{"id": "a", "triples": [["Ada_Lovelace", "birthDate", "1815-12-10"]]}\n'
MUG = '{"triples": [["Mug", "colour", "red"]]}\n'
TURTLE = "@prefix : <http://e.org/> . :Mug a :Cup ; :colour 'red' ; :stockID 7 . :Jug :size 2 ."


def generate(*arguments, input=None, model="patterns"):
    return CliRunner().invoke(app, ["generate", *map(str, arguments), "--model", model], input)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_pipe_gets_one_line_for_each_graph_and_nothing_else(run):
    result = run("factscribe", "generate", "-", "--model", "patterns", input=(ADA + MUG) * 100)
    lines = result.stdout.splitlines()
    assert (result.returncode, result.stderr, len(lines)) == (0, "", 200)
    assert all("Ada Lovelace" in line for line in lines[::2])
    assert all("Mug" in line for line in lines[1::2])


def test_workers_change_no_line():
    graphs = "\n\n".join(f"Kiln {number} | maker | Acme" for number in range(3))
    lines = generate("-", "--workers", "2", input=graphs).stdout.splitlines()
    assert lines == [f"Kiln {number} was made by Acme." for number in range(3)]


def test_with_no_home_the_patterns_speak_and_nothing_heavy_is_loaded(run, tmp_path):
    command = sys.executable, "-X", "importtime", "-c", "from orchestration.cli import main; main()"
    unset = dict.fromkeys(("FACTSCRIBE_HOME", "FACTSCRIBE_PROFILE", "FACTSCRIBE_REGISTRY"), "")
    result = run(*command, "generate", "-", input=MUG, cwd=tmp_path, **unset)
    assert "Mug" in result.stdout
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "modeling.generator" in imported
    heavy = "dagster apache_beam spacy torch pyoxigraph sqlalchemy fsspec"
    assert imported.isdisjoint(heavy.split())


def test_a_home_with_no_model_uses_the_patterns(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    result = CliRunner().invoke(app, ["generate", "-"], MUG)
    assert result.stdout == generate("-", input=MUG).stdout != ""


def test_a_bad_graph_stops_the_run_after_the_lines_before_it(run):
    result = run("factscribe", "generate", "-", "--model", "patterns", input=ADA + "{oops\n" + MUG)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 1)
    [message] = result.stderr.splitlines()
    assert "standard input, line 2: not valid JSON" in message


def test_skipping_keeps_outputs_aligned():
    text = generate("-", "--skip-invalid", input="{oops\n" + ADA + "[1]\n" + MUG)
    assert [bool(line) for line in text.stdout.splitlines()] == [False, True, False, True]
    assert (text.exit_code, text.stderr.count("skipped standard input, line")) == (0, 2)
    good, bad = rows(generate("-", "--skip-invalid", "--format", "jsonl", input=ADA + "{oops\n"))
    assert (good["id"], good["plan"], good["fallback"]) == (
        "a",
        ["Ada_Lovelace", "1815-12-10"],
        False,
    )
    assert "line 2" in bad["error"]


def test_a_skipped_statement_has_no_line_of_its_own():
    table = "subject,predicate,object\nMug,colour,red\nMug,size,\n"
    assert len(generate("-", "--skip-invalid", input=table).stdout.splitlines()) == 1


def test_output_is_replaced_only_by_a_finished_run(tmp_path):
    output = tmp_path / "texts.txt"
    assert generate("-", "--output", output, input=MUG).stdout == ""
    assert "Mug" in (written := output.read_text())
    for failed in (
        generate("-", "-o", output, input=ADA + "{oops\n"),
        generate(output, "-o", output),
    ):
        assert isinstance(failed.exception, FactscribeError)
    assert [path.read_text() for path in tmp_path.iterdir()] == [written]


def test_output_keeps_a_files_permissions_and_follows_its_name(tmp_path):
    output = tmp_path / "texts.jsonl.gz"
    output.touch(0o640)
    generate("-", "-o", output, input=ADA)
    assert json.loads(gzip.decompress(output.read_bytes()))["id"] == "a"
    assert output.stat().st_mode & 0o777 == 0o640
    assert "--format" in str(generate("-", "-o", tmp_path / "a.xlsx", input=ADA).exception)


def test_output_is_never_standard_input(tmp_path, monkeypatch):
    (path := tmp_path / "a.jsonl").write_text(ADA)
    with path.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(FactscribeError, match="also an input"), destination(str(path), ["-"]):
            pass


def test_a_run_that_is_killed_has_no_file_to_leave(tmp_path):
    with destination(str(tmp_path / "texts.txt"), []) as out:
        out.write(b"text")
        assert not list(tmp_path.iterdir())
    assert [path.name for path in tmp_path.iterdir()] == ["texts.txt"]


def test_tables_have_a_row_for_each_graph_and_no_formula(tmp_path):
    graphs = ADA + '{"id": "=1+1", "triples": [["@Mug", "colour", "red"]]}\n{oops\n'
    for name in ("a.csv", "a.parquet"):
        generate("-", "-o", tmp_path / name, "--skip-invalid", input=graphs)
    ada, mug, bad = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (ada["id"], ada["name"], ada["error"]) == ("a", "Ada Lovelace", "")
    assert (mug["id"], mug["name"]) == ("'=1+1", "'@Mug")
    assert "line 3" in bad["error"]
    stored = pq.read_table(tmp_path / "a.parquet").to_pydict()
    assert (stored["id"], stored["text"][0]) == (["a", "=1+1", None], ada["text"])
    described = generate("-", "--type", "Cup", "--format", "csv", input=TURTLE)
    [row] = csv.DictReader(described.stdout.splitlines())
    assert (row["id"], row["left_out"]) == ("http://e.org/Mug", "identifier: 1")


def test_descriptions_carry_their_iri_and_omissions():
    [row] = rows(generate("-", "--type", "Cup", "--format", "jsonl", input=TURTLE))
    assert (row["iri"], row["left_out"]) == ("http://e.org/Mug", {"identifier": 1})


def test_verbatim_and_own_wordings(tmp_path):
    (tmp_path / "own.toml").write_text('born = "{subject} arrived on {object}"')
    result = generate(
        "-", "--verbatim", "--wordings", tmp_path / "own.toml", input="Ada | born | 25/12/1815"
    )
    assert result.stdout == "Ada arrived on 25/12/1815.\n"


def test_the_users_plan_is_followed():
    graph = {"triples": [["Mug", "colour", "red"], ["Mug", "maker", "Acme"]]}
    plans = [["Mug", "Acme", "red"], ["Mug", "red", "Acme"]]
    lines = "\n".join(json.dumps(graph | {"plan": plan}) for plan in plans)
    assert [row["plan"] for row in rows(generate("-", "--format", "jsonl", input=lines))] == plans


def test_explain_goes_to_standard_error():
    result = generate("-", "--explain", input=ADA)
    assert len(result.stdout.splitlines()) == 1
    assert "plan: Ada_Lovelace > 1815-12-10" in result.stderr
    assert '"Ada Lovelace" <- Ada_Lovelace' in result.stderr
    assert 'pattern, by the written frame "{subject} was born on {object}"' in result.stderr


def test_progress_shows_on_a_terminal():
    screen, terminal = pty.openpty()
    command = ["factscribe", "generate", "-", "--model", "patterns"]
    environment = os.environ | {"TERM": "xterm"}
    result = subprocess.run(
        command, input=MUG.encode(), stdout=subprocess.PIPE, stderr=terminal, env=environment
    )
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"Generating" in shown.read(4096)
    assert result.stdout.count(b"\n") == 1


@pytest.mark.parametrize("options", [("--candidates", "3"), ("--seed", "1"), ("--strict",)])
def test_a_demonstration_model_says_so_once(sample_model, options):
    first, again = (generate("-", *options, input=ADA + MUG, model=sample_model) for _ in range(2))
    assert first.stderr.count("demonstration") == 1
    assert first.stdout == again.stdout
    lines = first.stdout.splitlines()
    assert len(lines) == 2
    assert all("Ada Lovelace" in text for text in lines[0].split("\t"))
