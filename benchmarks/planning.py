"""How often each planner's order is that of some reference, without touching the test set.

    python benchmarks/planning.py "$(factscribe path masked_pairs)" \
        --embeddings "$(factscribe path transr_embeddings)"

Seen: fit on train, score on dev. Unseen: fit on half of the categories, score on the other half's
train and dev graphs, and swap. TransR has met those categories, so it is left out there.
"""

import argparse
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from modeling.embeddings.vectors import Embeddings
from modeling.kg.graph import Graph
from modeling.kg.pair_rows import pair_from_row
from modeling.planning.plan import Plan, Planner
from modeling.planning.registry import PLANNERS, fit_planner
from modeling.storage.schemas import MASKED_PAIRS


@dataclass
class PlannedGraph:
    graph: Graph
    split: str
    category: str
    plans: list[Plan] = field(default_factory=list)


def read_entries(folder: str) -> list[PlannedGraph]:
    """Train and dev graphs, with the plans of the texts in which every entity was found."""
    entries: dict[str, PlannedGraph] = {}
    for row in MASKED_PAIRS.rows(folder):
        if row["split"] != "test" and row["all_found"]:
            pair = pair_from_row(row)
            entry = entries.setdefault(
                pair.entry, PlannedGraph(pair.graph, pair.split, pair.category)
            )
            entry.plans.append(Plan(tuple(map(tuple, row["mention_order"]))))
    return list(entries.values())


def examples(entries: Iterable[PlannedGraph]) -> list[tuple[Graph, Plan]]:
    return [(e.graph, plan) for e in entries if e.split == "train" for plan in e.plans]


def matches(planner: Planner, entries: Iterable[PlannedGraph]) -> list[bool]:
    """From bare triples, as users give them."""
    return [
        planner.plans(Graph(entry.graph.triples))[0].order in {plan.order for plan in entry.plans}
        for entry in entries
        if len(entry.graph.triples) > 1
    ]


def held_out_matches(name: str, entries: list[PlannedGraph]) -> list[bool]:
    categories = sorted({entry.category for entry in entries})
    found = []
    for held_out in (categories[::2], categories[1::2]):
        planner = fit_planner(name, examples(e for e in entries if e.category not in held_out))
        found += matches(planner, (e for e in entries if e.category in held_out))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masked_pairs")
    parser.add_argument("--embeddings", required=True)
    arguments = parser.parse_args()
    entries = read_entries(arguments.masked_pairs)
    embeddings = Embeddings.load(arguments.embeddings)
    print("planner     seen (graphs)  unseen (graphs)  fit, CPU s  CPU ms a graph")
    for name in PLANNERS:
        started = time.process_time()
        planner = fit_planner(name, examples(entries), embeddings)
        fitted = time.process_time()
        seen = matches(planner, (entry for entry in entries if entry.split == "dev"))
        each = (time.process_time() - fitted) / len(seen) * 1000
        unseen = held_out_matches(name, entries)
        shares = "  ".join(
            f"{sum(hits) / len(hits):6.1%} ({len(hits):5})" for hits in (seen, unseen)
        )
        print(f"{name:10} {shares} {fitted - started:12.1f} {each:15.2f}")


if __name__ == "__main__":
    main()
