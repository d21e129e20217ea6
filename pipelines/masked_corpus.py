"""The `masked_corpus` job: Wikipedia's sentences, as written and with entities as global ids."""

import pyarrow as pa

from modeling.storage.tables import Table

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
