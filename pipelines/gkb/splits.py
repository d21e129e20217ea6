"""Which pages train, and which are held out."""

import hashlib
from typing import Any

import pyarrow as pa

from modeling.storage import files
from modeling.storage.tables import Table

PAGES_FOLDER = "pages"
PAGES = Table(pa.schema([("page_id", pa.int64()), ("title", pa.string()), ("split", pa.string())]))
"""Every page of the topic, whether or not it gave a pair."""


def split_of(title: str) -> str:
    """70% train, 10% dev and 20% test, by the title alone: a new dump moves no page."""
    tenth = int.from_bytes(hashlib.sha256(title.encode()).digest()[:8]) % 10
    return "train" if tenth < 7 else "dev" if tenth == 7 else "test"


def held_out_pages(gkb: str | None) -> frozenset[int]:
    """The ids of the dev and test pages of a `gkb_dataset` folder."""
    return _held_out(gkb, "page_id")


def held_out_titles(gkb: str | None) -> frozenset[str]:
    return _held_out(gkb, "title")


def _held_out(gkb: str | None, column: str) -> frozenset[Any]:
    pages = PAGES.rows(files.join(gkb, PAGES_FOLDER)) if gkb else ()
    return frozenset(page[column] for page in pages if page["split"] != "train")
