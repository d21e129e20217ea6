"""The clock that our programs and the peers share. `--cpu-time` sets the variable."""

import os
import time

VARIABLE = "BENCH_CPU_TIME"


def counts_cpu_time() -> bool:
    return bool(os.environ.get(VARIABLE))


def now() -> float:
    return time.process_time() if counts_cpu_time() else time.perf_counter()
