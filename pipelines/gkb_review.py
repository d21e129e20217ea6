"""Applying people's decisions to aligned pairs. It reads only the pairs, never Wikipedia."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import pyarrow as pa

from modeling.kg.graph import Triple
from modeling.storage import files
from modeling.storage.tables import parts
from pipelines.gkb_dataset import TABLE
from pipelines.mining.frames import KEY_PREFIX
from pipelines.mining.splits import PAGES, PAGES_FOLDER
from pipelines.parts import part_name

ACCEPTED, REJECTED = "accepted", "rejected"
_ALIGNED_FOLDER = "aligned"


class Decision(NamedTuple):
    verdict: str | None = None
    dropped: tuple[Triple, ...] = ()
    """Triples that the sentence does not state."""


def apply_decisions(
    aligned: str, out: str, decisions: Mapping[str, Decision], reviewed_only: bool
) -> dict[str, Any]:
    """Write the version of `gkb_dataset` that follows from an unreviewed one."""
    counts = Counter(rows=0)
    for part in parts(aligned):
        pairs = TABLE.read_part(part)
        # Rejected pairs stay on view there, so that a reviewer can think again.
        TABLE.write(files.join(out, _ALIGNED_FOLDER), pairs, part_name(part))
        kept = _kept(pairs.to_pylist(), decisions, reviewed_only, counts)
        rows = TABLE.write(out, kept, part_name(part))
        counts["rows"] += rows
    PAGES.write(files.join(out, PAGES_FOLDER), PAGES.read(files.join(aligned, PAGES_FOLDER)))
    on_pairs = sum(not key.startswith(KEY_PREFIX) for key in decisions)
    return {**counts, "decisions_without_a_pair": on_pairs - counts["decisions"]}


def aligned_pairs(gkb: str) -> pa.Table:
    """The pairs of any version of `gkb_dataset`, as they were before review."""
    aligned = files.join(gkb, _ALIGNED_FOLDER)
    return TABLE.read(aligned if parts(aligned) else gkb)


def _kept(
    pairs: Iterable[dict[str, Any]],
    decisions: Mapping[str, Decision],
    reviewed_only: bool,
    counts: Counter[str],
) -> Iterator[dict[str, Any]]:
    for pair in pairs:
        verdict, dropped = decisions.get(pair["key"], Decision())
        triples = [triple for triple in pair["triples"] if Triple(**triple) not in dropped]
        counts["decisions"] += pair["key"] in decisions
        # A pair falls with one of its frames, unless it has a verdict of its own.
        on_frames = (decisions.get(key, Decision()).verdict for key in pair["frames"] or ())
        if verdict == REJECTED or not triples or (not verdict and REJECTED in on_frames):
            counts["dropped_rejected"] += 1
        elif reviewed_only and verdict != ACCEPTED:
            counts["dropped_unreviewed"] += 1
        else:
            counts[pair["split"]] += 1
            counts["accepted"] += verdict == ACCEPTED
            counts["dropped_triples"] += len(dropped)
            # The table does not say which words each triple covered, so they share alike.
            coverage = round(pair["coverage"] * len(triples) / len(pair["triples"]), 3)
            yield {**pair, "triples": triples, "coverage": coverage}
