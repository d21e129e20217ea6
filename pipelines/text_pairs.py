"""`text_pairs`: graphs with texts that state them, from WebNLG, the user's files and GKB."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import SPLITS, Graph, Pair, Triple
from modeling.kg.readers.pairs import dataset_files, licensed_pairs
from modeling.storage import files
from modeling.storage.pairs import pair_to_row
from modeling.storage.schemas import TEXT_PAIRS

TABLE = TEXT_PAIRS
CODE_VERSION = 1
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

    def __post_init__(self) -> None:
        if self.gkb not in _GKB_USES:
            raise FactscribeError(f"gkb must be one of {', '.join(_GKB_USES)}: got {self.gkb!r}")
        if not 0 <= self.gkb_min_coverage <= 1:
            raise FactscribeError("gkb_min_coverage must be between 0 and 1")


def identify(sources: Sequence[str]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        for location, _ in dataset_files(source):
            digest.update(hashlib.sha256(files.read_bytes(location)).digest())
    return digest.hexdigest()


def build(
    sources: Sequence[str], gkb: str | None, out: str, settings: PairSettings
) -> dict[str, Any]:
    pairs = [item for source in sources for item in licensed_pairs(source)]
    if gkb:
        pairs += _gkb_pairs(gkb, settings)
    rows = TABLE.write(out, (pair_to_row(p, licence or settings.licence) for p, licence in pairs))
    sizes = Counter(pair.split for pair, _ in pairs)
    return {"rows": rows, **{split: sizes[split] for split in SPLITS}}


def _gkb_pairs(folder: str, settings: PairSettings) -> Iterator[tuple[Pair, str]]:
    from pipelines import gkb_dataset

    for number, row in enumerate(gkb_dataset.TABLE.rows(folder)):
        held_out = row["split"] == "test"
        if held_out or (
            settings.gkb != "evaluate" and row["coverage"] >= settings.gkb_min_coverage
        ):
            graph = Graph(tuple(Triple(**triple) for triple in row["triples"]))
            subset = "gkb" if held_out else ""
            yield (
                Pair(graph, row["text"], row["split"], f"gkb#{number}", "GKB", subset),
                GKB_LICENCE,
            )
