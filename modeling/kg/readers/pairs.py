"""Training pairs from a file or a folder."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterator

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Pair
from modeling.kg.names import display_name, fold, predicate_phrase
from modeling.kg.readers import webnlg
from modeling.kg.readers.records import Record
from modeling.storage import files


def read_pairs(source: object) -> list[Pair]:
    """Every pair in a file or a WebNLG folder, in file order."""
    return [pair for pair, _ in licensed_pairs(str(source))]


def licensed_pairs(source: str) -> Iterator[tuple[Pair, str]]:
    for location, name in dataset_files(source):
        records = list(_records(location))
        if not records:
            raise FactscribeError(f"{location} holds no pairs")
        words = re.split(r"[\W_]|data", name.lower())
        named = next((split for split in ("train", "dev", "test") if split in words), "")
        subsets = webnlg.subsets({r.category for r in records}) if named == "test" else {}
        for number, r in enumerate(records, 1):
            split = r.split or named or stable_split(r.graph)
            for text in r.texts:
                subset = subsets.get(r.category, "")
                yield Pair(r.graph, text, split, f"{name}#{number}", r.category, subset), r.licence


def dataset_files(source: str) -> list[tuple[str, str]]:
    fs, path = files.filesystem(source)
    if not fs.exists(path):
        raise FactscribeError(f"the dataset {source} does not exist")
    if not fs.isdir(path):
        return [(source, posixpath.basename(path))]
    top = posixpath.dirname(path.rstrip("/"))
    found = sorted(p for p in fs.find(path) if p.endswith((".xml", ".jsonl")))
    official = {posixpath.dirname(p): p for p in found if p.endswith(webnlg.TEST_FILES)}
    found = [p for p in found if official.get(posixpath.dirname(p), p) == p]
    if not found:
        raise FactscribeError(f"the folder {source} holds no pairs")
    return [
        (files.join(source, posixpath.relpath(p, path)), posixpath.relpath(p, top)) for p in found
    ]


def graph_key(graph: Graph) -> str:
    rows = ((display_name(s), predicate_phrase(p), display_name(o)) for s, p, o in graph.triples)
    return "\n".join(sorted(fold("|".join(row)) for row in rows))


def stable_split(graph: Graph) -> str:
    bucket = int.from_bytes(hashlib.sha256(graph_key(graph).encode()).digest()[:8]) % 10
    return {0: "test", 1: "dev"}.get(bucket, "train")


def _records(location: str) -> Iterator[Record]:
    with files.open_bytes(location) as stream:
        if location.endswith(".xml"):
            yield from webnlg.read_webnlg(stream, location)
            return
        for number, line in enumerate(stream, 1):
            if line.strip():
                row = json.loads(line)
                texts = row.get("texts") or [row["text"]]
                extra = (row.get(key, "") for key in ("split", "category", "licence"))
                yield Record(
                    Graph.of(row["triples"]), f"{location}, line {number}", "", tuple(texts), *extra
                )
