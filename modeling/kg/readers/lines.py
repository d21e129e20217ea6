"""`subject | predicate | object` lines, with a blank line between graphs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Triple
from modeling.kg.readers.records import (
    MAX_TRIPLES,
    TOO_MANY,
    Invalid,
    Record,
    checked_graph,
    require_size,
    split_triple,
)
from modeling.kg.readers.source import HEADER_WITHIN, InputFile

_HEADER = re.compile(r"[|\s]*subject\s*\|\s*predicate\s*\|\s*object[|\s]*", re.IGNORECASE)
# A comment, an empty row, or the rule under a Markdown table's header.
_NOT_DATA = re.compile(r"#[^|]*|[-:| ]+")


def read_lines(source: InputFile) -> Iterator[Record | Invalid]:
    for blank, block in groupby(_below_title(source), lambda line: line[1].isspace()):
        data = (line for line in block if _is_data(line[1].strip()))
        if not blank and (graph := _read_block(source, data)):
            yield graph


def _below_title(source: InputFile) -> Iterable[tuple[int, str]]:
    numbered = enumerate(source.lines(), 1)
    top = list(islice(numbered, HEADER_WITHIN))
    first = next((place for place, (_, line) in enumerate(top) if "|" in line), 0)
    return chain(top[first:] if top and _HEADER.fullmatch(top[first][1]) else top, numbered)


def _is_data(line: str) -> bool:
    return not (_NOT_DATA.fullmatch(line) or _HEADER.fullmatch(line))


def _read_block(source: InputFile, block: Iterator[tuple[int, str]]) -> Record | Invalid | None:
    triples: list[Triple] = []
    where = ""
    for number, line in block:
        where = where or source.at(number)
        try:
            require_size(line)
            triples += checked_graph([split_triple(_unframed(line.strip()))]).triples
        except FactscribeError as error:
            return Invalid(source.at(number), str(error))
        if len(triples) > MAX_TRIPLES:
            return Invalid(where, TOO_MANY)
    return Record(Graph.of(triples), where) if triples else None


def _unframed(line: str) -> str:
    return line.strip("|") if line.count("|") > 2 else line
