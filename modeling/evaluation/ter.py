"""Translation edit rate (Snover et al., 2006): tercom's greedy shifts over a fast edit distance.

Each distinct word becomes one character, so that shifts are string slices and RapidFuzz measures
them. The limits and tie-breaks are sacreBLEU's. Its edit distance is banded and this one is exact,
so the two can differ on a text that lies more than 25 words out of step with its reference.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance.Levenshtein import distance

from modeling.evaluation.metrics import PROTOCOL, Statistics

_LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50
_MOST_TRIALS = 1000


class Ter:
    """Edits for each reference word: 0 is best, and a long wrong text can pass 1."""

    signature = f"TER|{PROTOCOL}|missing:omitted|shifts:tercom"

    def statistics(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Statistics:
        return np.array(list(map(_edits_and_length, outputs, references)), np.float64)

    def score(self, totals: Statistics) -> float:
        edits, length = totals
        return float(edits / length) if length else float(edits > 0)


class _Alignment(NamedTuple):
    after: list[int]
    """For each prefix of the reference, the length of the output's prefix that it aligns with."""
    wrong_in_output: bytearray
    wrong_in_reference: bytearray


def _edits_and_length(output: str, references: Sequence[str]) -> tuple[int, float]:
    letters: dict[str, str] = {}
    source, *targets = (
        "".join([letters.setdefault(word, chr(len(letters))) for word in text.split()])
        for text in (output, *references)
    )
    fewest = min(distance(source, target) for target in targets)
    for floor, target in sorted((_unshiftable(source, target), target) for target in targets):
        if floor < fewest:
            fewest = min(fewest, _edits(source, target))
    return fewest, sum(map(len, targets)) / len(targets)


def _unshiftable(output: str, reference: str) -> int:
    """The edits that remain in any word order."""
    return max(len(output), len(reference)) - (Counter(output) & Counter(reference)).total()


def _edits(output: str, reference: str) -> int:
    shifts = trials = 0
    while True:
        remaining = distance(output, reference)
        candidates = []
        for start, length, place in _shifts(output, reference, _align(output, reference)):
            trials += 1
            if trials == _MOST_TRIALS:
                return shifts + remaining
            moved = _moved(output, start, length, place)
            candidates.append((distance(moved, reference), -length, start, place, moved))
        if not candidates or (best := min(candidates))[0] >= remaining:
            return shifts + remaining
        output = best[-1]
        shifts += 1


def _align(output: str, reference: str) -> _Alignment:
    """Walk a cheapest edit path from its end, preferring substitution, then deletion."""
    i, j, cost = len(output), len(reference), distance(output, reference)
    alignment = _Alignment([0] * (j + 1), bytearray(i), bytearray(j))
    while i or j:
        if i and j and output[i - 1] == reference[j - 1]:
            alignment.after[j] = i
            i, j = i - 1, j - 1
            continue
        cost -= 1
        substituted = i and j and distance(output[: i - 1], reference[: j - 1]) == cost
        deleted = not substituted and i and distance(output[: i - 1], reference[:j]) == cost
        if not deleted:
            alignment.after[j] = i
            j -= 1
            alignment.wrong_in_reference[j] = True
        if substituted or deleted:
            i -= 1
            alignment.wrong_in_output[i] = True
    return alignment


def _shifts(output: str, reference: str, alignment: _Alignment) -> Iterator[tuple[int, int, int]]:
    """The start, length and new place of each phrase that is wrong here and wanted elsewhere."""
    after, wrong_in_output, wrong_in_reference = alignment
    for start in range(len(output)):
        first_wrong = wrong_in_output.find(True, start, start + _LONGEST_SHIFT)
        if first_wrong < 0:
            continue
        for end in range(first_wrong + 1, min(start + _LONGEST_SHIFT, len(output)) + 1):
            length, phrase = end - start, output[start:end]
            limit = start + _FARTHEST_SHIFT + length
            found = reference.find(phrase, max(0, start - _FARTHEST_SHIFT), limit)
            if found < 0:
                break
            while found >= 0:
                wanted = True in wrong_in_reference[found : found + length]
                if wanted and not start < after[found + 1] <= end:
                    for place in dict.fromkeys(after[found : found + length + 1]):
                        yield start, length, place
                found = reference.find(phrase, found + 1, limit)


def _moved(words: str, start: int, length: int, place: int) -> str:
    end = start + length
    rest = words[:start] + words[end:]
    cut = place - length if place > end else place
    return rest[:cut] + words[start:end] + rest[cut:]
