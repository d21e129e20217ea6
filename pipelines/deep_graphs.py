"""`deep_graphs`: deep dependency graphs and their sentences, from an SR11 or SR19 folder."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.deep import DEEP_GRAPHS
from modeling.kg.graph import SPLITS
from modeling.storage import files
from pipelines.deep.anonymise import anonymised
from pipelines.deep.entries import COMPACTED, ParsedSentence, compacted
from pipelines.deep.sr11 import read_sr11
from pipelines.deep.sr19 import read_sr19

CODE_VERSION = 1
TABLE = DEEP_GRAPHS
_SPLIT = re.compile(r"(?<![a-z])(train|dev|test)")
_T2 = "_deep.conllu"


def build(source: str, out: str, anonymise: bool, recogniser: str) -> dict[str, Any]:
    found = [(split, entry) for split, entries in _read(source) for entry in entries]
    sizes = Counter(split for split, _ in found)
    if missing := [split for split in SPLITS if not sizes[split]]:
        raise FactscribeError(
            f"{source} has no {' or '.join(missing)} graphs. It must be a folder with SR11's .hfg "
            "files, or with SR19's T2 and UD folders, whose files are named train, dev and test"
        )
    graphs = [compacted(entry) for _, entry in found]
    if anonymise:
        graphs = anonymised(graphs, recogniser)
    rows = (
        graph.to_row() | {"text": entry.text, "split": split}
        for graph, (split, entry) in zip(graphs, found, strict=True)
    )
    nodes = [node for graph in graphs for node in graph.nodes]
    types = Counter(node.placeholder.partition("_")[0] for node in nodes if node.placeholder)
    return {
        "rows": TABLE.write(out, rows),
        **{split: sizes[split] for split in SPLITS},
        "nodes": len(nodes),
        "edge_labels": len({edge.label for graph in graphs for edge in graph.edges}),
        "compacted_names": sum(COMPACTED in node.features for node in nodes),
        "placeholders": dict(types.most_common()),
    }


def file_names(source: str) -> list[str]:
    """The paths inside the folder. They say which split a file is."""
    fs, path = files.filesystem(source)
    names = sorted(posixpath.relpath(member, path) for member in fs.find(path))
    return [name for name in names if not re.search(r"(^|/)(\.|__MACOSX)", name)]


def _read(source: str) -> Iterator[tuple[str, list[ParsedSentence]]]:
    names = file_names(source)
    sentence_files = [files.join(source, n) for n in names if n.lower().endswith("sents.txt")]
    for name in names:
        location, lower = files.join(source, name), name.lower()
        if lower.endswith(_T2):
            yield _split(location, lower), read_sr19(location, _ud_file(source, name, names))
        elif lower.endswith(".hfg") and "shallow" not in lower:
            yield _split(location, lower), read_sr11(location, sentence_files)


def _split(location: str, name: str) -> str:
    if not (words := _SPLIT.findall(name)):
        raise FactscribeError(f"{location} must have train, dev or test in its name")
    return str(words[-1])


def _ud_file(source: str, graphs: str, names: list[str]) -> str:
    """The shallow track's files have the same names, in folders named T1."""
    wanted = posixpath.basename(graphs)[: -len(_T2)] + ".conllu"
    for name in names:
        folder, last = posixpath.split(name.lower())
        if last == wanted.lower() and posixpath.basename(folder).startswith("ud"):
            return files.join(source, name)
    raise FactscribeError(f"{source} has no UD/{wanted}, with the sentences of {graphs}")
