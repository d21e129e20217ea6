"""Verifying that a table of window counts owes nothing to dev or test text.

Had a held-out sentence been counted, each of its pairs would have a higher count than the training
text explains. So those pairs are counted again. The text is chosen here by code of its own: a
fault in the job's filter cannot hide itself.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modeling.storage.schemas import COUNTED_TRIPLES, MASKED_PAIRS
from modeling.storage.tables import parts
from pipelines import masked_corpus
from pipelines.corpus.counting import Pairs, pair_keys
from pipelines.corpus.windows import Relation, WindowSettings
from pipelines.gkb.splits import held_out_pages

_EXAMPLES = 5


def find_window_leaks(
    relation: Relation,
    folder: str,
    corpus: str,
    masked_pairs: str,
    gkb: str | None,
    settings: WindowSettings,
) -> list[str]:
    """What is wrong, in a few sentences; none if the table is clean."""
    held_pages = np.array(sorted(held_out_pages(gkb)), int)
    texts = (relation.columns, corpus, masked_pairs, held_pages)
    if not (held_out := list(_sentences(*texts, held_out=True))):
        return []
    words, keys = relation.pairs(held_out, settings.window)
    suspects = _rows_among(folder, Pairs(words, np.unique(keys)))
    left, right = (_positions(suspects[side], words) for side in ("subject", "object"))
    explained = np.zeros(len(suspects), int)
    for sentences in _sentences(*texts, held_out=False):
        found = relation.pairs([sentences], settings.window)
        found.keys.sort()
        ids = _positions(words, found.words)
        present = np.flatnonzero((ids[left] >= 0) & (ids[right] >= 0))
        wanted = pair_keys(ids[left[present]], ids[right[present]])
        explained[present] += found.keys.searchsorted(wanted, "right")
        explained[present] -= found.keys.searchsorted(wanted, "left")
    leaked = np.flatnonzero(suspects["count"].to_numpy() > explained)[:_EXAMPLES]
    return [
        f"({row['subject']}, {row['predicate']}, {row['object']}) occurs in dev or test text and "
        f"has a count of {row['count']}, but the training text holds it {count} times"
        for row, count in zip(suspects.take(leaked).to_pylist(), explained[leaked], strict=True)
    ]


def _sentences(
    columns: tuple[str, ...], corpus: str, masked_pairs: str, held_pages: np.ndarray, held_out: bool
) -> Iterator[pa.ListArray]:
    """The training text; or the other pairs' texts and each held-out page's first sentence."""
    for batch in MASKED_PAIRS.batches(masked_pairs, [*columns, "split"]):
        chosen = batch.filter(
            [(split != "train") == held_out for split in batch["split"].to_pylist()]
        )
        yield from (chosen[column].flatten() for column in columns)
    if held_out and not len(held_pages):
        return
    for batch in masked_corpus.TABLE.batches(corpus, [*columns, "page_id"]):
        pages = batch["page_id"].to_numpy()
        is_held = np.isin(pages, held_pages)
        chosen = batch.filter(is_held & (np.diff(pages, prepend=-1) != 0) if held_out else ~is_held)
        yield from (chosen[column] for column in columns)


def _rows_among(folder: str, pairs: Pairs) -> pa.Table:
    rows = [COUNTED_TRIPLES.schema.empty_table()]
    for part in parts(folder):
        table = COUNTED_TRIPLES.read_part(part)
        left, right = (_positions(table[side], pairs.words) for side in ("subject", "object"))
        # An absent word is at -1, which makes a negative key: no pair has one.
        rows.append(table.filter(np.isin(pair_keys(left, right), pairs.keys)))
    return pa.concat_tables(rows)


def _positions(strings: pa.Array, words: pa.Array) -> np.ndarray:
    return pc.index_in(strings, words).fill_null(-1).to_numpy()
