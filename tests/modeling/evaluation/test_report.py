import json
from dataclasses import replace

import pytest

from modeling.errors import FactscribeError
from modeling.evaluation import report
from modeling.evaluation.page import Axis
from modeling.evaluation.settings import ReportSettings
from modeling.generator import Generator
from modeling.kg.graph import Graph, Pair
from modeling.kg.pair_rows import pair_to_row
from modeling.storage.schemas import CHANGES_FOLDER, TEXT_PAIRS, WORDING_CHANGES

MARKUP = "<img src=x onerror=alert(1)>"
SETTINGS = ReportSettings(metrics=("ter",))
HISTORY = [
    {"step": 100, "epoch": 1, "loss": 4.0, "dev_bleu": None},
    {"step": 200, "epoch": 2, "loss": 2.5, "dev_bleu": 31.0},
]


def pair(text, subset, *triples, split="test"):
    return Pair(Graph.of(triples), text, split, category=f"{subset} {MARKUP}", subset=subset)


PAIRS = [
    pair("Never evaluated.", "", ("A", "p", "B"), split="train"),
    pair("Oslo lies in Norway.", "", ("Oslo", "country", "Norway"), split="dev"),
    pair("Ada was born in London.", "seen", ("Ada", "birthPlace", "London")),
    pair("London is where Ada was born.", "seen", ("Ada", "birthPlace", "London")),
    pair(f"Io is {MARKUP}.", "unseen", ("Io", "symbol", MARKUP), ("Io", "planet", "Jupiter")),
    pair("Big Ben stands in London.", "gkb", ("Big Ben", "location", "London")),
]


class Echo:
    """A model whose texts follow the order of its triples, and that gets one of them right."""

    licence, notice = "CC0, demonstration", "Only a demonstration."

    def generate(self, graphs):
        texts = (" ".join(" ".join(triple) + "." for triple in graph.triples) for graph in graphs)
        generated = Generator.load("patterns").generate(graphs)
        return [
            replace(generation, text=text.replace("birthPlace", "was born in"), mentions=())
            for generation, text in zip(generated, texts, strict=True)
        ]


@pytest.fixture
def build(tmp_path, monkeypatch):
    load = Generator.load
    monkeypatch.setattr(Generator, "load", lambda m: load(m) if m == "patterns" else Echo())
    training = {"history": HISTORY, "parameters": 12345, "seconds": 90}
    (tmp_path / "training.json").write_text(json.dumps(training))

    def build(pairs=PAIRS, settings=SETTINGS, phrasebook=None):
        folder = str(tmp_path)
        TEXT_PAIRS.write(folder, [pair_to_row(pair, "") for pair in pairs])
        summary = report.build_report(folder, folder, folder, settings, phrasebook)
        return summary, json.loads((tmp_path / "metrics.json").read_text())

    return build


def test_figures_and_texts(build, tmp_path):
    summary, metrics = build()
    assert metrics["entries"] == {"all": 2, "seen": 1, "unseen": 1, "gkb": 1}
    assert (summary["rows"], summary["bleu_seen"], metrics["seen"]["ter"]) == (3, 100, 0)
    assert metrics["patterns"]["unseen"]["all_named"] == 1
    assert metrics["references"]["unseen"]["entity_coverage"] == 2 / 3
    assert metrics["by_size"]["1"]["model"] == metrics["seen"]
    assert (tmp_path / "outputs.txt").read_text().splitlines()[::2] == [
        "Ada was born in London.",
        "Big Ben location London.",
    ]
    row = json.loads((tmp_path / "patterns.jsonl").read_text().splitlines()[0])
    assert row["triples"] == [["Ada", "birthPlace", "London"]]


def test_shuffling_shows_a_model_that_follows_input_order(build):
    triples = [(f"moon {n}", "p", f"ring {n}") for n in range(8)]
    pairs = [pair(" ".join(f"{s} p {o}." for s, _, o in triples), "seen", *triples)]
    figures = build(pairs)[1]["all"]
    assert figures["bleu"] == pytest.approx(100) and figures["shuffled_bleu"] < 95
    assert "shuffled_bleu" not in build(pairs, replace(SETTINGS, shuffled=False))[1]["all"]


def test_it_lists_the_wordings_that_the_phrasebook_gained_or_changed(build, tmp_path):
    changes = [
        {"predicate": "backer", "before": "{subject} was kept by {object}", "after": "funded"},
        {"predicate": "editor", "before": None, "after": "{subject} was edited by {object}"},
    ]
    WORDING_CHANGES.write(str(tmp_path / "mined" / CHANGES_FOLDER), changes)
    assert build(phrasebook=str(tmp_path / "mined"))[1]["wording_changes"] == changes
    page = (tmp_path / "report.html").read_text()
    assert "<th>backer</th><td>{subject} was kept by {object}</td><td>funded</td>" in page
    assert "<th>editor</th><td>none</td><td>{subject} was edited by {object}</td>" in page


def test_dev_stands_in_for_a_missing_test_split(build):
    _, metrics = build([*PAIRS[:2], PAIRS[-1]])
    assert (metrics["split"], metrics["entries"]) == ("dev", {"all": 1})
    with pytest.raises(FactscribeError, match="no test or dev pairs"):
        build(PAIRS[:1])


def test_the_page_stands_alone_and_keeps_markup_as_text(page, build, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    build(settings=ReportSettings())
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    text = page.inner_text("body")
    assert len(requests) == 1 and page.locator("img, script, link").count() == 0
    for expected in (MARKUP, "Only a demonstration.", "CC0", "GKB", "Not measured: METEOR needs"):
        assert expected in text
    assert page.locator("th", has_text="METEOR").count() == 0
    assert (page.locator("article").count(), page.locator("svg circle").count()) == (3, 3)
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([0, 4200], [0, 1000, 2000, 3000, 4000, 5000]), ([31, 58], [30, 40, 50, 60]), ([0], [0, 0.2])],
)
def test_axes_have_round_ticks(values, ticks):
    assert Axis.covering(values).ticks == pytest.approx(ticks)
