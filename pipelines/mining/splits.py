"""Which pages train, and which are held out."""

import hashlib
from typing import Any

import pyarrow as pa

from modeling.storage import files
from modeling.storage.tables import Table
from pipelines.mining.landmarks import LANDMARK_INFOBOXES

PAGES_FOLDER = "pages"
PAGES = Table(pa.schema([("page_id", pa.int64()), ("title", pa.string()), ("split", pa.string())]))
"""Every page of the topic, whether or not it gave a pair."""


def split_of(title: str, infobox: str) -> str:
    """By a hash of the title, so a new dump moves no page.

    Landmarks are split 70/10/20, as in the GCP paper. Other topics are split 90/5/5, since a page
    that is held out teaches nothing.
    """
    place = int.from_bytes(hashlib.sha256(title.encode()).digest()[:8]) % 20
    if infobox in LANDMARK_INFOBOXES:
        return "train" if place % 10 < 7 else "dev" if place % 10 == 7 else "test"
    return {7: "dev", 8: "test"}.get(place, "train")


def held_out_pages(gkb: str | None) -> frozenset[int]:
    """The ids of the dev and test pages of a `gkb_dataset` folder."""
    return _held_out(gkb, "page_id")


def held_out_titles(gkb: str | None) -> frozenset[str]:
    return _held_out(gkb, "title")


def _held_out(gkb: str | None, column: str) -> frozenset[Any]:
    pages = PAGES.rows(files.join(gkb, PAGES_FOLDER)) if gkb else ()
    return frozenset(page[column] for page in pages if page["split"] != "train")
