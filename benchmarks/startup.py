"""`factscribe generate` on one graph in a new process, beside importing torch and no more."""

import sys

from benchmarks.measuring import FACTSCRIBE, Bench, Row, Run, write_lines

_TRIES = 7
_MOST_SECONDS = 1.0


def measure(bench: Bench) -> list[Row]:
    triples = ["Ada Lovelace | birth place | London", "London | country | England"]
    graph = write_lines(bench.work / "graph.txt", triples)
    commands = (FACTSCRIBE, "generate", graph), (sys.executable, "-c", "import torch")
    turns = [[Run(*command).cost for command in commands] for _ in range(_TRIES)]
    ours, theirs = (
        sorted(costs, key=lambda cost: cost.seconds)[_TRIES // 2]
        for costs in zip(*turns, strict=True)
    )
    extra = ours.seconds - theirs.seconds
    return [
        Row(
            "`factscribe generate`, cold",
            "`import torch`",
            f"{ours.seconds:.2f} s",
            f"{theirs.seconds:.2f} s",
            f"{extra:.2f} s more",
            f"at most {_MOST_SECONDS:.0f} s",
            extra <= _MOST_SECONDS,
            (ours.megabytes, theirs.megabytes),
            "the peer is the limit",
        )
    ]
