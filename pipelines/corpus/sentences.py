"""A batch of articles as rows of `masked_corpus`, built a column at a time."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import pyarrow as pa

from pipelines.catalog.catalog import Catalog
from pipelines.corpus.mentions import Article, MentionFinder, Mentions
from pipelines.corpus.tokens import Tokens, warm_tokenizer

_SEPARATOR = "\n\n"


def masked_sentences(
    articles: Sequence[Article], catalog: Catalog, unlinked: bool
) -> pa.Table | None:
    """None if the articles have no text."""
    tokenizer = warm_tokenizer()
    tokens = tokenizer.tokenize(_SEPARATOR.join(article["text"] for article in articles))
    if not len(tokens.ids):
        return None
    offsets = [0, *accumulate(len(article["text"]) + len(_SEPARATOR) for article in articles)]
    mentions = MentionFinder(tokens, tokenizer).find(articles, offsets, catalog, unlinked)

    continues = _continues_mention(mentions, len(tokens.ids))
    # `Yahoo! Japan` ends no sentence.
    bounds = np.append(np.flatnonzero(tokens.opens_sentence & ~continues), len(tokens.ids))
    starts, ends = tokens.starts[bounds[:-1]], tokens.ends[bounds[1:] - 1]
    article_of = np.searchsorted(offsets, starts, "right") - 1
    origins = np.array(offsets)[article_of]
    gaps = sorted(o + gap for a, o in zip(articles, offsets, strict=False) for gap in a["gaps"])
    raw, masked = _token_columns(tokens, tokenizer.words, mentions, continues, bounds)
    return pa.table(
        {
            "page_id": np.array([article["page_id"] for article in articles])[article_of],
            "start": starts - origins,
            "end": ends - origins,
            "tokens": raw,
            "masked_tokens": masked,
            "mentions": _mention_column(tokens, mentions, bounds, origins),
            # Words lost at the very start of a sentence leave their gap before its space.
            "lost_content": np.searchsorted(gaps, starts - 1)
            < np.searchsorted(gaps, ends, "right"),
        }
    )


def _continues_mention(mentions: Mentions, length: int) -> np.ndarray:
    """Whether each token is in a mention, and not its first."""
    steps = np.zeros(length + 1, np.int8)
    steps[mentions.firsts + 1] += 1
    steps[mentions.stops] -= 1
    return np.cumsum(steps[:-1]) > 0


def _token_columns(
    tokens: Tokens, words: list[str], mentions: Mentions, continues: np.ndarray, bounds: np.ndarray
) -> tuple[pa.ListArray, pa.ListArray]:
    encoded = pa.array(tokens.ids).dictionary_encode()
    used = [words[word_id] for word_id in encoded.dictionary.to_numpy().tolist()]
    strings = pa.array(used + mentions.gids, pa.string())
    masked = encoded.indices.to_numpy().copy()
    masked[mentions.firsts] = len(used) + np.arange(len(mentions.gids))
    kept = np.flatnonzero(~continues)
    return (
        pa.ListArray.from_arrays(bounds, strings.take(encoded.indices)),
        pa.ListArray.from_arrays(np.searchsorted(kept, bounds), strings.take(masked[kept])),
    )


def _mention_column(
    tokens: Tokens, mentions: Mentions, bounds: np.ndarray, origins: np.ndarray
) -> pa.ListArray:
    list_offsets = np.searchsorted(mentions.firsts, bounds)
    origin = np.repeat(origins, np.diff(list_offsets))
    fields = {
        "start": tokens.starts[mentions.firsts] - origin,
        "end": tokens.ends[mentions.stops - 1] - origin,
        "gid": pa.array(mentions.gids, pa.string()),
        "linked": mentions.linked,
    }
    values = pa.StructArray.from_arrays(list(fields.values()), list(fields))
    return pa.ListArray.from_arrays(list_offsets, values)
