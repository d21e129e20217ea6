import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from modeling.errors import FactscribeError
from pipelines.catalog import dbpedia_lookup
from pipelines.catalog.dbpedia_lookup import DbpediaLookup

INDEX = {
    "Berlin_Wall": ["Building"],
    "Berlin": ["Place", "City"],
    "AT&T": ["Company"],
}
ONTOLOGY = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <rdfs:Class rdf:about="http://dbpedia.org/ontology/City">
    <rdfs:subClassOf rdf:resource="http://dbpedia.org/ontology/Place"/>
  </rdfs:Class></rdf:RDF>"""


class StandIn(BaseHTTPRequestHandler):
    """DBpedia Lookup's `/api/search`: fuzzy, XML unless asked for JSON, and every field a list."""

    def do_GET(self):
        asked = {key: values[0] for key, values in parse_qs(urlsplit(self.path).query).items()}
        self.server.queries.append(asked["query"])
        docs = [
            {
                self.server.identifier: [f"http://dbpedia.org/resource/{name}"],
                "label": [name.replace("_", " ")],
                "typeName": types,
                "type": [f"http://dbpedia.org/ontology/{kind}" for kind in types],
            }
            for name, types in INDEX.items()
            if name[:4] == asked["query"][:4]
        ]
        body = json.dumps({"docs": docs[: int(asked.get("maxResults", 100))]})
        fault = self.server.faults.pop(0) if self.server.faults else 200
        if fault == "hang up":
            return
        self.send_response(200 if fault == "xml" else fault)
        if fault == 429:
            self.send_header("Retry-After", "7")
        self.end_headers()
        is_json = fault != "xml" and asked.get("format", "XML").startswith("JSON")
        self.wfile.write(body.encode() if is_json else b"<ArrayOfResults/>")

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.queries, server.faults, server.pauses = [], [], []
        server.identifier = "resource"
        server.url = f"http://127.0.0.1:{server.server_port}/api/search"
        monkeypatch.setattr(dbpedia_lookup, "sleep", server.pauses.append)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_self_hosted_service_names_its_identifier_id(service, tmp_path):
    service.identifier = "id"
    assert DbpediaLookup(service.url, str(tmp_path)).types_of("Berlin") == ["place", "city"]


def test_untyped_entities_are_looked_up_once(wiki, service, tmp_path):
    (tmp_path / "ontology.owl").write_text(ONTOLOGY)
    pages = {"Nile": {"text": "", "infoboxes": [wiki.infobox("river")]}}
    catalog = wiki.build_catalog(pages, lookup_url=service.url, hierarchy=tmp_path / "ontology.owl")
    expected = {"Nile": "river", "Berlin": "city", "AT&T": "company", "Berlioz": None}
    for _ in range(2):
        assert {name: catalog.type_of(name) for name in expected} == expected
    assert service.queries == ["Berlin", "AT&T", "Berlioz"]


def test_a_mistyped_address_is_reported(tmp_path):
    with pytest.raises(FactscribeError, match=r"127\.0\.0\.1:8o/api: Invalid port"):
        DbpediaLookup("http://127.0.0.1:8o/api", str(tmp_path)).types_of("Berlin")


def test_passing_faults_are_retried(service, tmp_path):
    service.faults = [503, 429, "hang up"]
    assert DbpediaLookup(service.url, str(tmp_path)).types_of("Berlin") == ["place", "city"]
    assert service.pauses == [1, 7, 16]


@pytest.mark.parametrize(
    ("faults", "cause"),
    [([500] * 4, "HTTP 500"), ([404], "HTTP 404"), (["xml"], "does not answer as")],
)
def test_a_lasting_fault_is_reported_and_not_cached(service, tmp_path, faults, cause):
    service.faults = list(faults)
    lookup = DbpediaLookup(service.url, str(tmp_path))
    with pytest.raises(FactscribeError, match=cause):
        lookup.types_of("AT&T")
    assert len(service.queries) == len(faults)
    assert lookup.types_of("AT&T") == ["company"]
