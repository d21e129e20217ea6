import json

import pytest
from typer.testing import CliRunner

from modeling import Checker
from orchestration.cli import app

RIGHT, WRONG = "Acme owns Bolt.", "Bolt owns Acme."


@pytest.fixture
def check(checker, tmp_path, monkeypatch):
    monkeypatch.setattr(Checker, "load", lambda *_, **__: checker)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "graph.ttl").write_text("@prefix : <http://example.org/> . :Acme :owns :Bolt .")
    return lambda *words, input=None: CliRunner().invoke(app, ["check", *words], input=input)


def test_a_row_for_each_text_and_a_failing_status(check, tmp_path):
    rows = ["id,subject,predicate,object,text", "a,Acme,owns,Bolt,"]
    rows += [f"b,Acme,owns,Bolt,{RIGHT}", f"c,Acme,owns,Bolt,{WRONG}"]
    (tmp_path / "pairs.csv").write_text("\n".join(rows))
    result = check("pairs.csv", "--format", "jsonl")
    empty, right, wrong = map(json.loads, result.stdout.splitlines())
    assert (empty["id"], empty["faithful"], right["faithful"]) == ("a", False, True)
    assert [fact["triple"] for fact in wrong["reversed"]] == [["Acme", "owns", "Bolt"]]
    assert (result.exit_code, result.stderr) == (1, "Faithful: 1 of 3.\n")


def test_texts_may_come_apart_from_their_graphs(check):
    result = check("graph.ttl", "--texts", "-", input=RIGHT)
    assert result.exit_code == 0
    assert result.stdout.endswith(": faithful\n")


def test_graphs_are_read_with_the_flags_of_generate(check, tmp_path):
    (tmp_path / "bare.csv").write_text("Acme,owns,Bolt\nBolt,owns,Cog\n")
    flags = "--no-header", "--each-subject", "--keep-all"
    result = check("bare.csv", *flags, "--texts", "-", input=f"{RIGHT}\nBolt owns Cog.")
    assert result.stderr == "Faithful: 2 of 2.\n"


def test_graphs_without_their_texts_are_refused(check):
    assert "has no texts to check" in str(check("graph.ttl").exception)
    too_many = check("graph.ttl", "--texts", "-", input=f"{RIGHT}\n{RIGHT}")
    assert "has 2 lines" in str(too_many.exception)
