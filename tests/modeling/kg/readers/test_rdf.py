"""Names, literals and blank nodes, and the promise to fetch nothing."""

import json
import socket
import uuid

import pytest

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity
from modeling.kg.readers import nodes, rdf
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.source import open_source

PREFIXES = "@prefix : <http://example.org/> .\n" + "".join(
    f"@prefix {prefix}: <{iri}> . " for prefix, iri in nodes.PREFIXES.items()
)


@pytest.mark.parametrize(
    ("iri", "name"),
    [
        ("http://example.org/Caf%C3%A9_de_Flore", "Café de Flore"),
        ("http://example.org/people#AdaLovelace", "Ada Lovelace"),
        ("http://example.org/PaulMcCartney/", "Paul McCartney"),
        ("http://example.org/iPhone", "iPhone"),
        ("http://example.org/heartDisease#this", "heart disease"),
        ("http://dbpedia.org/resource/AC/DC", "AC/DC"),
        ("http://dbpedia.org/resource/YouTube", "YouTube"),
        ("http://example.org/order/42", "order 42"),
        ("http://dbpedia.org/resource/1984", "1984"),
        ("urn:shop:Blue_Mug", "Blue Mug"),
    ],
)
def test_a_name_from_an_iri(iri, name):
    assert nodes.name_from_iri(f"<{iri}") == name


def test_labels_name_things_and_are_not_said(records):
    [record] = records("a.ttl", PREFIXES + """
        :e1 rdfs:label "Ada"@fr, "Ada Lovelace"@en-GB, "A. L." ; a :Person, :Countess, owl:Thing ;
            :p1 :e2 ; foaf:gender "female" .
        :e2 <https://schema.org/name> "London"@en ; skos:prefLabel "Londres"@fr ; a :Person .
        :p1 a rdf:Property ; rdfs:label "place of birth" ; rdfs:comment "Where born" .
    """)  # fmt: skip
    assert record.graph.triples == (("Ada Lovelace", "place of birth", "London"),)
    assert record.left_out == {"implied": 1}
    assert record.graph.entity("Ada Lovelace") == Entity("Ada Lovelace", "countess", "female")
    assert record.iri == "http://example.org/e1"


def test_labels_from_a_second_file_reach_every_format(triples, saved):
    labels = (
        saved("labels.ttl", PREFIXES + ':e1 rdfs:label "Ada" . :e2 rdfs:label "Rome" ; :x 1 .'),
    )
    iris = [f"http://example.org/{name}" for name in ("e1", "livesIn", "e2")]
    files = {"a.nt": "<{}> <{}> <{}> .".format(*iris), "a.jsonl": json.dumps({"triples": [iris]})}
    for name, content in files.items():
        assert triples(name, content, labels=labels) == [[("Ada", "livesIn", "Rome")]]


def test_literals_are_kept_as_written(triples):
    [graph] = triples("a.ttl", PREFIXES + """
        :a :code "007"^^xsd:integer, "007" ; :price 1.50 ; :made "1815-13"^^xsd:date ;
           :area "4.5"^^<http://dbpedia.org/datatype/squareKilometre> ;
           :motto "Be\\nbold"@en, "Sei kühn"@de ; :nativeName "Москва"@ru .
    """)  # fmt: skip
    values = ["007", "1.50", "1815-13", "4.5 (square kilometre)", "Be bold", "Москва"]
    assert [value for _, _, value in graph] == values


def test_blank_nodes_are_named_or_passed_through(triples):
    [graph] = triples("a.ttl", PREFIXES + """
        :Mug :maker [ rdfs:label "Acme" ; :city :Leeds ] ; :colour ("red" "blue") ;
             :address [ :addressLocality "York" ; :loop _:x ] ; :owner [] .
        _:x :again _:x .
    """)  # fmt: skip
    assert set(graph) == {
        ("Mug", "maker", "Acme"),
        ("Acme", "city", "Leeds"),
        ("Mug", "colour", "red"),
        ("Mug", "colour", "blue"),
        ("Mug", "address locality", "York"),
    }


def test_an_unnamed_subject_goes_by_its_type_or_is_counted(records, caplog):
    content = "[] a :CoffeeMug ; :colour 'red' ; :batch <urn:uuid:{}> . [] :colour 'blue' ."
    [record] = records("a.ttl", PREFIXES + content.format(uuid.UUID(int=7)))
    assert record.graph.triples == (("the coffee mug", "colour", "red"),)
    assert "(unlabelled: 1, unnamed: 1)" in caplog.text


def test_two_entities_of_one_name_stay_two(records):
    content = ':a rdfs:label "Paris" ; :namedAfter :b, :b . :b rdfs:label "Paris" .'
    [record] = records("a.ttl", PREFIXES + content)
    [(subject, _, value)] = record.graph.triples
    assert subject != value
    assert record.graph.entity(subject).name == record.graph.entity(value).name == "Paris"


def test_n_triples_read_as_turtle_does(saved):
    path = saved("a.nt", r"""# A comment
        <http://e.org/caf\u00E9> <http://e.org/p> "a \"b\" \\n\t\U0001F600 <c> ."@en-GB . # Another
        <http://e.org/a>	<http://e.org/p>	"01"^^<http://www.w3.org/2001/XMLSchema#integer>.
        <http://e.org/a#b> <http://e.org/p> "é"^^<http://www.w3.org/2001/XMLSchema#string> .
    """)  # fmt: skip
    found = []
    for read in (rdf.read_ntriples, rdf.read_turtle):
        with open_source(path, ReadOptions()) as source:
            found.append([triple for batch in read(source) for triple in batch])
    assert found[0] == found[1]
    assert len(found[0]) == 3


def test_a_bad_statement_is_located(triples):
    good = "<http://e.org/a> <http://e.org/b> <http://e.org/c> .\n"
    refused, graph = triples("a.nt", good + "<http://e.org/a> oops .\n")
    assert "a.nt, line 2: " in refused
    assert graph == [("a", "b", "c")]
    with pytest.raises(FactscribeError, match=r"a.ttl, line 4: not valid Turtle"):
        triples("a.ttl", good * 3 + "x:a x:b x:c .\n" + good)
    unclosed = "<http://e.org/a> <http://e.org/b> <http://e.org/c ;\n <http://e.org/d> .\n"
    with pytest.raises(FactscribeError, match=r"line 2: not valid Turtle.*closing > missing"):
        triples("a.ttl", good + unclosed)
    assert "line 2: expected" in triples("a.nt", good + unclosed.replace(";\n", ""))[0]


def test_a_dump_may_hold_iris_that_the_standard_forbids(triples):
    assert triples("a.nt", "<http://e.org/100%_Pure> <http://e.org/b> <http://e.org/c|d> .") == [
        [("100% Pure", "b", "c|d")]
    ]


def test_query_results_with_a_column_for_each_predicate(triples):
    tsv = '?city\t?cityLabel\t?population\n<http://e.org/c1>\t"Leeds"@en\t"5"^^<http://e.org/n>\n'
    csv = "city,cityLabel,population\nhttp://e.org/c1,Leeds,5\n"
    assert triples("a.tsv", tsv) == triples("a.csv", csv) == [[("Leeds", "population", "5")]]


def test_json_ld_1_1_keeps_its_numbers(triples):
    context = '{"@version": 1.1, "@vocab": "http://e.org/", "price": {"@container": "@set"}}'
    document = f'{{"@context": {context}, "@id": "http://e.org/Mug", "price": [1.50]}}'
    assert triples("a.jsonld", document) == [[("Mug", "price", "1.50")]]


def test_the_schema_org_context_needs_no_fetching(triples):
    document = {"@context": "https://schema.org", "@type": "Product", "name": "Mug", "color": "red"}
    assert triples("a.json", json.dumps(document)) == [[("Mug", "color", "red")]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonld", '{"@context": "URL", "@id": "a", "b": "c"}'),
        ("a.jsonld", '{"@context": [{}, ["URL"]], "@id": "a", "b": "c"}'),
        ("a.jsonld", '{"@context": {"@version": 1.1, "@import": "URL"}, "b": "c"}'),
        ("a.jsonld", '{"@context": {"b": {"@id": "x:b", "@context": "URL"}}, "b": {"c": 1}}'),
        ("a.rdf", '<!DOCTYPE a [<!ENTITY e SYSTEM "URL">]><a>&e;</a>'),
        ("a.xml", '<!DOCTYPE benchmark SYSTEM "URL"><benchmark>&e;</benchmark>'),
    ],
)
def test_reading_never_fetches(triples, name, content):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(FactscribeError, match=r"not fetched|Entity 'e' not defined"):
            triples(name, content.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/"))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_rdf_xml_may_declare_entities_of_its_own(triples):
    document = f"""<!DOCTYPE rdf:RDF [<!ENTITY e "http://e.org/">]>
        <rdf:RDF xmlns:rdf="{nodes.PREFIXES["rdf"]}" xmlns="&e;">
        <Mug rdf:about="&e;Big_Mug"><colour>red</colour></Mug></rdf:RDF>"""
    assert triples("a.owl", document) == [[("Big Mug", "colour", "red")]]
    with pytest.raises(FactscribeError, match="not valid RDF/XML"):
        triples("a.owl", document.replace("<colour>", "<colour rdf:ID='1 x'>"))


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ('{"@type": "Book", "name": "A\u2028B", "author": "Al"}\n' * 2, ["A B", "A B"]),
        (
            '{"@type": "Book", "name": "A", "author": {"name": "Al"}\n,"editor": [\n'
            '{"name": "Bo"}]}\n',
            ["A"],
        ),
    ],
)
def test_json_ld_has_a_document_on_each_line_only_where_each_is_whole(triples, content, names):
    assert [graph[0][0] for graph in triples("a.jsonld", content)] == names


def test_lines_are_counted_through_a_long_file(triples):
    good = "<http://e.org/a> <http://e.org/b> <http://e.org/c> .\n"
    overlong = f'<http://e.org/a> <http://e.org/b> "{"x" * 1_200_000}" .\n'
    first, second, _ = triples("a.nt", good * 3_000 + overlong + good * 3_000 + "oops")
    assert "line 3001: a record may have" in first
    assert "line 6002: expected" in second
