"""A model's texts for the test set, kept with all that is needed to score and show them."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import pyarrow as pa

from modeling.evaluation.entries import Entry, Output, held_out_entries, shuffled, subsets
from modeling.generation import Mention
from modeling.kg.graph import Entity, Graph, Triple
from modeling.storage.schemas import TEXT_PAIRS
from modeling.storage.tables import Table

CODE_VERSION = 2
SHUFFLED = "shuffled"
_MENTION = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("term", pa.string())])
TABLE = Table(
    pa.schema(
        [
            *map(TEXT_PAIRS.schema.field, ("subset", "category", "triples", "details", "text")),
            # The input as text, where it is not triples.
            ("source", pa.string()),
            ("references", pa.list_(pa.string())),
            ("plan", pa.list_(pa.string())),
            ("fallback", pa.bool_()),
            ("mentions", pa.list_(_MENTION)),
        ]
    )
)


class Text(NamedTuple):
    entry: Entry
    output: Output
    source: str = ""


def generate_texts(model: str, pairs: str) -> list[Text]:
    """For the held-out graphs, and again for the seen ones with their triples shuffled."""
    from modeling.generator import Generator

    _, entries = held_out_entries(pairs)
    rows = subsets(entries)
    seen = [entries[row] for row in rows.get("seen", rows["all"])]
    graphs = shuffled([entry.graph for entry in seen], seed=1)
    entries += [replace(e, graph=g, subset=SHUFFLED) for e, g in zip(seen, graphs, strict=True)]
    generated = Generator.load(model).generate(entry.graph for entry in entries)
    return [Text(e, Output.of(g)) for e, g in zip(entries, generated, strict=True)]


def realise_texts(model: str, deep_graphs: str) -> list[Text]:
    from modeling.deep.realise import realise_split

    return [
        Text(Entry((reference,)), Output(text), source)
        for source, text, reference in zip(*realise_split(model, deep_graphs, "test"), strict=True)
    ]


def columns_of(entries: Sequence[Entry]) -> dict[str, list[int]]:
    """The rows of each subset. The shuffled ones come last, and count in no other."""
    given = sum(entry.subset != SHUFFLED for entry in entries)
    again = {SHUFFLED: list(range(given, len(entries)))} if given < len(entries) else {}
    return subsets(entries[:given]) | again


def write_texts(folder: str, texts: Sequence[Text]) -> int:
    return TABLE.write(folder, map(_to_row, texts))


def read_texts(folder: str, rows: Sequence[int] | None = None) -> list[Text]:
    table = TABLE.read(folder)
    return list(map(_from_row, (table.take(rows) if rows else table).to_pylist()))


def _to_row(text: Text) -> dict[str, Any]:
    entry = text.entry
    return {
        "subset": entry.subset,
        "category": entry.category,
        "triples": [triple._asdict() for triple in entry.graph.triples],
        "details": [{"term": term, **asdict(e)} for term, e in entry.graph.details.items()],
        "source": text.source,
        "references": entry.references,
        **asdict(text.output),
    }


def _from_row(row: dict[str, Any]) -> Text:
    graph = Graph(
        tuple(Triple(**triple) for triple in row["triples"]),
        {detail.pop("term"): Entity(**detail) for detail in row["details"]},
    )
    mentions = tuple(Mention(**mention) for mention in row["mentions"])
    return Text(
        Entry(tuple(row["references"]), graph, row["category"], row["subset"]),
        Output(row["text"], tuple(row["plan"] or ()), row["fallback"], mentions),
        row["source"],
    )
