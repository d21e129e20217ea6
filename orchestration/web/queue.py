"""What there is to review, least confident first: GKB's pairs, and the mined frames."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa

from assets.store.versions import Versions
from modeling.storage.tables import Table
from pipelines.gkb_review import aligned_pairs

_TEXTS = [(name, pa.string()) for name in ("key", "predicate", "frame", "example", "title")]
SHOWN_OF_FRAMES = Table(pa.schema([*_TEXTS, ("count", pa.int64()), ("score", pa.float64())]))


class Queue:
    def __init__(self, rows: pa.Table) -> None:
        self._rows = rows.sort_by([("confidence", "ascending"), ("key", "ascending")])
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


class Kind(NamedTuple):
    name: str
    asset: str
    read: Callable[[str], pa.Table]

    def queue(self, versions: Versions) -> Queue | None:
        # What was rejected stays on view, so that a reviewer can think again.
        built = versions.current(f"unreviewed_{self.asset}") or versions.current(self.asset)
        return _queue_of(self, versions.folder(built.recipe)) if built else None


def _frames(phrasebook: str) -> pa.Table:
    """A frame has a row for each type of subject. The one that most pages show stands for all."""
    rows = SHOWN_OF_FRAMES.read(phrasebook, SHOWN_OF_FRAMES.schema.names).sort_by("count")
    places = {key: place for place, key in enumerate(rows["key"].to_pylist())}
    distinct = rows.take(pa.array(list(places.values()), pa.int64()))
    return distinct.rename_columns({"score": "confidence", "example": "text"})


PAIRS = Kind("pairs", "gkb_dataset", aligned_pairs)
FRAMES = Kind("frames", "phrasebook", _frames)


def kind_of(key: str) -> Kind:
    return FRAMES if key.startswith("frame-") else PAIRS


@lru_cache(maxsize=2)
def _queue_of(kind: Kind, folder: str) -> Queue:
    return Queue(kind.read(folder))
