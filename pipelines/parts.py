"""The Parquet parts that a job takes as its shards."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from modeling.errors import FactscribeError
from modeling.storage import files
from modeling.storage.tables import parts

Item = TypeVar("Item")


def input_parts(folder: str) -> list[str]:
    if found := parts(folder):
        return found
    raise FactscribeError(f"{folder} holds no table: build that asset first")


def part_name(part: str) -> str:
    """What `Table.write` takes to give an output part the name of an input part."""
    return posixpath.basename(part).removeprefix("part-").removesuffix(".parquet")


def footer(part: str) -> pq.FileMetaData:
    """A part's sizes, without reading its rows."""
    with files.open_bytes(part) as stream:
        try:
            return pq.read_metadata(stream)
        except pa.ArrowInvalid as error:
            raise FactscribeError(f"{part} is damaged: {error}") from error


def pack(items: Sequence[Item], sizes: Sequence[int], capacity: int) -> list[list[Item]]:
    """Neighbours in groups up to a size, so that thousands of small parts make few tasks."""
    groups: list[list[Item]] = []
    load = 0
    for item, size in zip(items, sizes, strict=True):
        if not groups or load + size > capacity:
            groups.append([])
            load = 0
        groups[-1].append(item)
        load += size
    return groups


def summed(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for part_counts in counts:
        totals.update(part_counts)
    return totals
