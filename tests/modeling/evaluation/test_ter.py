import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling.evaluation.entries import subsets
from modeling.evaluation.scoring import score_systems
from modeling.evaluation.settings import ScoreSettings
from modeling.evaluation.ter import Ter

texts = st.lists(st.sampled_from("abcdef"), max_size=14).map(" ".join)


@settings(max_examples=300)
@given(texts, st.lists(texts.filter(bool), min_size=1, max_size=3))
def test_statistics_equal_sacrebleus(output, references):
    theirs = sacrebleu.TER().sentence_score(output, references)
    assert Ter().statistics([output], [references]).tolist() == [
        [theirs.num_edits, theirs.ref_length]
    ]


def test_a_moved_phrase_is_one_edit():
    statistics = Ter().statistics(["on monday he left town"], [["he left town on monday"]])
    assert Ter().score(statistics.sum(axis=0)) == 1 / 5


def test_a_looping_text_stops_the_search_for_shifts():
    assert Ter().statistics(["b a " * 400], [["a a b b " * 20]])[0, 0] == 720


@pytest.mark.parametrize("system", ["MELBOURNE", "UIT-VNU"])
def test_close_to_the_official_tercom_logs(challenge, system):
    outputs, entries, logged = challenge(system)
    scores = score_systems({system: outputs}, entries, ScoreSettings(("ter",)))[system]
    for name, rows in subsets(entries).items():
        assert scores.over(rows)["ter"] == pytest.approx(float(logged[name]["log_ter"]), abs=0.002)
