import pytest

from modeling.errors import FactscribeError
from modeling.patterns.wordings import read_wordings

LINE = 'birthPlace = "{subject} hails from {object}"\n'


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        "\ufeff# mine\r\n" + LINE.replace("\n", "\r\n"),
        '"Birth Place" = " {Subject}  hails from { object }"',
        LINE + LINE.replace("birthPlace", "birth_place"),
    ],
)
def test_spellings_of_one_wording(tmp_path, content):
    path = tmp_path / "words.toml"
    path.write_bytes(content.encode())
    assert read_wordings(path) == {"birth place": "{subject} hails from {object}"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no wording"),
        (b"birthPlace: x", "is not TOML.*line 1"),
        (LINE.encode("utf-16"), "is not UTF-8"),
        (b'a = "{subject} flies"', "'a' lacks {object}"),
        (b'a = "{subject} on {date} at {object}"', "'a' has braces other than"),
        (b"[table]\n" + LINE.encode(), "'table' is not a text"),
        (LINE.encode() + b'birth_place = "{object} bore {subject}"', "two wordings"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "words.toml"
    path.write_bytes(content)
    with pytest.raises(FactscribeError, match=f"words.toml.*{cause}"):
        read_wordings(path)


def test_a_missing_file(tmp_path):
    with pytest.raises(FactscribeError, match=r"cannot read the wordings in .*none\.toml"):
        read_wordings(tmp_path / "none.toml")
