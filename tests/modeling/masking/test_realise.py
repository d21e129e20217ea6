import pytest

from modeling.kg.graph import Entity, Graph
from modeling.masking.lexicon import Lexicon, Use, usual_aliases
from modeling.masking.realise import realise
from modeling.masking.surface import natural_form
from modeling.masking.template import Ref


def say(graph, words, lexicon=None, verbatim=False):
    template = [Ref(graph.terms[int(w)]) if w.isdigit() else w for w in words.split()]
    return realise(graph, template, lexicon or Lexicon(), verbatim)[0]


@pytest.mark.parametrize(
    ("name", "natural"),
    [
        ("1966-10-09", "October 9, 1966"),
        ("45.97 (square kilometres)", "45.97 square kilometres"),
        ("3.2 (kWh)", "3.2 kWh"),
        ("110 million (dollars)", "110 million dollars"),
        ("Mercury (planet)", "Mercury"),
        ("Dune (1984 film)", "Dune"),
        ("Aspirin (100 mg)", "Aspirin (100 mg)"),
        ("007", "007"),
    ],
)
def test_natural_form(name, natural):
    assert natural_form(name) == natural


def test_case_spacing_and_articles():
    graph = Graph.of([("aspirin", "maker", "Acme Inc."), ("Acme Inc.", "country", "United_States")])
    assert say(graph, "0 's maker , in 2 , is 1 .") == (
        "Aspirin's maker, in the United States, is Acme Inc."
    )


@pytest.mark.parametrize(
    ("value", "article"), [("astronaut", "an"), ("university", "a"), ("MP", "an"), ("pilot", "a")]
)
def test_a_and_an(value, article):
    assert say(Graph.of([("Kim", "job", value)]), "0 is a 1 .") == f"Kim is {article} {value}."


def test_verbatim_keeps_every_spelling():
    graph = Graph.of([("aspirin (drug)", "patented", "1900-02-27")])
    assert say(graph, "0 dates from 1 .", verbatim=True) == "aspirin (drug) dates from 1900-02-27."


def test_qualifiers_stay_when_they_tell_two_entities_apart():
    graph = Graph.of([("Mercury_(planet)", "namedAfter", "Mercury_(god)")])
    assert say(graph, "0 honours 1 .") == "Mercury (planet) honours Mercury (god)."


ADA = Graph.of([("Ada Lovelace", "birthPlace", "London"), ("Ada Lovelace", "field", "logic")])
TWO_SENTENCES = "0 was born in 1 . 0 's field is 2 ."


def test_gender_is_never_guessed():
    assert say(ADA, TWO_SENTENCES).endswith(". Lovelace's field is logic.")


def test_a_stated_gender_gives_a_pronoun():
    graph = Graph(ADA.triples, {"Ada Lovelace": Entity("Ada Lovelace", gender="female")})
    assert say(graph, TWO_SENTENCES).endswith(". Her field is logic.")


def test_a_shared_surname_is_not_a_short_name():
    graph = Graph.of(
        [("Marie Curie", "spouse", "Pierre Curie"), ("Marie Curie", "field", "physics")]
    )
    assert "Marie Curie's field" in say(graph, "0 married 1 . 0 's field is 2 .")


def test_only_a_usual_form_with_the_same_numbers_is_an_alias():
    uses = [Use("English language", "English", "first"), Use("Apollo 11", "Apollo", "first")] * 3
    aliases = usual_aliases([*uses, Use("Ethiopia", "Ethipoia", "first")])
    assert aliases == {"English language": {"first": "English"}}
    graph = Graph.of([("Fiji", "language", "English_language")])
    assert say(graph, "0 speaks 1 .", Lexicon(aliases)) == "Fiji speaks English."


def test_mentions_point_at_their_words():
    text, mentions = realise(ADA, [Ref("Ada Lovelace"), "left", Ref("London"), "."], Lexicon())
    assert [(text[start:end], term) for start, end, term in mentions] == [
        ("Ada Lovelace", "Ada Lovelace"),
        ("London", "London"),
    ]
