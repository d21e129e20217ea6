import importlib.util

import pytest

from modeling.errors import FactscribeError
from modeling.evaluation.entries import Entry, Output, subsets
from modeling.evaluation.meteor import Meteor
from modeling.evaluation.scoring import score_systems
from modeling.evaluation.settings import ScoreSettings


def test_equal_to_the_official_logs(challenge):
    outputs, entries, logged = challenge("UIT-VNU")  # It has empty lines too.
    scores = score_systems({"": outputs}, entries, ScoreSettings(("meteor",)))[""]
    if scores.missing:
        pytest.skip(scores.missing["meteor"])
    for name, rows in subsets(entries).items():
        assert scores.over(rows)["meteor"] == pytest.approx(float(logged[name]["log_meteor"]), 1e-9)


@pytest.mark.parametrize("lacking", ["Java", "meteor-1.5.jar"])
def test_nothing_stands_in_for_a_missing_meteor(monkeypatch, tmp_path, lacking):
    jar = tmp_path / "meteor-1.5.jar"
    jar.touch()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    settings = ScoreSettings(meteor_jar=str(jar) if lacking == "Java" else None)
    scores = score_systems({"": [Output("a b")]}, [Entry(("a b",))], settings)[""]
    assert set(scores.over([0])) == {"bleu", "ter", "chrf"}
    assert f"METEOR needs {lacking}" in scores.missing["meteor"]


def test_a_wrong_jar_is_an_error(tmp_path):
    with pytest.raises(FactscribeError, match=r"absent\.jar is not a file"):
        Meteor(str(tmp_path / "absent.jar"))
