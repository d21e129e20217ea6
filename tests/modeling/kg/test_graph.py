import pytest

from modeling import FactscribeError, Generator

TRIPLE = ("Ada", "age", 36)


@pytest.mark.parametrize("graphs", [TRIPLE, [TRIPLE], [list(TRIPLE)], ["Ada | age | 36"]])
def test_graphs_with_too_few_brackets_are_shown_the_shape(graphs):
    with pytest.raises(FactscribeError, match=r"\[\[\(s, p, o\)\]\]"):
        Generator.load("patterns").generate(graphs)
