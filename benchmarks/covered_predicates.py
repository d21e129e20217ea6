"""A trained model's texts for the predicates that its training covers, to be labelled.

    python -m benchmarks.covered_predicates draw PAIRS --model M --seed N > sample.jsonl
    python -m benchmarks.covered_predicates score benchmarks/labels/covered_predicates.jsonl

PAIRS are the training pairs. The sample has one of their triples for each covered predicate, and
two triples of one subject for each of 300 pairs of predicates. `benchmarks/labels/README.md` has
the rubric.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

from tabulate import tabulate

from modeling.generator import Generator
from modeling.kg.graph import Triple
from modeling.kg.names import predicate_key
from modeling.kg.readers.pairs import read_pairs
from modeling.model_folder import Model
from modeling.patterns.phrasebook import Phrasebook

_PAIRS_OF_PREDICATES = 300


def sample(triples: Iterable[Triple], chance: random.Random) -> Iterator[tuple[Triple, ...]]:
    by_subject, graphs = defaultdict(list), defaultdict(list)
    for triple in sorted(triples):
        by_subject[triple.subject].append(triple)
    for own in by_subject.values():
        for graph in (*combinations(own, 1), *combinations(own, 2)):
            predicates = tuple(sorted({predicate_key(triple.predicate) for triple in graph}))
            if len(predicates) == len(graph):
                graphs[predicates].append(graph)
    singles, pairs = (sorted(key for key in graphs if len(key) == size) for size in (1, 2))
    for key in (*singles, *chance.sample(pairs, min(len(pairs), _PAIRS_OF_PREDICATES))):
        yield chance.choice(graphs[key])


def draw(pairs: Path, folder: str, seed: int) -> Iterator[dict[str, object]]:
    model = Model.load(folder)
    covers = model.drafter.learned.relations.covers
    triples = {triple for pair in read_pairs(pairs) for triple in pair.graph.triples}
    covered = (triple for triple in triples if covers(predicate_key(triple.predicate)))
    graphs = list(sample(covered, random.Random(seed)))
    results = Generator(model.composer(), Phrasebook(mined=model.mined)).generate(graphs)
    for number, (graph, result) in enumerate(zip(graphs, results, strict=True), 1):
        yield {"id": number, "facts": list(map(" | ".join, graph)), "text": result.text}


def score(path: Path) -> str:
    verdicts = defaultdict(list)
    for label in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        verdicts[len(label["facts"])].append(label["false"])
    rows = [[size, len(own), sum(own)] for size, own in sorted(verdicts.items())]
    return tabulate(rows, ["Predicates", "Texts", "False or misleading"], "github")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=("draw", "score"))
    parser.add_argument("path", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.action == "score":
        print(score(options.path))
    elif not options.model:
        parser.error("draw needs --model")
    else:
        for row in draw(options.path, options.model, options.seed):
            print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
