"""A trained model's BLEU on WebNLG 2017, with and without the written entries.

    python -m benchmarks.model_scores DATA MODEL [--split dev|test] [--strict] [--phrasebook FOLDER]

"Drafted" is the share of triples that the network's drafts say. The writer says the rest.
"""

import argparse
from pathlib import Path

from tabulate import tabulate

from benchmarks.writer_scores import webnlg_entries
from modeling.evaluation.entries import subsets
from modeling.evaluation.metrics import bleu
from modeling.generator import Generator, mined_phrasebook
from modeling.model_folder import Model
from modeling.patterns.phrasebook import Phrasebook


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--strict", action="store_true")
    parser.add_argument("--phrasebook", help="in place of the model's own mined phrasebook")
    parser.add_argument("--written", choices=("off", "on"), nargs="+", default=["off", "on"])
    options = parser.parse_args()
    entries = webnlg_entries(options.data, options.split)
    composer = Model.load(options.model).composer()
    mined, rows = mined_phrasebook(options.model, options.phrasebook), []
    for written in options.written:
        generator = Generator(composer, Phrasebook(written=written == "on", mined=mined))
        results = generator.generate([entry.graph for entry in entries], strict=options.strict)
        for name, own in subsets(entries).items():
            score = bleu([results[n].text for n in own], [entries[n].references for n in own])
            drafted = [check.wording == "learned" for n in own for check in results[n].checks]
            rows.append([written, name, score, f"{sum(drafted) / len(drafted):.0%}"])
    print(tabulate(rows, ["Written entries", "Graphs", "BLEU", "Drafted"], "github", ".2f"))


if __name__ == "__main__":
    main()
