"""Writers of every input format, made with the formats' own libraries where there are any."""

import csv
import io
import json
import warnings
from xml.sax.saxutils import escape

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import rdflib

from modeling.kg.readers import ReadOptions, read_records

HEADER = ("subject", "predicate", "object")


def delimited(triples, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([HEADER, *triples])
    return out.getvalue().encode()


def xlsx(triples):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (HEADER, *triples):
        book.active.append(row)
    for row in book.active.iter_rows():
        for cell in row:
            cell.data_type = "s"
    book.save(out)
    return out.getvalue()


def parquet(triples):
    out = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([dict(zip(HEADER, t, strict=True)) for t in triples]), out)
    return out.getvalue()


def webnlg(triples):
    body = "".join(f"<mtriple>{escape(' | '.join(triple))}</mtriple>\n" for triple in triples)
    entry = f"<entry><modifiedtripleset>\n{body}</modifiedtripleset></entry>"
    return f"<benchmark><entries>{entry}</entries></benchmark>".encode()


def rdf_graph(triples):
    """Subjects are IRIs with labels; other objects are literals."""
    graph = rdflib.Graph()
    names = dict.fromkeys(subject for subject, _, _ in triples)
    iris = {name: rdflib.URIRef(f"http://example.org/e{n}") for n, name in enumerate(names)}
    for name, iri in iris.items():
        graph.add((iri, rdflib.RDFS.label, rdflib.Literal(name, lang="en")))
    for s, p, o in triples:
        predicate = rdflib.URIRef(f"http://example.org/terms/{p}")
        graph.add((iris[s], predicate, iris.get(o, rdflib.Literal(o))))
    return graph


def rdf(syntax):
    def write(triples):
        graph = rdf_graph(triples)
        if syntax in ("nquads", "trig"):
            named, graph = graph, rdflib.Dataset()
            graph.addN((*triple, rdflib.URIRef("http://example.org/g")) for triple in named)
        with warnings.catch_warnings(action="ignore"):  # rdflib calls its own deprecated methods.
            return graph.serialize(format=syntax, encoding="utf-8")

    return write


def sparql(syntax):
    def write(triples):
        result = rdflib.query.Result("SELECT")
        result.vars = [rdflib.Variable(name) for name in "spo"]
        result.bindings = [dict(zip(result.vars, t, strict=True)) for t in rdf_graph(triples)]
        return result.serialize(format=syntax)

    return write


WRITERS = {
    "jsonl": lambda triples: json.dumps({"triples": triples}).encode() + b"\n",
    "json": lambda triples: json.dumps([{"triples": triples}], indent=1).encode(),
    "csv": lambda triples: delimited(triples, ","),
    "tsv": lambda triples: delimited(triples, "\t"),
    "xlsx": xlsx,
    "parquet": parquet,
    "txt": lambda triples: "".join(" | ".join(triple) + "\n" for triple in triples).encode(),
    "xml": webnlg,
    "nt": rdf("nt"),
    "nq": rdf("nquads"),
    "ttl": rdf("turtle"),
    "trig": rdf("trig"),
    "rdf": rdf("xml"),
    "jsonld": rdf("json-ld"),
    "srj": sparql("json"),
    "srx": sparql("xml"),
    "sparql.csv": sparql("csv"),
}


@pytest.fixture(scope="session")
def writers():
    return WRITERS


@pytest.fixture(scope="session")
def as_rdflib():
    return rdf_graph


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.fixture
def records(saved):
    return lambda name, content, **options: list(
        read_records(saved(name, content), ReadOptions(**options))
    )


@pytest.fixture
def triples(records):
    """Each graph of a file as a list of triples, or as the message that refuses it."""

    def read(name, content, **options):
        found = records(name, content, **options)
        return [list(r.graph.triples) if hasattr(r, "graph") else str(r) for r in found]

    return read
