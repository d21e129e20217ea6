"""GKB's pairs in the order of review: least confident first."""

from collections.abc import Container
from functools import lru_cache
from itertools import chain
from typing import Any

from assets.store.versions import Versions
from pipelines.gkb_review import aligned_pairs


class Queue:
    def __init__(self, gkb: str) -> None:
        self._pairs = aligned_pairs(gkb).sort_by(
            [("confidence", "ascending"), ("key", "ascending")]
        )
        self._keys: list[str] = self._pairs["key"].to_pylist()
        self.places = {key: place for place, key in enumerate(self._keys)}

    def pair(self, key: str) -> dict[str, Any]:
        return dict(self._pairs.slice(self.places[key], 1).to_pylist()[0])

    def next_key(self, decided: Container[str], after: str = "") -> str | None:
        """Past the end it starts again, with the pairs that were skipped."""
        start = self.places.get(after, -1) + 1
        keys = (self._keys[at] for at in chain(range(start, len(self._keys)), range(start)))
        return next((key for key in keys if key not in decided), None)


_queue_of = lru_cache(maxsize=1)(Queue)


def current_queue(versions: Versions) -> Queue | None:
    built = versions.current("gkb_dataset")
    return _queue_of(versions.folder(built.recipe)) if built else None
