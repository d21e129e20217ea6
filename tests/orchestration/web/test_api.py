import json
import shutil

import httpx
import pytest
from typer.testing import CliRunner

from assets.store.versions import Manifest, Recipe, Versions
from orchestration.cli import app
from orchestration.web import models
from orchestration.web.answers import Checked

ADA = {"triples": [["Ada Lovelace", "birth place", "London"]]}
LINES = """\
{"id": 7, "triples": [["Pump", "price", 1.50], ["Pump", "installed", "25/12/2020"]]}
{"triples": [["Zoë_Lee", "birthPlace", "Bath"]], "genders": {"Zoë_Lee": "female"}}
"""


@pytest.fixture
def client(empty_home, connect):
    return connect()


def test_it_works_with_nothing_built(client, empty_home):
    assert client.get("/api/health").json() == {"status": "ok"}
    assert client.get("/api/models").json() == {"default": "patterns", "models": ["patterns"]}
    text = client.post("/api/generate", json=ADA).json()["text"]
    assert text == "Ada Lovelace was born in London."
    assert not empty_home.exists()
    assert "no <code>gkb_dataset</code> yet" in client.get("/review").text
    design = {"name": "early", "models": "patterns", "size": 5, "raters": 1, "seed": 1}
    assert "--select text_pairs" in client.post("/studies", data=design).text


@pytest.mark.parametrize(
    ("flags", "query"),
    [
        ("", ""),
        ("--verbatim --strict --candidates 3 --seed 4", "verbatim=1&strict=1&candidates=3&seed=4"),
    ],
)
def test_it_answers_as_the_command_line_does(empty_home, connect, trained, tmp_path, flags, query):
    (tmp_path / "in.jsonl").write_text(LINES)
    command = ["generate", str(tmp_path / "in.jsonl"), "--model", trained, "--format", "jsonl"]
    printed = CliRunner().invoke(app, [*command, *flags.split()]).stdout
    rows, graphs = list(map(json.loads, printed.splitlines())), LINES.splitlines()
    client = connect(trained)

    def post(body, kind="application/json"):
        return client.post(f"/api/generate?{query}", content=body, headers={"content-type": kind})

    assert post(LINES, "application/x-ndjson").text == printed
    assert post(graphs[0], "application/x-www-form-urlencoded").json() == rows[0]  # As `curl -d`.
    assert post(f"[{graphs[1]}]").json() == rows[1:]
    assert post(f'{{"graphs": [{", ".join(graphs)}]}}').json() == rows


def test_the_homes_models_are_offered_by_name_and_never_by_path(home, connect, sample_model):
    client = connect()
    listed = client.get("/api/models").json()
    assert listed == {"default": "sample-1", "models": ["sample-1", "patterns"]}
    for name in ("patterns", "sample-1", sample_model.rpartition("/")[2]):
        assert client.post("/api/generate", json={**ADA, "model": name}).status_code == 200
    for path in (sample_model, ".", "../gcp_model"):
        for answer in (
            client.post("/api/generate", json={**ADA, "model": path}),
            client.post("/api/generate", json=ADA, params={"model": path}),
            client.post("/", data={"triples": "a | b | c", "model": path}),
        ):
            assert answer.status_code == 422 and "choose sample-1, patterns" in answer.text


def test_a_model_built_while_it_runs_is_offered(client, empty_home, sample_home, monkeypatch):
    monkeypatch.setattr(models, "_SECONDS_BETWEEN_LISTINGS", -1)
    shutil.copytree(sample_home, empty_home)
    listed = client.get("/api/models").json()
    assert listed["models"] == [listed["default"], "patterns"]


def test_an_experiments_replanned_model_is_offered(empty_home, connect, sample_model):
    versions = Versions(str(empty_home), "sample/experiments/random@1")
    recipe = Recipe("experiment_models", 1)
    shutil.copytree(sample_model, f"{versions.folder(recipe)}/model")
    versions.finish(Manifest(recipe, "", {}, {}))
    versions.point_to(recipe)
    answer = connect().post("/api/generate", json={**ADA, "model": versions.profile})
    assert "Ada Lovelace" in answer.json()["text"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("", 422, "holds no triples"),
        ('{"triples": [["a", "b", "c"]', 422, "not valid JSON"),
        ('{"facts": []}', 422, 'needs the key "triples"'),
        ('{"triples": []}', 422, "at least one triple"),
        ('{"triples": [["a", "b"]]}', 422, "a subject, a predicate and an object"),
        ('{"triples": [["a", "b", null]]}', 422, "is empty"),
        ('{"triples": [["a", "b", "\\ud800"]]}', 422, "not UTF-8"),
        (b'{"triples": [["a", "b", "\xe9"]]}', 422, "not UTF-8"),
        ('{"graphs": [{"triples": ["a|b|c"]}, {"triples": 1}]}', 422, "graph 2"),
        ('{"triples": ["a|b|c"], "plan": ["d"]}', 422, "in no triple"),
        ('{"triples": ["a|b|c"], "candidates": 11}', 422, "'candidates'"),
        ('{"triples": ["a|b|c"], "model": "\\ud800"}', 422, "model"),
        ('[{"triples": ["a|b|c"], "model": "patterns"}]', 422, "graph 1 has the option 'model'"),
        ('{"triples": ["a|b|c"]}\n{"triples": ["a|b|c"], "verbatim": true}', 422, "graph 2 has"),
        ('{"graphs": [{"triples": ["a|b|c"], "seed": 1}]}', 422, "in the query string"),
        ('{"triples": ["a|b|c"], "verbatum": true}', 422, "did you mean 'verbatim'"),
        ('{"graphs": [{"triples": ["a|b|c"]}], "modle": "x"}', 422, "did you mean 'model'"),
        ('[{"triples": ["a|b|c"], "gender": {}}]', 422, "did you mean 'genders'"),
        ('{"triples": [{"s": "a", "p": "b", "o": "c", "since": 1}]}', 422, "unknown key 'since'"),
        pytest.param("[" * 5000 + "]" * 5000, 422, "nested", id="deep"),
        pytest.param(json.dumps([["a", "b", "c" * 5001]]), 422, "5,000 characters", id="long"),
        pytest.param(json.dumps([ADA] * 1001), 413, "1,000 triples", id="many"),
        pytest.param(json.dumps([["a", "b", n] for n in range(1001)]), 422, "1,000", id="wide"),
        pytest.param(" " * 1_000_001, 413, "1,000,000 bytes", id="large"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, body, status, cause):
    answer = client.post("/api/generate", content=body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_misspelt_option_is_refused(client):
    answer = client.post("/api/generate?modle=patterns", json=ADA)
    assert (answer.status_code, answer.json()["detail"][:7]) == (422, "'modle'")


def test_an_option_in_a_lone_json_line_is_refused(client):
    lines = {"content-type": "application/x-ndjson"}
    answer = client.post("/api/generate", json=ADA | {"verbatim": True}, headers=lines)
    assert answer.status_code == 422 and "in the query string" in answer.text


def test_head_is_answered_as_get_is_without_the_body(empty_home, serve):
    with httpx.Client(base_url=serve(), trust_env=False, timeout=120) as client:
        for path in ("/api/health", "/api/models", "/", "/openapi.json", "/static/site.css"):
            head, whole = client.head(path), client.get(path)
            assert (head.status_code, head.content) == (200, b"")
            assert int(head.headers["content-length"]) == len(whole.content)


def test_the_description_matches_the_answers(client):
    spec = client.get("/openapi.json").json()
    schemas, paths = spec["components"]["schemas"], spec["paths"]
    content = paths["/api/generate"]["post"]["requestBody"]["content"]
    answer = client.post("/api/generate", json=content["application/json"]["example"]).json()
    assert {*answer, "id", "iri", "left_out"} == set(schemas["Generated"]["properties"])
    assert set(answer["checks"][0]) == set(schemas["TripleCheck"]["properties"])
    undescribed = [
        (name, key)
        for name, schema in schemas.items()
        for key, member in schema.get("properties", {}).items()
        if not member.get("description")
    ]
    assert undescribed == []
    [(name, scheme)] = spec["components"]["securitySchemes"].items()
    guarded = [p for p in paths for how in paths[p].values() if how.get("security") == [{name: []}]]
    assert scheme["scheme"] == "bearer"
    assert guarded == ["/api/generate", "/api/check", "/api/models"]


def test_texts_are_checked(empty_home, connect, checker):
    client, acme = connect(checker=checker), {"triples": [["Acme", "owns", "Bolt"]]}
    pairs = [acme | {"id": 7, "text": "Acme owns Bolt."}, acme | {"text": "Bolt owns Acme."}]
    good, bad = map(Checked.model_validate, client.post("/api/check", json=pairs).json())
    assert (good.id, good.faithful, bad.faithful) == ("7", True, False)
    assert [fact.triple for fact in bad.reversed] == [("Acme", "owns", "Bolt")]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (ADA, 422, 'graph 1 needs one "text"'),
        (ADA | {"txet": "Ada."}, 422, "did you mean 'text'"),
        (ADA | {"text": "Ada.", "model": "patterns"}, 422, "unknown key 'model'"),
        ([ADA | {"text": "Ada."}] * 51, 413, "at most 50 facts"),
        (ADA | {"text": "Ada."}, 503, "`nli` extra"),
    ],
)
def test_a_check_that_cannot_be_made_says_why(client, monkeypatch, body, status, cause):
    monkeypatch.setattr("modeling.extras.is_installed", lambda package: False)
    answer = client.post("/api/check", json=body)
    assert answer.status_code == status and cause in answer.json()["detail"]
