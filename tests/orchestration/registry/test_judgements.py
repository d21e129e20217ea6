import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic.command import upgrade
from alembic.config import Config

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.ratings.study import Item, Rating, Study
from orchestration.registry.address import MIGRATIONS
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from pipelines.gkb_review import Decision

TRIPLE = Triple("Café", "is", "'; --")
STUDY = Study("one", 2**40, ["b", "a"], [Item([list(TRIPLE)], "seen", {"b": "B.", "a": "A."})] * 2)
ROWS_OF_0002 = """\
review_actions VALUES (-2, 'key', NULL, '["a", "b", "c"]', 'ann', '2026-01-01 00:00:00', NULL)
review_actions VALUES (-1, 'key', 'accepted', '[]', 'ann', '2026-01-01 00:00:00', NULL)
studies VALUES (1, 'old', 1, '["patterns"]', 1, '2026-01-01 00:00:00')
study_items VALUES (1, 0, '[["a", "b", "c"]]', 'seen', '{"patterns": "A b c."}')
raters VALUES (1, 1, 'rater 1', 'secret')
ratings VALUES (1, 0, 0, 3, 2, 1, '2026-01-01 00:00:00')"""


@pytest.fixture
def engine(database):
    engine = open_database(database)
    yield engine
    engine.dispose()


def test_the_latest_verdict_stands_and_each_reviewer_undoes_their_own(engine):
    reviews = Reviews(engine)
    reviews.drop("ann", "key", TRIPLE)
    reviews.judge("ann", "key", "accepted")
    assert not reviews.judge("bo", "key", "rejected")  # Bo has not seen Ann's verdict.
    assert reviews.judge("bo", "key", "rejected", seen="accepted")
    assert reviews.decisions() == {"key": Decision("rejected", (TRIPLE,))}
    assert reviews.verdicts() == {"key": "rejected"}
    assert (reviews.undo("bo").pair, reviews.undo("bo")) == ("key", None)
    assert reviews.verdicts() == {"key": "accepted"}
    reviews.undo("ann")
    assert (reviews.decisions("key"), reviews.verdicts()) == (
        {"key": Decision(None, (TRIPLE,))},
        {},
    )


def test_reviewers_hold_different_pairs_until_they_move_on_or_go_quiet(engine, monkeypatch):
    reviews, keys = Reviews(engine), list("abcde")
    reviews.judge("ann", "a", "accepted")
    with ThreadPoolExecutor(4) as pool:
        held = list(pool.map(lambda reviewer: reviews.claim(reviewer, keys), "1234"))
    assert sorted(held) == keys[1:] and reviews.claim("5", keys) is None
    assert reviews.claim("1", []) is None and reviews.claim("5", keys) == held[0]
    monkeypatch.setattr("orchestration.registry.reviews.CLAIM_LASTS", timedelta(seconds=-1))
    assert reviews.claim("6", keys) == "b"


def _fill_revision_0002(url):
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        settings = Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS))
        upgrade(settings, "0002")
        for row in ROWS_OF_0002.splitlines():
            connection.exec_driver_sql(f"INSERT INTO {row}")
    engine.dispose()


def _check_whole(engine):
    assert Reviews(engine).decisions() == {"key": Decision("accepted", (Triple("a", "b", "c"),))}
    assert Studies(engine).study("old").ratings == [Rating("rater 1", 0, 0, 3, 2, 1)]
    assert not Studies(engine).rater("secret").revoked


def test_what_revision_0002_stored_is_migrated_whole(database):
    _fill_revision_0002(database)
    _check_whole(engine := open_database(database))
    Reviews(engine).restore("bo", "key", Triple("a", "b", "c"))
    assert Reviews(engine).decisions() == {"key": Decision("accepted")}
    engine.dispose()


def test_revision_0002_is_read_where_it_cannot_be_written(tmp_path, monkeypatch):
    _fill_revision_0002(url := f"sqlite:///{tmp_path}/registry.sqlite")
    connect = sqlite3.dbapi2.connect

    def read_only(path, **options):  # File modes would not stop root.
        mode = "ro" if path.startswith(str(tmp_path)) else "rw"
        return connect(f"file:{path}?mode={mode}", uri=True, **options)

    monkeypatch.setattr(sqlite3.dbapi2, "connect", read_only)
    _check_whole(engine := open_database(url))
    with pytest.raises(sa.exc.OperationalError, match="readonly"):
        Reviews(engine).judge("bo", "other", "rejected")


def test_a_run_sees_the_decisions_as_they_stood_when_it_began(engine):
    reviews = Reviews(engine)
    reviews.judge("ann", "early", "accepted")
    began = datetime.now(UTC)
    reviews.undo("ann")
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
