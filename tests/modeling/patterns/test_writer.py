import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling.kg.graph import Graph
from modeling.masking.template import Ref
from modeling.patterns.writer import write
from modeling.planning.plan import Plan
from modeling.planning.registry import fit_planner


def tokens_of(triples, plan=None, wordings=None):
    graph = Graph(Graph.of(triples).triples, plan=plan)
    return write(graph, Plan(plan) if plan else fit_planner("structural").plans(graph)[0], wordings)


def said(facts, **options):
    tokens = tokens_of([fact.split() for fact in facts.split(", ")], **options)
    return " ".join(token.term if isinstance(token, Ref) else token for token in tokens)


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        ("A treats B, A treats C, A madeBy D", "A is made by D , and treats B and C ."),
        ("A city B, A city C, A city D", "the cities of A are B , C and D ."),
        ("A hasPart B, A hasPart C", "A has the parts B and C ."),
        ("A 首都 B, A 首都 C", "the 首都 of A is B and C ."),
        ("A capital B, A currency C", "the capital of A is B and its currency is C ."),
        ("A genre B, A label C", "the genre of A is B and the label is C ."),
        ("A birthPlace B, A knows C", "A , whose birth place is B , knows C ."),
        ("A numberOfPages 9", "A 's number of pages is 9 ."),
        ("A owns B, B mayor C", "A owns B , whose mayor is C ."),
        ("A owns B, B locatedIn C", "A owns B , which is located in C ."),
        ("A knows B, B bornIn C", "A knows B , who was born in C ."),
        ("A knows B, B follows C", "A knows B , and B follows C ."),
        ("A treats X, B causes X, C treats X", "B causes X . A and C treat X ."),
        ("A actedIn X, B actedIn X, X genre G", "A and B acted in X , whose genre is G ."),
        ("A partOf X, B partOf X", "A and B are part of X ."),
        ("A memberOf X, B memberOf X", "A is a member of X . B is a member of X ."),
        ("A cites A", "A cites A ."),
        ("A owns B, A uses B", "A owns B and uses B ."),
        ("A birthPlace B, A birth_place B", "the birth place of A is B ."),
        ("A length_(m) 5", "the length of A is 5 m ."),
        ("A length_(m) 5(km)", "the length of A is 5(km) ."),
        ("A co-founder B", "the co-founder of A is B ."),
    ],
)
def test_sentences(facts, text):
    assert said(facts) == text


def test_the_users_plan_sets_order_and_breaks():
    facts = "A capital B, A borders C, A borders D"
    text = "B is the capital of A . A borders D . A borders C ."
    assert said(facts, plan=(("B", "A"), ("D",), ("C",))) == text
    facts = "A owns B, A genre C, A uses D"
    text = "A owns B , and the genre of A is C . A uses D ."
    assert said(facts, plan=(("A", "B", "C", "D"),)) == text


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ("{subject} is on eBay as {object}.", "A is on eBay as B and C , and uses D ."),
        ("{object} sells {subject}", "B sells A . C sells A . A uses D ."),
        ("{subject}'s U.S. id: {object}!", "A 's U.S. id : B ! A 's U.S. id : C ! A uses D ."),
    ],
)
def test_the_users_wording(wording, text):
    assert said("A shopId B, A shopId C, A uses D", wordings={"shop id": wording}) == text


TERMS = st.sampled_from(["A", "B", "C", "D", "1999"])
WORDS = ["author", "genre", "treats", "near", "influenced", "owns"]


@given(st.lists(st.tuples(TERMS, st.sampled_from(WORDS), TERMS), min_size=1, unique=True))
def test_every_term_and_predicate_is_said_whatever_the_order(triples):
    tokens = tokens_of(triples)
    words = {token.removesuffix("s") for token in tokens if isinstance(token, str)}
    assert {p.removesuffix("s") for _, p, _ in triples} <= words
    assert {t.term for t in tokens if isinstance(t, Ref)} == set(Graph.of(triples).terms)
    assert tokens == tokens_of(triples[::-1])
