from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling.kg.graph import Graph
from orchestration.web.drawing import draw_across, draw_down

TERMS = st.sampled_from(
    ["A", "B", "Bath", "a name that is much too long for one line " * 2, "東京"]
)
GRAPHS = st.lists(
    st.tuples(TERMS, st.sampled_from(["in", "next to", "a long predicate " * 5 + "ends"]), TERMS),
    min_size=1,
)


@pytest.mark.parametrize("draw", [draw_across, draw_down])
@given(triples=GRAPHS)
def test_every_triple_is_drawn_once_and_no_boxes_overlap(draw, triples):
    graph = Graph.of(triples)
    nodes, edges, width, height = draw(graph, graph.terms[:0:-1])
    drawn = [
        (child.term, child.label, node.term)[:: 1 if child.is_subject else -1]
        for node in nodes
        for child in node.children
    ]
    assert sorted(drawn) == sorted(graph.triples) and len(edges) == len(drawn)
    assert all(" ".join(e.lines).removeprefix("← ") == graph.triples[e.fact][1] for e in edges)
    assert all(edge.placed_lines[0][1] > 10 for edge in edges)
    assert sorted(node.term for node in nodes if not node.is_echo) == sorted(graph.terms)
    assert all(n.x + n.width <= width and 0 <= n.y - n.height / 2 < height for n in nodes)
    for a, b in combinations(nodes, 2):
        beside = a.x + a.width < b.x or b.x + b.width < a.x
        assert beside or abs(a.y - b.y) > (a.height + b.height) / 2
