"""Which facts an article's first paragraph states, and in what order."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from modeling.storage.tables import Table
from pipelines.mining.pages import Page
from pipelines.mining.values import find_value

_SUMS = ("pages", "stated", "ordered", "positions")
_COUNTS = Table(
    pa.schema(
        [("type", pa.string()), ("predicate", pa.string()), *((n, pa.float64()) for n in _SUMS)]
    )
)


def stated_in_lead(page: Page) -> list[str]:
    """The predicates whose values it holds, in the order of their first mention."""
    places: dict[str, tuple[int, int]] = {}
    for number, sentence in enumerate(page.sentences[: page.lead]):
        for fact in page.facts:
            for found in find_value(fact, sentence):
                place = number, found.start
                places[fact.predicate] = min(place, places.get(fact.predicate, place))
    return sorted(places, key=lambda predicate: places[predicate])


class LeadCounts:
    """For each type and predicate. The empty type stands for all."""

    def __init__(self) -> None:
        self._sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0] * len(_SUMS))

    @classmethod
    def read(cls, folder: str) -> "LeadCounts":
        counts = cls()
        for row in _COUNTS.rows(folder):
            counts._add((row["type"], row["predicate"]), [row[name] for name in _SUMS])
        return counts

    def add(self, page: Page) -> None:
        stated = stated_in_lead(page)
        for predicate in dict.fromkeys(fact.predicate for fact in page.facts):
            is_ordered = predicate in stated and len(stated) > 1
            position = stated.index(predicate) / (len(stated) - 1) if is_ordered else 0
            for kind in dict.fromkeys((page.subject_type, "")):
                self._add((kind, predicate), [1, predicate in stated, is_ordered, position])

    def write(self, folder: str, part: str) -> None:
        rows = (
            {"type": kind, "predicate": predicate, **dict(zip(_SUMS, sums, strict=True))}
            for (kind, predicate), sums in self._sums.items()
        )
        _COUNTS.write(folder, rows, part)

    def pages(self) -> dict[str, dict[str, int]]:
        """How many have each predicate, by type."""
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for (kind, predicate), sums in self._sums.items():
            found[predicate][kind] = int(sums[0])
        return found

    def importance(self, min_count: int) -> Iterator[dict[str, Any]]:
        """A type's share is drawn towards that of all types, where its pages are few."""
        for (kind, predicate), (pages, stated, *_) in sorted(self._sums.items()):
            if pages >= min_count:
                everywhere = self._sums["", predicate]
                share = (stated + everywhere[1] / (everywhere[0] + 1)) / (pages + 1)
                yield _row(kind, predicate, pages) | {"importance": round(share, 3)}

    def order(self, min_count: int) -> Iterator[dict[str, Any]]:
        for (kind, predicate), (*_, ordered, positions) in sorted(self._sums.items()):
            if ordered >= min_count:
                yield _row(kind, predicate, ordered) | {"position": round(positions / ordered, 3)}

    def _add(self, key: tuple[str, str], values: list[float]) -> None:
        self._sums[key] = [sum(pair) for pair in zip(self._sums[key], values, strict=True)]


def _row(kind: str, predicate: str, count: float) -> dict[str, Any]:
    return {"subject_type": kind or None, "predicate": predicate, "count": int(count)}
