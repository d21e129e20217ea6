"""With a real NLI model."""

import pytest

from modeling import Checker, FactscribeError, extras

ADA = [("Ada Lovelace", "birth place", "London"), ("Ada Lovelace", "birth date", "1815-12-10")]
BORN = "Ada Lovelace was born in London on 10 December 1815."


def test_each_kind_of_fault_is_found(checker):
    good, missing, wrong, turned, added, empty = checker.check(
        [
            (ADA, BORN),
            (ADA, "Ada Lovelace was born on 10 December 1815."),
            (ADA, BORN.replace("London", "Paris")),
            ([("Acme", "owns", "Bolt")], "Bolt owns Acme."),
            (ADA, f"{BORN} Babbage met her at 17."),
            (ADA, ""),
        ]
    )
    assert good.faithful
    assert missing.problems() == ["missing: Ada Lovelace | birth place | London"]
    assert [finding.triple for finding in wrong.contradicted] == ADA[:1]
    assert wrong.extra_names == ("Paris",)
    assert turned.problems() == ["reversed: Acme | owns | Bolt"]
    assert added.problems() == ["extra name: Babbage", "extra number: 17"]
    assert len(empty.missing) == 2


def test_what_goes_without_saying_is_not_missing(checker):
    implied = [("Ada Lovelace", "instance of", "human"), ("Ada Lovelace", "given name", "Ada")]
    assert checker.check([(ADA + implied, BORN)])[0].problems() == []


def test_a_fact_is_found_far_into_a_long_text(checker):
    padding = "The weather was mild, and people went about their work as usual. " * 100
    [verdict] = checker.check([(ADA, f"{padding}{BORN} {padding}")])
    assert verdict.problems() == []


@pytest.mark.parametrize(
    ("addition", "names"),
    [
        ("However, the Prime Minister was American.", ()),
        ("Students in the USA call it a Dessert.", ()),
        ("Born there, she was Texan.", ()),
        ("She was Canadian.", ("Canadian",)),
        ("She won the Golden Globe in New York.", ("Golden Globe", "New York")),
    ],
)
def test_names_are_told_from_other_capitals(checker, addition, names):
    triples = [("Texas", "country", "United States")]
    [verdict] = checker.check([(triples, f"Texas is in the United States. {addition}")])
    assert verdict.extra_names == names


@pytest.mark.parametrize(
    ("pair", "cause"),
    [(ADA * 2, "a pair is"), ((ADA, None), "is a string"), ((ADA, "a" * 20_001), "at most 20,000")],
)
def test_a_bad_pair_is_refused(checker, pair, cause):
    with pytest.raises(FactscribeError, match=cause):
        checker.check([pair])


def test_a_folder_without_a_model_is_refused(nli_model, tmp_path):
    with pytest.raises(FactscribeError, match="cannot load the NLI model"):
        Checker.load(tmp_path).check([(ADA, BORN)])


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(extras, "is_installed", lambda name: False)
    with pytest.raises(FactscribeError, match="`nli` extra"):
        Checker.load()
