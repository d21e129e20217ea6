"""Which predicates a new phrasebook words otherwise than the one that it replaces."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage.schemas import FRAMES


def wording_changes(
    rows: Iterable[Mapping[str, Any]], previous: str | None
) -> Iterator[dict[str, Any]]:
    """By each predicate's best frame. A first phrasebook has none."""
    before: dict[str, str] | None = None
    with suppress(FactscribeError, OSError):  # The earlier version has not been verified.
        before = _best(FRAMES.rows(previous)) if previous else None
    if before is None:
        return
    after = _best(rows)
    for predicate in sorted(before.keys() | after.keys()):
        if before.get(predicate) != after.get(predicate):
            yield {
                "predicate": predicate,
                "before": before.get(predicate),
                "after": after.get(predicate),
            }


def after_review(
    changes: Iterable[Mapping[str, Any]], kept: Iterable[Mapping[str, Any]]
) -> Iterator[dict[str, Any]]:
    """A rejected frame is mined again from every dump, and must not be reported as new."""
    best = _best(kept)
    for change in changes:
        if (after := best.get(change["predicate"])) != change["before"]:
            yield {**change, "after": after}


def _best(rows: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    best: dict[str, str] = {}
    for row in rows:
        best.setdefault(row["predicate"], row["frame"])
    return best
