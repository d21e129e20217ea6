from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.ratings.study import Item, Rating, Study
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from pipelines.gkb_review import Decision

TRIPLE = Triple("Café", "is", "'; --")
STUDY = Study("one", 2**40, ["b", "a"], [Item([list(TRIPLE)], "seen", {"b": "B.", "a": "A."})] * 2)


@pytest.fixture
def engine(database):
    engine = open_database(database)
    yield engine
    engine.dispose()


def test_the_latest_verdict_stands_and_each_reviewer_undoes_their_own(engine):
    reviews = Reviews(engine)
    reviews.drop("ann", "key", TRIPLE)
    reviews.judge("ann", "key", "accepted")
    reviews.judge("bo", "key", "rejected")
    assert reviews.decisions() == {"key": Decision("rejected", (TRIPLE,))}
    assert reviews.verdicts() == {"key": "rejected"}
    mistake = reviews.last_action("bo").id
    assert reviews.undo("ann", mistake) is None
    assert reviews.undo("bo", mistake) == reviews.undo("bo", mistake) == "key"
    assert reviews.verdicts() == {"key": "accepted"}
    reviews.undo("ann", reviews.last_action("ann").id)
    assert (reviews.decisions("key"), reviews.verdicts()) == (
        {"key": Decision(None, (TRIPLE,))},
        {},
    )


def test_a_run_sees_the_decisions_as_they_stood_when_it_began(engine):
    reviews = Reviews(engine)
    reviews.judge("ann", "early", "accepted")
    began = datetime.now(UTC)
    reviews.undo("ann", reviews.last_action("ann").id)
    reviews.judge("ann", "late", "rejected")
    assert reviews.decisions(at=began) == {"early": Decision("accepted")}
    assert reviews.decisions() == {"late": Decision("rejected")}


@pytest.mark.parametrize("read", [SqlRegistry.decisions, SqlRegistry.studies])
def test_a_lost_table_is_reported_by_the_registrys_name(tmp_path, read):
    registry = SqlRegistry(str(tmp_path))
    with registry.engine.begin() as connection:
        for table in ("review_actions", "studies"):
            connection.exec_driver_sql(f"ALTER TABLE {table} RENAME TO lost_{table}")
    with pytest.raises(FactscribeError, match=r"registry\.sqlite: no such table"):
        read(registry)


def test_a_study_comes_back_with_one_rating_for_each_rater_and_text(engine):
    studies = Studies(engine)
    studies.create(replace(STUDY, name="other"), raters=1)
    studies.create(STUDY, raters=1)
    studies.add_rater("one")
    first, second = studies.raters("one")

    def rate(score):
        studies.rate(second, 1, {0: {"correctness": score, "grammar": 2, "fluency": 3}})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rate, [2] * 8))
    rate(1)
    assert studies.study("one") == replace(STUDY, ratings=[Rating("rater 2", 1, 0, 1, 2, 3)])
    assert studies.study("other").ratings == []
    assert (studies.rated_items(first), studies.rated_items(second)) == (set(), {1})
    assert studies.rater(second.secret) == second
    with pytest.raises(FactscribeError, match="exists already"):
        studies.create(STUDY, raters=1)
