import json

import pytest

from modeling.errors import FactscribeError
from modeling.evaluation.entries import Output
from modeling.evaluation.inputs import read_aligned


@pytest.fixture
def references(tmp_path):
    (tmp_path / "reference0").write_text("a\nb\nc\n")
    (tmp_path / "reference1").write_text("A\n\n\n")
    return tmp_path


@pytest.mark.parametrize(
    "data",
    [b"x\n\nz\n", b"x\n\nz", b"\xef\xbb\xbfx\r\n\r\nz\r\n", b"x\r\rz\r", b"x\n\nz\n\n \n"],
)
def test_outputs_as_people_save_them(references, data):
    outputs, entries = read_aligned(data, "out", references)
    assert [output.text for output in outputs] == ["x", "", "z"]
    assert [entry.references for entry in entries] == [("a", "A"), ("b",), ("c",)]


def test_only_line_ends_end_a_text(references):
    outputs, _ = read_aligned("x\u2028y\x0cz\nb\n\n".encode(), "out", references)
    assert [output.text for output in outputs] == ["x\u2028y\x0cz", "b", ""]


def test_tokenised_numbers_and_dates_are_joined(references):
    outputs, _ = read_aligned(b"1 , 533 . 5 m\n1932 - 03 - 15\nmay 4 , 1932 .", "out", references)
    assert [output.text for output in outputs] == ["1,533.5 m", "1932-03-15", "may 4 , 1932 ."]


def test_rows_from_generate(references):
    row = b'{"text": "x", "plan": ["p"], "fallback": true}\n \n'
    assert read_aligned(row * 3, "out", references)[0] == [Output("x", ("p",), True)] * 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n\n\n", "out holds no outputs"),
        (b"x\ny\n", r"out has 2 lines.*3 in all"),
        (b"x\ny\nz\nw\n", "out has 4 lines"),
        ("é\ny\nz\n".encode("cp1252"), "out is not UTF-8"),
        (b'{"text": "x"}\n{"txt": "y"}\n{"text": "z"}', "out, line 2"),
        (b'{"text": "x"}\n{"text": "y"}\n{"text": 3}', "out, line 3"),
    ],
)
def test_bad_outputs(references, data, message):
    with pytest.raises(FactscribeError, match=message):
        read_aligned(data, "out", references)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("reference1", "A\n", "reference1 has 1 lines"),
        ("reference0", "a\n\nc\n", "line 2: the entry has no reference"),
        ("other-reference0.lex", "a\n", "several sets"),
    ],
)
def test_bad_references(references, name, text, message):
    (references / name).write_text(text)
    with pytest.raises(FactscribeError, match=message):
        read_aligned(b"x\ny\nz\n", "out", references)


def test_the_number_of_lines_picks_the_split(tmp_path):
    path = tmp_path / "pairs.jsonl"
    splits = ["train", "train", "dev", "test"]
    rows = [{"triples": [[f"S{n}", "p", "O"]], "text": s, "split": s} for n, s in enumerate(splits)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))

    def texts(lines, split=None):
        _, entries = read_aligned(b"x\n" * lines, "", path, split=split)
        return [entry.references[0] for entry in entries]

    assert texts(4) == splits
    assert texts(1) == ["test"]
    assert texts(1, "Dev") == ["dev"]
    assert read_aligned(b"About dev\n", "", path)[1][0].references == ("dev",)


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": "a b\nc\n", "b.txt": "A\n\n"},
        {"a.txt": "a b\tA\nc\t\n"},
        {"a.tsv": "a b\tA\nc\n"},
        {"a.txt": "a\rb\tA\r\nc\r\r\n"},
    ],
)
def test_every_reference_counts(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
    outputs, entries = read_aligned(b"x\ry\nz\n", "out", *(tmp_path / name for name in files))
    assert [output.text for output in outputs] == ["x y", "z"]
    assert [entry.references for entry in entries] == [("a b", "A"), ("c",)]


def test_pairs_are_not_combined_with_other_references(references):
    (references / "pairs.jsonl").write_text('{"triples": [["a", "b", "c"]], "text": "t"}')
    with pytest.raises(FactscribeError, match="must be the only --references"):
        read_aligned(b"x\n", "out", references / "reference0", references / "pairs.jsonl")
