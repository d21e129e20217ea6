"""Hold one WebNLG category out of training, then adapt to it on 200 pairs.

    python benchmarks/adaptation.py MASKED_PAIRS WORK_FOLDER [--category WrittenWork]

MASKED_PAIRS is `factscribe path masked_pairs`. The model without the category is kept in the work
folder, and is the way to tune for unseen domains without the test set.
"""

import argparse
import random
import time
from pathlib import Path

from modeling import Generator
from modeling.evaluation.entries import entries_of
from modeling.evaluation.metrics import bleu
from modeling.kg.pair_rows import pair_from_row
from modeling.storage.schemas import MASKED_PAIRS
from modeling.training.settings import ModelSettings
from modeling.training.train import train_model

ADAPTING_PAIRS = 200


def dev_bleu(model: Path, rows: list[dict]) -> float:
    entries = entries_of(
        pair_from_row(row | {"details": []}) for row in rows if row["split"] == "dev"
    )
    results = Generator.load(model).generate(entry.graph for entry in entries)
    return bleu([result.text for result in results], [entry.references for entry in entries])


def train(rows: list[dict], folder: Path, settings: ModelSettings) -> None:
    MASKED_PAIRS.write(f"{folder}-pairs", rows)
    train_model(f"{folder}-pairs", None, str(folder), settings)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("masked_pairs")
    arguments.add_argument("work", type=Path)
    arguments.add_argument("--category", default="WrittenWork")
    arguments.add_argument("--epochs", type=int, default=5, help="of the model to adapt")
    options = arguments.parse_args()
    rows = [row for row in MASKED_PAIRS.rows(options.masked_pairs) if row["split"] != "test"]
    held_out = [row for row in rows if row["category"] == options.category]
    others = [row for row in rows if row["category"] != options.category]
    base, adapted = options.work / "base", options.work / "adapted"
    if not (base / "training.json").exists():
        train(others, base, ModelSettings(epochs=options.epochs, dev_graphs=100))

    # No dev pairs go in, so nothing is chosen on the graphs that are scored.
    few = random.Random(0).sample(
        [row for row in held_out if row["split"] == "train"], ADAPTING_PAIRS
    )
    wall, cpu = time.monotonic(), time.process_time()
    train(few, adapted, ModelSettings(start_from=str(base)))
    print(f"adapting took {time.monotonic() - wall:.0f} s, {time.process_time() - cpu:.0f} CPU s")
    for name, scored in ((options.category, held_out), ("the other categories", others)):
        before, after = dev_bleu(base, scored), dev_bleu(adapted, scored)
        print(f"dev BLEU on {name}: {before:.1f} before, {after:.1f} after")


if __name__ == "__main__":
    main()
