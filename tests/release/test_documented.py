"""What the docs of 0.1.0 show still works, or the changelog gives the step to upgrade."""

import json
import pkgutil
import re
import tomllib
from pathlib import Path

import pytest
import rdflib
import typer
from fastapi.testclient import TestClient

from assets.overrides import flattened
from modeling import FactscribeError, Generator
from modeling.evaluation.metrics import bleu
from modeling.kg.readers import ReadOptions, read_graphs
from orchestration.cli import app
from orchestration.definitions import defs
from orchestration.environment import registry_location, versions_of
from orchestration.experiments import Catalogue
from orchestration.profiles import load_profile
from orchestration.web.access import Access
from orchestration.web.app import create_app
from orchestration.web.models import OfferedModels
from orchestration.web.site import Site

HERE = Path(__file__).parent
SHOWN = tomllib.loads((HERE / "surface-0.1.0.toml").read_text())
CHANGES = (HERE.parents[1] / "CHANGELOG.md").read_text("utf-8")
UPGRADING = " ".join(re.findall(r"### Upgrading\n(.*?)\n#", CHANGES, re.DOTALL))
ROW = {"text", "plan", "fallback", "sentence_plan", "checks", "mentions", "alternatives"}
CHECK = {"triple", "subject_named", "object_named", "wording", "direction_verified"}
SHOP = """graph,subject,predicate,object
1,Aurora Kettle,manufacturer,Northwind
1,Aurora Kettle,capacity,1.7 (litres)
2,Northwind,founded in,1987
"""
MUSEUM = """@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:w1 a :Painting ; rdfs:label "The Milkmaid"@en, "Het melkmeisje"@nl ;
    :creator :Johannes_Vermeer ; :inventoryID "SK-A-2344" ; :location [ :city :Amsterdam ] .
:Johannes_Vermeer a :Person ; :birthPlace :Delft .
"""


def unannounced(lost):
    """By its last part, as the changelog names it in code."""
    in_code = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]*)`", UPGRADING))))
    return [name for name in lost if re.split(r"[. ]", name)[-1] not in in_code]


def failing(names, attempt, *errors):
    for name in names:
        try:
            attempt(name)
        except errors:
            yield name


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.csv").write_text(SHOP)
    (tmp_path / "museum.ttl").write_text(MUSEUM)
    return tmp_path


def test_the_python_names_exist():
    lost = failing(SHOWN["names"].split(), pkgutil.resolve_name, ImportError, AttributeError)
    assert unannounced(lost) == []


def test_the_commands_have_their_flags():
    lost = []
    for line, flags in SHOWN["flags"].items():
        command = typer.main.get_command(app)
        for word in line.split():
            command = command.commands[word]
        known = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        lost += [f"{line} {flag}" for flag in flags.split() if flag not in known]
    # The step for `entailment_entries` is that for its flag too.
    assert unannounced(flag.replace("--entailment-", "entailment_") for flag in lost) == []


def test_the_settings_are_taken():
    values = flattened(SHOWN["settings"])

    def load(name):
        overrides = values[name]
        for key in reversed(name.split(".")):
            overrides = {key: overrides}
        load_profile("cpu", overrides)

    assert unannounced(failing(values, load, FactscribeError)) == []


def test_dagster_has_the_assets_the_triggers_and_the_experiments():
    assets = {key.to_user_string() for key in defs.resolve_all_asset_keys()}
    assert set(SHOWN["assets"].split()) <= assets
    triggers = {each.name for each in (*defs.jobs, *defs.sensors, *defs.schedules)}
    assert set(SHOWN["triggers"].split()) <= triggers
    catalogue = Catalogue(load_profile("paper"))
    assert set(SHOWN["experiments"].split()) <= {*catalogue.names, *catalogue.tables}


def test_the_guides_commands_say_the_same_facts(folder, factscribe):
    kettle, firm = factscribe("generate shop.csv --model patterns").splitlines()
    assert all(said in kettle for said in ("Aurora Kettle", "Northwind", "1.7 litres"))
    assert re.match("Northwind was founded in 1987", firm)
    (folder / "wordings.toml").write_text('capacity = "{subject} holds {object}"')
    assert "holds 1.7 litres" in factscribe(
        "generate shop.csv --model patterns --wordings wordings.toml"
    )

    factscribe("generate shop.csv --model patterns --format jsonl --output texts.jsonl --explain")
    row, _ = map(json.loads, (folder / "texts.jsonl").read_text().splitlines())
    assert (row["text"], set(row) >= ROW, set(row["checks"][0]) >= CHECK) == (kettle, True, True)
    first = row["mentions"][0]
    assert first["term"] in kettle[first["start"] : first["end"]]

    mapping = 'rename = { creator = "painted by" }\npaths = { "location / city" = "located in" }'
    (folder / "museum.toml").write_text(mapping)
    options = "--model patterns --type Painting --depth 2 --mapping museum.toml"
    text = factscribe(f"generate museum.ttl {options}")
    assert all(
        said in text
        for said in ("The Milkmaid", "painted by Johannes Vermeer", "Amsterdam", "Delft")
    )
    assert "SK-A" not in text


def test_the_guides_python_says_the_same_facts(folder):
    generator = Generator.load("patterns")
    assert "founded in 1987" in generator.generate("shop.csv")[1].text
    for source in ("museum.ttl", rdflib.Graph().parse("museum.ttl")):
        [result] = generator.stream(read_graphs(source, ReadOptions(about=("Johannes Vermeer",))))
        assert re.search("Johannes Vermeer.* Delft", result.text)
    [result] = generator.generate(
        [[("Ada Lovelace", "birth place", "London")]], candidates=2, seed=1
    )
    assert result.plan == ("Ada Lovelace", "London")
    assert bleu([result.text], [[result.text]]) == pytest.approx(100)


def test_the_routes_answer_on_a_released_home(released_home, factscribe):
    site = Site(versions_of("small.toml"), registry_location(), OfferedModels(), Access())
    client = TestClient(create_app(site), "http://127.0.0.1:8000")
    assert client.get("/api/health").json() == {"status": "ok"}
    assert client.get("/api/models").json() == {
        "default": "small-1",
        "models": ["small-1", "patterns"],
    }
    link = "/rate/d8b6e5220d74d7143db0aac66c634e85"
    for page in ("/", "/docs", "/openapi.json", "/review", "/studies", "/studies/made up", link):
        assert client.get(page).status_code == 200, page

    graph = {"triples": [["Ada Lovelace", "birth place", "London"]]}
    options = {"model": "patterns", "verbatim": True, "strict": True, "candidates": 2, "seed": 1}
    one = client.post("/api/generate", json=graph | options).json()
    assert set(one) >= ROW
    assert re.search("Ada Lovelace.* London", one["text"])
    for body in ([graph], {"graphs": [graph]}):
        assert client.post("/api/generate", params=options, json=body).json() == [one]
    ndjson = {"Content-Type": "application/x-ndjson"}
    lines = client.post("/api/generate", params=options, content=json.dumps(graph), headers=ndjson)
    assert list(map(json.loads, lines.text.splitlines())) == [one]
    refusal = client.post("/api/generate", params={"model": "gone"}, json=graph)
    assert (refusal.status_code, list(refusal.json())) == (422, ["detail"])
