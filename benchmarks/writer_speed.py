"""The writer's speed and start-up, beside `--model patterns` of another checkout.

    git worktree add /tmp/released a044e00
    python benchmarks/writer_speed.py DATA /tmp/released

Each run is a new process, so the caches start empty. The two take turns, and medians are given.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

from tabulate import tabulate

_TURNS = 5
_RATE = """
import sys, time
from modeling import Generator
from modeling.kg.readers import read_graphs
graphs = [graph for file in sys.argv[1:] for graph in read_graphs(file)]
generator, start = Generator.load("patterns"), time.process_time()
generator.generate(graphs)
print(len(graphs) / (time.process_time() - start))
"""
_START = "from orchestration.cli import main; main()"
_ONE_GRAPH = b"Ada Lovelace | birth place | London\nLondon | country | England\n"


def run(checkout: Path, code: str, *arguments: object, given: bytes = b"") -> tuple[bytes, float]:
    """What it prints, and its CPU seconds."""
    before = os.times()
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, cwd=checkout, input=given, capture_output=True, check=True)
    after = os.times()
    return done.stdout, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("baseline", type=Path)
    options = parser.parse_args()
    webnlg = sorted(options.data.glob("webnlg/webnlg_challenge_2017/train/*/*.xml"))
    measures = {
        "WebNLG's training graphs a CPU second": lambda code: float(run(code, _RATE, *webnlg)[0]),
        "CPU seconds to start and write one text": lambda code: run(
            code, _START, "generate", "-", "--model", "patterns", given=_ONE_GRAPH
        )[1],
    }
    checkouts, rows = (Path(__file__).parents[1], options.baseline), []
    for name, measure in measures.items():
        turns = [[measure(checkout) for checkout in checkouts] for _ in range(_TURNS)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        rows.append([name, ours, theirs, ours / theirs])
    print(tabulate(rows, ["", "Writer", "Baseline", "Ratio"], "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
