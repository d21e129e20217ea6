"""SPARQL results in JSON and XML. Those in CSV and TSV are read as tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from modeling.errors import FactscribeError
from modeling.kg.readers import xml_files
from modeling.kg.readers.json_values import load_json
from modeling.kg.readers.property_graph import Unlinked
from modeling.kg.readers.rows import read_rows
from modeling.kg.readers.source import InputFile

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def read_sparql_json(source: InputFile) -> Iterator[Unlinked]:
    document = load_json(source)
    try:
        header = [str(name) for name in document["head"]["vars"]]
        rows = [
            (f"{source.name}, result {number}", [_cell(result.get(name)) for name in header])
            for number, result in enumerate(document["results"]["bindings"], 1)
        ]
    except (LookupError, TypeError, AttributeError) as error:
        raise FactscribeError(f"{source.name} is not the result of a SELECT query") from error
    return read_rows(source, header, rows)


def read_sparql_xml(source: InputFile) -> Iterator[Unlinked]:
    root = xml_files.root(source)
    header = [variable.get("name", "") for variable in root.iterfind("{*}head/{*}variable")]
    if not header:
        raise FactscribeError(f"{source.name} is not the result of a SELECT query")
    rows = []
    for result in root.iterfind("{*}results/{*}result"):
        bound = {term.getparent().get("name"): _as_json(term) for term in result.iterfind("*/*")}
        rows.append((source.at(result.sourceline), [_cell(bound.get(name)) for name in header]))
    return read_rows(source, header, rows)


def _as_json(term: Any) -> dict[str, Any]:
    kind, value = term.tag.rpartition("}")[2], (term.text or "").strip()
    return {"type": kind, "value": value, "xml:lang": term.get(_XML_LANG), **term.attrib}


def _cell(term: Mapping[str, Any] | None) -> str:
    """A term as the TSV format writes it."""
    if not term:
        return ""
    value = term["value"]
    if term["type"] == "uri":
        return "<" + value.replace(" ", "%20") + ">"
    if term["type"] == "bnode":
        return f"_:{value}"
    quoted = '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if language := term.get("xml:lang"):
        return f"{quoted}@{language}"
    return f"{quoted}^^<{term['datatype']}>" if term.get("datatype") else quoted
