import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from assets.store import locks
from modeling.errors import FactscribeError

HOLD = """
import sys
from assets.store.locks import holding
with holding(sys.argv[1], ""):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.mark.parametrize("scheme", ["", "memory:/"])
def test_holders_take_turns(tmp_path, monkeypatch, scheme):
    monkeypatch.setattr(locks, "_POLL_SECONDS", 0.005)
    steps = []

    def work(number):
        with locks.holding(f"{scheme}{tmp_path}/lock", "waiting") as lock:
            steps.append(number)
            time.sleep(0.02)
            lock.confirm()
            steps.append(number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    assert steps[::2] == steps[1::2]
    assert sorted(steps[::2]) == list(range(8))


def test_a_lock_dies_with_its_process(tmp_path):
    location, pipe = str(tmp_path / "locks" / "one"), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLD, location], stdin=pipe, stdout=pipe) as other:
        assert other.stdout.readline() == b"held\n"
        assert not locks.lock_at(location).take()
        other.kill()
    assert locks.lock_at(location).take()


def test_a_lease_lasts_while_it_is_renewed_and_its_loser_may_not_publish(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(locks, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    first, second = (locks.lock_at(f"memory:/{tmp_path}/lock") for _ in range(2))
    assert first.take()
    for beat in range(3):
        first._write(bytes([beat]))
        now[0] += 2 * locks.LEASE_SECONDS
        assert not second.take()
    now[0] += 2 * locks.LEASE_SECONDS
    assert second.take()
    with pytest.raises(FactscribeError, match="another run took over"):
        first.confirm()
    first.release()
    second.confirm()
    second.release()
