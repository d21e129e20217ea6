"""From words to a text: capitals, spaces and punctuation, and where each word came to stand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from modeling.english.clauses import BREAK, GLUE, PAUSE, STOP, Word

Span = tuple[int, int]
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
        piece = word.text
        if word in (GLUE, PAUSE):
            glued, paused = glued or word == GLUE, paused or word == PAUSE
            continue
        if word in (STOP, BREAK):
            text += "" if word == STOP and _ENDS_SENTENCE.search(text[-2:]) else piece
            ends.append(len(text))
            opens, glued, paused = True, word == BREAK, False
            continue
        if not word.term and _CLINGS.match(piece):
            glued = True
        elif paused and not glued and piece[0] not in "(–":
            text += ","
        if opens and (not word.term or (_is_plain(piece) and not keeps_case(word.term, piece))):
            piece = piece[0].upper() + piece[1:]
        previous = len(text)
        text += "" if glued else " "
        start, text = len(text), text + piece
        if word.term:
            mentions.append((start, len(text), word.term))
        for mark in word.marks:
            runs = spans[mark]
            continues = runs and runs[-1][1] >= previous - 1
            runs.append((runs.pop()[0] if continues else start, len(text)))
        opens, glued, paused = False, not word.term and piece[-1] == "(", False
    return Spelled(text, mentions, spans, ends)


def _is_plain(name: str) -> bool:
    """`aspirin` may open a sentence as `Aspirin`, but `iPhone` and `mp3.com` stay as they are."""
    first = name.split()[0].removesuffix("'s")
    return first.isalpha() and first.islower() and first.isascii()
