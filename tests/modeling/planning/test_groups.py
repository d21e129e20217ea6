from hypothesis import given
from hypothesis import strategies as st

from modeling.kg.graph import Entity, Graph
from modeling.planning.groups import is_list, split_graph

TERMS = st.sampled_from("ABCDEFGH")
TRIPLES = st.lists(st.tuples(TERMS, st.sampled_from("pqr"), TERMS), min_size=1, unique=True)


def is_connected(graph):
    reached = {graph.terms[0]}
    for _ in graph.terms:
        reached |= {term for s, _, o in graph.triples if {s, o} & reached for term in (s, o)}
    return reached == set(graph.terms)


@given(TRIPLES, st.integers(1, 6), st.booleans())
def test_each_triple_is_in_one_group_of_the_right_size(triples, limit, planned):
    graph = Graph(Graph.of(triples).triples, plan=(("C", "A"), ("B",)) if planned else None)
    groups = split_graph(graph, limit)
    assert sorted(t for group in groups for t in group.triples) == sorted(triples)
    assert all(len(group.triples) <= limit or is_list(group) for group in groups)


@given(TRIPLES, st.integers(1, 6))
def test_groups_are_connected_whatever_the_order_of_triples(triples, limit):
    triples += [(term, "s", "Z") for term in "ABCDEFG"]
    groups = split_graph(Graph.of(triples), limit)
    assert all(map(is_connected, groups))
    assert groups == split_graph(Graph.of(triples[::-1]), limit)


def test_a_long_list_stays_whole_and_other_facts_are_shared_evenly():
    tracks = [("Album", "track", f"Track {n}") for n in range(1, 12)]
    groups = split_graph(Graph.of([*tracks, *(("Album", p, "x") for p in "abcde")]), 4)
    assert [len(group.triples) for group in groups] == [3, 2, 11]
    assert list(groups[2].triples) == tracks


def test_groups_keep_their_own_details():
    details = {"q1": Entity("Ada"), "q2": Entity("London"), "q3": Entity("England")}
    graph = Graph(Graph.of([("q2", "country", "q3"), ("q1", "home", "q2")]).triples, details)
    assert [set(group.details) for group in split_graph(graph, 1)] == [{"q1", "q2"}, {"q2", "q3"}]


def test_groups_follow_the_users_plan():
    triples = Graph.of([("A", "p", "B"), ("A", "q", "C"), ("A", "r", "D")]).triples
    groups = split_graph(Graph(triples, plan=(("D", "A"), ("C", "B"))), 2)
    assert [group.plan for group in groups] == [(("D", "A"),), (("A", "C", "B"),)]
