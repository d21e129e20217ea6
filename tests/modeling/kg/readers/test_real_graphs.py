"""Real exports give texts with nothing raw in them, and no fact goes missing unseen."""

import gzip
import json
import re
from collections import Counter

import pyoxigraph
import pytest

from modeling import Generator
from modeling.kg.readers import ReadOptions, read_records

ENTITIES = ("Q1", "Q42", "Q182397", "Q120248304")
INPUTS = [
    *([f"wikidata/{entity}.{syntax}.gz"] for entity in ENTITIES for syntax in ("ttl", "json")),
    ["wikidata-descriptions-dev.jsonl.gz"],
    ["dbpedia.nt.gz"],
    ["nobel.ttl.gz"],
    ["museum-objects.nt.gz", "museum-artists.nt.gz"],
    ["schemaorg-examples.jsonl.gz"],
]
RAW = re.compile(
    r"\w://|\b[QP]\d{2,}\b|\b\d{4}-\d\d-\d\d(T|\b)|\bPT?\d+[YMDHS](\d|\b|T)|\d+px|&#?\w+;|</?[a-z]+>"
)
NAMING = re.compile(r"(#type|#label|/name|/description|/disambiguatingDescription)$")


@pytest.fixture(scope="module")
def generator():
    return Generator.load("patterns")


@pytest.fixture(scope="module")
def folder(real_data):
    return real_data / "graphs"


def facts_by_subject(path):
    """Counted without the readers. In Wikidata a fact is a statement."""
    with gzip.open(path) as file:
        if path.name.endswith(".json.gz"):
            entities = json.load(file)["entities"]
            return {
                f"http://www.wikidata.org/entity/{name}": sum(map(len, entity["claims"].values()))
                for name, entity in entities.items()
            }
        quads = set(pyoxigraph.parse(file, pyoxigraph.RdfFormat.TURTLE, base_iri="file:///"))
    if path.parent.name == "wikidata":
        return Counter(q.subject.value for q in quads if "/prop/P" in q.predicate.value)
    return Counter(q.subject.value for q in quads if not NAMING.search(q.predicate.value))


def facts_by_line(path):
    """The values at the top of each JSON-LD document that has one named entity there."""
    with gzip.open(path) as file:
        documents = dict(enumerate(map(json.loads, file), 1))
    return {
        f"{path}, line {number}": sum(
            len(value) if isinstance(value, list) else 1
            for key, value in document.items()
            if key[0] != "@" and key not in ("name", "type", "id", "disambiguatingDescription")
        )
        for number, document in documents.items()
        if "name" in document and "mainEntity" not in document
    }


def triples_by_line(path):
    with gzip.open(path) as file:
        return {
            f"{path}, line {number}": len({str(triple) for triple in json.loads(line)["triples"]})
            for number, line in enumerate(file, 1)
        }


@pytest.mark.parametrize("names", INPUTS, ids=lambda names: names[0])
def test_every_fact_is_said_implied_or_counted_and_nothing_raw_is_printed(folder, generator, names):
    paths = [folder / name for name in names]
    records = list(read_records(paths))
    given = Counter()
    for path in paths:
        if "schemaorg" in path.name:
            given.update(facts_by_line(path))
        elif path.name.endswith(".jsonl.gz"):
            given.update(triples_by_line(path))
        else:
            given.update(facts_by_subject(path))
    assert any(given[record.where] or given[record.iri] for record in records)
    results = generator.generate([record.graph for record in records])
    for record, result in zip(records, results, strict=True):
        graph = record.graph
        # A title or a quotation may hold anything.
        text = re.sub(r'"[^"]*"', "", result.text.replace(graph.topic or "\0", ""))
        assert not RAW.search(text), result.text
        assert [
            check.triple for check in result.checks if not (check.spans or check.implied_by)
        ] == []
        said = sum(graph.topic in (None, triple.subject) for triple, _ in graph.statements)
        counted = sum(n for reason, n in record.left_out.items() if reason != "qualifier")
        assert said + counted >= given[record.where] + given[record.iri], (record, result.text)


@pytest.mark.parametrize("entity", ENTITIES)
def test_wikidatas_json_and_turtle_give_the_same_text(folder, generator, entity):
    """The JSON has no labels but its own, so the Turtle lends them."""
    turtle, as_json = (str(folder / f"wikidata/{entity}.{syntax}.gz") for syntax in ("ttl", "json"))
    [expected] = read_records(turtle, ReadOptions(about=(entity,)))
    [record] = read_records(as_json, ReadOptions(labels=(turtle,)))
    assert record.graph == expected.graph
    first, second = generator.generate([record.graph, expected.graph])
    assert first.text == second.text


def test_douglas_adams_is_a_writer_by_any_of_his_names(folder):
    names = "Q42", "wd:Q42", "https://www.wikidata.org/wiki/Q42", "Douglas Adams"
    records = list(read_records(folder / "wikidata/Q42.ttl.gz", ReadOptions(about=names)))
    assert [record.iri for record in records] == ["http://www.wikidata.org/entity/Q42"] * len(names)
    triples = records[0].graph.triples
    assert ("Douglas Adams", "occupation", "science fiction writer") in triples
    assert ("Douglas Adams", "date of death", "2001-05-11") in triples
    assert not any("copyright" in triple.predicate for triple in triples)


def test_an_employer_did_not_win_its_laureates_prize(folder):
    options = ReadOptions(about=("Princeton University", "Marie Curie"))
    princeton, curie = (record.graph for record in read_records(folder / "nobel.ttl.gz", options))
    assert not any("Prize" in triple.object for triple in princeton.triples)
    prizes = {t.object: dict(q)["time"] for t, q in curie.statements if "Prize" in t.object}
    assert prizes == {"Nobel Prize in Physics": "1903", "Nobel Prize in Chemistry": "1911"}
