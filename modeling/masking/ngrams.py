"""N-gram matching: runs of words that give most of a name, misspelt or reordered."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from modeling.english.words import FUNCTION_WORDS
from modeling.masking.normalise import Word, words_of

_GLUE = frozenset({"of", "in", "the", "and", "or", "a", "at", "with", "s", "de", "for", "from"})
_SENTENCE_BREAK = re.compile(r"\w{3}\.\s|[;:!?]")
_LONGEST_GAP = 2


def partial_spans(text: str, words: Sequence[Word], name: str) -> Iterator[tuple[int, int, float]]:
    """Each run of the name's words, with the share of the name that it gives."""
    parts = _weighted_words(name)
    total = sum(weight for _, weight in parts)
    matches = [
        [index for index, (part, _) in enumerate(parts) if _alike(word.folded, part.folded)]
        for word in words
    ]
    for first, opening in enumerate(words):
        used: set[int] = set()
        share, gap = 0.0, 0
        for last in range(first, len(words)):
            word = words[last]
            if last > first and _breaks(text[words[last - 1].start : word.start], name):
                break
            unused = [index for index in matches[last] if index not in used]
            if unused:
                used.add(unused[0])
                part, weight = parts[unused[0]]
                # `the airport` describes Aarhus Airport, and does not name it.
                demoted = part.capitalised and not word.capitalised and len(parts) > 1
                share += (
                    weight * (0.7 if demoted else 1) * (1 if word.folded == part.folded else 0.9)
                )
                gap = 0
                yield opening.start, word.end, share / total
            elif last > first and gap < _LONGEST_GAP and _is_glue(word, name):
                gap += 1
            else:
                break


def _breaks(word_and_gap: str, name: str) -> bool:
    return bool(_SENTENCE_BREAK.search(word_and_gap)) and word_and_gap.strip() not in name


def _is_glue(word: Word, name: str) -> bool:
    return word.folded in _GLUE or len(word.folded) == 1 or f" {word.folded} " in name


@lru_cache(maxsize=4096)
def _weighted_words(name: str) -> list[tuple[Word, float]]:
    """What follows a comma, or stands in brackets or lower case, is less of the name."""
    words = words_of(name)
    content = [w for w in words if w.folded not in FUNCTION_WORDS and w.folded not in _GLUE]
    is_list = name.count(",") > 2 or " and " in name or " or " in name

    def weight(word: Word) -> float:
        before = name[: word.start]
        if before.count("(") > before.count(")"):
            return 0.15
        if len(word.folded) == 1 and not word.folded.isdigit():
            return 0.2
        if is_list:
            return 1
        return (1 if word.capitalised else 0.5) * (0.4 if "," in before else 1)

    return [(word, weight(word)) for word in content or words]


@lru_cache(maxsize=65_536)
def _alike(written: str, wanted: str) -> bool:
    if written == wanted:
        return True
    if len(wanted) < 3 or not (written.isalpha() and wanted.isalpha()):
        return False
    if written in (f"{wanted}s", f"{wanted}es", f"{wanted[:-1]}ies") or wanted == f"{written}s":
        return written not in FUNCTION_WORDS
    typos = (len(wanted) >= 5) + (len(wanted) >= 9)
    return len(written) >= 4 and OSA.distance(written, wanted, score_cutoff=typos) <= typos
