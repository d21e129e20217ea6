"""Our TER beside sacreBLEU's, on Melbourne's WebNLG 2017 outputs.

    python benchmarks/ter.py DATA [--every 20]

sacreBLEU needs minutes for the whole set, so by default every twentieth text is scored.
"""

import argparse
import time
from pathlib import Path

import sacrebleu

from modeling.evaluation.inputs import read_aligned
from modeling.evaluation.metrics import prepare
from modeling.evaluation.ter import Ter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds webnlg/")
    parser.add_argument("--every", type=int, default=20)
    options = parser.parse_args()
    folder = options.data / "webnlg" / "system-outputs-2017"
    path = folder / "submissions" / "melbourne" / "final_result.txt"
    outputs, entries = read_aligned(path.read_bytes(), str(path), folder / "references")
    texts, references = prepare(
        [output.text for output in outputs[:: options.every]],
        [entry.references for entry in entries[:: options.every]],
    )
    started = time.process_time()
    ours = Ter().statistics(texts, references)[:, 0]
    between = time.process_time()
    theirs = [s.num_edits for s in map(sacrebleu.TER().sentence_score, texts, references)]
    our_seconds, their_seconds = between - started, time.process_time() - between
    print(f"{(ours == theirs).sum()} of {len(texts)} texts have the same number of edits")
    print(f"CPU seconds: ours {our_seconds:.2f}, sacreBLEU {their_seconds:.2f}")
    print(f"{their_seconds / our_seconds:.0f} times as fast")


if __name__ == "__main__":
    main()
