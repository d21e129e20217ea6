"""Training pairs from a file or a folder."""

import hashlib
import os
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Pair
from modeling.kg.names import fold, predicate_phrase
from modeling.kg.readers import webnlg
from modeling.kg.readers.fields import SPLIT_SPELLINGS
from modeling.kg.readers.graphs import read_records
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import Invalid, Record
from modeling.kg.readers.source import extension
from modeling.storage import files

_EXTENSIONS = (".xml", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".parquet")
_NOT_DATA = (".", "~$", "__MACOSX")
# A date has to stay as the text may spell it.
_AS_WRITTEN = ReadOptions(dates="keep")


class DatasetFile(NamedTuple):
    location: str
    name: str
    """Its path inside the dataset, which is the same wherever the dataset lies."""
    split: str
    """What its name or folder says; empty if nothing."""


def read_pairs(source: str | os.PathLike[str]) -> list[Pair]:
    """Every pair in a file, or in a folder such as WebNLG's, in file order."""
    return [pair for pair, _ in licensed_pairs(os.fspath(source))]


def licensed_pairs(source: str) -> Iterator[tuple[Pair, str]]:
    """Each pair with the licence that its file gives it, if any."""
    for file in dataset_files(source):
        records = _records_with_texts(file.location)
        named = file.split or ("test" if webnlg.is_test_set(records) else "")
        categories = {record.category for record in records if record.licence == webnlg.LICENCE}
        subsets = webnlg.subsets(categories) if named == "test" else {}
        for number, record in enumerate(records, 1):
            split = _given_split(record) or named or stable_split(record.graph)
            subset = subsets.get(record.category, "")
            entry = f"{file.name}#{number}"
            for text in record.texts:
                yield (
                    Pair(record.graph, text, split, entry, record.category, subset),
                    record.licence,
                )


def dataset_files(source: str) -> list[DatasetFile]:
    try:
        fs, path = files.filesystem(source)
    except (ImportError, ValueError) as error:
        raise FactscribeError(f"the dataset {source} cannot be opened: {error}") from error
    if not fs.exists(path):
        raise FactscribeError(f"the dataset {source} does not exist")
    if not fs.isdir(path):
        # Only WebNLG's own layout says a split through the folders above a file.
        layout = re.search(r"/(train|dev)/\dtriples/[^/]*$", path)
        name = posixpath.basename(path)
        return [DatasetFile(source, name, _named_split(name, [layout[1]] if layout else [], ""))]
    names = _without_other_test_files(sorted(posixpath.relpath(p, path) for p in fs.find(path)))
    found = []
    for name in names:
        *folders, last = parts = name.split("/")
        if extension(last) in _EXTENSIONS and not any(p.startswith(_NOT_DATA) for p in parts):
            split = _named_split(last, folders, posixpath.basename(path))
            found.append(DatasetFile(files.join(source, name), name, split))
    if not found:
        raise FactscribeError(
            f"the folder {source} holds no files of pairs ({' '.join(_EXTENSIONS)})"
        )
    return found


def _without_other_test_files(names: list[str]) -> list[str]:
    """WebNLG's test folders repeat the test set in other forms."""
    official = {posixpath.dirname(name): name for name in names if name.endswith(webnlg.TEST_FILES)}
    if len(official) > 1:
        raise FactscribeError(
            f"{' and '.join(official.values())} belong to different WebNLG releases, whose splits "
            "overlap: give the folder of one release"
        )
    return [name for name in names if official.get(posixpath.dirname(name), name) == name]


def _named_split(name: str, folders: list[str], dataset: str) -> str:
    """The dataset's own name counts last: `training/pairs_test.csv` is not to be trained on."""
    stem = name.partition(".")[0]
    for word in (stem, *reversed(folders), *re.split(r"[\W_]", name), dataset):
        if word.lower() in SPLIT_SPELLINGS:
            return SPLIT_SPELLINGS[word.lower()]
    return ""


def _given_split(record: Record) -> str:
    if record.split and record.split.lower() not in SPLIT_SPELLINGS:
        raise FactscribeError(
            f"{record.where}: the split {record.split!r:.80} is not train, dev or test"
        )
    return SPLIT_SPELLINGS.get(record.split.lower(), "")


def _records_with_texts(location: str) -> list[Record]:
    records = []
    for record in read_records(location, _AS_WRITTEN):
        if isinstance(record, Invalid):
            raise FactscribeError(str(record))
        if record.texts:
            records.append(record)
        else:
            raise FactscribeError(
                f'{record.where}: a training pair needs a "text" beside its triples'
            )
    return records


def graph_hash(graph: Graph) -> int:
    """The same for the same facts, in any order or spelling."""
    rows = (
        (graph.entity(s).name, predicate_phrase(p), graph.entity(o).name)
        for s, p, o in graph.triples
    )
    canonical = "\n".join(sorted(fold("|".join(row)) for row in rows))
    return int.from_bytes(hashlib.sha256(canonical.encode()).digest()[:8])


def stable_split(graph: Graph) -> str:
    """80/10/10, by the graph alone, so that adding pairs never moves the others."""
    return {0: "test", 1: "dev"}.get(graph_hash(graph) % 10, "train")
