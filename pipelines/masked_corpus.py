"""The `masked_corpus` job: Wikipedia's sentences, as written and with entities as global ids."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pyarrow as pa

from modeling.errors import FactscribeError
from modeling.storage.tables import Table
from pipelines import articles as articles_job
from pipelines.catalog.catalog import Catalog
from pipelines.parts import input_parts, part_name, summed
from pipelines.runner import RunnerSettings, start_job

CODE_VERSION = 1

_SPAN = [("start", pa.int32()), ("end", pa.int32())]
_MENTION = pa.struct([*_SPAN, ("gid", pa.string()), ("linked", pa.bool_())])

TABLE = Table(
    pa.schema(
        [
            ("page_id", pa.int64()),
            # All offsets count characters of the article's text.
            *_SPAN,
            ("tokens", pa.list_(pa.string())),
            ("masked_tokens", pa.list_(pa.string())),
            # What each masked token replaced, dates and numbers included, in text order.
            ("mentions", pa.list_(_MENTION)),
            # The sentence lost words to an unknown template or a formula.
            ("lost_content", pa.bool_()),
        ]
    )
)
"""A row a sentence. Each part holds the pages of the `articles` part of the same name, in order."""

_COLUMNS = ("page_id", "title", "text", "links", "subject_names", "gaps")
_ARTICLES_A_BATCH = 200


@dataclass(frozen=True)
class CorpusSettings:
    unlinked_mentions: bool = True
    """Also mask the article's subject, and later mentions of the entities that it has linked."""


def build(
    articles: str, catalog: str, out: str, settings: CorpusSettings, runner: RunnerSettings
) -> dict[str, Any]:
    from pipelines.corpus.tokens import forget_words

    with start_job(out, runner) as job:
        mask = partial(_mask_part, catalog=catalog, out=out, settings=settings)
        totals = summed(job.map(mask, input_parts(articles)))
    forget_words()
    if not totals["rows"]:
        raise FactscribeError(f"the articles in {articles} hold no sentences")
    return dict(totals)


def _mask_part(part: str, catalog: str, out: str, settings: CorpusSettings) -> dict[str, int]:
    import pyarrow.compute as pc

    from pipelines.corpus.sentences import masked_sentences

    tables = [
        masked_sentences(batch.to_pylist(), Catalog.open(catalog), settings.unlinked_mentions)
        for batch in articles_job.TABLE.part_batches(part, _COLUMNS, _ARTICLES_A_BATCH)
    ]
    tables = [table.cast(TABLE.schema) for table in tables if table is not None]
    sentences = pa.concat_tables([TABLE.schema.empty_table(), *tables])
    mentions = pc.list_flatten(sentences["mentions"])
    return {
        "rows": TABLE.write(out, sentences, part_name(part)),
        "tokens": pc.sum(pc.list_value_length(sentences["tokens"]), min_count=0).as_py(),
        "mentions": len(mentions),
        "linked_mentions": pc.sum(pc.struct_field(mentions, "linked"), min_count=0).as_py(),
        "sentences_with_lost_content": pc.sum(sentences["lost_content"], min_count=0).as_py(),
    }
