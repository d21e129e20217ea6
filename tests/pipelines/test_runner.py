import importlib
import os
import socket
from functools import partial

import pytest

from modeling.errors import FactscribeError
from pipelines.runner import RunnerSettings, start_job, usable_cores

WORK = """
import errno, os, signal, tempfile, psutil
from unittest import mock
from modeling.storage import files
from modeling.errors import FactscribeError

def listening(shard):
    driver = next(p for p in psutil.Process().parents() if p.pid == shard[0])
    sockets = [s for p in (driver, psutil.Process()) for s in p.net_connections()]
    return os.getpid(), [s.laddr.ip for s in sockets if s.status == "LISTEN"]

def square(shard, log, refuse=None):
    with open(log, "a") as calls:
        print(shard, file=calls)
    if shard == refuse:
        raise FactscribeError(f"shard {shard} is bad")
    return shard * shard

def by_parity(shard):
    return {"odd" if shard % 2 else "even": shard}

def gather(key, references):
    return references

def fill_disk(shard, out):
    mock.patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "No space left")).start()
    files.write_bytes(f"{out}/part-{shard}", b"rows")

def die(shard):
    tempfile.mkstemp()
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    """Functions that a worker process can import."""
    (tmp_path / "runner_work.py").write_text(WORK)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return importlib.import_module("runner_work")


def test_local_workers_are_quiet_processes_on_loopback(work, tmp_path, capfd):
    psutil = pytest.importorskip("psutil")
    before = {s.laddr.ip for s in psutil.Process().net_connections() if s.status == "LISTEN"}
    with start_job(str(tmp_path / "out"), RunnerSettings(workers=2)) as job:
        results = job.map(work.listening, [(os.getpid(), number) for number in range(4)])
    assert len({pid for pid, _ in results} - {os.getpid()}) == 2
    addresses = {address for _, addresses in results for address in addresses}
    assert {address.removeprefix("::ffff:") for address in addresses - before} <= {"127.0.0.1"}
    assert addresses
    assert capfd.readouterr() == ("", "")
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_arrives_as_it_is_and_a_rerun_does_only_the_rest(work, tmp_path, capfd, workers):
    out, log = str(tmp_path / "out"), tmp_path / "calls"
    with (
        pytest.raises(FactscribeError) as caught,
        start_job(out, RunnerSettings(workers=workers)) as job,
    ):
        job.map(partial(work.square, log=log, refuse=4), range(6))
    assert str(caught.value) == "shard 4 is bad"
    assert capfd.readouterr() == ("", "")
    with start_job(out, RunnerSettings(workers=1)) as job:
        assert job.map(partial(work.square, log=log), range(6)) == [0, 1, 4, 9, 16, 25]
    assert sorted(log.read_text().split()) == ["0", "1", "2", "3", "4", "4", "5"]


def test_references_are_grouped_by_key_in_a_fixed_order(work, tmp_path):
    with start_job(str(tmp_path / "out"), RunnerSettings(workers=1)) as job:
        groups = job.map_reduce(work.by_parity, [5, 2, 3, 4, 1], work.gather)
    assert groups == {"even": [2, 4], "odd": [1, 3, 5]}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_disk_too_full_for_the_failure_file_is_reported(work, tmp_path, monkeypatch, workers):
    monkeypatch.setattr(os, "fsync", os.fsync)  # One worker is this process.
    with (
        pytest.raises(FactscribeError, match=r"^cannot write \S+/part-\d: No space left.*kept$"),
        start_job(str(tmp_path / "out"), RunnerSettings(workers=workers)) as job,
    ):
        job.map(partial(work.fill_disk, out=tmp_path), [1, 2])


def test_a_killed_worker_is_reported_and_leaves_no_files(work, tmp_path, capfd, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    with (
        pytest.raises(FactscribeError, match="worker process"),
        start_job(str(tmp_path / "out"), RunnerSettings(workers=2)) as job,
    ):
        job.map(work.die, [1, 2])
    assert "Traceback" not in capfd.readouterr().err
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("dask", ["--dask_client_address=tcp://{}", "--dask_connection_timeout=1"]),
        (
            "portable",
            ["--job_endpoint={}", "--job_server_timeout=1", "--environment_type=LOOPBACK"],
        ),
    ],
)
def test_an_absent_cluster_is_reported(work, tmp_path, name, options):
    pytest.importorskip("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        runner = RunnerSettings(name, options=tuple(option.format(address) for option in options))
        with (
            pytest.raises(FactscribeError, match=f"the {name} runner cannot start"),
            start_job(str(tmp_path / "out"), runner) as job,
        ):
            job.map(work.by_parity, [1])


@pytest.mark.parametrize("settings", [{"name": "hadoop"}, {"workers": -1}, {"options": ("a=b",)}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(FactscribeError, match="runner"):
        RunnerSettings(**settings)


@pytest.mark.parametrize(
    ("limits", "cores"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_a_containers_limit_caps_the_workers(tmp_path, monkeypatch, limits, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, limit in limits.items():
        (tmp_path / name).write_text(limit)
    assert usable_cores(tmp_path) == cores
