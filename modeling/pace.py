"""Training on a machine that has other work: how many threads to use, and how long is left."""

import os
import time
from collections.abc import Iterator

import torch

_WINDOW_SECONDS = 0.25
_CROWDED = 0.8
"""Below this share of a core, the training's own thread is being made to wait."""
_WINDOWS_BEFORE_RETRY = 30
"""So that trying more threads again, in vain, costs a thirtieth of the time."""
_LONGEST_WAIT_SECONDS = 60.0
_FIRST_FORECAST_SECONDS, _FORECAST_SECONDS = 3.0, 20.0
_FORECAST_TOLERANCE = 0.3


class Threads:
    """Gives up torch's threads while other programs need the cores, and takes them back later.

    The threads meet after every operation. One that has lost its core holds up all the others, so
    on a crowded machine two are ten times as slow as one. `OMP_NUM_THREADS` fixes their number.
    """

    def __init__(self, device: torch.device) -> None:
        self._most = torch.get_num_threads()
        self._adapts = device.type == "cpu" and "OMP_NUM_THREADS" not in os.environ
        self._retry_at, self._untried = 0.0, False

    def __enter__(self) -> "Threads":
        return self

    def __exit__(self, *_: object) -> None:
        torch.set_num_threads(self._most)

    def watching(self, steps: range) -> Iterator[int]:
        """The steps of a loop, between which the number of threads may change."""
        started, worked = time.monotonic(), time.thread_time()
        for step in steps:
            yield step
            if self._adapts and (passed := time.monotonic() - started) >= _WINDOW_SECONDS:
                self._adapt(passed, time.thread_time() - worked)
                started, worked = time.monotonic(), time.thread_time()

    def play_safe(self) -> None:
        """Before long work that has no steps: keep no threads that are still on trial."""
        if self._untried:
            torch.set_num_threads(torch.get_num_threads() // 2)
            self._untried = False

    def _adapt(self, passed: float, worked: float) -> None:
        threads, now, self._untried = torch.get_num_threads(), time.monotonic(), False
        if worked < _CROWDED * passed:
            if threads > 1:
                torch.set_num_threads(threads // 2)
                self._retry_at = now + min(_WINDOWS_BEFORE_RETRY * passed, _LONGEST_WAIT_SECONDS)
        elif threads < self._most and now >= self._retry_at:
            torch.set_num_threads(min(2 * threads, self._most))
            self._untried = True


class Forecast:
    """The time left at the recent pace. It speaks at first, and whenever it was far out."""

    def __init__(self, steps: int) -> None:
        self._left, self._steps, self._since = steps, 0, time.monotonic()
        self._promised: float | None = None

    def after_step(self) -> float | None:
        """The seconds left, if they are news."""
        self._left, self._steps, now = self._left - 1, self._steps + 1, time.monotonic()
        period = _FIRST_FORECAST_SECONDS if self._promised is None else _FORECAST_SECONDS
        if now - self._since < period or not self._left:
            return None
        seconds = self._left * (now - self._since) / self._steps
        self._steps, self._since = 0, now
        if self._promised is not None:
            error = abs(now + seconds - self._promised)
            if error < max(_FORECAST_TOLERANCE * seconds, _FORECAST_SECONDS):
                return None
        self._promised = now + seconds
        return seconds


def in_words(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    return (
        f"about {seconds / 60:.1f} minutes"
        if seconds < 7200
        else f"about {seconds / 3600:.1f} hours"
    )
