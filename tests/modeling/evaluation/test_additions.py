import pytest

from modeling.evaluation.additions import Additions
from modeling.kg.graph import Graph
from modeling.masking.matching import find_mentions

GRAPH = Graph.of(
    [
        ("Ann", "birth date", "1961-03-09"),
        ("Ann", "readers", "1234567"),
        ("Ann", "height", "1.684 (metres)"),
        ("Ann", "medals", "25"),
        ("Ann", "child", "Bo"),
        ("Ann", "child", "Cy"),
        ("Ann", "team", "Ajax", {"season": "2014–15"}),
    ]
)


@pytest.mark.parametrize(
    "written",
    [
        *("9 March 1961", "March 1961", "1961", "09/03/1961", "1,234,567", "1.2 million"),
        *("about 1,200,000", "1.68", "twenty-five", "two children", "one of them", "2014-2015"),
    ],
)
def test_a_value_of_the_graph_is_not_extra_in_another_spelling(written):
    text = f"Ann had {written}."
    assert Additions(text, GRAPH, find_mentions(GRAPH, text)).numbers() == []


@pytest.mark.parametrize(
    "written",
    ["September 3, 1961", "April 1961", "1962", "1,200,000", "1.3 million", "1.70", "twenty-six"],
)
def test_another_value_is_extra(written):
    text = f"Ann had {written}."
    assert Additions(text, GRAPH, find_mentions(GRAPH, text)).numbers() == [written]
