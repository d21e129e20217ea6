"""CSV and TSV, as rows of cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Literal

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import Row
from modeling.kg.readers.header_files import SeparateHeader
from modeling.kg.readers.headers import (
    Header,
    implied_header,
    missing_header,
    named_header,
    within_header,
)
from modeling.kg.readers.neo4j import is_typed_header
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.records import Invalid, require_size, require_text
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import HEADER_WITHIN, InputFile

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_UNCLOSED = "a quotation mark is not closed"


def read_delimited(source: InputFile, separate: SeparateHeader) -> Iterator[Unlinked]:
    lines = source.lines()
    top = list(islice(lines, HEADER_WITHIN))
    if not any(line.strip() for line in top):
        return
    if top[1:] and top[1].startswith("(:") and " {" in top[1].partition(",")[0]:
        # cypher-shell quotes none of its nodes, so a line is not cut into cells.
        numbered = islice(enumerate(chain(top, lines), 1), 1, None)
        yield from read_rows(source, ["path"], ((source.at(n), [line]) for n, line in numbered))
        return
    # SPARQL's TSV and KGTK's have quotation marks as part of their values.
    quoted = not (top[0].startswith("?") or re.search(r"(^|\t)node1\t", top[0]))
    tops = {d: list(_rows(source, top, d, quoted)) for d in _DELIMITERS}
    named = ((d, named_header(source, rows)) for d, rows in tops.items())
    delimiter, header = next((pair for pair in named if pair[1]), ("", None))
    if header and is_typed_header(header.names) and not "".join(top[header.start :]).strip():
        separate.set(source.name, header.names, delimiter)
        return
    if not header and separate.names and _goes_under(separate.names, tops[separate.delimiter]):
        separate.use()
        delimiter, header = separate.delimiter, Header(separate.names, 0)
    else:
        separate.clear()
    if not header:
        delimiter = max(tops, key=lambda d: _regularity(tops[d]))
        if not (header := implied_header(source, tops[delimiter])):
            _require_text(source, top)
            raise missing_header(source, tops[delimiter])
    below = islice(_rows(source, chain(top, lines), delimiter, quoted), header.start, None)
    rows = _separated_alike(below, delimiter, len(header.names))
    yield from read_rows(source, header.names, within_header(header.names, rows))


def _goes_under(names: list[str], top: list[Row]) -> bool:
    first = next((cells for _, cells in top if cells and not isinstance(cells, Invalid)), ())
    return len(first) == len(names) and "name" not in map(str.lower, first)


def _require_text(source: InputFile, top: list[str]) -> None:
    for number, line in enumerate(top, 1):
        try:
            require_text(line)
        except FactscribeError as error:
            raise FactscribeError(f"{source.at(number)}: {error}") from error


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows have one number of columns, and that number."""
    widths = Counter(len(cells) for _, cells in rows if not isinstance(cells, Invalid))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def _rows(source: InputFile, lines: Iterable[str], delimiter: str, quoted: bool) -> Iterator[Row]:
    """The lines that an unclosed quotation mark ran over are read again, as rows."""
    unread, again = iter(lines), deque[str]()
    taken: list[str] = []

    def take() -> str | None:
        if (line := again.popleft() if again else next(unread, None)) is not None:
            taken.append(line)
        return line

    number = 1
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    while True:
        where = source.at(number)
        reader = csv.reader(
            iter(take, None), delimiter=delimiter, skipinitialspace=True, quoting=quoting
        )
        try:
            if (cells := next(reader, None)) is None:
                return
            require_size("".join(cells))
            if quoted and _is_unclosed(taken, cells, delimiter):
                raise FactscribeError(_UNCLOSED)
            yield where, cells
        except (csv.Error, FactscribeError) as error:
            yield where, Invalid(where, _UNCLOSED if taken[1:] else str(error))
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        number += len(taken)
        taken.clear()


def _is_unclosed(lines: list[str], cells: list[str], delimiter: str) -> bool:
    """A cell may hold line breaks, but then it ends properly, and its lines are not like rows."""
    if len(lines) == 1 and lines[0].count('"') % 2 == 0:
        return False
    tight = (re.sub(r'" +(?=[,;|\t]|$)', '"', line) for line in lines)
    try:
        list(csv.reader(tight, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        return len(lines) > 1 or "end of data" in str(error)
    later = (cell.partition("\n")[2] for cell in cells if "[" not in cell)
    between_cells = rf"(?<!\d){re.escape(delimiter)}\S|{re.escape(delimiter)}[^\s\d]"
    return any(len(re.findall(between_cells, text)) > 1 for text in later)


def _separated_alike(rows: Iterable[Row], delimiter: str, width: int) -> Iterator[Row]:
    for where, cells in rows:
        if not isinstance(cells, Invalid) and 0 < len(cells) < width:
            for other, name in _DELIMITERS.items():
                more = sum(cell.count(other) for cell in cells) * (other != delimiter)
                is_whole = len(cells) + more == width and (len(cells) == 1 or width == 3)
                if more and (is_whole or more == width - 1):
                    cause = f"{name} separate the cells here, and {_DELIMITERS[delimiter]} above"
                    cells = Invalid(where, cause)
                    break
        yield where, cells
