"""`subject | predicate | object` lines, with a blank line between graphs."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.records import (
    MAX_TRIPLES,
    Invalid,
    Record,
    attempt,
    checked_graph,
    require_size,
    split_triple,
)
from modeling.kg.readers.source import Source

# A comment, a header, or the rule under a Markdown table's header.
_NOT_DATA = re.compile(
    r"#[^|]*|[-:| ]+|\|? *subject *\| *predicate *\| *object *\|?", re.IGNORECASE
)


def read_lines(source: Source) -> Iterator[Record | Invalid]:
    numbered = enumerate(source.lines(), 1)
    for blank, block in groupby(numbered, lambda line: line[1].isspace()):
        data = (line for line in block if not _NOT_DATA.fullmatch(line[1].strip()))
        if not blank and (graph := _read_block(source, islice(data, MAX_TRIPLES + 1))):
            yield graph


def _read_block(source: Source, block: Iterator[tuple[int, str]]) -> Record | Invalid | None:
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
        return Invalid(where, f"a graph may have at most {MAX_TRIPLES:,} triples")
    return attempt(where, lambda: Record(checked_graph(triples), where)) if triples else None


def _unframed(line: str) -> str:
    return line[1:-1] if line.startswith("|") and line.endswith("|") else line
