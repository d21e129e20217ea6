"""BLEU of the writer, which is trained on nothing, with and without the written entries.

    python benchmarks/writer_scores.py DATA [--rel2text train|dev] [--webnlg train|dev|test]

DATA holds `open-pairs/rel2text-*.jsonl.gz` and `webnlg/webnlg_challenge_2017/`. Rel2Text is scored
as its authors did, by cased sacreBLEU, on verbatim texts. WebNLG is scored by its own protocol.
"""

import argparse
import gzip
import json
from pathlib import Path

import sacrebleu
from tabulate import tabulate

from modeling.evaluation.entries import Entry, entries_of, subsets
from modeling.evaluation.metrics import bleu
from modeling.generator import Generator
from modeling.kg.readers.pairs import read_pairs
from modeling.patterns.phrasebook import Phrasebook

WRITERS = {
    "With written entries": Generator(phrasebook=Phrasebook()),
    "Derived frames only": Generator(phrasebook=Phrasebook(written=False)),
}


def rel2text_scores(data: Path, split: str) -> list[float]:
    with gzip.open(data / "open-pairs" / f"rel2text-{split}.jsonl.gz") as lines:
        pairs = [json.loads(line) for line in lines]
    graphs, references = [p["triples"] for p in pairs], [[p["text"] for p in pairs]]
    written = (writer.generate(graphs, verbatim=True) for writer in WRITERS.values())
    return [sacrebleu.corpus_bleu([g.text for g in texts], references).score for texts in written]


def webnlg_entries(data: Path, split: str) -> list[Entry]:
    folder = data / "webnlg" / "webnlg_challenge_2017" / split
    return entries_of(read_pairs(folder / "testdata_with_lex.xml" if split == "test" else folder))


def webnlg_scores(entries: list[Entry]) -> dict[str, list[float]]:
    """For all entries, and for the seen and unseen categories where the split has them."""
    written = [writer.generate([entry.graph for entry in entries]) for writer in WRITERS.values()]
    return {
        name: [
            bleu([texts[row].text for row in rows], [entries[row].references for row in rows])
            for texts in written
        ]
        for name, rows in subsets(entries).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--rel2text", choices=("train", "dev"), default="dev")
    parser.add_argument("--webnlg", choices=("train", "dev", "test"), default="dev")
    options = parser.parse_args()
    rows = [[f"Rel2Text {options.rel2text}", *rel2text_scores(options.data, options.rel2text)]]
    for name, scores in webnlg_scores(webnlg_entries(options.data, options.webnlg)).items():
        rows.append([f"WebNLG 2017 {options.webnlg}, {name}", *scores])
    print(tabulate(rows, ["BLEU", *WRITERS], "github", floatfmt=".1f"))


if __name__ == "__main__":
    main()
