"""Texts for real graphs, drawn at random to be labelled, and the shares that their labels give.

    python -m benchmarks.real_graphs draw DATA --seed N [--count 150] [--model M] > sample.jsonl
    python -m benchmarks.real_graphs score benchmarks/labels/real_graphs.jsonl

DATA holds `graphs/`, from which `benchmarks/exports.py` makes the property graphs and records.
The seven sources get equal shares of a sample, and are read with no mapping or option.
`benchmarks/labels/README.md` has the rubric.
"""

import argparse
import json
import logging
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabulate import tabulate

from benchmarks.exports import export
from modeling import Generator, Graph
from modeling.kg.readers import ReadOptions, Record, read_records

_LEAST_FACTS = 2
"""A subject with one triple is only the far end of another entity's edge."""

Pools = dict[str, list[Record]]
"""A source's records, by the format that they were read from."""


def sources(graphs: Path, exported: Path) -> dict[str, Pools]:
    def read(*files: Path, **options: Any) -> list[Record]:
        records = read_records([str(file) for file in files], ReadOptions(**options))
        return [r for r in records if isinstance(r, Record) and r.graph.triples[_LEAST_FACTS - 1 :]]

    entities = sorted(graphs.glob("wikidata/*.ttl.gz"))
    return {
        "wikidata": {
            "Turtle": [r for f in entities for r in read(f, about=(f.name.split(".")[0],))],
            "triples": read(graphs / "wikidata-descriptions-dev.jsonl.gz"),
        },
        "dbpedia": {"N-Triples": list(filter(_has_own_facts, read(graphs / "dbpedia.nt.gz")))},
        "nobel": {"Turtle": read(graphs / "nobel.ttl.gz")},
        "museum": {"N-Triples": read(*sorted(graphs.glob("museum-*.nt.gz")))},
        "schema.org": {"JSON-LD": read(graphs / "schemaorg-examples.jsonl.gz")},
        **{
            source: {name: read(*files) for name, files in inputs.items()}
            for source, inputs in export(graphs, exported).items()
        },
    }


def _has_own_facts(record: Record) -> bool:
    return len({triple.object for triple in record.graph.triples}) >= _LEAST_FACTS + 1


def shares(sizes: dict[str, int], count: int) -> Iterator[tuple[str, int]]:
    """Equal ones, as far as the sizes allow."""
    for place, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        share = min(sizes[name], count // (len(sizes) - place))
        count -= share
        yield name, share


def draw(found: dict[str, Pools], count: int, seed: int) -> Iterator[tuple[str, str, Record]]:
    chance = random.Random(seed)
    sizes = {source: {name: len(pool) for name, pool in found[source].items()} for source in found}
    for source, own in shares({source: sum(sizes[source].values()) for source in found}, count):
        for name, share in shares(sizes[source], own):
            yield from ((source, name, r) for r in chance.sample(found[source][name], share))


def facts_of(graph: Graph) -> list[str]:
    return [
        " | ".join([graph.entity(s).name, p, graph.entity(o).name])
        + "".join(f" [{key}: {value}]" for key, value in qualifiers)
        for (s, p, o), qualifiers in graph.statements
    ]


def row(record: Record, text: str) -> dict[str, Any]:
    graph = record.graph
    topic = graph.entity(graph.topic or graph.triples[0].subject)
    known = {key: value for key, value in vars(topic).items() if value and key != "name"}
    if graph.cut_lists:
        known["has more values of"] = sorted({predicate for _, predicate in graph.cut_lists})
    return {"id": record.iri or record.id, **known, "facts": facts_of(graph), "text": text}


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
    parser.add_argument("--source", action="append", help="only this one; repeatable")
    options = parser.parse_args()
    if options.action == "score":
        print(score(options.path))
        return
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as exported:
        found = sources(options.path / "graphs", Path(exported))
    found = {source: found[source] for source in options.source or found}
    sample = list(draw(found, options.count, options.seed))
    texts = Generator.load(options.model).generate(record.graph for *_, record in sample)
    for (source, name, record), generation in zip(sample, texts, strict=True):
        labelled = {"source": source, "format": name, **row(record, generation.text)}
        print(json.dumps(labelled, ensure_ascii=False))


if __name__ == "__main__":
    main()
