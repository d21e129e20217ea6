"""Neo4j's importer lets a header stand in a file of its own, before the files of its rows."""

import posixpath
import re
from collections.abc import Sequence

from modeling.errors import FactscribeError

_HEADER = re.compile(r"[-_. ]?headers?[-_ ]?", re.IGNORECASE)


class SeparateHeader:
    """The latest such header in one input."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.delimiter = ""
        self._waiting = ""

    def set(self, file: str, names: list[str], delimiter: str) -> None:
        self.require_used()
        self.names, self.delimiter = names, delimiter
        # Under any other name it may only be a table with no rows.
        self._waiting = file if _HEADER.search(_stem(file)) else ""

    def use(self) -> None:
        self._waiting = ""

    def clear(self) -> None:
        self.set("", [], "")

    def require_used(self) -> None:
        if self._waiting:
            raise FactscribeError(
                f"{self._waiting} holds only a header: give the files of its rows right after it"
            )


def headers_first(locations: Sequence[str | bytes]) -> list[str | bytes]:
    """A shell's `*.csv` puts `movies.csv` before `movies_header.csv`."""
    ordered = list(locations)
    for header in (each for each in locations if _HEADER.search(_stem(each))):
        own = re.compile(re.escape(_HEADER.sub("", _stem(header))) + r"[-_ ]?(part)?[-_ ]?\d*")
        if rows := [each for each in ordered if own.fullmatch(_stem(each))]:
            ordered = [each for each in ordered if each not in rows]
            place = ordered.index(header) + 1
            ordered[place:place] = rows
    return ordered


def _stem(location: str | bytes) -> str:
    return posixpath.basename(location).partition(".")[0] if isinstance(location, str) else ""
