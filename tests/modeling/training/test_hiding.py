from modeling.kg.graph import Graph
from modeling.masking.template import Ref, sentence_plan
from modeling.planning.plan import Plan
from modeling.training.hiding import hide, possible_hidings
from modeling.writing.outline import Outline


def hidden(triples, words):
    graph = Graph.of(triples)
    template = [Ref(word) if word in graph.terms else word for word in words.split()]
    ways = possible_hidings(Outline.of(graph, Plan(sentence_plan(template))), template)
    result, _ = hide(template, [each[0] for each in ways])
    return " ".join(token.term if isinstance(token, Ref) else token for token in result)


def test_a_noun_is_hidden_by_its_own_words_and_a_verb_by_any():
    triples = [("A", "runwayLength", "B"), ("A", "operator", "C")]
    assert hidden(triples, "A has a runway length of B and is run by the C .") == (
        "A has a PRED-noun of B and PRED-verb the C ."
    )


def test_a_predicate_said_backwards_is_not_hidden():
    assert hidden([("A", "capital", "B")], "B governs A .") == "B governs A ."
