"""Counting pairs of strings across shards, in memory that no key's frequency can raise.

A map task counts its own pairs as integers, and writes them as one file with a segment for each
bucket. A pair's bucket is a hash of both its strings, so `the` is spread over all buckets, and
`of the` reaches its reducer once for each run. Beam groups the segments' positions by bucket.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modeling.storage import files
from pipelines.runner import Job

Segment = list[int]
"""The shard and run that name a scratch file, then an offset and a length in it."""

_SHIFT = 32
_IPC = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)


class Pairs(NamedTuple):
    """Occurrences of pairs. A key is two positions in `words`, joined by `pair_keys`."""

    words: pa.Array
    keys: np.ndarray


def pair_keys(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    keys = left.astype(np.int64)
    keys <<= _SHIFT
    keys |= right
    return keys


def count_pairs(
    job: Job,
    read: Callable[[Any], Iterable[Pairs]],
    shards: Sequence[Any],
    write: Callable[[pa.Table, str], dict[str, int]],
    buckets: int,
    min_count: int = 1,
) -> list[dict[str, int]]:
    """Count what `read(shard)` yields, and call `write(table, part name)` for each bucket.

    The table has `left`, `right` and `count`, sorted. Returns what `write` returns, with the
    numbers of `occurrences` and of `dropped_rare_pairs`.
    """
    counter = _Counter(read, write, job.scratch, buckets, min_count)
    return list(job.map_reduce(counter.split, list(enumerate(shards)), counter.merge).values())


def buckets_for(occurrences: int, pairs_per_task: int) -> int:
    return max(1, math.ceil(occurrences / pairs_per_task))


@dataclass(frozen=True)
class _Counter:
    read: Callable[[Any], Iterable[Pairs]]
    write: Callable[[pa.Table, str], dict[str, int]]
    scratch: str
    buckets: int
    min_count: int

    def split(self, numbered_shard: tuple[int, Any]) -> dict[str, list[Segment]]:
        number, shard = numbered_shard
        segments: dict[str, list[Segment]] = {}
        for run, pairs in enumerate(self.read(shard)):
            data = bytearray()
            for bucket, segment in self._segments(pairs):
                segments.setdefault(f"{bucket:05}", []).append(
                    [number, run, len(data), len(segment)]
                )
                data += segment
            files.write_bytes(self._run_file(number, run), bytes(data))
        return segments

    def merge(self, bucket: str, references: list[list[Segment]]) -> dict[str, int]:
        batches = [self._read_segment(*segment) for group in references for segment in group]
        words, keys = _in_common_words(batches)
        counts = np.concatenate([batch["count"].to_numpy() for batch in batches])
        del batches
        order = np.argsort(keys)
        keys, counts = keys[order], counts[order]
        del order
        firsts = _run_starts(keys)
        totals = np.add.reduceat(counts, firsts, dtype=np.int64)
        frequent = totals >= self.min_count
        left, right = _sides(keys[firsts[frequent]])
        table = pa.table(
            {"left": words.take(left), "right": words.take(right), "count": totals[frequent]}
        )
        return {
            **self.write(table, bucket),
            "occurrences": int(totals.sum()),
            "dropped_rare_pairs": len(totals) - len(table),
        }

    def _segments(self, pairs: Pairs) -> Iterator[tuple[int, pa.Buffer]]:
        pairs.keys.sort()
        firsts = _run_starts(pairs.keys)
        counts = np.diff(firsts, append=len(pairs.keys)).astype(np.int32)
        left, right = _sides(pairs.keys[firsts])
        buckets = _buckets(pairs.words, left, right, self.buckets)
        order = np.argsort(buckets, kind="stable")
        for bucket, rows in enumerate(np.split(order, np.cumsum(np.bincount(buckets))[:-1])):
            if len(rows):
                yield bucket, _serialise(pairs.words, left[rows], right[rows], counts[rows])

    def _read_segment(self, shard: int, run: int, offset: int, length: int) -> pa.RecordBatch:
        filesystem, path = files.filesystem(self._run_file(shard, run))
        data = filesystem.cat_file(path, start=offset, end=offset + length)
        return pa.ipc.open_stream(data).read_next_batch()

    def _run_file(self, shard: int, run: int) -> str:
        return files.join(self.scratch, "runs", f"{shard}-{run}.arrows")


def _sides(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return (keys >> _SHIFT).astype(np.int32), keys.astype(np.int32)


def _run_starts(sorted_keys: np.ndarray) -> np.ndarray:
    changes = np.ones(len(sorted_keys), bool)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=changes[1:])
    return np.flatnonzero(changes)


def _buckets(words: pa.Array, left: np.ndarray, right: np.ndarray, count: int) -> np.ndarray:
    hashes = np.fromiter(map(zlib.crc32, words.cast(pa.binary()).to_pylist()), np.uint32)
    mixed = (hashes * np.uint32(0x9E3779B1))[left] + hashes[right]
    mixed *= np.uint32(0x85EBCA6B)
    return ((mixed >> 8) % count).astype(np.min_scalar_type(count))


def _serialise(words: pa.Array, left: np.ndarray, right: np.ndarray, counts: np.ndarray) -> Any:
    """A segment carries just the words that it uses."""
    columns = {}
    for name, ids in (("left", left), ("right", right)):
        used = np.zeros(len(words), bool)
        used[ids] = True
        positions = np.cumsum(used, dtype=np.int32) - 1
        columns[name] = pa.DictionaryArray.from_arrays(
            positions[ids], words.filter(used), safe=False
        )
    batch = pa.record_batch({**columns, "count": counts})
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema, options=_IPC) as writer:
        writer.write_batch(batch)
    return sink.getvalue()


def _in_common_words(batches: list[pa.RecordBatch]) -> tuple[pa.Array, np.ndarray]:
    """The segments' keys over one sorted list of words, so that sorted keys are sorted rows."""
    columns = [batch[side] for batch in batches for side in ("left", "right")]
    encoded = pa.concat_arrays([column.dictionary for column in columns]).dictionary_encode()
    order = pc.sort_indices(encoded.dictionary).to_numpy()
    ranks = np.argsort(order).astype(np.int32)[encoded.indices.to_numpy()]
    tables = np.split(ranks, np.cumsum([len(column.dictionary) for column in columns]))
    ids = (table[c.indices.to_numpy()] for table, c in zip(tables, columns, strict=False))
    keys = [pair_keys(left, right) for left, right in zip(ids, ids, strict=True)]
    return encoded.dictionary.take(order), np.concatenate(keys)
