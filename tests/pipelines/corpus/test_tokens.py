import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipelines.corpus.tokens import Tokenizer, spacy_tokenizer

TOKENIZER = Tokenizer()
SPACY = spacy_tokenizer()
PIECES = [
    *"()\",;:.-–$'%é東",
    " ",
    "\n",
    "\xa0",
    "No",
    "Mr",
    "a",
    "etc",
    "km",
    "US",
    "s",
    "8",
    "10",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_tokens_are_spacys_and_know_their_offsets(text):
    tokens = TOKENIZER.tokenize(text)
    words = [TOKENIZER.words[word_id] for word_id in tokens.ids]
    assert words == [token.text for token in SPACY(text) if token.text.strip()]
    assert words == [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert not any(word.startswith("$") and word != "$" for word in words)


@pytest.mark.parametrize(
    "marked",
    [
        "|It is tall. |It is old! |Is it?",
        '|He said "Go." |She went (at once). |"Why?" he asked.',
        "|Lt. Col. J. R. Smith was No. 5 (c. 1900) in St. Louis.",
        "|She moved to the U.S. |The U.S. Army hired her in World War I. |She left.",
        "|A heading\n|a list item\n\n|Done. |1966 came.",
        "|It cost $3.50 at example.com today.",
    ],
)
def test_sentence_starts(marked):
    pieces = marked.split("|")[1:]
    tokens = TOKENIZER.tokenize("".join(pieces))
    expected = np.cumsum([0, *map(len, pieces[:-1])])
    assert list(tokens.starts[tokens.opens_sentence]) == list(expected)
