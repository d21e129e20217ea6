"""From words to a text: capitals, spaces and punctuation, and where each word came to stand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from modeling.english.clauses import BREAK, GLUE, PAUSE, STOP, Word

Span = tuple[int, int]
_SIGNALS = frozenset(word.text for word in (GLUE, PAUSE, STOP, BREAK))
_CLINGS = re.compile(r"[,;:.!?)](?:\s|$)|['’]s?(?:\s|$)")
_ENDS_SENTENCE = re.compile(r"[.!?][”\"]?$")


class Spelled(NamedTuple):
    text: str
    mentions: list[tuple[int, int, str]]
    spans: dict[int, list[Span]]
    """For each mark, the runs of words that carry it."""
    sentence_ends: list[int]


def spell(words: Iterable[Word], keeps_case: Callable[[str, str], bool]) -> Spelled:
    """`keeps_case` says whether the words for a term stay in lower case to open a sentence."""
    text, mentions, ends = "", [], []
    spans: dict[int, list[Span]] = defaultdict(list)
    opens, glued, paused = True, True, False
    for word in words:
        piece, marks, term = word
        if not term and not marks and piece in _SIGNALS:
            if word in (GLUE, PAUSE):
                glued, paused = glued or not piece, paused or bool(piece)
            else:
                text += "" if word == STOP and _ENDS_SENTENCE.search(text[-2:]) else piece
                ends.append(len(text))
                opens, glued, paused = True, word == BREAK, False
            continue
        if not term and not piece[0].isalnum() and _CLINGS.match(piece):
            glued = True
        elif paused and not glued and piece[0] not in "(–":
            text += ","
        if opens and (not term or (_is_plain(piece) and not keeps_case(term, piece))):
            piece = piece[0].upper() + piece[1:]
        start = len(text) + (not glued)
        text += piece if glued else f" {piece}"
        end = start + len(piece)
        if term:
            mentions.append((start, end, term))
        for mark in marks:
            runs = spans[mark]
            # Only a space or a comma may lie between the words of one run.
            runs.append((runs.pop()[0] if runs and runs[-1][1] >= start - 2 else start, end))
        opens, glued, paused = False, not term and piece[-1] == "(", False
    return Spelled(text, mentions, spans, ends)


def _is_plain(name: str) -> bool:
    """`aspirin` may open a sentence as `Aspirin`, but `iPhone` and `mp3.com` stay as they are."""
    first = name.split()[0].removesuffix("'s")
    return first.isalpha() and first.islower() and first.isascii()
