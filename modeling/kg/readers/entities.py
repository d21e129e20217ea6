"""Entities with properties: the rows of a wide table, JSON records, and the nodes of a graph."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from modeling.english.nouns import singular
from modeling.errors import FactscribeError
from modeling.kg import classes
from modeling.kg.readers import columns, staff
from modeling.kg.readers.artworks import catalogued
from modeling.kg.readers.cells import Withheld, required, unhidden, value_of
from modeling.kg.readers.columns import key_of
from modeling.kg.readers.companions import companions_in, joined
from modeling.kg.readers.fields import GENDERS
from modeling.kg.readers.property_graph import Node, is_code
from modeling.kg.readers.property_values import (
    PropertyValue,
    facts_in,
    spellings_in,
    without_markup,
)
from modeling.kg.readers.records import Invalid, log
from modeling.kg.readers.source import InputFile

Properties = Mapping[str, Any]

UNNAMED = "node"
_TYPES = ("type", "kind", "class", "labels", "node type", "entity type")
_MACHINERY = re.compile(r"_(?!id$).*|Unnamed: \d+|#")
_SAVED = re.compile(r"(date |last )?(created|updated|edited|modified|inserted)( at| on| date)?")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ](?!00:00:00)\d\d:\d\d:\d\d")
_DRAWING = re.compile(
    r"[fv]?[xyz]|group|(weighted )?(in|out)? ?degree|modularity class|page ?ranks?|eccentricity"
    r"|\w*(closn?e?s+ness|closness|betweenn?ess|eigen(vector)?) ?centrality|componentnumber"
)
_DRAWING_BESIDE_X = ("size", "color", "colour", "shape", "r", "g", "b", "index")
_WEARERS = {"f": "women", "female": "women", "m": "men", "male": "men", "unisex": "everyone"}
_OF_GOODS = re.compile(r"price\b.*|sku|brand|size")


def read_entities(
    source: InputFile, records: Iterable[tuple[str, Properties | Invalid]], table: str = ""
) -> Iterator[Node | Invalid]:
    """`table` is a sheet's name, or the key that a JSON file has its records under."""
    good = []
    for where, record in records:
        if isinstance(record, Invalid):
            yield Invalid(where, record.cause, is_graph=False)
        else:
            good.append((where, record))
    if not good:
        return
    reader = _Table(source, [record for _, record in good], table)
    for where, record in good:
        try:
            yield reader.node(where, record)
        except FactscribeError as error:
            yield Invalid(where, str(error), is_graph=False)


def column_called(wanted: str | None, header: Iterable[str]) -> str | None:
    """As it is written, or else in any case and spacing."""
    if not wanted:
        return None
    found = [name for name in header if name and key_of(name) == key_of(wanted)]
    return min(found, key=lambda name: name.lower() != wanted.strip().lower(), default=None)


def subject_columns(source: InputFile, records: Sequence[Properties]) -> tuple[str, ...]:
    """Those that name each record; none where the user has to say."""
    header = list(dict.fromkeys(key for record in records for key in record))
    if wanted := source.options.subject_column:
        return (found,) if (found := column_called(wanted, header)) else ()

    def is_distinct(column: str) -> bool:
        names = [name for record in records if (name := _text(record.get(column)))]
        return 2 * len(set(names)) > len(names) and not all(map(str.isdigit, names))

    shown = [key for key in header if any(_is_shown(record.get(key)) for record in records)]
    return columns.name_columns(shown, is_distinct)


def _is_shown(cell: object) -> bool:
    return not isinstance(cell, Withheld | dict | list | None)


def _text(cell: object) -> str:
    """Empty for a cell that is no single value. That is reported if it comes to be said."""
    if isinstance(cell, dict) and len(cell) == 1:
        return _text(*cell.values())
    with suppress(FactscribeError):
        return value_of(cell)
    return ""


def _name(cell: object) -> str:
    """Some databases let any property be a list."""
    return without_markup(value_of(cell[0] if isinstance(cell, list) and cell else cell or None))


class _Table:
    def __init__(self, source: InputFile, records: list[Properties], table: str) -> None:
        header = list(dict.fromkeys(key for record in records for key in record))
        place = f"{source.name}, {table}" if table else source.name
        self._is_guess = not source.options.subject_column
        self._names = subject_columns(source, records)
        if not self._names:
            wanted = source.options.subject_column
            cause = f"has no column {wanted!r}" if wanted else "needs --subject-column"
            raise FactscribeError(f"{place} {cause}: it has {', '.join(header):.200}")
        if self._is_guess:
            log.warning(
                "%s: describing each row by its %s; --subject-column chooses another column",
                *(place, " and ".join(map(repr, self._names))),
            )
        ids = (c for c in columns.id_columns(header, self._names) if self._identifies(c, records))
        self._id = next(ids, "")
        self._says_id = source.options.keep_all or not self._is_guess
        self._kind = columns.kind_of([*self._names, self._id])
        stem = table or posixpath.basename(source.name).partition(".")[0]
        nouns = (singular(key_of(stem)), columns.noun_of(self._id), self._kind)
        self._spaces = (place, *filter(None, nouns))
        self._is_of_people = staff.is_of_people(self._kind, self._names, header)
        others = [column for column in header if column not in self._names]
        if not self._is_of_people and key_of(self._names[0]) in ("name", "title"):
            self._kind = self._kind or columns.kind_by_columns(others)
        self._companions = companions_in(others)
        self._spellings = {c: spellings_in(c, (r.get(c) for r in records)) for c in header}
        self._rows_by_name = Counter(self._name_in(record) for record in records)

    def _name_in(self, record: Properties) -> str:
        return " ".join(filter(None, (_text(record.get(column)) for column in self._names)))

    def _identifies(self, column: str, records: list[Properties]) -> bool:
        """Each of its values goes with one name."""
        pairs = {(i, self._name_in(r)) for r in records if (i := _text(unhidden(r.get(column))))}
        return bool(pairs) and len(dict(pairs)) == len(pairs)

    def _gives_type(self, fact: PropertyValue) -> bool:
        """`Type` may hold `full-time` or `B`, unless the table is Gephi's, of labelled nodes."""
        if key_of(fact.predicate) not in _TYPES or fact.value.isdigit():
            return False
        return key_of(self._names[0]) == "label" or bool(classes.of_type(fact.value))

    def node(self, where: str, record: Properties) -> Node:
        name = " ".join(filter(None, (required(record.get(c), "name") for c in self._names)))
        if not (name := without_markup(name)):
            raise FactscribeError(f"the row has no subject in {self._names[0]!r:.80}")
        node = Node(name, _text(unhidden(record.get(self._id))), self._spaces, is_row=True)
        if isinstance(record.get(self._id), Withheld):  # It tells rows apart, but is not published.
            node.id, node.scope = "", node.id
        elif not node.id and self._rows_by_name[name] > 1 and (self._is_guess or self._id):
            node.scope = where  # Nothing says that rows of one name are one entity.
        cells = {column: cell for column, cell in record.items() if column not in self._names}
        if node.id and not self._says_id:
            node.left_out["identifier"] += bool(cells.pop(self._id))
        _add_facts(node, cells, self._spellings)
        node.facts = joined(node.facts, self._companions)
        if self._kind == "artwork":
            kind, node.facts = catalogued(node.facts, node.left_out)
            node.left_out["detail"] += bool(node.gender)
            node.types, node.gender, node.left_out = (kind,), "", +node.left_out
        elif self._is_of_people:
            node.types, node.ended = ("person",), staff.has_left(node.facts)
            if self._is_guess:  # With --subject-column, the user's wordings may name any column.
                node.facts = list(map(staff.with_job_title, node.facts))
        elif typing := [fact for fact in node.facts if self._gives_type(fact)]:
            node.types = tuple(fact.value for fact in typing)
            if self._is_guess and len(typing) < len(node.facts):
                node.facts = [fact for fact in node.facts if fact not in typing]
        elif self._kind:
            node.types = (self._kind,)
        if self._kind in ("album", "song"):
            node.facts = list(map(_with_record_label, node.facts))
        return node


def _with_record_label(fact: PropertyValue) -> PropertyValue:
    return fact._replace(predicate="record label") if key_of(fact.predicate) == "label" else fact


def graph_node(identifier: str, space: str, types: Sequence[str], properties: Properties) -> Node:
    """`types` are a property graph's labels. Without any, a property may give them."""
    properties = {key: cell for key, cell in properties.items() if cell not in (None, "")}
    shown = tuple(key for key, cell in properties.items() if not isinstance(cell, Withheld))
    names = columns.name_properties(shown, tuple(types))
    name = " ".join(filter(None, (_name(properties.pop(key)) for key in names)))
    node = Node(name, identifier, (space,) if space else (), tuple(types), scope=space)
    if not name and (name := _name_in_description(properties)):
        node.name = name
    for key in [] if types else [k for k in properties if key_of(k) in (*_TYPES, "label")]:
        if not _text(properties[key]).isdigit():
            node.types += tuple(f.value for f in facts_in(key, properties.pop(key), node.left_out))
    if not name and identifier and not is_code(identifier):
        node.name = identifier
    elif not name:
        kind = key_of(node.types[0]) if node.types else UNNAMED
        own = columns.id_columns(["", *properties], [kind])
        node.name = f"{kind} {(own and _text(properties.pop(own[0]))) or identifier}".strip()
    _add_facts(node, properties, {})
    return node


def _name_in_description(properties: dict[str, Any]) -> str:
    """Taken from a node that has no other, if it reads as a title and not as a sentence."""
    for key in [key for key in properties if key_of(key) in ("desc", "description")]:
        words = _text(properties[key]).split()
        if 0 < len(words) <= 8 and all(word[0].isupper() or len(word) < 4 for word in words):
            return _text(properties.pop(key))
    return ""


def _add_facts(node: Node, cells: Properties, spellings: Mapping[str, Mapping[str, str]]) -> None:
    keys = {key_of(column) for column in cells}
    is_drawn = keys >= {"x", "y"} or "timeset" in keys or not node.is_row
    for column, cell in cells.items():
        key = key_of(column)
        facts = list(facts_in(column, cell, node.left_out, spellings.get(column)))
        if _MACHINERY.fullmatch(column) or _is_stamp(key, facts):
            node.left_out["housekeeping"] += len(facts)
        elif is_drawn and _is_drawing(key, cell, "x" in keys):
            node.left_out["layout"] += len(facts)
        elif key in ("gender", "sex") and any(map(_OF_GOODS.fullmatch, keys)):
            node.facts += (
                PropertyValue("audience", _WEARERS.get(fact.value.lower(), fact.value.lower()))
                for fact in facts
            )
        elif key in ("gender", "sex") and len(facts) == 1 and facts[0].value.lower() in GENDERS:
            node.gender = GENDERS[facts[0].value.lower()]
        else:
            node.facts += facts
    node.left_out = +node.left_out


def _is_stamp(key: str, facts: list[PropertyValue]) -> bool:
    """When a record was saved tells nothing of what it is about."""
    return bool(facts and _SAVED.fullmatch(key) and _TIMESTAMP.match(facts[0].value))


def _is_drawing(key: str, cell: object, has_position: bool) -> bool:
    """A `degree` of `PhD` is no count of edges."""
    text = _text(cell)
    if key == "timeset" or (has_position and key in _DRAWING_BESIDE_X):
        return True
    return bool(_DRAWING.fullmatch(key) and re.fullmatch(r"[-+\d.eE]+", text))
