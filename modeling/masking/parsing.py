"""Parse-tree matching: a noun phrase that holds a name with other words in it."""

import logging
from collections.abc import Callable
from functools import cache

Parser = Callable[[str], list[tuple[int, int]]]
"""The start and end of each proper noun phrase in a text."""

_NAME_PARTS = ("compound", "nmod", "nummod", "flat")


@cache
def load_parser(name: str) -> Parser | None:
    """A spaCy pipeline by name or path; None, said once, where it is not installed."""
    import spacy

    try:
        pipeline = spacy.load(name, exclude=["ner", "lemmatizer"])
    except OSError:
        logging.getLogger(__name__).warning(
            "The spaCy model %s is not installed, so masking goes on without parse-tree matching. "
            "To add it: python -m spacy download %s",
            name,
            name,
        )
        return None

    def proper_phrases(text: str) -> list[tuple[int, int]]:
        return [
            (
                min(t.left_edge.idx for t in head.lefts if t.dep_ in _NAME_PARTS)
                if any(t.dep_ in _NAME_PARTS for t in head.lefts)
                else head.idx,
                head.idx + len(head),
            )
            for head in pipeline(text)
            if head.pos_ == "PROPN" and head.dep_ not in _NAME_PARTS
        ]

    return proper_phrases
