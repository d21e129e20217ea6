import bz2
from pathlib import Path

import pytest

from modeling.errors import FactscribeError
from pipelines.catalog.hierarchy import type_depths
from pipelines.catalog.type_files import read_instance_types, read_type_table

WORDNET = Path("/usr/share/wordnet")


def statement(entity, kind):
    kind = kind if "/" in kind else f"http://dbpedia.org/ontology/{kind}"
    predicate = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
    return f"<http://dbpedia.org/resource/{entity}> <{predicate}> <{kind}> .\n"


def test_sources_outrank_each_other_and_the_rarer_type_breaks_ties(wiki, tmp_path):
    lines = ["# started\n", statement("Oslo", "City"), statement("AC/DC", "Band")]
    lines += [
        statement("Caf%C3%A9", "Place"),
        statement("Café", "Venue"),
        statement("Roma", "Place"),
    ]
    lines += [statement("Nile", "http://www.w3.org/2002/07/owl#Thing")]
    (tmp_path / "types.ttl.bz2").write_bytes(bz2.compress("".join(lines).encode()))
    (tmp_path / "mine.csv").write_text("entity,type\nOslo,CapitalCity\n")
    page = {"text": "", "infoboxes": [wiki.infobox("geobox")]}
    catalog = wiki.build_catalog(
        dict.fromkeys(["Oslo", "Rome", "Nile"], page),
        {"Roma": "Rome"},
        types=tmp_path / "mine.csv",
        instance_types=tmp_path / "types.ttl.bz2",
    )
    expected = {
        "Oslo": "capital city",
        "Rome": "place",
        "Nile": "geobox",
        "AC/DC": "band",
        "Café": "venue",
    }
    assert {name: catalog.type_of(name) for name in expected} == expected


def test_the_deepest_type_of_the_dbpedia_ontology_wins(wiki, tmp_path, real_data):
    (tmp_path / "types.tsv").write_text(
        "entity\ttype\nPelé\tAgent; SoccerPlayer; Person; Athlete\nZico\tSoccerPlayer\n"
    )
    ontology = real_data / "entity-types" / "dbpedia-ontology.owl.gz"
    catalog = wiki.build_catalog({"A": ""}, types=tmp_path / "types.tsv", hierarchy=ontology)
    assert catalog.type_of("Pelé") == "soccer player"


@pytest.mark.skipif(not WORDNET.is_dir(), reason="WordNet (wordnet-base) is not installed")
def test_wordnet_depths():
    depths = type_depths(str(WORDNET))
    assert depths["entity"] == 1
    assert depths["person"] < depths["athlete"] < depths["soccer player"]
    assert depths["location"] < depths["city"]


def test_webnlg_types_by_json(real_data):
    rows = set(read_type_table(str(real_data / "entity-types" / "webnlg-entity-types.json")))
    assert {("Tennis", "activity"), ("Adams County, Pennsylvania", "administrativeregion")} <= rows


@pytest.mark.parametrize(
    "content",
    [
        "entity,type\nNew_York,city\n",
        "\ufeffMy types\r\n\r\nType;Note;Entity\r\nCity;big;New York\r\n;;\r\n",
        "entity\ttype\nhttp://dbpedia.org/resource/New_York\thttp://dbpedia.org/ontology/City\n",
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    (tmp_path / "types.csv").write_text(content)
    assert list(read_type_table(str(tmp_path / "types.csv"))) == [("New York", "city")]


@pytest.mark.parametrize(
    ("read", "name", "content", "cause"),
    [
        (read_type_table, "t.csv", b"name,type\nOslo,city\n", "column 'entity'"),
        (read_type_table, "t.csv", b"entity,kind\nOslo,city\n", "columns entity, type"),
        (read_type_table, "t.csv", b"entity,type\nParis, Texas,city\n", "line 2: more cells"),
        (read_type_table, "t.json", b'{"Oslo": "city"}', "entities by type"),
        (read_type_table, "t.json", b'{"city": [', "not valid JSON"),
        (read_instance_types, "t.ttl", b"", "no DBpedia resource"),
        (read_instance_types, "t.ttl", b"\n<http://dbpedia.org/resource/Os", "line 2"),
        (read_instance_types, "t.ttl.bz2", bz2.compress(b"# a comment")[:-5], "cannot be read"),
        (type_depths, "t.owl", b"entity,type", "neither WordNet"),
        (type_depths, "t.owl", b"<rdf/>", "defines no types"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, read, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FactscribeError, match=f"{name}.*{cause}"):
        list(read(str(tmp_path / name)))


def test_a_decomposed_accent_names_the_same_entity(tmp_path):
    (path := tmp_path / "types.json").write_text('{"City": ["Ma\\u0301laga"]}')
    assert list(read_type_table(str(path))) == [("M\u00e1laga", "city")]
