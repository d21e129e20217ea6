"""The real graphs as a graph database, a spreadsheet and an API would hold them.

    python -m benchmarks.exports DATA FOLDER

DATA has only RDF and triples. These files carry the same facts, with their flaws, to the readers
of property graphs and records. No reader of Factscribe's has a part in writing them.
"""

import csv
import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import networkx
import openpyxl
import pyoxigraph

_PREFIXES = {
    "crm": "http://www.cidoc-crm.org/cidoc-crm/",
    "dbo": "http://dbpedia.org/ontology/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "nobel": "http://data.nobelprize.org/terms/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
}
_LAUREATES = """?id a dbo:Person ; foaf:givenName ?first ; foaf:familyName ?last ;
        foaf:gender ?gender .
    OPTIONAL { ?id dbo:birthDate ?born } OPTIONAL { ?id dbo:deathDate ?died }"""
_PRIZE = """?id nobel:laureateAward ?award .
    ?award dbo:year ?year ; dbo:category/rdfs:label ?field .
    BIND(IF(?field = "peace", "Nobel Peace Prize",
        CONCAT("Nobel Prize in ", UCASE(SUBSTR(?field, 1, 1)), SUBSTR(?field, 2))) AS ?prize)"""
_WORKS = """?work a crm:E22_Man-Made_Object ; rdfs:label ?title ; crm:P1_is_identified_by ?number .
    ?number crm:P2_has_type <http://vocab.getty.edu/aat/300312355> ; rdf:value ?id .
    OPTIONAL { ?work crm:P108i_was_produced_by/crm:P14_carried_out_by/rdfs:label ?artist }
    OPTIONAL { ?work crm:P108i_was_produced_by/crm:P4_has_time-span/rdfs:label ?date }
    OPTIONAL { ?work crm:P41i_was_classified_by/crm:P42_assigned/rdfs:label ?class }
    OPTIONAL { ?work crm:P67i_is_referred_to_by ?note .
        ?note crm:P2_has_type <http://vocab.getty.edu/aat/300264237> ; rdf:value ?medium }"""


class _Graph:
    def __init__(self, *paths: Path) -> None:
        self._store = pyoxigraph.Store()
        for path in paths:
            with gzip.open(path) as file:
                self._store.load(file, pyoxigraph.RdfFormat.TURTLE, base_iri="file:///")

    def rows(self, variables: str, pattern: str) -> list[list[str]]:
        query = f"SELECT DISTINCT {variables} {{ {pattern} }} ORDER BY {variables}"
        solutions: Any = self._store.query(query, prefixes=_PREFIXES)
        return [[term.value if term else "" for term in row] for row in solutions]

    def records(self, variables: str, pattern: str) -> list[list[str]]:
        """A row for each value of the first variable. Several values share a cell."""
        cells: dict[str, list[list[str]]] = defaultdict(list)
        for row in self.rows(variables, pattern):
            cells[row[0]].append(row)
        return [[_cell(column) for column in zip(*rows, strict=True)] for rows in cells.values()]


def _cell(values: Sequence[str]) -> str:
    return "; ".join({value.lower(): value for value in reversed(values)}.values())


def _csv(path: Path, header: str, rows: Iterable[Sequence[str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def _neo4j(nobel: _Graph, folder: Path) -> list[Path]:
    people = nobel.records("?id ?first ?last ?gender ?born ?died", _LAUREATES)
    named = nobel.rows(
        "?key ?name ?label",
        f"""{{ ?id a ?type ; dbo:name ?name . BIND(STRAFTER(STR(?type), STR(dbo:)) AS ?label) }}
        UNION {{ {_PRIZE} BIND(?prize AS ?name) BIND("Prize" AS ?label) }}
        BIND(COALESCE(?prize, ?id) AS ?key)
        FILTER(?label IN ("City", "Country", "Organisation", "Prize"))""",
    )
    ids = {row[0] for row in people}
    others = {row[0]: row for row in named if row[0] not in ids}
    edges = nobel.rows(
        "?id ?end ?type ?year",
        f"""{{ {_PRIZE} BIND(?prize AS ?end) BIND("WON" AS ?type) }}
        UNION {{ ?id dbo:birthPlace ?end . ?end a dbo:City . BIND("BORN_IN" AS ?type) }}
        UNION {{ ?id dbo:deathPlace ?end . ?end a dbo:City . BIND("DIED_IN" AS ?type) }}
        UNION {{ ?id schema:memberOf ?end . BIND("AFFILIATED_WITH" AS ?type) }}
        UNION {{ ?id dbo:city ?end . BIND("LOCATED_IN" AS ?type) }}
        UNION {{ ?id schema:containedInPlace ?end . BIND("IN_COUNTRY" AS ?type) }}""",
    )
    ids |= others.keys()
    return [
        _csv(
            folder / "people.csv",
            ":ID,firstName,lastName,gender,born:date,died:date,:LABEL",
            ([*row, "Person"] for row in people),
        ),
        _csv(folder / "others.csv", ":ID,name,:LABEL", others.values()),
        _csv(
            folder / "relationships.csv",
            ":START_ID,:END_ID,:TYPE,year:int",
            (edge for edge in edges if ids.issuperset(edge[:2])),
        ),
    ]


def _graphml(descriptions: Path, folder: Path) -> list[Path]:
    graph = networkx.MultiDiGraph()
    with gzip.open(descriptions) as lines:
        for subject, predicate, value in (t for line in lines for t in json.loads(line)["triples"]):
            graph.add_edge(subject, value, label=re.sub(r"\W+", "_", predicate).upper())
    graph = networkx.convert_node_labels_to_integers(graph, label_attribute="name")
    networkx.write_graphml(graph, path := folder / "wikidata.graphml")
    return [path]


def _laureates(nobel: _Graph, folder: Path) -> list[Path]:
    """A row for each award, as the Nobel Foundation's own table has."""
    rows = nobel.records(
        "?key ?first ?last ?gender ?born ?city ?country ?died ?prize ?year ?affiliation",
        f"""{_LAUREATES} {_PRIZE} BIND(CONCAT(STR(?id), STR(?award)) AS ?key)
        OPTIONAL {{ ?id dbo:birthPlace [ a dbo:City ; dbo:name ?city ] }}
        OPTIONAL {{ ?id dbo:birthPlace [ a dbo:Country ; dbo:name ?country ] }}
        OPTIONAL {{ ?id schema:memberOf/dbo:name ?affiliation }}""",
    )
    header = (
        "First name,Last name,Gender,Birth date,Birth city,Birth country,Death date,Prize,"
        "Prize year,Affiliation"
    )
    return [_csv(folder / "laureates.csv", header, (row[1:] for row in rows))]


def _catalogue(museum: _Graph, folder: Path) -> list[Path]:
    book = openpyxl.Workbook()
    book.active.append(["Accession number", "Title", "Artist", "Date", "Classification", "Medium"])
    for row in museum.records("?id ?title ?artist ?date ?class ?medium", _WORKS):
        book.active.append(row)
    book.save(path := folder / "catalogue.xlsx")
    return [path]


def _json_records(dbpedia: _Graph, folder: Path) -> list[Path]:
    """The ontology's facts. Its measures are left out, since it does not write their units."""

    def title(text: str) -> str:
        if not text.startswith("http://dbpedia.org/resource/"):
            return text
        return unquote(text.partition("/resource/")[2]).replace("_", " ")

    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, key, value in dbpedia.rows(
        "?subject ?key ?value",
        """?subject rdfs:label [] ; ?predicate ?value .
        BIND(STRAFTER(STR(?predicate), STR(dbo:)) AS ?key)
        FILTER(REGEX(?key, "^[a-z]") && !CONTAINS(STR(?value), "__"))
        FILTER(isIRI(?value) || !REGEX(STR(DATATYPE(?value)), "double|float"))""",
    ):
        facts[title(subject)][key].append(title(value))
    types = dbpedia.rows(
        "?subject ?name",
        """?subject a ?type . BIND(STRAFTER(STR(?type), STR(dbo:)) AS ?name)
        FILTER(REGEX(?name, "^[A-Za-z]+$"))""",
    )
    uses = Counter(name for _, name in types)
    for subject, name in sorted(types, key=lambda row: -uses[row[1]]):
        if title(subject) in facts:
            facts[title(subject)]["type"] = [name]  # The rarest stays.
    records = (
        {"name": name, **{key: each if each[1:] else each[0] for key, each in own.items()}}
        for name, own in facts.items()
    )
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    (path := folder / "dbpedia.jsonl").write_text("".join(lines), encoding="utf-8")
    return [path]


def export(graphs: Path, folder: Path) -> dict[str, dict[str, list[Path]]]:
    """For each kind of source, its inputs by name, and each input's files."""
    nobel = _Graph(graphs / "nobel.ttl.gz")
    return {
        "property graphs": {
            "Neo4j": _neo4j(nobel, folder),
            "GraphML": _graphml(graphs / "wikidata-descriptions-dev.jsonl.gz", folder),
        },
        "records": {
            "CSV": _laureates(nobel, folder),
            "xlsx": _catalogue(_Graph(*graphs.glob("museum-*.nt.gz")), folder),
            "JSON": _json_records(_Graph(graphs / "dbpedia.nt.gz"), folder),
        },
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    export(Path(sys.argv[1], "graphs"), Path(sys.argv[2]))
