"""How often a draft still reads back after its graph has been changed to mean something else.

    python -m benchmarks.mutations MODEL PAIRS [--show]

PAIRS is a file or folder of pairs, such as WebNLG's dev split. Every draft that reads back as its
own graph is read against one mutant of each kind, with all the senses that the model has learned.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tabulate import tabulate

from modeling.evaluation.entries import entries_of
from modeling.kg.graph import Graph, Triple
from modeling.kg.readers.pairs import read_pairs
from modeling.masking.template import Template
from modeling.model_folder import Model
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.drafting.outline import Outline
from modeling.writing.drafting.reading import DraftReader
from modeling.writing.entities import Profiles


class Trial(NamedTuple):
    kind: str
    template: Template
    mutant: Graph
    is_accepted: bool


def mutants(graph: Graph, chance: random.Random) -> Iterator[tuple[str, Graph]]:
    one, *rest = chance.sample(graph.triples, len(graph.triples))
    subject, predicate, value = one
    changes = {"A triple is reversed": [Triple(value, predicate, subject), *rest]}
    if rest:
        other, *others = rest
        owner = chance.choice([term for term in graph.terms if term not in one[::2]] or [subject])
        changes |= {
            "Two predicates are swapped": [
                one._replace(predicate=other.predicate),
                other._replace(predicate=predicate),
                *others,
            ],
            "Two values are swapped": [
                one._replace(object=other.object),
                other._replace(object=value),
                *others,
            ],
            "A triple has another subject": [one._replace(subject=owner), *rest],
            "A triple is dropped": rest,
            "A triple is added": [one, *rest, one._replace(predicate=other.predicate)],
        }
    for kind, triples in changes.items():
        if set(triples) != set(graph.triples):
            yield kind, replace(graph, triples=tuple(dict.fromkeys(triples)))


def trials(model: Model, graphs: Sequence[Graph], seed: int = 1) -> Iterator[Trial]:
    composer, book, chance = model.composer(), Phrasebook(mined=model.mined), random.Random(seed)

    def accepted(templates: list[Template], graph: Graph) -> list[Template]:
        profiles = Profiles(graph, book, verbatim=False)
        wanted = composer.senses.all_of(profiles)
        return list(filter(DraftReader(wanted, profiles).read_back, templates))

    outlines = [Outline.planned(graph, composer.learned.planner) for graph in graphs]
    for graph, drafts in zip(graphs, model.drafter.drafts(outlines, verbatim=False), strict=True):
        for template in accepted([draft.template for draft in drafts], graph):
            for kind, mutant in mutants(graph, chance):
                yield Trial(kind, template, mutant, bool(accepted([template], mutant)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("pairs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the accepted mutants")
    options = parser.parse_args()
    graphs = [Graph(entry.graph.triples) for entry in entries_of(read_pairs(options.pairs))]
    verdicts = defaultdict(list)
    for trial in trials(Model.load(options.model), graphs, options.seed):
        verdicts[trial.kind].append(trial.is_accepted)
        if options.show and trial.is_accepted:
            words = (getattr(token, "term", token) for token in trial.template)
            print(
                f"{trial.kind}:", *words, "\n   ", "; ".join(map(" | ".join, trial.mutant.triples))
            )
    verdicts["All"] = [verdict for own in verdicts.values() for verdict in own]
    rows = [[kind, len(v), sum(v), f"{sum(v) / len(v):.2%}"] for kind, v in verdicts.items()]
    print(tabulate(rows, ["Change", "Mutants", "Accepted", "Share"], "github"))


if __name__ == "__main__":
    main()
