"""What the mined phrasebook is worth to the writer, and what it costs, by how much dump it had.

    python -m benchmarks.wikipedia_worth DATA [--split dev|test]

It reads the current profile's assets, and mines phrasebooks again from every tenth and every fourth
part of `articles`. The writer's written entries are off for BLEU, so that only the dump differs.
`--split dev` scores GKB's dev pages and WebNLG's dev set, for tuning.
"""

import argparse
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from tabulate import tabulate

from benchmarks.measuring import folder_of
from benchmarks.writer_scores import webnlg_entries
from modeling.evaluation.metrics import bleu
from modeling.generator import Generator
from modeling.kg.graph import Entity, Graph, Triple
from modeling.kg.names import predicate_key
from modeling.kg.readers import ReadOptions, read_graphs
from modeling.patterns.mined import Mined
from modeling.patterns.phrasebook import Phrasebook
from modeling.storage.tables import parts
from pipelines import gkb_dataset, infobox_triples, phrasebook
from pipelines.mining.leads import stated_in_lead
from pipelines.mining.pages import Page, SourcePart, Sources
from pipelines.runner import RunnerSettings

_TOP = 5
_SHARES = {"A tenth": 10, "A quarter": 4, "All": 1}

Scored = tuple[list[Graph], list[list[str]]]
"""Graphs, and the references of each."""


def mine(sources: Sources, catalog: str, step: int, work: Path) -> tuple[Mined, dict[str, Any]]:
    """Build both assets in this process from every so-manyth part, and give what they cost."""
    pages, facts, frames = (work / name for name in ("articles", "facts", "phrasebook"))
    pages.mkdir(parents=True)
    for part in map(Path, parts(sources.articles)[step // 2 :: step]):
        (pages / part.name).symlink_to(part)
    runner, settings, started = RunnerSettings(workers=1), phrasebook.PhrasebookSettings(), _cpu()
    found = infobox_triples.build(str(pages), catalog, str(facts), runner)
    read = _cpu()
    mined = phrasebook.build(str(pages), str(facts), sources.corpus, str(frames), settings, runner)
    return Mined.of_asset(str(frames)), {
        "Facts": found["rows"],
        "Sentences": mined["sentences"],
        "CPU s, facts": read - started,
        "CPU s, phrasebook": _cpu() - read,
        "Predicates with a frame": mined["predicates"],
    }


def _cpu() -> float:
    return sum(os.times()[:4])


def gkb_sets(folder: str, split: str) -> dict[str, Scored]:
    """The whole phrasebook chose the words that GKB keeps, so the uncut sentences count too."""
    rows = [row for row in gkb_dataset.TABLE.rows(folder) if row["split"] == split]
    graphs = [
        Graph(
            tuple(Triple(**triple) for triple in row["triples"]),
            {row["title"]: Entity(row["title"], row["subject_type"])},
        )
        for row in rows
    ]
    columns = {"GKB": "text", "GKB, uncut": "sentence"}
    return {name: (graphs, [[row[column]] for row in rows]) for name, column in columns.items()}


def webnlg_set(data: Path, split: str) -> Scored:
    entries = [e for e in webnlg_entries(data, split) if split == "dev" or e.subset == "unseen"]
    return [entry.graph for entry in entries], [list(entry.references) for entry in entries]


def bleu_scores(book: Phrasebook, sets: Mapping[str, Scored]) -> dict[str, float]:
    writer = Generator(phrasebook=book)
    return {
        f"BLEU {name}": bleu([each.text for each in writer.generate(graphs)], references)
        for name, (graphs, references) in sets.items()
    }


class Leads:
    """The held-out pages that have more facts than can be chosen."""

    def __init__(self, sources: Sources, split: str, folder: str) -> None:
        joined = (SourcePart(sources, part) for part in parts(sources.articles))
        read = (page for part in joined for page in part.pages(Counter()))
        self._pages = [page for page in read if page.split == split and len(page.facts) > _TOP]
        self._stated = [set(map(predicate_key, stated_in_lead(page))) for page in self._pages]
        ids, self._folder = {page.page_id for page in self._pages}, folder
        rows = infobox_triples.TABLE.rows(sources.facts)
        infobox_triples.TABLE.write(folder, (row for row in rows if row["page_id"] in ids))

    def alphabetical(self) -> float:
        return self._share(lambda page: sorted(fact.predicate for fact in page.facts)[:_TOP])

    def described(self, mined: Mined) -> float:
        """As `factscribe generate --max-facts 5` chooses."""
        options = ReadOptions(each_subject=True, max_facts=_TOP, importance=mined.importance)
        graphs = read_graphs(self._folder, options)
        chosen = {graph.triples[0].subject: graph.triples for graph in graphs}
        return self._share(lambda page: (each.predicate for each in chosen.get(page.title, ())))

    def _share(self, choose: Callable[[Page], Iterable[str]]) -> float:
        """The percentage of the predicates that the leads state."""
        found = (
            stated.intersection(map(predicate_key, choose(page)))
            for page, stated in zip(self._pages, self._stated, strict=True)
        )
        return 100 * sum(map(len, found)) / sum(map(len, self._stated))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    sources = Sources(*map(folder_of, ("articles", "infobox_triples", "masked_corpus")))
    sets = gkb_sets(folder_of("gkb_dataset"), options.split)
    sets["WebNLG"] = webnlg_set(options.data, options.split)
    with tempfile.TemporaryDirectory() as work:
        leads, catalog = Leads(sources, options.split, f"{work}/leads"), folder_of("entity_catalog")
        books: dict[str, tuple[Mined, dict[str, Any]]] = {"None": (Mined(), {})}
        books |= {name: mine(sources, catalog, n, Path(work, name)) for name, n in _SHARES.items()}
        rows = [
            {
                "Dump": name,
                **bleu_scores(Phrasebook(written=False, mined=mined), sets),
                "Lead's facts in the top five, %": leads.described(mined),
                **cost,
            }
            for name, (mined, cost) in books.items()
        ]
    print(tabulate(rows, "keys", "github", floatfmt=".1f"))
    print(f"The alphabetical choice has {leads.alphabetical():.1f}% of the leads' facts.")
    print(", ".join(f"{name} has {len(graphs):,} graphs" for name, (graphs, _) in sets.items()))


if __name__ == "__main__":
    main()
