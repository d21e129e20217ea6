import csv
import json
import re
import statistics
from dataclasses import asdict, replace

import pytest
import sacrebleu
from markdown_it import MarkdownIt

from modeling.comparison.report import build_comparison
from modeling.comparison.scores import TextScores, score_folders
from modeling.comparison.settings import Budget
from modeling.comparison.systems import Run, System, late_gain
from modeling.comparison.tables import Layout, Note, Published
from modeling.comparison.texts import Text, read_texts, write_texts
from modeling.evaluation import scoring
from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.metrics import bleu
from modeling.generation import Mention
from modeling.kg.graph import Entity, Graph

HOSTILE = r"=1+1 <script>alert(1)</script> | *a_b* & 5% \input{x} [l](u)"
PAPER = Published("A paper", "its own split", {"bleu": {"seen": 58.53}})


def entry(number, subset):
    person, town = f"Ada Number{number}", f"Town{number}"
    graph = Graph.of([(person, "birthPlace", town), (town, "country", "Peru")])
    return Entry((f"{person} was born in {town}, which is in Peru.",), graph, "People", subset)


ENTRIES = [entry(n % 20, ("seen", "unseen", "shuffled")[n // 20]) for n in range(60)]


def texts(every, entries=ENTRIES):
    """One text in `every` is wrong."""
    wrong = Output("Peru has <img src=x> Lima in it.")
    return [
        Text(e, Output(e.references[0]) if n % every else wrong) for n, e in enumerate(entries, 1)
    ]


def history(*scores):
    return [{"step": 100 * n, "dev_bleu": score} for n, score in enumerate(scores, 1)]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparison")
    written = {"good1": texts(20), "good2": texts(10), "bad": texts(2)}
    written["elsewhere"] = texts(99, ENTRIES[1:])
    for name, rows in written.items():
        write_texts(str(folder / name), rows)
    for location, found in score_folders([str(folder / n) for n in written], ["bleu", "ter"], None):
        found.save(location)

    def run(name, *dev):
        training = {"parameters": 2_500_000, "seconds": 90, "pairs": 400, "history": history(*dev)}
        location = str(folder / name)
        return Run(location, TextScores.load(location), training | {"vectors": "glove.txt"})

    systems = [
        System("good", "Good", [run("good1", 1, 8, 9, 9), run("good2", 1, 8, 9, 8)], PAPER),
        System("bad", HOSTILE, [run("bad", 1, 2, 4, 7)], search=[{"margin": 1, "link_mrr": 0.25}]),
        System("elsewhere", "Elsewhere", [run("elsewhere")]),
        System("loose", "Loose", [run("bad")]),
    ]
    rows = ("bad", "good", "elsewhere", "absent")
    notes = (Note(("bad", "good"), "Both are shown."), Note(("good", "absent"), "One is not."))
    layout = Layout("main", HOSTILE, "", rows, "good", ("seen", "shuffled"), notes)
    not_built = {"absent": "", "stuck": "it needs <b>data</b>"}
    build_comparison(
        {s.name: s for s in systems}, not_built, [layout], asdict(Budget()), str(folder)
    )
    return folder


@pytest.fixture(scope="module")
def metrics(report):
    return json.loads((report / "metrics.json").read_text())


def test_texts_come_back_as_they_were_written(tmp_path):
    graph = Graph(ENTRIES[0].graph.triples, {"Peru": Entity("the Republic", "Country")})
    output = Output("In Peru.", ("Peru",), True, (Mention(3, 7, "Peru"),))
    write_texts(str(tmp_path), [Text(replace(ENTRIES[0], graph=graph), output, "x")])
    [text] = read_texts(str(tmp_path))
    assert (text.output, text.source) == (output, "x")
    assert (text.entry.graph, text.entry.references) == (graph, ENTRIES[0].references)


def test_a_figure_is_the_mean_and_deviation_of_each_seeds_corpus_score(metrics):
    references = [e.references for e in ENTRIES[:20]]
    scores = [bleu([t.output.text for t in texts(n)[:20]], references) for n in (20, 10)]
    good = metrics["experiments"]["good"]
    figure = good["figures"]["bleu"]["seen"]
    assert figure["by_seed"] == pytest.approx(scores)
    assert figure["mean"] == pytest.approx(statistics.mean(scores))
    assert figure["deviation"] == pytest.approx(statistics.stdev(scores))
    assert figure["low"] < figure["mean"] < figure["high"]
    assert good["entries"] == {"all": 40, "seen": 20, "unseen": 20, "shuffled": 20}
    assert metrics["experiments"]["bad"]["figures"]["plan_accuracy"]["seen"]["mean"] == 0.5


def test_only_systems_with_one_test_set_are_tested_against_each_other(metrics):
    tested = metrics["tables"]["main"]["p"]
    assert list(tested) == ["bad"]
    assert set(tested["bad"]["seen"]) == {"bleu", "ter", "plan_accuracy"}
    assert tested["bad"]["seen"]["bleu"] < 0.05


def test_systems_that_share_a_test_set_are_scored_in_one_pass(report, monkeypatch):
    passes, score = [], scoring._score
    monkeypatch.setattr(scoring, "_score", lambda *given: passes.append(1) or score(*given))
    folders = [str(report / name) for name in ("good1", "elsewhere", "good2", "bad")]
    assert len(dict(score_folders(folders, ["bleu"], None))) == 4
    assert len(passes) == 2


def test_the_deep_task_is_scored_without_triples(tmp_path):
    output, reference = "a b c d", "a b c d e f g h i j"
    write_texts(str(tmp_path), [Text(Entry((reference,)), Output(output), "(a :A1 b)")])
    [(_, found)] = score_folders([str(tmp_path)], ["bleu"], None)
    figure = System("", "", [Run("", found, {})]).figure("bleu", "all")
    assert figure.mean == pytest.approx(sacrebleu.corpus_bleu([output], [[reference]]).score)


@pytest.mark.parametrize(
    ("scores", "gain"),
    [
        ((10, 20, 25, 28), 3),
        ((10, 30, 25, 28), 0),
        ((10,), None),
        ((0, 0, 0, 0), None),
        ((None, None), None),
        ((), None),
    ],
)
def test_late_gain(scores, gain):
    assert late_gain(history(*scores)) == gain


def test_the_csv_has_each_figure_and_no_formula(report):
    with open(report / "results.csv", newline="", encoding="utf-8") as file:
        lines = {(r["experiment"], r["metric"], r["subset"]): r for r in csv.DictReader(file)}
    good, bad = lines["good", "bleu", "seen"], lines["bad", "bleu", "seen"]
    assert (good["published"], good["published_split"]) == ("58.53", "its own split")
    assert (good["converged"], bad["converged"]) == ("True", "False")
    assert (bad["label"], bad["against"]) == (f"'{HOSTILE}", "good")
    assert lines["loose", "bleu", "seen"]["table"] == "others"


def test_markdown_shows_a_label_as_it_was_typed(report):
    tokens = MarkdownIt().enable("table").parse((report / "tables.md").read_text("utf-8"))
    cells = [token.children for token in tokens if "alert" in token.content]
    assert [[(piece.type, piece.content) for piece in cell] for cell in cells] == [
        [("text", HOSTILE)],
        [("text", f"{HOSTILE} (not converged)")],
    ]


def test_latex_escapes_a_label_and_keeps_its_columns(report):
    lines = (report / "tables.tex").read_text("utf-8").splitlines()
    [row] = [line for line in lines if line.startswith("=1+1")]
    assert r"\textbar{} {*}a\_b{*} \& 5\% \textbackslash{}input\{x\} {[}l](u)" in row
    assert r"\begin{tabular}{lrrrrrr}\toprule" in lines
    assert len(row.split(" & ")) == 7


@pytest.mark.parametrize("name", ["tables.md", "tables.tex"])
def test_a_caption_says_which_rows_were_tested(report, name):
    text = (report / name).read_text("utf-8")
    assert "Elsewhere has another test set" in text
    assert "a difference from Good" in text
    assert "a difference from Loose" not in text  # It stands alone in its table.


def test_with_nothing_built_the_report_says_what_to_run(tmp_path):
    layout = Layout("main", "Main", "", ("a",), "a", ("seen",))
    summary = build_comparison({}, {"a": ""}, [layout], asdict(Budget()), str(tmp_path))
    assert summary == {"rows": 0, "built": [], "not_built": ["a"]}
    assert "nothing to compare yet" in (tmp_path / "report.html").read_text("utf-8")


def test_the_page_in_a_browser(report, page):
    page.goto((report / "report.html").as_uri())
    assert page.locator("script, img, #not-built b").count() == 0
    table = page.locator("#table-main")
    assert table.locator("h2").inner_text() == HOSTILE
    bad, good, _ = table.locator(".scores tbody tr").all_inner_texts()
    assert "*" in bad.replace(HOSTILE, "")
    assert "(58.53)" in good
    for words in ("its own split", "still rising", "glove.txt", "2.50 M", "another test set"):
        assert words in table.inner_text()
    assert table.locator(".curves g").count() == 2
    assert table.locator(".sample").count() == 3
    assert "stuck cannot be built yet" in page.locator("#not-built").inner_text()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["report.html", "tables.md"])
def test_it_owns_to_being_a_demonstration_and_has_only_notes_on_rows_shown(report, name):
    text = (report / name).read_text()
    assert "These figures are a demonstration" in text
    assert "Both are shown." in text
    assert "One is not." not in text
    assert re.search(r'Seen<small class="soft">20<|20 seen', text)


def test_a_system_has_one_colour_in_every_table(report, tmp_path):
    def system(name, *dev):
        texts = str(report / "bad")
        return System(name, name, [Run(texts, TextScores.load(texts), {"history": history(*dev)})])

    built = {name: system(name, 1, n + 2) for n, name in enumerate("abc")}
    layouts = [
        Layout(rows, rows, "", tuple(rows), rows[0], ("seen",)) for rows in ("ab", "cb", "ba")
    ]
    build_comparison(built, {}, layouts, asdict(Budget()), str(tmp_path))
    drawn = re.findall(r"<g ([^>]*)><title>(\w)<", (tmp_path / "report.html").read_text())
    assert (len(drawn), len(set(drawn)), len({pen for pen, _ in drawn})) == (6, 3, 3)
