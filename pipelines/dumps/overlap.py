"""Dump files may overlap: a glob can match two months, or a whole dump beside its parts."""

from collections.abc import Iterator, Mapping

import numpy as np

from modeling.storage import files
from modeling.storage.tables import Table, parts
from pipelines.parts import part_name


def drop_older_copies(table: Table, folder: str) -> int:
    """Keep each page's newest revision, and the first of equals. Returns the rows that remain."""
    ranges = {}
    for part in parts(folder):
        pages = table.read_part(part, ["page_id"])[0].to_numpy()
        ranges[part] = pages.min(), pages.max()
    rows = 0
    for group in _overlapping(ranges):
        for part, kept in zip(group, _newest(table, group), strict=True):
            rows += int(kept.sum())
            if not kept.any():
                files.remove(part)
            elif not kept.all():
                table.write(folder, table.read_part(part).filter(kept), part_name(part))
    return rows


def _overlapping(ranges: Mapping[str, tuple[int, int]]) -> Iterator[list[str]]:
    """Groups of parts that share no page. In one dump each part is alone, so memory stays flat."""
    group: list[str] = []
    last = 0
    for part in sorted(ranges, key=ranges.__getitem__):
        first, its_last = ranges[part]
        if group and first > last:
            yield sorted(group)
            group = []
        last = max(last, its_last) if group else its_last
        group.append(part)
    if group:
        yield sorted(group)


def _newest(table: Table, group: list[str]) -> list[np.ndarray]:
    ids = [table.read_part(part, ["page_id", "revision_id"]) for part in group]
    pages, revisions = (np.concatenate([part[n].to_numpy() for part in ids]) for n in (0, 1))
    newest_first = np.lexsort((-revisions, pages))
    keep = np.zeros(len(pages), dtype=bool)
    keep[newest_first[np.unique(pages[newest_first], return_index=True)[1]]] = True
    return np.split(keep, np.cumsum([part.num_rows for part in ids])[:-1])
