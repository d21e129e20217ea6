"""Describing a knowledge graph: selection, ranking, mappings and Wikidata."""

import json
import random

import pytest

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity
from modeling.kg.readers.nesting import Nesting
from modeling.kg.readers.nodes import PREFIXES
from modeling.kg.readers.plain_subjects import PlainSubjects

START = "@prefix : <http://e.org/> . @prefix p: <http://www.wikidata.org/prop/> .\n" + "".join(
    f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()
)
MUSEUM = START + f"""
    :Nightwatch a :Painting ; :creator :Rembrandt ; :year 1642 ; :inventoryID "SK-C-5" ;
        owl:sameAs wd:Q219831 ; :scan <http://e.org/scan.jpg> ; :shop "https://e.org/buy" ;
        :story "{"long " * 50}" ; :location [ :room "Gallery" ] .
    :Rembrandt a :Person ; :birthPlace :Leiden .
    :Leiden :country :Netherlands .
"""  # fmt: skip
WIKIDATA = START + """
    wd:Q1 a wikibase:Item ; rdfs:label "Livia"@mul, "Ливия"@ru ; schema:description "empress"@en ;
        wdt:P31 wd:Q5 ; wdt:P21 wd:Q6581072 ; wdt:P26 wd:Q2, wd:Q404 ; wdt:P999 "x" ;
        wdt:P214 "123" ; wdt:P2048 "+1.6"^^xsd:decimal ; wdt:P569 "DATE"^^xsd:dateTime ;
        p:P569 :statement .
    wd:Q2 rdfs:label "Augustus"@en, "Octavian"@mul . wd:Q5 rdfs:label "human"@en .
    wd:P26 rdfs:label "spouse"@en . wd:P569 rdfs:label "date of birth"@en .
    wd:P2048 rdfs:label "height"@en .
    wd:P214 a wikibase:Property ; rdfs:label "VIAF"@en ; wikibase:propertyType wikibase:ExternalId .
    <https://en.wikipedia.org/wiki/Livia> schema:about wd:Q1 ; schema:name "Livia"@en .
    :statement <http://www.wikidata.org/prop/statement/value/P569> :value .
"""  # fmt: skip


def table(rows):
    return "subject,predicate,object\n" + "".join(",".join(row) + "\n" for row in rows)


def test_a_small_input_is_a_graph_for_each_connected_part(triples):
    rows = [("a", "p", "b"), ("x", "p", "y"), ("c", "site", "https://e.org/"), ("c", "p", "b")]
    assert triples("a.csv", table(rows)) == [[rows[0], rows[2], rows[3]], [rows[1]]]
    assert len(triples("a.csv", table(rows), one_graph=True)) == 1


def test_a_large_input_is_described_subject_by_subject(triples):
    chain = [(f"n{n}", "next", f"n{n + 1}") for n in range(31)]
    assert triples("a.csv", table(chain[:30])) == [chain[:30]]
    assert triples("a.csv", table(chain)) == [[link] for link in chain]


def test_each_description_has_its_iri_and_what_it_left_out(records, caplog):
    painting, painter, _ = records("a.ttl", MUSEUM, each_subject=True)
    assert (painting.iri, painter.iri) == ("http://e.org/Nightwatch", "http://e.org/Rembrandt")
    assert {p for _, p, _ in painting.graph.triples} == {"creator", "year", "location room"}
    assert painting.left_out == {"identifier": 1, "sameAs": 1, "URL": 2, "long literal": 1}
    assert "left out facts (URL: 2" in caplog.text
    [everything] = records("a.ttl", MUSEUM, about=("Nightwatch",), keep_all=True)
    assert len(everything.graph.triples) == 8
    assert ("Nightwatch", "scan", "http://e.org/scan.jpg") in everything.graph.triples


@pytest.mark.parametrize(
    "selection",
    [
        {"about": ("rembrandt",)},
        {"about": ("http://e.org/Rembrandt",)},
        {"types": ("person",)},
        {"types": ("<http://e.org/Person>",)},
    ],
)
def test_selecting_subjects_to_a_depth(triples, selection):
    born, country = ("Rembrandt", "birthPlace", "Leiden"), ("Leiden", "country", "Netherlands")
    made = ("Nightwatch", "creator", "Rembrandt")
    assert triples("a.ttl", MUSEUM, **selection) == [[born, made]]
    assert triples("a.ttl", MUSEUM, depth=2, **selection) == [[born, made, country]]


def test_a_selection_that_matches_nothing_says_so(triples):
    assert "no facts have the subject 'Vermeer'" in triples("a.ttl", MUSEUM, about=("Vermeer",))[0]
    with pytest.raises(FactscribeError, match="no subject has the type Statue"):
        triples("a.ttl", MUSEUM, types=("Statue",))


def test_the_cap_keeps_the_same_varied_facts_in_any_order(records):
    rows = [("hub", "member", f"m{n:03}") for n in range(500)]
    rows += [("hub", "motto", "Unity"), ("hub", "year", "1900"), ("m400", "year", "1950")]
    for seed in range(3):
        random.Random(seed).shuffle(rows)
        [hub] = records("a.csv", table(rows), about=("hub",), max_facts=4)
        assert [value for _, _, value in hub.graph.triples] == ["1900", "m400", "m000", "Unity"]
        assert hub.left_out == {"over the cap": 498}
        assert hub.graph.cut_lists == {("hub", "member")}


def test_a_mapping_includes_excludes_renames_and_collapses(triples, saved):
    def described(mapping):
        path = saved("map.toml", mapping + '\n[prefixes]\nex = "http://e.org/"')
        return triples("a.ttl", MUSEUM, about=("Nightwatch",), mapping=path)[0]

    assert described('include = ["ex:year", "inventory id"]') == [
        ("Nightwatch", "year", "1642"),
        ("Nightwatch", "inventoryID", "SK-C-5"),
    ]
    mapping = """exclude = ["year"]
        rename = { "ex:creator" = "painter" }
        paths = { "ex:location / ex:room" = "hangs in" }"""
    assert set(described(mapping)) == {
        ("Nightwatch", "painter", "Rembrandt"),
        ("Nightwatch", "hangs in", "Gallery"),
    }


def test_a_path_crosses_nodes_that_have_an_iri_but_no_label(triples, saved):
    mapping = saved("map.toml", '[paths]\n"offer / terms / price" = "price"')
    content = START + ":Mug :offer :o1 . :o1 :terms :t1 . :t1 :price 5 ."
    assert triples("a.ttl", content, mapping=mapping) == [[("Mug", "price", "5")]]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ("exlude = []", "unknown key 'exlude'"),
        ('exclude = "year"', "must be a list"),
        ('exclude = ["ex:year"]', "prefix of 'ex:year'"),
        ('paths = { "a" = "b" }', "2 to 4 predicates"),
        ("rename = { a = 1 }", "only words"),
        ("exclude = [", "map.toml"),
    ],
)
def test_a_bad_mapping_is_refused(triples, saved, mapping, cause):
    with pytest.raises(FactscribeError, match=cause):
        triples("a.ttl", MUSEUM, mapping=saved("map.toml", mapping))


@pytest.mark.parametrize("mapping", [None, "wikidata"])
def test_wikidata(records, caplog, mapping):
    [livia] = records("a.ttl", WIKIDATA.replace("DATE", "-0058-01-30T00:00:00Z"), mapping=mapping)
    assert livia.graph.triples == (
        ("Livia", "date of birth", "0059-01-30 BCE"),
        ("Livia", "spouse", "Augustus"),
        ("Livia", "height", "1.6"),
    )
    assert livia.graph.entity("Livia") == Entity("Livia", "human", "female", "empress")
    assert livia.left_out == {"unlabelled": 2, "identifier": 1, "excluded": 1}
    assert "no label for Q404, P999" in caplog.text


@pytest.mark.parametrize(
    ("padded", "precision", "said"),
    [
        ("1815-12-10", None, ["1815-12-10"]),
        ("1815-01-01", None, ["1815"]),
        ("1815-03-01", None, ["1815-03"]),
        ("0000-01-01", None, ["1 BCE"]),
        ("1815-01-01", 11, ["1815-01-01"]),
        ("1815-06-06", 9, ["1815"]),
        ("1900-01-01", 7, ["19th century"]),
        ("1815-01-01", 8, ["1810s"]),
        ("2000-01-01", None, ["20th century"]),
        ("1950-01-01", None, ["1950s"]),
    ],
)
def test_wikidata_dates_say_no_more_than_is_known(triples, padded, precision, said):
    value = f':value wikibase:timeValue "DATE"^^xsd:dateTime ; wikibase:timePrecision {precision} .'
    content = (WIKIDATA + (value if precision else "")).replace("DATE", f"{padded}T00:00:00Z")
    [graph] = triples("a.ttl", content)
    assert [value for _, predicate, value in graph if predicate == "date of birth"] == said


def test_results_from_wikidatas_query_service(triples):
    results = "item,itemLabel,born,spouseLabel\n"
    results += f"{PREFIXES['wd']}Q1,Ada,1815-01-01T00:00:00Z,Q404\n{PREFIXES['wd']}Q2,Q2,,Bo\n"
    assert triples("query.csv", results) == [[("Ada", "born", "1815")]]


def test_the_cap_keeps_what_the_thing_is_and_its_end_before_anything_else(records):
    rows = [("Bo", "child", f"Child {n}") for n in range(6)]
    rows += [
        ("Bo", "blood type", "A"),
        ("Bo", "occupation", "poet"),
        ("Bo", "date of death", "1900"),
    ]
    [bo] = records("a.csv", table(rows), about=("Bo",), max_facts=4)
    assert [t.object for t in bo.graph.triples] == ["1900", "poet", "Child 0", "Child 1"]
    assert (bo.graph.topic, bo.graph.cut_lists) == ("Bo", {("Bo", "child")})


def test_mined_importance_ranks_the_predicates_that_the_vocabulary_lacks(triples):
    rows = [("Bo", "flibber", "1"), ("Bo", "zorp", "2")]
    options = {"about": ("Bo",), "max_facts": 1}
    assert triples("a.csv", table(rows), **options) == [rows[:1]]
    mined = lambda predicate, kind: 8 if predicate == "zorp" else None  # noqa: E731
    assert triples("a.csv", table(rows), importance=mined, **options) == [rows[1:]]


def test_an_entity_that_is_only_an_object_can_be_asked_for(triples):
    rows = [("Emma", "author", "Jane Austen"), ("Emma", "year", "1815")]
    assert triples("a.csv", table(rows), about=("jane austen",)) == [rows[:1]]


def test_a_path_filters_by_type_and_ends_in_a_value_and_idle_rules_are_reported(
    triples, saved, caplog
):
    mapping = saved("map.toml", """exclude = ["colour"]
        [paths]
        "note [Medium] / rdf:value" = "medium"
        "note [Size] / rdf:value" = "dimensions" """)  # fmt: skip
    content = (
        START + """:Dusk :note :n1 . :n1 a :Medium ; rdfs:label "note 1" ; rdf:value "oil" ."""
    )
    assert triples("a.ttl", content, mapping=mapping, about=("Dusk",)) == [
        [("Dusk", "medium", "oil")]
    ]
    assert "rule exclude 'colour' matches nothing" in caplog.text
    assert "rule paths 'note [size] / rdf:value' matches nothing" in caplog.text
    assert "[medium]" not in caplog.text


def test_a_blank_node_that_many_subjects_share_is_read_once(records, monkeypatch):
    followed, follow = [], Nesting.follow
    monkeypatch.setattr(Nesting, "follow", lambda *given: followed.append(1) or follow(*given))
    content = START + "".join(f":s{n} :site _:b . _:b :tag 't{n}' .\n" for n in range(100))
    found = records("a.ttl", content, each_subject=True)
    assert (len(found), len(followed)) == (100, 1)
    assert sum(found[0].left_out.values()) + len(found[0].graph.triples) == 100


@pytest.mark.parametrize("predicate", ["category for maps", "different from"])
def test_a_given_graph_loses_only_what_is_about_wikimedias_pages(records, predicate):
    given = [["Peru", "category", "state"], ["Peru", predicate, "Maps of Peru"]]
    [record] = records("a.jsonl", json.dumps({"triples": given}))
    assert record.graph.triples == (("Peru", "category", "state"),)
    assert record.left_out == {"housekeeping": 1}
    [record] = records("a.jsonl", json.dumps({"triples": given}), keep_all=True)
    assert len(record.graph.triples) == 2


@pytest.mark.parametrize("options", [{}, {"max_facts": 2}])
def test_the_quick_way_gives_plain_subjects_the_same_records(records, monkeypatch, options):
    chance = random.Random(0)
    predicates = (
        "founder author supplier foundingDate foundingYear birthDate deathDate staff serialID "
        "homepage gender givenName colour color mouth"
    ).split()
    values = [
        *(f"<http://e.org/n{n}>" for n in range(0, 400, 20)),
        *(f"<http://e.org/{name}>" for name in ("Ash", "x/Ash", "a.pdf", "Old_Town")),
        *(f'"{text}"' for text in ("1950", "1950-03-04", "female", "a_b", "Firm", "", "Ash")),
        *('"rot"@de', "12", "[ <http://e.org/city> 'York' ]"),
    ]
    lines = []
    for n in range(400):
        edges = [f"<http://e.org/{p}> {chance.choice(values)}" for p in predicates]
        edges += ["a <http://e.org/Firm>"] * 8
        edges += ['<http://www.w3.org/2000/01/rdf-schema#label> "Ash"']
        lines.append(f"<http://e.org/n{n}> {' ; '.join(chance.sample(edges, 5))} .\n")
    described, taken = PlainSubjects.described, []

    def noted(self, subject):
        taken.append(described(self, subject))
        return taken[-1]

    monkeypatch.setattr(PlainSubjects, "described", noted)
    quick = records("a.ttl", "".join(lines), **options)
    assert 50 < sum(map(bool, taken)) < 350
    monkeypatch.setattr(PlainSubjects, "described", lambda *_: None)
    assert records("a.ttl", "".join(lines), **options) == quick
