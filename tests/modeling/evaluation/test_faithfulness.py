import pytest

from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.faithfulness import Findings, Inspector
from modeling.evaluation.scoring import score_systems
from modeling.evaluation.settings import ScoreSettings
from modeling.generation import Mention
from modeling.kg.graph import Graph

GRAPH = Graph.of(
    [
        ("Mae_Ito_(pilot)", "birthDate", "1961-03-09"),
        ("Mae_Ito_(pilot)", "nationality", "Netherlands"),
        ("Mae_Ito_(pilot)", "hoursFlown", "1200.0"),
    ]
)
GOOD = "Mae Ito, born on March 9th, 1961, is from the Netherlands and has flown 1,200 hours."
ENTRY = Entry((GOOD, "A pilot from Lisbon, she met the president."), GRAPH)
CLEAN = Findings([], [], [], [], False)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (GOOD, {}),
        (GOOD.lower(), {}),
        (GOOD + " She met the President.", {}),
        (GOOD.replace("the Netherlands", "abroad"), {"unnamed": ["Netherlands"]}),
        (GOOD.replace("1,200", "1,300"), {"unnamed": ["1200.0"], "invented_numbers": ["1,300"]}),
        (GOOD + " She lives in Oslo.", {"invented_names": ["Oslo"]}),
        (GOOD + " Lisbon is home.", {"invented_names": ["Lisbon"]}),
        (GOOD.lower() + " she lives in lisbon.", {"invented_names": ["lisbon"]}),
        (GOOD + " She is 63.", {"invented_numbers": ["63"]}),
        (GOOD.replace("is from", "is from and is from and"), {"repeats": True}),
        (f"{GOOD} She flies. {GOOD}", {"repeats": True}),
        ("", {"unnamed": list(GRAPH.terms)}),
    ],
)
def test_findings(text, faults):
    assert Inspector([ENTRY]).inspect(Output(text), GRAPH) == CLEAN._replace(**faults)


@pytest.mark.parametrize(
    ("predicate", "word", "invented"),
    [
        ("battles", "battle", False),
        ("battle", "Battles", False),
        ("birthPlace", "places", False),
        ("birthPlace", "Birthplace", False),
        ("sisterCities", "City", False),
        ("awarded", "Award", False),
        ("buildings", "Building", False),
        ("address", "Addresses", False),
        ("leader", "Battle", True),
        ("leader", "Leeds", True),
    ],
)
def test_any_form_of_a_predicates_own_word_is_not_an_invented_name(predicate, word, invented):
    graph = Graph.of([("William_Ito", predicate, "Oslo")])
    inspector = Inspector([Entry(("It is in the Battle of Historic Places.",), graph)])
    findings = inspector.inspect(Output(f"Of the {word}, Oslo is that of William Ito."), graph)
    assert findings.invented_names == [word] * invented


def test_a_wrong_month_is_caught():
    findings = Inspector([ENTRY]).inspect(Output(GOOD.replace("March", "April")), GRAPH)
    assert findings.invented_numbers == ["April 9th, 1961"]


@pytest.mark.parametrize(
    ("word", "faults"),
    [("Dutch", {"by_alias": ["Netherlands"]}), ("it", {"unnamed": ["Netherlands"]})],
)
def test_a_declared_alias_is_counted_apart_and_a_pronoun_names_nothing(word, faults):
    text = GOOD.replace("from the Netherlands", word)
    start = text.index(f" {word} ") + 1
    output = Output(text, mentions=(Mention(start, start + len(word), "Netherlands"),))
    assert Inspector([ENTRY]).inspect(output, GRAPH) == CLEAN._replace(**faults)


def test_shares():
    single = Entry(("Oslo is in Norway.",), Graph.of([("Oslo", "country", "Norway")]))
    outputs = [
        Output(GOOD, GRAPH.terms, fallback=False),
        Output("From the Netherlands, Mae Ito is 63.", fallback=True),
        Output("Oslo is in Norway."),
    ]
    settings = ScoreSettings(("faithfulness",))
    scores = score_systems({"": outputs}, [ENTRY, ENTRY, single], settings)[""]
    assert scores.over([0, 1, 2]) == {
        "entity_coverage": 8 / 10,
        "named_by_alias": 0,
        "all_named": 2 / 3,
        "invented_names": 0,
        "invented_numbers": 1 / 3,
        "repeats": 0,
        "fallback": 1 / 2,
        "plan_accuracy": 1 / 2,
    }
    assert not {"fallback", "plan_accuracy"} & set(scores.over([2]))
