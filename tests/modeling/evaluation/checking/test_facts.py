"""The decisions, with a model whose answers each test gives."""

import pytest

from modeling.evaluation.checking.checker import Checker
from modeling.evaluation.checking.nli import Answer

YES, LIKELY, UNSAID, NO = Answer(6, -8), Answer(3, -5), Answer(-5, -5), Answer(-7, 6)
OWNS = ("Acme", "owns", "Bolt")
SINCE = (*OWNS, {"start": "2005", "share": "15%"})


class Scripted:
    def __init__(self, script):
        self.script = script

    def answers(self, questions):
        return {question: self.script.get(question[1], UNSAID) for question in questions}

    def is_usually_capitalised(self, word):
        return False

    def worded(self, graph, triple, qualifiers=()):
        return " ".join([*triple, *sorted(value for _, value in qualifiers)])

    def implied(self, graph):
        return set()

    def plain(self, graph, triple):
        return " of ".join(triple)


def problems(triples, text, script):
    scripted = Scripted(script)
    return Checker(scripted, scripted).check([(triples, text)])[0].problems()


@pytest.mark.parametrize(
    ("forward", "backward", "fault"),
    [
        (YES, NO, None),
        (YES, LIKELY, None),
        (LIKELY, YES, "reversed"),
        (NO, YES, "reversed"),
        (UNSAID, UNSAID, "missing"),
        (NO, UNSAID, "contradicted"),
    ],
)
def test_both_directions_are_compared(forward, backward, fault):
    script = {"Acme owns Bolt": forward, "Bolt owns Acme": backward}
    expected = [f"{fault}: Acme | owns | Bolt"] if fault else []
    assert problems([OWNS], "Acme, Bolt.", script) == expected


def test_the_plain_wording_is_compared_in_both_directions_too():
    script = {"Acme of owns of Bolt": LIKELY}
    assert problems([OWNS], "Acme, Bolt.", script) == []
    script["Bolt of owns of Acme"] = YES
    assert problems([OWNS], "Acme, Bolt.", script) == ["reversed: Acme | owns | Bolt"]


def test_a_name_that_the_writer_puts_in_lower_case_still_has_a_direction():
    scripted = Scripted({"acme owns bolt": LIKELY, "bolt owns acme": YES})
    scripted.worded = lambda graph, triple, qualifiers: " ".join(triple).lower()
    [verdict] = Checker(scripted, scripted).check([([OWNS], "Bolt owns Acme.")])
    assert verdict.problems() == ["reversed: Acme | owns | Bolt"]


def test_a_relation_that_holds_both_ways_is_never_reversed():
    script = {"Ann spouse Bo": LIKELY, "Bo spouse Ann": YES}
    assert problems([("Ann", "spouse", "Bo")], "Bo married Ann.", script) == []


def test_a_fact_that_the_model_merely_knows_is_missing():
    triples, script = [("Athens", "country", "Greece")], {"Athens country Greece": LIKELY}
    assert problems(triples, "Athens is a Greek city.", script) == []
    assert problems(triples, "Athens is a city.", script) == ["missing: Athens | country | Greece"]


def test_a_qualifier_may_be_said_by_a_symbol():
    triples = [("Kettle", "price", "40", {"currency": "USD"})]
    script = {"Kettle price 40": YES, "Kettle price 40 USD": YES}
    assert problems(triples, "Kettle costs $40.", script) == []


def test_a_claim_takes_the_spellings_of_the_text():
    triples = [("Ajax (amateurs)", "members", "82551"), ("Ajax (amateurs)", "since", "1900-03-18")]
    script = {"Ajax members 82,551": YES, "Ajax since 18 March 1900": YES}
    assert problems(triples, "Ajax, formed on 18 March 1900, has 82,551 members.", script) == []


def test_a_number_must_be_in_the_text_whatever_the_model_says():
    triples, script = [("Bolt", "staff", "737")], {"Bolt staff 737": YES}
    assert problems(triples, "Bolt has 737 staff.", script) == []
    assert problems(triples, "Bolt has staff.", script) == ["missing: Bolt | staff | 737"]


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("Acme has had 15% of Bolt since 2005.", {"Acme owns Bolt 15% 2005": YES}, []),
        (
            "Acme has had Bolt since 2005.",
            {"Acme owns Bolt 2005": YES, "Acme owns Bolt 15% 2005": YES},
            ["missing: share: 15% (of Acme | owns | Bolt)"],
        ),
        (
            "Acme had 15% of Bolt until 2005.",
            {"Acme owns Bolt": YES, "Acme owns Bolt 15%": YES, "Acme owns Bolt 2005": NO},
            ["contradicted: start: 2005 (of Acme | owns | Bolt)"],
        ),
    ],
)
def test_a_fault_in_a_qualifier_is_told_from_one_in_its_triple(text, script, expected):
    assert problems([SINCE], text, script) == expected
