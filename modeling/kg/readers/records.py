"""What readers yield, and the limits on it."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Triple

MAX_RECORD_CHARACTERS = 1_000_000
MAX_DOCUMENT_BYTES = 256_000_000
MAX_TRIPLES = 1_000
MAX_TERM_CHARACTERS = 5_000
MAX_QUALIFIERS = 100
MAX_NESTING = 64
TOO_MANY = f"a graph may have at most {MAX_TRIPLES:,} triples"
TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"

log = logging.getLogger("modeling.kg.readers")

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff]")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_NARROW = str.maketrans("．，－＋／：％＄￥（）\u066b\u066c", ".,-+/:%$¥().,")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


@dataclass(frozen=True)
class Record:
    """One input graph, with all else that its file says about it."""

    graph: Graph
    where: str
    id: str = ""
    texts: tuple[str, ...] = ()
    split: str = ""
    category: str = ""
    licence: str = ""
    iri: str = ""
    """Of the entity described, in a knowledge graph."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    """How many facts the graph omits, by reason."""


@dataclass(frozen=True)
class Invalid:
    """A bad record. Reading can go on after it."""

    where: str
    cause: str
    is_graph: bool = True
    """False for one statement among many, which has no output line of its own."""

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


NodeTriple = tuple[str, str, str]
"""Three nodes (see `nodes`) that belong to no particular graph."""

NodeQualifiers = tuple[tuple[str, str], ...]
"""Pairs of nodes: a key, which is named as a predicate is, and its value."""


@dataclass(frozen=True, slots=True)
class QualifiedTriple:
    """One statement of a triple. A second marriage to one spouse is a second of these."""

    triple: NodeTriple
    qualifiers: NodeQualifiers


@dataclass(frozen=True, slots=True)
class NodeDetails:
    """What a node is called and what it is. It may come before or after the node's triples."""

    node: str
    name: str = ""
    types: tuple[str, ...] = ()
    """As the file writes them: `Person`, `MusicAlbum`."""
    gender: str = ""
    description: str = ""
    is_row: bool = False
    """It is a row of a table, and is described with all its columns."""
    is_listed: bool = False
    """The input lists its entities, as a property graph does, so each gets a text of its own."""
    ended: bool = False


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Facts that a reader passed over, such as a hidden row's."""

    reason: str
    count: int = 1
    subject: str = ""
    """The node whose description counts them. Without one, only the totals do."""


@dataclass(frozen=True)
class Document:
    """A JSON-LD document: a small knowledge graph of its own, about the nodes at its top."""

    triples: list[NodeTriple]
    top: list[str]
    where: str

    @property
    def is_schema_org(self) -> bool:
        return 2 * sum("schema.org/" in p or "schema.org/" in o for _, p, o in self.triples) > len(
            self.triples
        )


StoreItem = NodeTriple | list[NodeTriple] | QualifiedTriple | NodeDetails | LeftOut | Document
Item = Record | Invalid | StoreItem


def attempt(where: str, read: Callable[..., Record], *arguments: object) -> Record | Invalid:
    try:
        return read(*arguments)
    except FactscribeError as error:
        return Invalid(where, str(error))


def clean(text: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, plain digits."""
    if not (text.isascii() and text.isprintable()):
        require_text(text)
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = _with_plain_digits(text) if _OTHER_DIGIT.search(text) else text
    return " ".join(text.split())


def _with_plain_digits(text: str) -> str:
    """`１．６５ m` is `1.65 m`. A name in another script keeps its own digits."""
    plain = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text).translate(_NARROW)
    return text if re.search(r"[^\W\x00-\u024f]", plain) else plain


def require_text(text: str) -> None:
    if found := _NOT_TEXT.search(text):
        if "\x00" < found[0] < " ":
            raise FactscribeError(f"holds the control character U+{ord(found[0]):04X}")
        raise FactscribeError(
            "is not UTF-8 text: save it as UTF-8, or give its --encoding, "
            "such as cp1252 for Excel's plain CSV"
        )


def require_size(record: str) -> None:
    if len(record) > MAX_RECORD_CHARACTERS:
        raise FactscribeError(f"a record may have at most {MAX_RECORD_CHARACTERS:,} characters")


def checked_graph(triples: Iterable[Sequence[Any]]) -> Graph:
    """A fourth part of a triple holds its qualifiers, as clean text."""
    graph = Graph.of([clean(p) if isinstance(p, str) else p for p in parts] for parts in triples)
    stated = [each for statements in graph.qualifiers.values() for each in statements]
    if len(graph.triples) + len(stated) - len(graph.qualifiers) > MAX_TRIPLES:
        raise FactscribeError(TOO_MANY)
    if any(len(qualifiers) > MAX_QUALIFIERS for qualifiers in stated):
        raise FactscribeError(f"a triple may have at most {MAX_QUALIFIERS} qualifiers")
    parts = chain.from_iterable(chain(graph.triples, *stated))
    if any(len(part) > MAX_TERM_CHARACTERS for part in parts):
        raise FactscribeError(f"a term may have at most {MAX_TERM_CHARACTERS:,} characters")
    return graph


def graph_values(graph: Graph) -> Iterable[tuple[str, str, str]]:
    """Its triples, and each qualifier as a subject, a key and a value."""
    qualifiers = (
        (triple.subject, *pair)
        for triple, each in graph.qualifiers.items()
        for pairs in each
        for pair in pairs
    )
    return chain(graph.triples, qualifiers) if graph.qualifiers else graph.triples


def checked_triple(*parts: str) -> Triple:
    """Of clean text. Only a bad one takes the slow way, for its message."""
    if all(parts) and max(map(len, parts)) <= MAX_TERM_CHARACTERS:
        return Triple(*parts)
    return checked_graph([parts]).triples[0]


def split_triple(line: str, separator: str = "|") -> list[str]:
    if len(parts := line.split(separator)) == 3:
        return parts
    require_text(line)
    raise FactscribeError(f"expected subject | predicate | object: got {line.strip()!r:.80}")
