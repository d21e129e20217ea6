import pytest

from modeling import Entity, FactscribeError, Generator, Graph
from modeling.kg.graph import checked_statement
from modeling.patterns.wordings import read_wordings

LINE = 'birthPlace = "{subject} hails from {object}"\n'
WRITER = Generator.load("patterns")


def worded(wordings, *triples, **fields):
    graph = Graph.of_statements(map(checked_statement, triples), **fields)
    return WRITER.with_wordings(wordings).generate([graph])[0]


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        "\ufeff# mine\r\n" + LINE.replace("\n", "\r\n"),
        '"Birth Place" = " {Subject}  hails from { object }"',
        LINE + LINE.replace("birthPlace", "birth_place"),
        '[birthPlace]\nsay = ["{subject} hails from {object}."]',
    ],
)
def test_spellings_of_one_wording(tmp_path, content):
    path = tmp_path / "words.toml"
    path.write_bytes(content.encode())
    [result] = Generator.load("patterns", wordings=path).generate([[("Al", "birth place", "Oslo")]])
    assert (result.text, result.checks[0].source) == ("Al hails from Oslo.", "user")


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ("{subject} is on eBay as {object}.", "Kiln 9 is on eBay as B and C, and touches D."),
        ("{object} sells {subject}", "Kiln 9 touches D. B and C sell the kiln."),
        (
            "{subject}'s U.S. id: {object}!",
            "Kiln 9 touches D. Its U.S. id: B! The kiln's U.S. id: C!",
        ),
    ],
)
def test_a_wording_is_joined_and_listed_where_it_can_be(wording, text):
    triples = [("Kiln 9", "shop", "B"), ("Kiln 9", "shop", "C"), ("Kiln 9", "touches", "D")]
    assert worded(f'shop = "{wording}"', *triples).text == text


def test_a_wording_takes_qualifiers_and_the_right_tense():
    wording = 'staff = "{subject} serves {object}[ as {a role}][ in room {Room}]"'
    assert worded(wording, ("Al", "staff", "Acme")).text == "Al serves Acme."
    ended = ("Al", "staff", "Acme", {"role": "clerk", "room": "4", "until": "1999"})
    assert worded(wording, ended).text == "Al served Acme as a clerk in room 4 until 1999."


def test_variants_go_by_type_kind_and_value():
    wordings = """
    [grade]
    say = "{subject} has grade {object}"
    when.Oven = "{subject} fires at grade {object}"
    when.false = "{subject} is ungraded"
    when."= top" = "{subject} is first class"
    """
    texts = [worded(wordings, ("K9", "grade", value)).text for value in ("4", "FALSE", "Top")]
    assert texts == ["K9 has grade 4.", "K9 is ungraded.", "K9 is first class."]
    oven = {"K9": Entity("K9", type="oven")}
    assert worded(wordings, ("K9", "grade", "4"), details=oven).text.endswith("fires at grade 4.")


def test_the_printed_wordings_change_nothing_until_they_are_edited(run, tmp_path):
    (tmp_path / "shop.txt").write_text(
        'Kiln 9 | in stock | yes\nKiln 9 | made by | Acme\nKiln 9 | glaze "A" | matt\n\n'
        "Kiln 10 | in stock | no\n\n"
        "Al Roy | occupation | potter\nAl Roy | born | 1970\n\nBo Kim | born | Oslo\n"
    )
    printed = run("factscribe", "phrasebook", tmp_path / "shop.txt").stdout
    assert "# From the built-in phrasebook: Kiln 10 is out of stock.\n" in printed
    assert "# Made from the predicate’s own words: " in printed
    usual, same, edited = (
        [result.text for result in generator.generate(tmp_path / "shop.txt")]
        for generator in (
            WRITER,
            WRITER.with_wordings(printed),
            WRITER.with_wordings(printed.replace("is out of stock", "is sold out")),
        )
    )
    assert same == usual
    assert edited == [usual[0], "Kiln 10 is sold out.", *usual[2:]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no wording"),
        (b"birthPlace: x", "is not TOML.*line 1"),
        (LINE.encode("utf-16"), "is not UTF-8"),
        (b'a = "{subject} flies"', "'a' lacks {object}"),
        (b'a = "{subject} on {date at {object}"', "'a' has a brace"),
        (b"[table]\n" + LINE.encode(), "'table' is not a text"),
        (b'a.when = "{subject} is {object}"', "'a' is not a text"),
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
