import pytest

from modeling import FactscribeError, Graph
from modeling.english.literals import Date, Quantity, parse_date, parse_quantity
from modeling.kg.names import display_name, global_id, predicate_phrase


@pytest.mark.parametrize(
    ("term", "name"),
    [
        ("Alan_Bean", "Alan Bean"),
        ('"Aarhus, Denmark"', "Aarhus, Denmark"),
        ('"100305.0"(minutes)', "100305.0 (minutes)"),
        ("\"''Alvinegro\"", "Alvinegro"),
        ('"snake_case"', "snake_case"),
        ("first_last@example.org", "first_last@example.org"),
        ("__init__.py", "__init__.py"),
        ("\"5' 11''\"", "5' 11''"),
    ],
)
def test_display_name(term, name):
    assert display_name(term) == name


@pytest.mark.parametrize(
    "predicate", ["birthPlace", "birth_place", "Birth Place", "BirthPlace", '"birth place"']
)
def test_spellings_of_a_predicate_are_one(predicate):
    assert predicate_phrase(predicate) == "birth place"


def test_an_article_on_dates_is_not_every_date():
    assert global_id("David Cameron") == "$david_cameron"
    assert global_id("Date") != "$date"


@pytest.mark.parametrize(
    "written", ["1966-10-09", "October 9, 1966", "9th of October 1966", "Oct. 9th 1966"]
)
def test_spellings_of_a_date_are_one(written):
    assert parse_date(written) == Date(1966, 10, 9)


@pytest.mark.parametrize("written", ["01/02/2024", "2023-02-30", "1966", "Mayor 1966"])
def test_what_is_not_surely_a_date(written):
    assert parse_date(written) is None


def test_quantity():
    assert parse_quantity("45.97 (square kilometres)") == Quantity("45.97", "square kilometres")
    assert parse_quantity("-1,219.0").value == -1219
    assert parse_quantity("18L/36R") is None


@pytest.mark.parametrize(
    "triples", [[], [("a", "b")], ["abc"], [("a", " ", "c")], [("a", "b", None)], [("a", "b", [1])]]
)
def test_malformed_graphs_are_refused(triples):
    with pytest.raises(FactscribeError):
        Graph.of(triples)
