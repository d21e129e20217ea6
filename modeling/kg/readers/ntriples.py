"""N-Triples and N-Quads, a line at a time.

rdflib's parser is several times slower, and cannot name a bad line or go on after it.
"""

import re
from collections.abc import Iterator

from modeling.errors import FactscribeError
from modeling.kg.readers import nodes
from modeling.kg.readers.records import Invalid, NodeTriple, require_size, require_text
from modeling.kg.readers.source import InputFile

_IRI = r'(<[^<>"]*)>'
_NODE = rf'(?:{_IRI}|((?>_:[^\s<>"]*[^\s<>".])))'
STATEMENT = re.compile(
    rf"\s*+{_NODE}\s*+{_IRI}\s*+(?:{_NODE}|{nodes.LITERAL_SYNTAX})\s*+(?:{_NODE}\s*+)?\.\s*+(?:#.*+\n?)?"
)


def read_ntriples(source: InputFile) -> Iterator[NodeTriple | Invalid]:
    for number, line in enumerate(source.lines(), 1):
        try:
            require_size(line)
            require_text(line)
            if match := STATEMENT.fullmatch(line):
                subject, blank, predicate, iri, inner, text, language, datatype, _, _ = (
                    match.groups()
                )
                found = (
                    subject or blank,
                    predicate,
                    iri or inner or nodes.literal(text, language, datatype),
                )
                yield _unescaped(*found) if "\\" in line else found
            elif line.strip() and not line.lstrip().startswith("#"):
                raise FactscribeError(
                    f"expected <subject> <predicate> object . Got {line.strip()!r:.80}"
                )
        except FactscribeError as error:
            yield Invalid(source.at(number), str(error), is_graph=False)


def _unescaped(subject: str, predicate: str, value: str) -> NodeTriple:
    return nodes.unescape(subject), nodes.unescape(predicate), nodes.unescape(value)
