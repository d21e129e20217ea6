import gzip

import pytest

from modeling.embeddings.glove import read_vectors
from modeling.errors import FactscribeError

PLAIN = "the 0.5 -1\n. . . 2 3e-1\n\x85 4 5\n. 6 7\nThe 8 9\nthe 0 0\nunwanted 1 1\n"
VECTORS = {"the": [0.5, -1], ". . .": [2, 0.3], "\x85": [4, 5], ".": [6, 7], "The": [8, 9]}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("glove.txt", PLAIN.encode()),
        ("glove.txt.gz", gzip.compress(PLAIN.encode(), mtime=0)),
        ("fasttext.vec", ("7 2\n" + PLAIN.replace("\n", " \n")).encode()),
        ("windows.txt", (PLAIN + "\n").replace("\n", "\r\n").encode("utf-8-sig")),
        ("tabs.tsv", PLAIN.replace("the ", "the\t").encode()),
        ("cut_word.txt", PLAIN.encode() + b"caf\xc3 1 1\n"),
    ],
)
def test_only_wanted_words_are_kept(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    found = read_vectors(str(tmp_path / name), {*VECTORS, "absent"})
    assert found.keys() == VECTORS.keys()
    assert all(found[word] == pytest.approx(vector) for word, vector in VECTORS.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("These are notes\n", "line 1 is not a vector"),
        ("a 1 2\nb 1\n", "line 2 has 1 numbers instead of 2"),
        ("a 1 2\nb 0.1 0.2 0.3\n", "line 2 has 3 numbers instead of 2"),
        ("a 1 2\nthe 1 nan\n", "line 2 has a value that is not a finite"),
        ("3 2\na 1 2\n", "has 1 of 3 words"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "vectors.txt").write_text(text)
    with pytest.raises(FactscribeError, match=message):
        read_vectors(str(tmp_path / "vectors.txt"), {"the"})


def test_published_vectors(real_data):
    found = read_vectors(str(real_data / "glove" / "glove-76-words.txt"), {"the", "people"})
    assert found["the"][:2] == pytest.approx([0.418, 0.24968])
    assert found["people"].shape == (50,)
