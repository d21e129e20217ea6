"""`text_pairs`: graphs with texts that state them, from WebNLG, the user's files and GKB."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.graph import SPLITS, Graph, Pair, Triple
from modeling.kg.names import fold
from modeling.kg.pair_rows import pair_to_row
from modeling.kg.readers.pairs import dataset_files, graph_hash, licensed_pairs, stable_split
from modeling.storage import files
from modeling.storage.schemas import TEXT_PAIRS

TABLE = TEXT_PAIRS
CODE_VERSION = 2
GKB_LICENCE = "CC BY-SA 4.0"
_GKB_USES = ("evaluate", "join", "replace")


@dataclass(frozen=True)
class PairSettings:
    gkb: str = "evaluate"
    """Only `evaluate` on GKB's test pairs, or also let it `join` or `replace` the other pairs."""
    gkb_min_coverage: float = 0.6
    """A GKB sentence that says much more than its triples would teach invention."""
    licence: str = "unspecified"
    """For pairs whose file does not give one."""
    resplit: bool = False
    """Pool all but the unseen test, and split it 80/10/10 by graph, as the GCP paper does."""
    commercial: bool = False
    """Pairs with a non-commercial licence only test the model, and WebNLG is not downloaded."""

    def __post_init__(self) -> None:
        if self.gkb not in _GKB_USES:
            raise FactscribeError(f"gkb must be one of {', '.join(_GKB_USES)}: got {self.gkb!r}")
        if not 0 <= self.gkb_min_coverage <= 1:
            raise FactscribeError("gkb_min_coverage must be between 0 and 1")
        if self.commercial and self.resplit:
            raise FactscribeError(
                "resplit could train on any pair, so it cannot go with commercial"
            )


class _Sourced(NamedTuple):
    pair: Pair
    licence: str
    source: int


def identify(sources: Sequence[str]) -> str:
    """A checksum of all that decides the pairs: the files' content, and the splits they name."""
    digest = hashlib.sha256()
    for number, source in enumerate(sources):
        for file in dataset_files(source):
            digest.update(f"{number} {file.split} ".encode())
            digest.update(hashlib.sha256(files.read_bytes(file.location)).digest())
    return digest.hexdigest()


def build(
    sources: Sequence[str], gkb: str | None, out: str, settings: PairSettings
) -> dict[str, Any]:
    if settings.gkb != "evaluate" and not gkb:
        raise FactscribeError(f'gkb = "{settings.gkb}" needs gkb_dataset, which is not built here')
    drops: Counter[str] = Counter()
    rows = [] if settings.gkb == "replace" else list(_source_pairs(sources, settings))
    if settings.commercial:
        usable = [row for row in rows if row.pair.split == "test" or not _is_restricted(row)]
        drops.update({"non_commercial": len(rows) - len(usable)} if len(usable) < len(rows) else {})
        rows = usable
    if settings.resplit:
        rows = _resplit(rows)
    if gkb:
        rows += _gkb_pairs(gkb, len(sources), settings, drops)
    rows = _with_every_split(_without_leaks(rows, drops))
    sizes = Counter(row.pair.split for row in rows)
    return {
        "rows": TABLE.write(out, (pair_to_row(row.pair, row.licence) for row in rows)),
        **{split: sizes[split] for split in SPLITS},
        "graphs": len({row.pair.entry for row in rows}),
        "training_licences": sorted({row.licence for row in rows if row.pair.split == "train"}),
        **{f"dropped_{reason}": count for reason, count in drops.items()},
    }


def _source_pairs(sources: Sequence[str], settings: PairSettings) -> Iterator[_Sourced]:
    for number, source in enumerate(sources):
        for pair, licence in licensed_pairs(source):
            # Two sources may hold files of one name.
            entry = f"{number + 1}:{pair.entry}" if len(sources) > 1 else pair.entry
            yield _Sourced(replace(pair, entry=entry), licence or settings.licence, number)


def _is_restricted(row: _Sourced) -> bool:
    return bool(re.search(r"\bNC\b|non-?commercial", row.licence, re.IGNORECASE))


def _resplit(rows: list[_Sourced]) -> list[_Sourced]:
    """Equal graphs share a split, even where a file lists them as separate entries."""
    seen = "seen" if any(row.pair.subset for row in rows) else ""

    def moved(pair: Pair) -> Pair:
        split = stable_split(pair.graph)
        return replace(pair, split=split, subset=seen if split == "test" else "")

    return [r if r.pair.subset == "unseen" else r._replace(pair=moved(r.pair)) for r in rows]


def _gkb_pairs(
    folder: str, source: int, settings: PairSettings, drops: Counter[str]
) -> Iterator[_Sourced]:
    from pipelines import gkb_dataset

    for number, row in enumerate(gkb_dataset.TABLE.rows(folder), 1):
        is_test = row["split"] == "test"
        if not row["is_scored"] if is_test else settings.gkb == "evaluate":
            continue
        if not is_test and row["coverage"] < settings.gkb_min_coverage:
            drops["gkb_low_coverage"] += 1
            continue
        graph = Graph(tuple(Triple(**triple) for triple in row["triples"]))
        subset = "gkb" if is_test else ""
        pair = Pair(graph, row["text"], row["split"], f"gkb#{number}", "GKB", subset)
        yield _Sourced(pair, GKB_LICENCE, source)


def _without_leaks(rows: list[_Sourced], drops: Counter[str]) -> list[_Sourced]:
    """Nothing that one source holds out is trained on through another.

    A source's own splits stand as they are, so that published scores stay comparable.
    """
    if len({row.source for row in rows}) < 2:
        return rows
    holders: defaultdict[int | str, set[int]] = defaultdict(set)
    for row in rows:
        if row.pair.split != "train":
            for key in _keys(row.pair):
                holders[key].add(row.source)
    kept = []
    for row in rows:
        if row.pair.split == "train" and any(holders[k] - {row.source} for k in _keys(row.pair)):
            drops["held_out_elsewhere"] += 1
        else:
            kept.append(row)
    return kept


def _keys(pair: Pair) -> tuple[int, str]:
    return graph_hash(pair.graph), "".join(filter(str.isalnum, fold(pair.text)))


def _with_every_split(rows: list[_Sourced]) -> list[_Sourced]:
    """Training stops on dev and the report needs test, so a missing one is taken from train."""
    missing = [split for split in ("dev", "test") if all(r.pair.split != split for r in rows)]
    if not missing and any(row.pair.split == "train" for row in rows):
        return rows
    hashes = [graph_hash(row.pair.graph) if row.pair.split == "train" else None for row in rows]
    graphs = sorted({value for value in hashes if value is not None})
    if len(graphs) <= len(missing):
        raise FactscribeError(
            f"the dataset has {len(graphs)} training graphs, and needs {len(missing) + 1}. "
            "A file or folder named test or dev is held out whole"
        )
    share = max(1, len(graphs) // 10)
    moved = {
        value: split
        for place, split in enumerate(missing)
        for value in graphs[place * share : (place + 1) * share]
    }
    return [
        row._replace(pair=replace(row.pair, split=moved[value])) if value in moved else row
        for row, value in zip(rows, hashes, strict=True)
    ]
