"""Every rating here is made up."""

import re

import pytest
from typer.testing import CliRunner

from modeling.ratings.results import results_of
from modeling.ratings.study import Item, Study
from orchestration.cli import app
from orchestration.registry.database import open_database
from orchestration.registry.studies import Studies

DESIGN = {"name": "Pilot", "models": "patterns", "size": 3, "raters": 2, "seed": 1}


def test_shuffled_texts_are_credited_to_their_models(empty_home, connect):
    client, studies = connect(), Studies(open_database(str(empty_home)))
    texts = {"best": "Worth 3.", "worst": "Worth 1.", "fair": "Worth 2.", "twin": "Worth 2."}
    items = [Item([[f"Graph {n}", "is", "here"]], "all", texts) for n in range(12)]
    studies.create(Study("Pilot", 1, list(texts), items), raters=2)
    graph_orders, text_orders = set(), set()
    for rater in studies.raters("Pilot"):
        task, graphs = client.get(f"/rate/{rater.secret}/1"), []
        while "All done" not in task.text:
            graphs += set(re.findall(r"Graph \d+", task.text))
            text_orders.add(worth := tuple(re.findall(r"Worth (\d)", task.text)))
            scores = {
                f"{name}-{position}": score
                for position, score in enumerate(worth, 1)
                for name in ("correctness", "grammar", "fluency")
            }
            task = client.post(task.url, data=scores)
        assert len(set(graphs)) == len(graphs) == 12
        graph_orders.add(tuple(graphs))
    assert len(graph_orders) == 2 and len(text_orders) > 2
    results = results_of(studies.study("Pilot"))
    means = {model: subsets["all"]["fluency"] for model, subsets in results.means.items()}
    assert means == {"best": 3, "worst": 1, "fair": 2, "twin": 2}
    assert results.kappa["overall"] == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "exists already"),
        ({"name": "../up"}, "letters, digits"),
        ({"name": "B", "models": []}, "at least one model"),
        ({"name": "B", "models": "/a/path"}, "no model"),
        ({"name": "B", "size": 0}, "from 1 to 1,000"),
        ({"name": "B", "seed": 2**63}, "eed must be"),
    ],
)
def test_a_bad_design_is_explained(small_home, connect, change, cause):
    client = connect()
    assert client.post("/studies", data=DESIGN).status_code == 200
    answer = client.post("/studies", data=DESIGN | change)
    assert answer.status_code == 422 and cause in answer.text


@pytest.mark.parametrize("name", ["Pilot²", "½ size", "第一 v1.2-b"])
def test_every_name_that_is_accepted_has_a_page(small_home, connect, name):
    client = connect()
    assert client.post("/studies", data=DESIGN | {"name": name}).status_code == 200
    assert client.get(f"/studies/{name}/means.csv").status_code == 200
    assert client.get(f"/studies/{name}%00").status_code == 404


def test_a_study_of_your_own_graphs_from_the_command_line(empty_home, connect, tmp_path):
    (tmp_path / "own.txt").write_text("A_1 | nearTo | B\nA_1 | in | C\nC | in | D\n\nE | in | F\n")
    command = f"studies create Été --model patterns --raters 2 --graphs {tmp_path}/own.txt"
    created = CliRunner().invoke(app, command).stdout
    assert created == CliRunner().invoke(app, "studies links Été").stdout
    assert CliRunner().invoke(app, "studies list").stdout == "Été\t1 graphs\tpatterns\n"
    name, progress, link = created.splitlines()[1].split("\t")
    assert (name, progress) == ("rater 2", "0/1")
    client = connect()
    assert "A 1 <i>near to</i> B" in client.get(f"{link}/1").text
    assert client.get("/studies/Été/means.csv").status_code == 200
