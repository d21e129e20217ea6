"""What a run does with another run's work: unfinished, under way or damaged."""

import logging
import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from assets.gpu import sole_use_of
from assets.graph import STAGES
from assets.stage import Check, Verdict
from modeling.errors import FactscribeError
from modeling.storage.schemas import COUNTED_TRIPLES
from orchestration.profiles import builder_for

ROW = {"subject": "a", "predicate": "PRE", "object": "b", "count": 2}


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Puts cheap stages in place of an asset and one made from it. Returns the builds made."""
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path))
    builds = []

    def declare(before=lambda: None, checks=(), trains=False):
        def build(work):
            builds.append(work.out)
            before()
            return {"rows": COUNTED_TRIPLES.write(work.out, [ROW])}

        for name, inputs in {"pre_triples": (), "cooc_triples": ("pre_triples",)}.items():
            stage = replace(STAGES[name], build=build, inputs=inputs, checks=checks, trains=trains)
            monkeypatch.setitem(STAGES, name, stage)
        return builds

    return declare


@pytest.fixture
def someone_waits(caplog):
    """An event that is set when a run says that it waits."""
    said = threading.Event()
    caplog.set_level(logging.INFO, "assets")
    caplog.handler.addFilter(listen := lambda _: said.set() or True)
    yield said
    caplog.handler.removeFilter(listen)


def build_at_once(*builders):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda builder: builder.build("pre_triples"), builders))


def test_a_second_run_waits_says_so_and_reuses(declare, someone_waits, caplog):
    builds = declare(before=lambda: someone_waits.wait(60))
    builders = builder_for("sample"), builder_for("sample")
    first, second = build_at_once(*builders)
    assert first == second
    assert len(builds) == 1
    assert sorted(len(builder.built) for builder in builders) == [0, 1]
    assert "Another run is building pre_triples" in caplog.text


def test_two_trainings_take_turns_on_one_gpu(declare, someone_waits, caplog, tmp_path, monkeypatch):
    monkeypatch.setattr("assets.gpu.card_of", lambda _: "card")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    started = []
    builds = declare(lambda: someone_waits.wait(60) and started.append(len(builds)), trains=True)
    build_at_once(*(builder_for("sample", {"pre": {"window": n}}) for n in (3, 4)))
    assert started == [1, 2]
    assert "Another step is training on GPU card" in caplog.text


def test_a_gpus_lock_stays_open_to_other_accounts(tmp_path, monkeypatch):
    monkeypatch.setattr("assets.gpu.card_of", lambda _: "card")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    usual = os.umask(0o077)
    try:
        with sole_use_of("cuda"):
            [lock] = tmp_path.iterdir()
            assert stat.S_IMODE(lock.stat().st_mode) == 0o666
    finally:
        os.umask(usual)


def test_a_run_that_dies_in_the_checks_repeats_only_them(declare):
    def die(work, _):
        Path(work.out, "part-1.parquet.1f.partial").touch()
        raise KeyboardInterrupt

    declare(checks=(Check("slow", "", die),))
    with pytest.raises(KeyboardInterrupt):
        builder_for("sample").build("pre_triples")
    builder = builder_for("sample")
    assert builder.finished("pre_triples") is None
    builds = declare(checks=(Check("slow", "", lambda *_: Verdict(True, "fine")),))
    assert builder.build("pre_triples").checks["slow"]["passed"]
    assert len(builds) == 1
    left = set(os.listdir(builder.folder("pre_triples")))
    assert left == {"_files.json", "_manifest.json", "part-00000.parquet"}


@pytest.mark.parametrize("asset", ["pre_triples", "cooc_triples"])
def test_a_version_that_lost_a_part_is_neither_reused_nor_built_on(declare, asset):
    declare()
    builder_for("sample").build("pre_triples")
    builder = builder_for("sample")
    part = Path(builder.folder("pre_triples"), "part-00000.parquet")
    part.unlink()
    with pytest.raises(FactscribeError, match=f"{part} is missing"):
        builder.build(asset)
