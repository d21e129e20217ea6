"""Texts for real graphs, drawn at random to be labelled, and the shares that their labels give.

    python benchmarks/real_graphs.py draw DATA --seed N [--count 150] [--model M] > sample.jsonl
    python benchmarks/real_graphs.py score benchmarks/labels/real_graphs.jsonl

DATA holds `graphs/`. The sources get equal shares of a sample, as far as their sizes allow, and
are read with no mapping. `benchmarks/labels/README.md` has the rubric.
"""

import argparse
import json
import logging
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabulate import tabulate

from modeling import Generator, Graph
from modeling.kg.readers import ReadOptions, Record, read_records

_LEAST_FACTS = 2
"""A subject with one triple is only the far end of another entity's edge."""


def sources(graphs: Path) -> dict[str, list[Record]]:
    def read(*files: Path, **options: Any) -> list[Record]:
        records = read_records([str(file) for file in files], ReadOptions(**options))
        return [r for r in records if isinstance(r, Record) and r.graph.triples[_LEAST_FACTS - 1 :]]

    exports = sorted(graphs.glob("wikidata/*.ttl.gz"))
    return {
        "wikidata-exports": [r for f in exports for r in read(f, about=(f.name.split(".")[0],))],
        "wikidata-triples": read(graphs / "wikidata-descriptions-dev.jsonl.gz"),
        "dbpedia": [r for r in read(graphs / "dbpedia.nt.gz") if _has_own_facts(r.graph)],
        "nobel": read(graphs / "nobel.ttl.gz"),
        "museum": read(*sorted(graphs.glob("museum-*.nt.gz"))),
        "schema.org": read(graphs / "schemaorg-examples.jsonl.gz"),
    }


def _has_own_facts(graph: Graph) -> bool:
    return len({triple.object for triple in graph.triples}) >= _LEAST_FACTS + 1


def draw(found: dict[str, list[Record]], count: int, seed: int) -> Iterator[tuple[str, Record]]:
    chance = random.Random(seed)
    for place, (name, records) in enumerate(sorted(found.items(), key=lambda s: len(s[1]))):
        share = min(len(records), count // (len(found) - place))
        count -= share
        yield from ((name, record) for record in chance.sample(records, share))


def row(source: str, record: Record, text: str) -> dict[str, Any]:
    graph = record.graph
    facts = [
        " | ".join([graph.entity(s).name, p, graph.entity(o).name])
        + "".join(f" [{key}: {value}]" for key, value in qualifiers)
        for (s, p, o), qualifiers in graph.statements
    ]
    topic = graph.entity(graph.topic or graph.triples[0].subject)
    known = {key: value for key, value in vars(topic).items() if value and key != "name"}
    return {"source": source, "id": record.iri or record.id, **known, "facts": facts, "text": text}


def score(path: Path) -> str:
    groups = defaultdict(list)
    for label in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        groups[label["source"]].append(label)
    groups["all"] = [label for labels in list(groups.values()) for label in labels]
    rows = [
        [name, len(own), sum(x["publishable"] for x in own), sum(x["false"] for x in own)]
        for name, own in groups.items()
    ]
    return tabulate(rows, ["Source", "Texts", "Fit to publish", "False or misleading"], "github")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=("draw", "score"))
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--model", default="patterns")
    options = parser.parse_args()
    if options.action == "score":
        print(score(options.path))
        return
    logging.disable(logging.WARNING)
    sample = list(draw(sources(options.path / "graphs"), options.count, options.seed))
    texts = Generator.load(options.model).generate(record.graph for _, record in sample)
    for (source, record), generation in zip(sample, texts, strict=True):
        print(json.dumps(row(source, record, generation.text), ensure_ascii=False))


if __name__ == "__main__":
    main()
