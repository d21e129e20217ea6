"""Training with its default threads, alone and then beside as many busy programs as cores."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from benchmarks import training
from benchmarks.measuring import Bench, Row, Run, folder_of
from benchmarks.peers.clock import VARIABLE

_STEPS = 2000
_MOST_TIMES = 3


def embed(device: str) -> dict[str, float]:
    from modeling.embeddings.fitting import paced_steps
    from modeling.embeddings.settings import EmbeddingSettings
    from modeling.embeddings.transr import TransR
    from modeling.embeddings.triples import read_graph
    from modeling.pace import Forecast

    settings = EmbeddingSettings()
    model = TransR(read_graph(folder_of("word_entity_graph"), settings)[0], settings, device)
    started, forecast, foreseen = time.monotonic(), Forecast(_STEPS), 0.0
    for _ in paced_steps(model, _STEPS, "TransR"):
        if left := forecast.after_step():
            foreseen = foreseen or time.monotonic() - started + left
    return {"seconds": time.monotonic() - started, "foreseen": foreseen}


@contextmanager
def busy_programs(count: int) -> Iterator[None]:
    programs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


def measure(bench: Bench) -> list[Row]:
    rows = []
    for stage, work in {"TransR": embed, "Generator training": training.train}.items():
        with patch.dict(os.environ):
            for name in ("OMP_NUM_THREADS", VARIABLE):
                os.environ.pop(name, None)
            quiet = Run.of(work, bench.device).result
            with busy_programs(bench.cores):
                busy = Run.of(work, bench.device).result
        longer = busy["seconds"] / quiet["seconds"]
        rows.append(
            Row(
                f"{stage}, beside {bench.cores} busy programs",
                "itself, alone",
                _with_forecast(busy),
                _with_forecast(quiet),
                f"{longer:.1f} times its time",
                f"at most {_MOST_TIMES}",
                longer <= _MOST_TIMES,
            )
        )
    return rows


def _with_forecast(result: dict[str, float]) -> str:
    forecast = f", first put at {result['foreseen']:.0f}" if result.get("foreseen") else ""
    return f"{result['seconds']:.1f} s{forecast}"
