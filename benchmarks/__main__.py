"""Each stage beside its fastest peer, on the current profile's assets. `make bench` runs this."""

import argparse
import importlib
import json
import os
import subprocess
import sys
from pathlib import Path

from tabulate import tabulate

from assets.store.versions import MANIFEST
from benchmarks.measuring import Bench, Row, Run, folder_of
from benchmarks.peers import clock
from modeling.errors import FactscribeError

STAGES = (
    *("extraction", "transr", "training", "generation", "language_model"),
    *("startup", "metrics", "busy"),
)
LONG_STAGES = ("web", "describe", "scale")
"""They print tables of their own, and run only when named."""
_HEADERS = (
    "Stage",
    "Peer",
    "Ours",
    "Theirs",
    "Result",
    "Target",
    "Peak MB, ours / theirs",
    "Limit",
)


def cells(row: Row) -> list[str]:
    target = row.target + (": missed" if row.met is False else "")
    memory = " / ".join(f"{megabytes:,.0f}" for megabytes in row.megabytes)
    return [*row[:5], target, memory, row.limit]


def run_long(stage: str, cores: int) -> None:
    arguments = []
    if stage == "scale":
        dump = json.loads(Path(folder_of("wikipedia_dump"), MANIFEST).read_text())["refers_to"][0]
        arguments = [dump, "--workers", str(cores)]
    if subprocess.call([sys.executable, "-m", f"benchmarks.{stage}", *arguments]):
        sys.exit(f"{stage} failed")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "stages", nargs="*", help=f"default: {', '.join(STAGES)}; also: {', '.join(LONG_STAGES)}"
    )
    parser.add_argument("--peers", type=Path, default=Path(".bench/peers/bin/python"))
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="keeps the peers' models")
    parser.add_argument("--device", default="cpu", choices=("cpu", "cuda"))
    parser.add_argument("--cores", type=int, default=2, help="threads or workers for each program")
    parser.add_argument(
        "--cpu-time", action="store_true", help="on a busy machine: one thread, and its CPU time"
    )
    options = parser.parse_args()
    if unknown := set(options.stages) - {*STAGES, *LONG_STAGES}:
        parser.error(f"there is no stage {min(unknown)}")
    if not options.peers.exists():
        parser.error(f"there is no {options.peers}: `make bench` installs the peers")
    if options.cpu_time and options.device != "cpu":
        parser.error("CPU time says nothing of a GPU's work")
    if options.cpu_time:
        os.environ[clock.VARIABLE], options.cores = "1", 1
    elif hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    os.environ["OMP_NUM_THREADS"] = str(options.cores)
    bench = Bench(options.peers.absolute(), options.work.absolute(), options.device, options.cores)
    machine = Run.named("benchmarks.arithmetic:hardware", options.device).result
    print(f"Cores: {options.cores}; {machine}", flush=True)
    rows: list[Row] = []
    for stage in options.stages or STAGES:
        print(f"Measuring {stage}", file=sys.stderr, flush=True)
        if stage in LONG_STAGES:
            run_long(stage, options.cores)
        else:
            rows += importlib.import_module(f"benchmarks.{stage}").measure(bench)
    if rows:
        print(tabulate(map(cells, rows), _HEADERS, "github", disable_numparse=True))


if __name__ == "__main__":
    try:
        main()
    except FactscribeError as error:
        sys.exit(str(error))
