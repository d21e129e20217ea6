import logging

import pytest

from modeling.kg.graph import Graph, Pair
from modeling.masking.aliases import learn_aliases
from modeling.masking.mask import mask_text
from modeling.masking.matching import find_mentions
from modeling.masking.parsing import load_parser

FIGURE_1 = Graph.of(
    [
        ("David Cameron", "birth place", "London"),
        ("David Cameron", "birth date", "1966-10-09"),
        ("London", "capital of", "England"),
    ]
)


def found(graph, text, **options):
    return [(text[m.start : m.end], m.term) for m in find_mentions(graph, text, **options)]


def masked(graph, text):
    return mask_text(graph, text, find_mentions(graph, text))


def test_figure_1_of_the_paper_with_tags_in_mention_order():
    text = "David Cameron was born on October 9, 1966 in London, the capital of England."
    result = masked(FIGURE_1, text)
    assert " ".join(result.template) == "ENT-1 was born on ENT-2 in ENT-3 , the capital of ENT-4 ."
    assert " ".join(result.masked_tokens[0]) == (
        "$david_cameron was born on $date in $london , the capital of $england ."
    )
    assert result.mention_order == (("David Cameron", "1966-10-09", "London", "England"),)
    assert result.all_found


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("A.S._Roma", "AS Roma"),
        ("Gérard_Larcher", "Gerard Larcher"),
        ("United_States_Air_Force", "USAF"),
        ("Amatriciana_sauce", "Amatricana sauce"),
        ("Sweet_potato", "sweet potatoes"),
        ("David Cameron", "David W. Cameron"),
        ("Erie_County,_New_York", "Erie County"),
        ("1219.0", "1,219"),
        ("28.0 (metres)", "28m"),
        ("1966-10-09", "09/10/1966"),
        ("東京", "東京"),
    ],
)
def test_a_mention_is_found_as_people_write_it(term, written):
    graph = Graph.of([("Zed", "likes", term)])
    assert found(graph, f"Zed likes {written} a lot.")[1:] == [(written, term)]


@pytest.mark.parametrize(
    ("term", "written"), [("12", "112"), ("1966-10-09", "9 May 1966"), ("United_States", "us")]
)
def test_something_else_is_not_a_mention(term, written):
    assert not masked(Graph.of([("Zed", "likes", term)]), f"Zed likes {written}.").all_found


def test_a_long_name_gives_up_the_part_that_is_another_entity():
    graph = Graph.of([("Abilene,_Texas", "isPartOf", "Texas")])
    assert found(graph, "It is Abilene, Texas.") == [
        ("Abilene", "Abilene,_Texas"),
        ("Texas", "Texas"),
    ]


def test_gendered_pronouns_become_mentions():
    text = "David Cameron was born on 1966-10-09. His birth place is London, England."
    assert masked(FIGURE_1, text).template[6:8] == ["ENT-1", "'s"]


def test_a_unit_that_the_triple_lacks_is_not_taught():
    graph = Graph.of([("Runway", "length", "877.0")])
    assert "metres" not in masked(graph, "Runway is 877 metres long.").template


def test_a_demonym_is_learned_as_an_alias():
    pairs = [
        Pair(Graph.of([(name, "nationality", "Netherlands")]), f"{name} is Dutch.")
        for name in ("Vermeer", "Rembrandt", "Escher")
    ]
    aliases = learn_aliases(pairs)
    assert aliases == {"Netherlands": ["Dutch"]}
    graph, text = pairs[0].graph, pairs[0].text
    assert mask_text(graph, text, find_mentions(graph, text, aliases)).template[2] == "ADJ-2"


def test_the_parser_joins_a_name_with_other_words_in_it():
    if not (parser := load_parser("en_core_web_sm")):
        pytest.skip("spaCy's en_core_web_sm is not installed")
    graph = Graph.of([("David Cameron", "birth place", "London")])
    text = "David William Donald Cameron was born in London."
    assert found(graph, text)[0][0] != "David William Donald Cameron"
    assert found(graph, text, parser=parser)[0][0] == "David William Donald Cameron"


def test_a_missing_parser_is_mentioned_once(caplog):
    with caplog.at_level(logging.WARNING):
        assert [load_parser("xx_absent"), load_parser("xx_absent")] == [None, None]
    assert caplog.text.count("is not installed") == 1


def test_a_mention_stays_inside_its_sentence():
    graph = Graph.of([("New York City", "mayor", "Zed")])
    text = "Zed leads New York City. New York City is large."
    assert [words for words, _ in found(graph, text)] == ["Zed", "New York City", "New York City"]
