"""Finding a table's header: by its names, or else by the shape of the rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from modeling.english import verbs
from modeling.english.words import PREPOSITIONS
from modeling.errors import FactscribeError
from modeling.kg import properties
from modeling.kg.graph import Triple
from modeling.kg.readers import cypher, nodes
from modeling.kg.readers.cells import Row, Withheld, is_empty, unhidden
from modeling.kg.readers.columns import key_of, name_columns
from modeling.kg.readers.edge_tables import edge_columns
from modeling.kg.readers.entities import column_called
from modeling.kg.readers.fields import field_name, scalar
from modeling.kg.readers.neo4j import is_typed_header
from modeling.kg.readers.query_results import are_query_results
from modeling.kg.readers.records import Invalid, log
from modeling.kg.readers.source import InputFile

_PREDICATE_HEADS = ("predicate", "edge", "link", "verb", "action", "key", "field")
_CHOICES = "If each row is one entity, name its column with --subject-column"
_NO_HEADER = f"no header with the columns subject, predicate and object. {_CHOICES}"
_AMBIGUOUS = (
    f"{{!r:.80}} may be a header or a triple. {_CHOICES}. If each row is a triple, make the header "
    "subject,predicate,object, or give --no-header if there is none"
)


class Header(NamedTuple):
    names: list[str]
    start: int
    """The place of the first row after it."""


def is_header(cells: Iterable[object]) -> bool:
    """Of triples or of a property graph, by names that tools and people give such columns."""
    names = [cell.strip() if isinstance(cell, str) else "" for cell in cells]
    if "triples" in map(field_name, names) or edge_columns(tuple(names)):
        return True
    return is_typed_header(names) or cypher.is_cypher_header(names)


def named_header(source: InputFile, top: list[Row]) -> Header | None:
    """A title may stand above it."""
    if source.options.no_header:
        return None
    wanted, rows = source.options.subject_column, [_names(cells) for _, cells in top]
    for place, names in enumerate(rows):
        if wanted and sum(map(bool, names)) > 1 and column_called(wanted, names):
            return _with_second_row(rows, place)
    for place, names in enumerate(rows):
        # The nodes that --subject-column names may come with a file of edges.
        if is_header(names) and not (wanted and set(map(field_name, names)) >= set(Triple._fields)):
            return Header(names, place + 1)
    return None


def implied_header(source: InputFile, top: list[Row], may_be_bare: bool = True) -> Header | None:
    """That of query results, of bare triples, or of a table that plainly has a column of names."""
    rows = [_names(cells) for _, cells in top]
    filled = [names for names in rows if any(names)]
    if not filled or source.options.subject_column:
        return None
    (first, *others), place = filled, rows.index(filled[0])
    if source.options.no_header:
        return Header(list(Triple._fields), place)
    if others and _are_variables(first, others):
        return Header(first, place + 1)
    if may_be_bare and are_bare_triples(filled):
        log.warning("%s has no header: reading subject, predicate, object", source.name)
        return Header(list(Triple._fields), place)
    return _entity_header(rows)


def _are_variables(first: list[str], others: list[list[str]]) -> bool:
    if not all(name.isidentifier() for name in first):
        return False
    are_results = len(first) > 1 and all(are_query_results(first, row[0]) for row in others)
    return are_results or cypher.holds_elements(others[0])


def _entity_header(rows: list[list[str]]) -> Header | None:
    """The lines of a title are narrower than the header, and the rows below it are no wider."""
    widths = [sum(map(bool, names)) for names in rows]
    for place in reversed(range(len(rows))):
        is_wide = widths[place] > max([1, max(widths) / 2, *widths[:place]])
        if is_wide and name_columns(rows[place], lambda _: True):
            is_second = place and any(
                a == b != "" for a, b in zip(*rows[place - 1 : place + 1], strict=False)
            )
            return _with_second_row(rows, place - 1 if is_second else place)
    return None


def _with_second_row(rows: list[list[str]], place: int) -> Header:
    """Where `Name` is merged over two rows, `Price` may stand over `Net` and `Gross`."""
    upper, lower = rows[place], rows[place + 1] if rows[place + 1 :] else []
    same = [a for a, b in zip(upper, lower, strict=False) if a == b != ""]
    if upper == lower or not name_columns(same, lambda _: True):
        return Header(upper, place + 1)
    names, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        names.append(above if below in ("", above) else f"{group} {below}".strip())
        group = "" if above == below else group
    return Header(names, place + 2)


def are_bare_triples(rows: list[list[str]]) -> bool:
    """Whether there are three columns, and the first row is plainly like the others."""
    first, *others = rows
    others = [row for row in others if len(row) == 3]
    if (
        len(first) != 3
        or not all(first)
        or 2 * (len(others) + 1) <= len(rows)
        or not _has_letters(first[1])
    ):
        return False
    if field_name(first[1]) in _PREDICATE_HEADS or key_of(first[0]) in ("name", "id", "graph"):
        return any(row[0] == first[0] for row in others)
    if any(row[0] == first[0] or row[1] == first[1] for row in others):
        return True
    if not others:
        return _is_predicate(first[1]) or not (first[2][-1] in ".!?" or name_columns(first, bool))
    if name_columns(first[:1], bool) or not _is_predicate(first[1]):
        return False
    is_cased_alike = first[0].islower() <= any(row[0].islower() for row in others)
    return is_cased_alike and 3 * sum(_is_predicate(row[1]) for row in others) >= 2 * len(others)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_predicate(text: str) -> bool:
    """One that the vocabulary knows, or that is spelled or worded as no plain value is."""
    if re.fullmatch(r"[a-z]+([A-Z][a-z]+)+|_?[A-Za-z]+(_[A-Za-z]+)+|P\d+|/[\w/.]+", text):
        return text[0].islower() or not text.istitle() or text[1:].isdigit()
    words = text.lower().split()
    if not words or not _has_letters(text):
        return False
    is_verb = not text.istitle() and verbs.has_form(words[0], "third", "past", "participle")
    is_known = nodes.written_iri(text) or properties.lookup(text)
    return bool(is_verb or is_known or words[-1] in PREPOSITIONS)


def _names(cells: Sequence[Any] | Invalid) -> list[str]:
    if isinstance(cells, Invalid):
        return []
    try:
        names = [scalar(unhidden(c)).lstrip("?") for c in cells]
    except FactscribeError:  # Reported when the row is read as data.
        return []
    while names and not names[-1]:
        names.pop()
    return names


def missing_header(source: InputFile, top: list[Row]) -> FactscribeError:
    """With the line that was looked at, and the likeliest cause."""
    if wanted := source.options.subject_column:
        return FactscribeError(f"{source.name}: no header with the column {wanted!r}")
    for where, cells in top:
        if isinstance(cells, Invalid):
            return FactscribeError(str(cells))
        if names := _names(cells):
            return FactscribeError(f"{where}: {_cause(names, [_names(c) for _, c in top])}")
    return FactscribeError(f"{source.name}: {_NO_HEADER}")


def _cause(first: list[str], rows: list[list[str]]) -> str:
    line = ", ".join(first)
    is_prose = line[-1] in ".!?" and len(line.split()) > 3
    if is_prose and all(row[-1][-1] in ".!?" for row in rows if row):
        return (
            f"this is a sentence, not a triple such as subject | predicate | object: {line!r:.80}"
        )
    parts = re.split(r"[|;\t]|,(?! )", "|".join(first))
    if len(parts) > len(first) and (len(parts) == 3 or is_header(parts)):
        return "its columns are separated in different ways: use only one of | , ; or a tab"
    if max(map(len, rows)) == 1 or (len(first) < 3 and sum(map(bool, rows)) == 1):
        return f"expected subject | predicate | object: got {line!r:.80}"
    if len(first) == 3 and not {"subject", "object"} <= set(map(field_name, first)):
        return _AMBIGUOUS.format(line)
    return _NO_HEADER


def within_header(header: list[str], rows: Iterable[Row]) -> Iterator[Row]:
    for where, cells in rows:
        if not isinstance(cells, Invalid):
            if not all(is_empty(c) or isinstance(c, Withheld) for c in cells[len(header) :]):
                cause = "more cells than the header has: is a value with a separator unquoted?"
                yield where, Invalid(where, cause)
                continue
            cells = cells[: len(header)]
        yield where, cells
