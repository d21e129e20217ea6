import json
import sysconfig

import pytest

TEXTS = ["Oslo is the capital of Norway.", "Ada Lovelace was born in London."]
TRIPLES = [["Norway", "capital", "Oslo"], ["Ada Lovelace", "birth place", "London"]]


@pytest.fixture
def score(run, tmp_path):
    rows = [{"triples": [t], "text": text} for t, text in zip(TRIPLES, TEXTS, strict=True)]
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))

    def score(*options, references="pairs.jsonl", **keywords):
        command = ("factscribe", "score", *options, "--references", references)
        # A PATH without Java.
        return run(*command, cwd=tmp_path, PATH=sysconfig.get_path("scripts"), **keywords)

    return score


def test_json_has_the_subsets_that_the_references_define(score):
    result = score("-", "--metrics", "BLEU, ter,chrF++", "--json", input="\n".join(TEXTS))
    assert json.loads(result.stdout) == {"all": pytest.approx({"bleu": 100, "ter": 0, "chrf": 100})}


def test_the_table_leaves_out_a_meteor_that_cannot_run(score):
    result = score("texts.txt")
    assert result.stdout.split()[:7] == [
        "All",
        "BLEU",
        "100.00",
        "TER",
        "0.000",
        "chrF++",
        "100.00",
    ]
    assert "BLEU|webnlg2017|" in result.stdout
    assert "METEOR needs" in result.stderr and "METEOR" not in result.stdout


@pytest.mark.parametrize(
    ("options", "references", "message"),
    [
        (["--metrics", "meteor"], "pairs.jsonl", "METEOR needs"),
        (["--metrics", "rouge"], "pairs.jsonl", "'rouge' is not a metric"),
        (["--metrics", "faithfulness"], "texts.txt", "needs each entry's triples"),
        ([], "absent.xml", "absent.xml do not exist"),
    ],
)
def test_errors_are_one_line(score, options, references, message):
    result = score("texts.txt", *options, references=references)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and result.stderr.count("\n") == 1
