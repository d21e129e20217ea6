"""XML, read without fetching anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from lxml import etree

from modeling.errors import FactscribeError
from modeling.kg.readers.source import InputFile

# RDF/XML often declares entities of its own. One that names a file or an address is an error.
_PARSING: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def elements(source: InputFile, tag: str) -> Iterator[Any]:
    """Each element of one name, forgotten once the next is asked for."""
    with _reporting_errors(source):
        yield from elements_in(source.stream, (tag,))


def elements_in(stream: IO[bytes], tags: tuple[str, ...]) -> Iterator[Any]:
    for _, element in etree.iterparse(stream, tag=tags, **_PARSING):
        yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def root(source: InputFile) -> Any:
    with _reporting_errors(source):
        return etree.parse(source.whole(), etree.XMLParser(**_PARSING)).getroot()


def standalone(source: InputFile) -> bytes:
    """The document without a DTD for another parser to act on, and on the same lines."""
    element = root(source)
    return b"\n" * (element.sourceline - 1) + etree.tostring(element, encoding="utf-8")


@contextmanager
def _reporting_errors(source: InputFile) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).partition(", line")[0].strip()
        where = source.at(error.lineno or 1)
        raise FactscribeError(f"{where}: not complete, well-formed XML: {cause}") from error
