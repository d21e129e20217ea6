"""The tables that pass from the pipelines to the models."""

import pyarrow as pa

from modeling.storage.tables import Table

TRIPLE = pa.struct([("subject", pa.string()), ("predicate", pa.string()), ("object", pa.string())])
_DETAIL = pa.struct([(name, pa.string()) for name in ("term", "name", "type", "gender")])
_SENTENCES = pa.list_(pa.list_(pa.string()))
# One statement of the triple at this place, with each qualifier's key and value.
_QUALIFIERS = pa.struct([("triple", pa.int32()), ("pairs", pa.list_(pa.list_(pa.string())))])

COUNTED_TRIPLES = Table(pa.schema([*TRIPLE, ("count", pa.int64())]))
"""`cooc_triples`, `pre_triples` and `word_entity_graph`."""
COOC = "COOC"
PRE = "PRE"

TEXT_PAIRS = Table(
    pa.schema(
        [
            ("triples", pa.list_(TRIPLE)),
            ("text", pa.string()),
            ("split", pa.string()),
            ("entry", pa.string()),
            ("category", pa.string()),
            ("subset", pa.string()),
            ("details", pa.list_(_DETAIL)),
            ("licence", pa.string()),
            ("qualifiers", pa.list_(_QUALIFIERS)),
        ]
    )
)

MASKED_PAIRS = Table(
    pa.schema(
        [
            *TEXT_PAIRS.schema,
            # The graph in global ids, with predicates as phrases.
            ("masked_triples", pa.list_(TRIPLE)),
            # A list for each sentence, as in `masked_corpus`.
            ("tokens", _SENTENCES),
            ("masked_tokens", _SENTENCES),
            # Terms in order of first mention, a list for each sentence.
            ("mention_order", _SENTENCES),
            # The text as the decoder learns it, with `ENT-n` numbered in mention order.
            ("template", pa.list_(pa.string())),
            # The words that each tag in the template replaced.
            ("mentions", pa.list_(pa.string())),
            ("all_found", pa.bool_()),
        ]
    )
)

_ABOUT = [("predicate", pa.string()), ("subject_type", pa.string()), ("count", pa.int64())]
_NAME = [("name", pa.string()), ("count", pa.int64())]

FRAMES = Table(
    pa.schema(
        [
            *_ABOUT,
            ("frame", pa.string()),
            ("kind", pa.string()),
            ("score", pa.float64()),
            # The same for each type that the frame has a row for.
            ("key", pa.string()),
            ("example", pa.string()),
            ("title", pa.string()),
            ("page_id", pa.int64()),
        ]
    )
)
"""`phrasebook`. A predicate's best frame comes first, and a row without a type suits any."""

USAGE_TABLES = {
    "order": Table(pa.schema([*_ABOUT, ("position", pa.float64())])),
    "importance": Table(pa.schema([*_ABOUT, ("importance", pa.float64())])),
    "articles": Table(pa.schema([*_NAME, ("takes_the", pa.bool_())])),
    "demonyms": Table(pa.schema([*_NAME, ("demonym", pa.string())])),
}
"""The side tables of `phrasebook`, by their folders."""

CHANGES_FOLDER = "changes"
WORDING_CHANGES = Table(
    pa.schema([(name, pa.string()) for name in ("predicate", "before", "after")])
)
"""A predicate's best frame in the last `phrasebook` and in this one, where they differ."""
