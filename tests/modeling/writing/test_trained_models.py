"""Real networks keep the meaning: the sample's, and the one that 0.1.0 trained on WebNLG."""

import re
from importlib.resources import files

import pytest

from benchmarks.mutations import trials
from modeling import Generator, Graph
from modeling.kg.readers.pairs import read_pairs
from modeling.model_folder import Model

MEANINGS = {
    "Jo Lind | birth date | 1850-01-02; Jo Lind | death date | 1910-03-04": "born.*50.*died.*10",
    "Riga | country | Latvia; Cusco | country | Peru": r"^Cusco[^.,]*Peru\. Riga[^.,]*Latvia\.$"
    r"|^(The country of \w+ is \w+\. ?){2}$",
    "Noon | director | Al Berg; Noon | starring | Al Berg": "direct.*star|star.*direct",
    "Riga | has to its west | Jurmala": "Jurmala to its west",
    "Chowder | dish variation | Bisque": "variations of Chowder include [Bb]isque",
    "Riga | leader party | Unity": "leader of Riga belongs to Unity",
    "Tor Airport | 2nd runway length feet | 900": "second runway.* 900 feet",
    "Nova Lamp | category | Garden; Nova Lamp | country | Peru": "^(?!.*(is a Garden|in Peru))",
    "Jo Lind | club | Riga Chess Club": "^(?!.*play)",
    "Borscht | ingredient | beet; Borscht | ingredient | dill": "contains beets? and dill",
    "Astra | no longer produces | Nova Lamp": "no longer produces",
    "Uplink | rate_Mb | 8; Uplink | rate_MB | 1": "^(?=.*8 Mb)(?=.*1 MB)",
    "Barga | is part of | Province of Lucca": "the Province of Lucca",
    "Jo Lind | title | President of Latvia": "President of Latvia",
    "Costs (Asia) | amount | 70": r"Costs \(Asia\)",
    "K. Jones | area | Geology; K. Jones | phone | 555 0100": r"(?i)^(?!.*\bits?\b)",
    "Citrate | sequesters | calcium": "Citrate sequesters calcium",
}


@pytest.fixture(scope="module", params=["sample", "format 1"])
def generator(request):
    if request.param == "sample":
        return Generator.load(request.getfixturevalue("sample_model"))
    return Generator.load(request.getfixturevalue("real_data") / "released/model-format-1")


@pytest.mark.parametrize("strict", [False, True])
def test_each_kind_of_fault_is_gone(generator, strict):
    graphs = [[fact.split(" | ") for fact in facts.split("; ")] for facts in MEANINGS]
    results = zip(generator.generate(graphs, strict=strict), MEANINGS.values(), strict=True)
    assert [result.text for result, wanted in results if not re.search(wanted, result.text)] == []


def test_a_format_1_network_drafts_its_own_domains_and_no_others(real_data):
    airport = [
        ("Aarhus_Airport", "cityServed", "Aarhus"),
        ("Aarhus_Airport", "location", "Tirstrup"),
    ]
    lamp = [("Nova Lamp", "country", "Peru"), ("Nova Lamp", "material", "brass")]
    known, new = Generator.load(real_data / "released/model-format-1").generate([airport, lamp])
    assert {check.wording for check in known.checks} == {"learned"}
    assert [new] == Generator.load("patterns").generate([lamp])


def test_under_one_changed_graph_in_a_hundred_reads_back(sample_model):
    pairs = read_pairs(str(files("orchestration") / "sample/pairs.jsonl"))
    held_out = dict.fromkeys(pair.graph.triples for pair in pairs if pair.split != "train")
    tried = list(trials(Model.load(sample_model), [Graph(triples) for triples in held_out]))
    assert len({trial.kind for trial in tried}) == 6
    assert len(tried) > 200
    assert sum(trial.is_accepted for trial in tried) < len(tried) / 100
