"""GKB's pairs in the order of review: least confident first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import pyarrow as pa

from assets.store.versions import Versions
from pipelines.gkb_review import aligned_pairs


class Queue:
    def __init__(self, gkb: str) -> None:
        self._rows = aligned_pairs(gkb).sort_by([("confidence", "ascending"), ("key", "ascending")])
        self._keys: list[str] = self._rows["key"].to_pylist()
        self.places = {key: place for place, key in enumerate(self._keys)}

    def rows(self, keys: Iterable[str]) -> list[dict[str, Any]]:
        """Of those keys that are in the queue."""
        places = [self.places[key] for key in keys if key in self.places]
        return list(self._rows.take(pa.array(places, pa.int64())).to_pylist())

    def keys_after(self, key: str) -> Iterator[str]:
        """Past the end it starts again, with those that were skipped."""
        start = self.places.get(key, -1) + 1
        return (self._keys[at] for at in chain(range(start, len(self._keys)), range(start)))


_queue_of = lru_cache(maxsize=1)(Queue)


def current_queue(versions: Versions) -> Queue | None:
    built = versions.current("gkb_dataset")
    return _queue_of(versions.folder(built.recipe)) if built else None
