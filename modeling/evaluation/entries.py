"""What is scored: entries with their references, and a system's output for each."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from modeling.errors import FactscribeError
from modeling.generation import Generation, Mention
from modeling.kg.graph import Graph, Pair
from modeling.masking.matching import mention_order


@dataclass(frozen=True, eq=False)
class Entry:
    references: tuple[str, ...]
    graph: Graph = Graph(())  # noqa: RUF009
    """Without triples where the references came without them."""
    category: str = ""
    subset: str = ""

    @cached_property
    def mention_orders(self) -> set[tuple[str, ...]]:
        return {mention_order(self.graph, text) for text in self.references} - {()}


@dataclass(frozen=True)
class Output:
    """A text, and whatever else its system tells about it."""

    text: str
    plan: tuple[str, ...] | None = None
    fallback: bool | None = None
    mentions: tuple[Mention, ...] = ()

    @classmethod
    def of(cls, generation: Generation) -> "Output":
        return cls(generation.text, generation.plan, generation.fallback, generation.mentions)


def entries_of(pairs: Iterable[Pair]) -> list[Entry]:
    """Gather the texts of each entry, in order of first appearance."""
    groups: dict[object, list[Pair]] = {}
    for pair in pairs:
        groups.setdefault((pair.entry, pair.graph.triples), []).append(pair)
    return [
        Entry(tuple(p.text for p in group), group[0].graph, group[0].category, group[0].subset)
        for group in groups.values()
    ]


def held_out_entries(pairs: str) -> tuple[str, list[Entry]]:
    """The split that a `text_pairs` folder is evaluated on, and its entries."""
    from modeling.kg.pair_rows import pair_from_row
    from modeling.storage.schemas import TEXT_PAIRS

    held_out = [pair_from_row(row) for row in TEXT_PAIRS.rows(pairs) if row["split"] != "train"]
    # GKB always has a test split. That must not hide a dataset that has only dev pairs.
    splits = {pair.split for pair in held_out if pair.subset != "gkb"}
    split = "dev" if splits == {"dev"} else "test"
    entries = entries_of(pair for pair in held_out if pair.split == split)
    if not entries:
        raise FactscribeError(f"{pairs} has no test or dev pairs to evaluate on")
    return split, entries


def shuffled(graphs: Sequence[Graph], seed: int) -> list[Graph]:
    shuffle = random.Random(seed).sample
    return [replace(g, triples=tuple(shuffle(g.triples, len(g.triples)))) for g in graphs]


def subsets(entries: Sequence[Entry]) -> dict[str, list[int]]:
    """The rows of each subset that has any. GKB stays out of `all`, to keep that comparable."""
    named = {
        name: [row for row, entry in enumerate(entries) if entry.subset == name]
        for name in ("seen", "unseen", "gkb")
    }
    everything = [row for row, entry in enumerate(entries) if entry.subset != "gkb"]
    found = {"all": everything or named["gkb"], **named}
    return {name: rows for name, rows in found.items() if rows}
