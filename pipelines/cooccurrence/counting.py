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


class _Counted(NamedTuple):
    """Distinct pairs, as positions in `words`."""

    words: pa.Array
    left: np.ndarray
    right: np.ndarray
    counts: np.ndarray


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
    return list(job.map_reduce(counter.scatter, list(enumerate(shards)), counter.merge).values())


def buckets_for(occurrences: int, pairs_per_task: int) -> int:
    return max(1, math.ceil(occurrences / pairs_per_task))


@dataclass(frozen=True)
class _Counter:
    read: Callable[[Any], Iterable[Pairs]]
    write: Callable[[pa.Table, str], dict[str, int]]
    scratch: str
    buckets: int
    min_count: int

    def scatter(self, numbered_shard: tuple[int, Any]) -> dict[str, list[Segment]]:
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
        segments = [self._read_segment(*segment) for group in references for segment in group]
        words, keys = _in_common_words(segments)
        counts = np.concatenate([segment.counts for segment in segments])
        del segments
        order = np.argsort(keys)
        keys, counts = keys[order], counts[order]
        del order
        firsts = _run_starts(keys)
        totals = np.add.reduceat(counts, firsts, dtype=np.int64)
        frequent = totals >= self.min_count
        table = _sorted_table(_compact(words, *_sides(keys[firsts[frequent]]), totals[frequent]))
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
                yield (
                    bucket,
                    _serialise(_compact(pairs.words, left[rows], right[rows], counts[rows])),
                )

    def _read_segment(self, shard: int, run: int, offset: int, length: int) -> _Counted:
        filesystem, path = files.filesystem(self._run_file(shard, run))
        data = filesystem.cat_file(path, start=offset, end=offset + length)
        words, *numbers = (cell.values for cell in pa.ipc.open_stream(data).read_next_batch())
        return _Counted(words, *(column.to_numpy() for column in numbers))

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


def _compact(words: pa.Array, left: np.ndarray, right: np.ndarray, counts: np.ndarray) -> _Counted:
    """With just the words that the pairs use."""
    used = np.zeros(len(words), bool)
    used[left] = used[right] = True
    positions = np.cumsum(used, dtype=np.int32) - 1
    return _Counted(words.filter(used), positions[left], positions[right], counts)


def _serialise(segment: _Counted) -> pa.Buffer:
    """As one row of lists, since the words are fewer than the pairs."""
    cells = [pa.ListArray.from_arrays([0, len(column)], column) for column in segment]
    batch = pa.record_batch(cells, segment._fields)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema, options=_IPC) as writer:
        writer.write_batch(batch)
    return sink.getvalue()


def _in_common_words(segments: list[_Counted]) -> Pairs:
    """The segments' keys over one list of words."""
    encoded = pa.chunked_array([segment.words for segment in segments]).dictionary_encode()
    places = (chunk.indices.to_numpy() for chunk in encoded.chunks)
    keys = [pair_keys(at[s.left], at[s.right]) for at, s in zip(places, segments, strict=True)]
    return Pairs(encoded.chunks[-1].dictionary, np.concatenate(keys))


def _sorted_table(pairs: _Counted) -> pa.Table:
    """Ranking the words once is far quicker than comparing the rows' strings."""
    ranks = pc.rank(pairs.words).to_numpy().astype(np.int32)
    order = np.argsort(pair_keys(ranks[pairs.left], ranks[pairs.right]))
    left, right = (pairs.words.take(side[order]) for side in (pairs.left, pairs.right))
    return pa.table({"left": left, "right": right, "count": pairs.counts[order]})
