"""Verifying that a table of window counts owes nothing to dev or test text.

Had a held-out sentence been counted, each of its pairs would have a higher count than the training
text explains. So a sample of those pairs is counted again. The text is chosen here by code of its
own: a fault in the job's filter cannot hide itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modeling.storage.schemas import COUNTED_TRIPLES, MASKED_PAIRS
from modeling.storage.tables import parts
from pipelines import masked_corpus
from pipelines.cooccurrence.counting import Pairs, pair_keys
from pipelines.cooccurrence.windows import CorpusPart, Relation, WindowSettings, plan_tasks
from pipelines.mining.splits import held_out_pages
from pipelines.runner import RunnerSettings, start_job

_SAMPLED_PARTS = 32
_SAMPLED_PAIRS = 5000
_EXAMPLES = 5


def find_window_leaks(
    relation: Relation,
    folder: str,
    corpus: str,
    masked_pairs: str,
    gkb: str | None,
    settings: WindowSettings,
    runner: RunnerSettings,
) -> list[str]:
    """What is wrong, in a few sentences; none if the table is clean."""
    texts = _Texts(relation, settings.window, np.array(sorted(held_out_pages(gkb)), int))
    if not (held_out := list(texts.held_out(corpus, masked_pairs))):
        return []
    suspects = _rarest_rows(folder, relation.pairs(held_out, settings.window))
    tasks, _ = plan_tasks(relation, corpus, masked_pairs, settings)
    with start_job(folder, runner) as job:
        counts = job.map(partial(texts.recount, suspects=suspects), tasks if len(suspects) else [])
    explained = sum(map(np.array, counts), np.zeros(len(suspects), int))
    leaked = np.flatnonzero(suspects["count"].to_numpy() > explained)[:_EXAMPLES]
    return [
        f"({row['subject']}, {row['predicate']}, {row['object']}) occurs in dev or test text and "
        f"has a count of {row['count']}, but the training text holds it {count} times"
        for row, count in zip(suspects.take(leaked).to_pylist(), explained[leaked], strict=True)
    ]


@dataclass(frozen=True)
class _Texts:
    relation: Relation
    window: int
    held_pages: np.ndarray

    def held_out(self, corpus: str, masked_pairs: str) -> Iterator[pa.ListArray]:
        """The dev and test pairs' texts, and the first sentences of held-out pages."""
        page_parts = parts(corpus) if len(self.held_pages) else []
        for part in page_parts[:: 1 + len(page_parts) // _SAMPLED_PARTS]:
            yield from self._sentences(CorpusPart(part, is_pairs=False), held_out=True)
        for part in parts(masked_pairs):
            yield from self._sentences(CorpusPart(part, is_pairs=True), held_out=True)

    def recount(self, sources: list[CorpusPart], suspects: pa.Table) -> list[int]:
        """How often the training text among the sources holds each suspect pair."""
        counts = np.zeros(len(suspects), int)
        for source in sources:
            for sentences in self._sentences(source, held_out=False):
                words, keys = self.relation.pairs([sentences], self.window)
                keys.sort()
                wanted = _keys_of(suspects, words)
                counts += keys.searchsorted(wanted, "right") - keys.searchsorted(wanted, "left")
        return counts.tolist()

    def _sentences(self, source: CorpusPart, held_out: bool) -> Iterator[pa.ListArray]:
        columns = self.relation.columns
        if source.is_pairs:
            for batch in MASKED_PAIRS.part_batches(source.part, [*columns, "split"]):
                is_held = pc.not_equal(batch["split"], "train")
                chosen = batch.filter(pc.equal(is_held, held_out))
                yield from (chosen[column].flatten() for column in columns)
            return
        for batch in masked_corpus.TABLE.part_batches(source.part, [*columns, "page_id"]):
            pages = batch["page_id"].to_numpy()
            is_held, is_first = np.isin(pages, self.held_pages), np.diff(pages, prepend=-1) != 0
            chosen = batch.filter(is_held & is_first if held_out else ~is_held)
            yield from (chosen[column] for column in columns)


def _rarest_rows(folder: str, pairs: Pairs) -> pa.Table:
    """The table's rows for these pairs. Rare ones may owe their very place to a leak."""
    rows = [COUNTED_TRIPLES.schema.empty_table()]
    for part in parts(folder)[:_SAMPLED_PARTS]:
        table = COUNTED_TRIPLES.read_part(part)
        rows.append(table.filter(np.isin(_keys_of(table, pairs.words), pairs.keys)))
    found = pa.concat_tables(rows)
    return found.take(pc.sort_indices(found["count"])[:_SAMPLED_PAIRS])


def _keys_of(triples: pa.Table, words: pa.Array) -> np.ndarray:
    """A triple with an absent word gets a negative key, which no pair has."""
    ids = (pc.index_in(triples[side], words).fill_null(-1) for side in ("subject", "object"))
    return pair_keys(*(side.to_numpy() for side in ids))
