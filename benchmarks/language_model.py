"""The writer beside a small language model that is prompted with the same facts.

    python -m benchmarks.language_model draw DATA --seed N > sample.jsonl
    python -m benchmarks.language_model score benchmarks/labels/language_model.jsonl

`make bench` compares their speed. `draw` gives both systems' texts for real graphs in a random
order, with what `factscribe check` finds. A labeller must not see `system` or `problems`.
"""

import argparse
import json
import logging
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from tabulate import tabulate

from benchmarks import real_graphs
from benchmarks.check import checker_with
from benchmarks.measuring import PEERS, Bench, Row, Run, webnlg_entries, write_lines
from modeling import Generator, Graph

PEER = "SmolLM2-360M-Instruct"
_TIMED_GRAPHS, _REAL_GRAPHS = 20, 50
_TARGET = 100


def prompt(graph: Graph) -> str:
    """All that the writer is given."""
    topic = graph.entity(graph.topic or graph.triples[0].subject)
    details = {
        "type": topic.type,
        "gender": topic.gender,
        "description": topic.description,
        "has died or ended": topic.ended and "yes",
    }
    known = [f"{topic.name} | {key} | {value}" for key, value in details.items() if value]
    return "\n".join([*known, *real_graphs.facts_of(graph)])


def run_peer(python: Path, prompts: list[str], work: Path) -> Run:
    file = write_lines(work / "prompts.json", [json.dumps(prompts)])
    # A second thread would spend CPU time on waiting.
    return Run("env", "OMP_NUM_THREADS=1", python, PEERS / "smollm.py", file)


def timed_and_warm_up() -> tuple[list[Graph], list[Graph]]:
    graphs = [Graph.of(entry.graph.triples) for entry in webnlg_entries()]
    random.Random(0).shuffle(graphs)
    return graphs[:_TIMED_GRAPHS], graphs[-10:]


def write() -> dict[str, float]:
    (graphs, warm_up), writer = timed_and_warm_up(), Generator.load("patterns")
    writer.generate(warm_up)
    started = time.process_time()
    return {"count": len(writer.generate(graphs)), "seconds": time.process_time() - started}


def measure(bench: Bench) -> list[Row]:
    ours = Run.of(write)
    theirs = run_peer(bench.peers, list(map(prompt, timed_and_warm_up()[0])), bench.work)
    ratio = ours.rate / theirs.rate
    return [
        Row(
            "The writer",
            PEER,
            f"{ours.rate:,.0f} graphs/CPU s",
            f"{theirs.rate:.2f} graphs/CPU s",
            f"{ratio:,.0f} times as fast",
            f"{_TARGET} times",
            ratio >= _TARGET,
            (ours.cost.megabytes, theirs.cost.megabytes),
        )
    ]


def peer_texts(prompts: list[str], work: Path) -> list[str]:
    """They take minutes, so each is written once and kept."""
    kept = work / "smollm-texts.json"
    texts = json.loads(kept.read_text()) if kept.exists() else {}
    if new := [each for each in prompts if each not in texts]:
        texts |= run_peer(Path(sys.executable), new, work).result["texts"]
        kept.write_text(json.dumps(texts))
    return [texts[each] for each in prompts]


def draw(data: Path, seed: int, work: Path) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as exported:
        found = real_graphs.sources(data / "graphs", Path(exported))
    sample = list(real_graphs.draw(found, _REAL_GRAPHS, seed))
    graphs = [record.graph for *_, record in sample]
    systems = {
        "The writer": [each.text for each in Generator.load("patterns").generate(graphs)],
        PEER: peer_texts(list(map(prompt, graphs)), work),
    }
    checker = checker_with(cache=work / "nli.jsonl")
    rows = [
        {"source": source, **real_graphs.row(record, verdict.text)}
        | {"system": system, "problems": verdict.problems()}
        for system, texts in systems.items()
        for (source, _, record), verdict in zip(
            sample, checker.check(zip(graphs, texts, strict=True)), strict=True
        )
    ]
    return random.Random(seed).sample(rows, len(rows))


def _is_faulty(row: dict[str, Any]) -> bool:
    return row["false"] or row["omits"]


def score(path: Path) -> str:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    measures = {
        "Texts": lambda row: True,
        "Accepted by the check": lambda row: not row["problems"],
        "Fit to publish": lambda row: row["publishable"],
        "False or misleading": lambda row: row["false"],
        "Leave out a fact": lambda row: row["omits"],
        "False or incomplete": _is_faulty,
        "False or incomplete, yet accepted": lambda row: _is_faulty(row) and not row["problems"],
    }
    systems = sorted({row["system"] for row in rows}, reverse=True)
    counts = [
        [name, *(sum(holds(row) for row in rows if row["system"] == each) for each in systems)]
        for name, holds in measures.items()
    ]
    return tabulate(counts, ["", *systems], "github")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=("draw", "score"))
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="keeps models' answers")
    options = parser.parse_args()
    if options.action == "score":
        print(score(options.path))
        return
    logging.disable(logging.WARNING)
    for row in draw(options.path, options.seed, options.work):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
