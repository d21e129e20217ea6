from types import SimpleNamespace

import pytest
import torch

from modeling import pace
from modeling.pace import Forecast, Threads, in_words

CPU = torch.device("cpu")


@pytest.fixture
def machine(monkeypatch):
    """Eight cores and a clock. A step with more threads than free cores takes 20 times as long."""
    state = SimpleNamespace(now=0.0, worked=0.0, threads=8, free=8)

    def run(threads, steps):
        started = state.now
        for _ in threads.watching(range(steps)):
            crowded = state.threads > state.free
            seconds = 0.08 / state.threads * (20 if crowded else 1)
            state.now += seconds
            state.worked += seconds / (2 if crowded else 1)
        return state.now - started

    state.run = run
    clock = SimpleNamespace(monotonic=lambda: state.now, thread_time=lambda: state.worked)
    monkeypatch.setattr(pace, "time", clock)
    monkeypatch.setattr(torch, "get_num_threads", lambda: state.threads)
    monkeypatch.setattr(torch, "set_num_threads", lambda count: setattr(state, "threads", count))
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    return state


def test_threads_are_given_up_while_cores_are_taken_and_come_back(machine):
    with Threads(CPU) as threads:
        assert machine.run(threads, 1000) == pytest.approx(10)
        machine.free = 2
        assert machine.run(threads, 5000) == pytest.approx(5000 * 0.04, rel=0.1)
        machine.free = 8
        machine.run(threads, 1000)
        assert machine.threads == 8
        machine.free = 1
        machine.run(threads, 10)
        assert machine.threads == 1
    assert machine.threads == 8


def test_work_without_steps_never_gets_threads_that_are_on_trial(machine):
    machine.free = 1
    with Threads(CPU) as threads:
        for _ in range(100):
            machine.run(threads, 12)
            threads.play_safe()
            assert machine.threads == 1


def test_a_number_of_threads_that_the_user_set_is_kept(machine, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    machine.free = 1
    with Threads(CPU) as threads:
        machine.run(threads, 100)
        assert machine.threads == 8


def test_the_forecast_speaks_again_only_when_the_pace_changes(machine):
    forecast, said = Forecast(10_000), []
    for step in range(10_000):
        machine.now += 1 if step < 23 else 1 / 8
        if seconds := forecast.after_step():
            said.append(in_words(seconds))
    assert said == ["about 2.8 hours", "about 20.5 minutes"]
