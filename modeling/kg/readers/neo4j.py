"""Neo4j's tables: the typed headers of its importer, and APOC's export. Neptune's are alike."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from modeling.errors import FactscribeError
from modeling.kg.readers.cells import required, value_of
from modeling.kg.readers.edge_tables import edge_items
from modeling.kg.readers.entities import graph_node
from modeling.kg.readers.property_graph import ANYWHERE, Unlinked

_TYPED = re.compile(r"([^,;|\t]*?):(\w+)(?:\(([^)]*)\))?(\[\])?(?:\([^)]*\))?\s*(?:\{.*\})?")
_ROLES = ("ID", "LABEL", "START_ID", "END_ID", "TYPE", "IGNORE")
_VALUE_TYPES = frozenset(
    """int long float double boolean bool byte short char string point date localtime time
    localdatetime datetime duration vector""".split()
)
_APOC = {"_id": "ID", "_labels": "LABEL", "_start": "START_ID", "_end": "END_ID", "_type": "TYPE"}
_NEPTUNE = {"~id": "ID", "~label": "LABEL", "~from": "START_ID", "~to": "END_ID"}


class _Column(NamedTuple):
    name: str
    role: str = ""
    space: str = ""
    is_list: bool = False


def _column(written: str) -> _Column:
    if role := _APOC.get(written.lower()) or _NEPTUNE.get(written.lower()):
        return _Column("", role)
    if match := _TYPED.fullmatch(re.sub(r"(?i)(?<=:)(start|end) id", r"\1_id", written)):
        name, kind, space, brackets = match.groups()
        if kind.upper() in _ROLES:
            return _Column(name.strip(), kind.upper(), space or "")
        if kind.lower() in _VALUE_TYPES:
            return _Column(name.strip(), is_list=bool(brackets))
    return _Column(written)


def is_typed_header(header: Sequence[str]) -> bool:
    roles = {_column(name).role for name in header}
    has_id = any(_column(name).role == "ID" and name.lower() != "_id" for name in header)
    is_typed = any(
        name.startswith(("_", "~", ":")) for name in header if _column(name).role == "LABEL"
    )
    return has_id or roles >= {"START_ID", "END_ID"} or is_typed


def labels_in(text: str) -> list[str]:
    """`Person;Manager`, or `:Person:Manager`."""
    return [label for part in re.split("[;:|]", text) if (label := part.strip())]


class TypedTable:
    """APOC puts nodes and edges into one table."""

    def __init__(self, name: str, header: Sequence[str]) -> None:
        self._columns = list(map(_column, header))
        self._space = {column.role: column.space for column in reversed(self._columns)}
        # APOC's IDs are the database's own, and mean something else in another export.
        self._own_space = name if "_labels" in header else ""
        self._labels_are_types = "~from" in header

    def items(self, where: str, cells: Sequence[Any]) -> Iterator[Unlinked]:
        roles: dict[str, list[str]] = {role: [] for role in _ROLES}
        properties = {}
        for column, cell in zip(self._columns, cells, strict=False):
            # A node with no name goes by its ID, so that cannot be hidden.
            text = required(cell, "ID") if column.role.endswith("ID") else ""
            if text or (column.role in ("LABEL", "TYPE") and (text := value_of(cell))):
                roles[column.role].append(text)
            if column.name and column.role in ("", "ID") and cell not in (None, ""):
                is_list = column.is_list and isinstance(cell, str) and not cell.startswith("[")
                properties[column.name] = re.split("[;|]", cell) if is_list else cell
        if roles["START_ID"] or roles["END_ID"]:
            named = roles["LABEL" if self._labels_are_types else "TYPE"]
            ends = " ".join(roles["START_ID"]), " ".join(roles["END_ID"])
            spaces = self._spaces("START_ID"), self._spaces("END_ID")
            yield from edge_items(where, ends, " ".join(named), properties, spaces)
        elif "ID" in self._space and not roles["ID"]:
            raise FactscribeError("the row has neither a node's ID nor an edge's ends")
        else:
            space = self._space.get("ID") or self._own_space
            types = labels_in(";".join(roles["LABEL"]))
            is_kind = space[:1].isupper() and space.isalpha() and not self._own_space
            yield graph_node(" ".join(roles["ID"]), space, types or [space] * is_kind, properties)

    def _spaces(self, role: str) -> tuple[str, ...]:
        return (space,) if (space := self._space.get(role)) else (self._own_space, *ANYWHERE)
