"""Pairs of tokens that stand within a window of each other: the work of COOC and of PRE."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modeling.errors import FactscribeError
from modeling.storage.schemas import COUNTED_TRIPLES, MASKED_PAIRS
from pipelines import masked_corpus
from pipelines.cooccurrence.counting import Pairs, buckets_for, count_pairs, pair_keys
from pipelines.mining.splits import held_out_pages
from pipelines.parts import footer, input_parts, pack, summed
from pipelines.runner import RunnerSettings, start_job

_SENTENCES_A_BATCH = 8192


class CorpusPart(NamedTuple):
    """A part of `masked_corpus` or of `masked_pairs`."""

    part: str
    is_pairs: bool


@dataclass(frozen=True)
class WindowSettings:
    window: int
    """The furthest that the object stands after the subject, within a sentence."""
    min_count: int
    pairs_per_task: int = 32_000_000
    """Bounds a worker's memory. The counts do not depend on it."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value < 1:
                raise FactscribeError(f"{name} must be 1 or more, not {value}")


@dataclass(frozen=True)
class Relation:
    predicate: str
    columns: tuple[str, ...]
    entities_only: bool
    """Whether words are left out before the window slides."""

    def pairs(self, sentences: Iterable[pa.ListArray], window: int) -> Pairs:
        tokens, lengths = zip(*map(self._sequences, sentences), strict=True)
        encoded = pa.concat_arrays(tokens).dictionary_encode()
        ids, sizes = encoded.indices.to_numpy(), np.concatenate(lengths)
        following = np.repeat(np.cumsum(sizes), sizes) - np.arange(1, len(ids) + 1)
        distances = range(1, min(window, following.max(initial=0)) + 1)
        keys = np.empty(np.minimum(following, window).sum(), np.int64)
        filled = 0
        for distance in distances:
            found = pair_keys(ids[:-distance], ids[distance:])[following[:-distance] >= distance]
            keys[filled : filled + len(found)] = found
            filled += len(found)
        return Pairs(encoded.dictionary, keys)

    def _sequences(self, sentences: pa.ListArray) -> tuple[pa.Array, np.ndarray]:
        tokens = sentences.flatten()
        if not self.entities_only:
            return tokens, np.diff(sentences.offsets.to_numpy())
        is_gid = pc.and_(pc.starts_with(tokens, "$"), pc.not_equal(tokens, "$"))
        owners = pc.list_parent_indices(sentences).filter(is_gid).to_numpy()
        return tokens.filter(is_gid), np.bincount(owners, minlength=len(sentences))


def count_windows(
    relation: Relation,
    corpus: str,
    masked_pairs: str,
    gkb: str | None,
    out: str,
    settings: WindowSettings,
    runner: RunnerSettings,
) -> dict[str, Any]:
    tasks, most_pairs = plan_tasks(relation, corpus, masked_pairs, settings)
    held_out = pa.array(held_out_pages(gkb), pa.int64())
    with start_job(out, runner) as job:
        results = count_pairs(
            job,
            partial(_read, relation=relation, held_out=held_out, settings=settings),
            tasks,
            partial(_write, predicate=relation.predicate, out=out),
            buckets_for(most_pairs, settings.pairs_per_task),
            settings.min_count,
        )
    metadata = summed(results)
    if not metadata["rows"]:
        raise FactscribeError(
            f"no {relation.predicate} pair occurs {settings.min_count} or more times in {corpus} "
            "and the training texts: use more text, or a lower min_count"
        )
    return {**metadata, "held_out_pages": len(held_out)}


def plan_tasks(
    relation: Relation, corpus: str, masked_pairs: str, settings: WindowSettings
) -> tuple[list[list[CorpusPart]], int]:
    """The sources of each task, and an upper bound on the pairs in all of them."""
    sources = [CorpusPart(part, is_pairs=False) for part in input_parts(corpus)]
    sources += [CorpusPart(part, is_pairs=True) for part in input_parts(masked_pairs)]
    sizes = [_tokens_in(source.part, relation.columns) * settings.window for source in sources]
    return pack(sources, sizes, settings.pairs_per_task), sum(sizes)


def _tokens_in(part: str, columns: tuple[str, ...]) -> int:
    metadata = footer(part)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (group.column(at) for group in groups for at in range(group.num_columns))
    return sum(
        chunk.num_values for chunk in chunks if chunk.path_in_schema.split(".")[0] in columns
    )


def _read(
    sources: list[CorpusPart],
    relation: Relation,
    held_out: pa.Array,
    settings: WindowSettings,
) -> Iterator[Pairs]:
    """In runs of bounded size, however large a part is."""
    run: list[pa.ListArray] = []
    size = 0
    for part, is_pairs in sources:
        for sentences in _training_sentences(part, is_pairs, relation.columns, held_out):
            run.append(sentences)
            size += len(sentences.flatten()) * settings.window
            if size > settings.pairs_per_task:
                yield relation.pairs(run, settings.window)
                run, size = [], 0
    if run:
        yield relation.pairs(run, settings.window)


def _training_sentences(
    part: str, is_pairs: bool, columns: tuple[str, ...], held_out: pa.Array
) -> Iterator[pa.ListArray]:
    if is_pairs:
        for batch in MASKED_PAIRS.part_batches(part, [*columns, "split"], _SENTENCES_A_BATCH):
            train = batch.filter(pc.equal(batch["split"], "train"))
            yield from (train[column].flatten() for column in columns)
    else:
        table = masked_corpus.TABLE
        for batch in table.part_batches(part, [*columns, "page_id"], _SENTENCES_A_BATCH):
            allowed = batch.filter(pc.invert(pc.is_in(batch["page_id"], held_out)))
            yield from (allowed[column] for column in columns)


def _write(counts: pa.Table, part: str, predicate: str, out: str) -> dict[str, int]:
    triples = counts.rename_columns({"left": "subject", "right": "object"})
    triples = triples.append_column("predicate", pa.repeat(predicate, len(triples)))
    return {"rows": COUNTED_TRIPLES.write(out, triples, part)}
