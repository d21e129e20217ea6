import pytest

from modeling import FactscribeError, Generator, Graph

TRIPLE = ("Ada", "age", 36)


@pytest.mark.parametrize("graphs", [TRIPLE, [TRIPLE], [list(TRIPLE)], ["Ada | age | 36"]])
def test_graphs_with_too_few_brackets_are_shown_the_shape(graphs):
    with pytest.raises(FactscribeError, match=r"\[\[\(s, p, o\)\]\]"):
        Generator.load("patterns").generate(graphs)


def test_a_triple_keeps_the_qualifiers_of_each_time_it_was_stated():
    graph = Graph.of(
        [
            ("Ann", "spouse", "Bo", {"start": 1964, "end": "1974", "place": None}),
            {
                "subject": "Ann",
                "predicate": "spouse",
                "object": "Bo",
                "qualifiers": {"start": 1975},
            },
            ("Ann", "child", "Cy"),
        ]
    )
    assert graph.statements == [
        (("Ann", "spouse", "Bo"), (("start", "1964"), ("end", "1974"))),
        (("Ann", "spouse", "Bo"), (("start", "1975"),)),
        (("Ann", "child", "Cy"), ()),
    ]
    assert Graph.of(graph) == graph
