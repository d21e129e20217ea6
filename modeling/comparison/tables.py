"""What a table of results is made of."""

from collections.abc import Mapping
from dataclasses import dataclass

from modeling.comparison.texts import SHUFFLED
from modeling.evaluation import labels

COLUMNS = {**labels.SUBSETS, SHUFFLED: "Shuffled"}


@dataclass(frozen=True)
class Note:
    """Shown only when all the rows that it is about are."""

    about: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Layout:
    name: str
    title: str
    note: str
    rows: tuple[str, ...]
    against: str
    """The row that the others are tested against."""
    columns: tuple[str, ...]
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Published:
    paper: str
    split: str
    figures: Mapping[str, Mapping[str, float]]
    """By metric, then by column."""
