"""The `gkb_dataset` job: infobox triples paired with the sentences that state them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.kg.names import fold
from modeling.storage.schemas import TRIPLE
from modeling.storage.tables import Table
from pipelines.parts import input_parts, summed
from pipelines.runner import RunnerSettings, start_job

CODE_VERSION = 2

TABLE = Table(
    pa.schema(
        [
            ("triples", pa.list_(TRIPLE)),
            ("text", pa.string()),
            ("split", pa.string()),
            # That of its weakest triple.
            ("confidence", pa.float64()),
            # The share of the text's content words that the triples account for. It is 1 as the
            # sentence is cut, and falls when a reviewer drops a triple.
            ("coverage", pa.float64()),
            ("page_id", pa.int64()),
            ("revision_id", pa.int64()),
            ("title", pa.string()),
            # Of the triples and the text, so the same pair has the same key in any dump.
            ("key", pa.string()),
            # As the article has it, before it was cut.
            ("sentence", pa.string()),
            ("subject_type", pa.string()),
            # The keys of the phrasebook's frames that it uses.
            ("frames", pa.list_(pa.string())),
            # Its test pairs are in the report: landmarks, or the topic that was asked for.
            ("is_scored", pa.bool_()),
        ]
    )
)

_ROWS_A_PART = 50_000


@dataclass(frozen=True)
class GkbSettings:
    infoboxes: tuple[str, ...] = ()
    """Only pages whose infobox is among these, like `building` or `Infobox film`. Empty is all."""
    min_confidence: float = 0.6
    reviewed_only: bool = False
    """Keep only the pairs that a reviewer has accepted."""

    def __post_init__(self) -> None:
        if isinstance(self.infoboxes, str):
            raise FactscribeError("infoboxes must be a list of infobox names")
        if not 0 <= self.min_confidence <= 1:
            raise FactscribeError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")


def build(
    articles: str,
    facts: str,
    corpus: str,
    phrasebook: str,
    out: str,
    settings: GkbSettings,
    runner: RunnerSettings,
) -> dict[str, Any]:
    from pipelines.gkb import stages
    from pipelines.mining.pages import Sources

    frames = stages.read_frames(phrasebook)
    with start_job(out, runner) as job:
        align = partial(
            stages.align_pages,
            sources=Sources(articles, facts, corpus),
            frames=frames,
            out=out,
            scratch=job.scratch,
            infoboxes=settings.infoboxes,
            min_confidence=settings.min_confidence,
        )
        counts = summed(job.map(align, input_parts(articles)))
        if not counts["candidates"]:
            return _nothing_found(out, settings, counts)
        stages.want_facts(job.scratch)
        job.map(partial(stages.gather_linked_facts, scratch=job.scratch), input_parts(facts))
        rows = _distinct(stages.with_second_hops(job.scratch, frames), counts)
        for number, batch in enumerate(iter(lambda: list(islice(rows, _ROWS_A_PART)), [])):
            counts["rows"] += TABLE.write(out, batch, number)
    return dict(counts)


def _nothing_found(out: str, settings: GkbSettings, counts: Counter[str]) -> dict[str, Any]:
    """A dump without infoboxes can still train a model. A topic that was asked for must exist."""
    if settings.infoboxes:
        raise FactscribeError(
            f"GKB is empty: {counts['topic_pages']:,} articles open with one of the infoboxes "
            f"{', '.join(settings.infoboxes)}, and no sentence of theirs states a fact"
        )
    return {**counts, "rows": TABLE.write(out, [])}


def _distinct(pairs: Iterator[dict[str, Any]], counts: Counter[str]) -> Iterator[dict[str, Any]]:
    """A text that two pages share would otherwise be both trained on and tested."""
    seen: set[bytes] = set()
    for pair in pairs:
        text = hashlib.sha256(fold(pair["text"]).encode()).digest()[:12]
        counts["dropped_duplicates"] += text in seen
        if text not in seen:
            seen.add(text)
            subjects = {triple["subject"] for triple in pair["triples"]}
            counts[pair["split"]] += 1
            counts["with_several_triples"] += len(pair["triples"]) > 1
            counts["with_second_hop"] += len(subjects) > 1
            yield {**pair, "key": _key(pair)}


def _key(pair: dict[str, Any]) -> str:
    lines = [pair["text"], *sorted("\t".join(triple.values()) for triple in pair["triples"])]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:20]
