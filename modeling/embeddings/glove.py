"""Pretrained word vectors in GloVe's text format, which word2vec and fastText also write."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from modeling.embeddings.vectors import Floats
from modeling.errors import FactscribeError
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.source import InputFile, open_source

_HEADER = re.compile(r"(\d+) (\d+)")
_ENDS_IN_A_VALUE = re.compile(r" -?\d+\.\d+(e-?\d+)?$")
_FORMAT = "a GloVe file is plain text with a word and its numbers on each line"


def read_vectors(location: str, wanted: set[str]) -> dict[str, Floats]:
    """The vectors of those words that the file has, in exactly that case. The first entry wins."""
    if location.lower().endswith((".zip", ".bin")):
        raise FactscribeError(f"{location} must be unpacked or converted first: {_FORMAT}")
    found: dict[str, Floats] = {}
    with open_source(location, ReadOptions()) as source:
        for number, word, values in _entries(source):
            if word in wanted and word not in found:
                found[word] = _vector(values, source.at(number))
    return found


def _entries(source: InputFile) -> Iterator[tuple[int, str, str]]:
    """Each line's number, word and unparsed values: most of a file is never converted."""
    # Only ASCII blanks separate: other kinds of space are words in the published files.
    stripped = (line.replace("\t", " ").rstrip(" \n") for line in source.lines())
    lines: Iterator[tuple[int, str]] = ((n, line) for n, line in enumerate(stripped, 1) if line)
    if not (first := next(lines, None)):
        raise FactscribeError(f"{source.name} is empty")
    if header := _HEADER.fullmatch(first[1]):
        promised, size = map(int, header.groups())
    else:
        promised, size = 0, len(_vector(first[1].partition(" ")[2], source.at(first[0])))
        lines = chain([first], lines)
    count = 0
    for number, line in lines:
        count += 1
        word, _, values = line.partition(" ")
        if (blanks := line.count(" ")) > size:  # Words such as `. . .` hold spaces.
            word = line.rsplit(" ", size)[0]
            values = line[len(word) + 1 :]
        if blanks < size or _ENDS_IN_A_VALUE.search(word):
            raise FactscribeError(f"{source.at(number)} has {blanks} numbers instead of {size}")
        yield number, word, values
    if count < promised:
        raise FactscribeError(f"{source.name} is cut short: it has {count:,} of {promised:,} words")


def _vector(values: str, where: str) -> Floats:
    try:
        vector = np.array(values.split(" "), np.float32)
    except ValueError as error:
        raise FactscribeError(f"{where} is not a vector: {_FORMAT}") from error
    if not np.isfinite(vector).all():
        raise FactscribeError(f"{where} has a value that is not a finite number")
    return vector
