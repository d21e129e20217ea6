"""Dump files may overlap: a folder often holds two months, or a whole dump beside its parts."""

import numpy as np

from modeling.storage import files
from modeling.storage.tables import Table, parts


def drop_older_copies(table: Table, folder: str) -> int:
    """Keep each page's newest revision only. Returns the number of rows that remain."""
    locations = parts(folder)
    ids = [table.read_part(part, ["page_id", "revision_id"]) for part in locations]
    pages, revisions = (np.concatenate([part[n].to_numpy() for part in ids]) for n in (0, 1))
    newest_first = np.lexsort((-revisions, pages))
    keep = np.zeros(len(pages), dtype=bool)
    keep[newest_first[np.unique(pages[newest_first], return_index=True)[1]]] = True
    ends = np.cumsum([part.num_rows for part in ids])
    for location, kept in zip(locations, np.split(keep, ends[:-1]), strict=True):
        if not kept.any():
            files.remove(location)
        elif not kept.all():
            name = location.rpartition("part-")[2].removesuffix(".parquet")
            table.write(folder, table.read_part(location).filter(kept), name)
    return int(keep.sum())
