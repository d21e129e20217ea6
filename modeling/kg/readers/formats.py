"""Which reader a file needs."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.headers import is_header
from modeling.kg.readers.ntriples import STATEMENT
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import Item
from modeling.kg.readers.source import HEADER_WITHIN, InputFile, extension, open_source

# Named, not imported, so that reading JSON does not load rdflib.
_READERS = {
    "jsonl": "json_files.read_json_lines",
    "json": "json_files.read_json",
    "csv": "tables.read_delimited",
    "tsv": "tables.read_delimited",
    "xlsx": "tables.read_xlsx",
    "parquet": "tables.read_parquet",
    "lines": "lines.read_lines",
    "webnlg": "webnlg.read_webnlg",
    "ntriples": "ntriples.read_ntriples",
    "nquads": "ntriples.read_ntriples",
    "turtle": "rdf.read_turtle",
    "trig": "rdf.read_turtle",
    "rdfxml": "rdf.read_rdfxml",
    "jsonld": "rdf.read_jsonld",
    "sparql-json": "sparql.read_sparql_json",
    "sparql-xml": "sparql.read_sparql_xml",
}
# `.json`, `.xml` and `.txt` each stand for several formats, so their content decides.
_EXTENSIONS = {
    **{f".{name}": name for name in ("csv", "tsv", "xlsx", "parquet", "trig", "jsonld")},
    ".nt": "ntriples",
    ".nq": "nquads",
    ".ttl": "turtle",
    ".n3": "turtle",
    ".rdf": "rdfxml",
    ".srj": "sparql-json",
    ".srx": "sparql-xml",
}
_XML_ROOTS = {
    "benchmark": "webnlg",
    "entries": "webnlg",
    "entry": "webnlg",
    "RDF": "rdfxml",
    "sparql": "sparql-xml",
}
_READ_AS_BYTES = ("xlsx", "parquet", *_XML_ROOTS.values())
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s>]")
_TURTLE = re.compile(r"@prefix|@base|(?i:prefix\s+\S*:|base\s+<)|<[^\s<>]*>\s|_:")


def read_items(location: str | bytes, options: ReadOptions) -> Iterator[Item]:
    with open_source(location, options) as source:
        name = options.format or _format_of(source)
        if name not in _READ_AS_BYTES and "\0" in source.head[:64]:
            raise FactscribeError(
                f"{source.name} is not UTF-8 text: save it as UTF-8, or try --encoding utf-16"
            )
        module, function = _READERS[name].split(".")
        items: Iterable[Item] = getattr(import_module(f"{__package__}.{module}"), function)(source)
        yield from items


def _format_of(source: InputFile) -> str:
    suffix = extension(source.name)
    if suffix in (".xls", ".ods", ".numbers"):
        raise FactscribeError(f"{source.name}: save this spreadsheet as xlsx or CSV")
    if suffix in _EXTENSIONS:
        return _EXTENSIONS[suffix]
    if source.head.startswith(("PK\3\4", "PAR1")):
        return "xlsx" if source.head[0:2] == "PK" else "parquet"
    lines = [line for line in source.head.lstrip("\ufeff").splitlines() if line.strip()]
    data = [line for line in lines if line.count("|") == 2 or not line.startswith("#")] or [""]
    first = data[0].strip()
    if suffix in (".json", ".jsonl", ".ndjson") or _look_like_json(data):
        return _json_format(source.head, data, suffix)
    if suffix == ".xml" or re.match(r"<[?!]|<(\w+:)?(benchmark|entries|RDF|sparql)[\s>]", first):
        return _xml_format(source)
    if STATEMENT.fullmatch(first) and all(map(STATEMENT.fullmatch, data[:-1])):
        return "ntriples"
    if _TURTLE.match(first) and " | " not in first:
        return "turtle"
    return "lines" if _are_triple_lines(data) else "csv"


def _are_triple_lines(lines: list[str]) -> bool:
    """A header with other columns, or in another order, makes them a table."""
    for line in lines[:HEADER_WITHIN]:
        if is_header(cells := re.split("[|,;\t]", line.strip("| "))):
            return "|" in line and tuple(cell.strip().lower() for cell in cells) == Triple._fields
    return 2 * sum("|" in line for line in lines) >= len(lines)


def _look_like_json(lines: list[str]) -> bool:
    """A bad first line does not hide JSON Lines, and a name may start with a bracket."""
    if any(line.startswith('{"') for line in lines[:2]):
        return True
    return lines[0].lstrip().startswith(("{", "[")) and ('"' in lines[0][:3] or "|" not in lines[0])


def _json_format(head: str, lines: list[str], suffix: str) -> str:
    if '"triples"' not in head.lower():
        if re.search(r'"@(context|id|graph)"\s*:', head):
            return "jsonld"
        if re.search(r'"(vars|bindings)"\s*:\s*\[', head):
            return "sparql-json"
    first = lines[0].strip()
    later = any(line.startswith("{") and line.rstrip().endswith("}") for line in lines[1:])
    if first == "[" or (first == "{" and not later):
        return "json"
    if suffix in (".jsonl", ".ndjson"):
        return "jsonl"
    complete = first.endswith("}") or (first.endswith("]]") and not first.startswith("[[["))
    return "jsonl" if len(lines) > 1 and (complete or (later and first[0] != "[")) else "json"


def _xml_format(source: InputFile) -> str:
    # A zero byte here is half of a UTF-16 character, which the XML parser reads by itself.
    head = re.sub(r"<!--.*?(-->|$)", "", source.head.replace("\0", ""), flags=re.DOTALL)
    found = _XML_ROOT.search(head)
    if found and found[1] not in _XML_ROOTS:
        raise FactscribeError(
            f"{source.name} is not WebNLG, RDF/XML or SPARQL results: its root is <{found[1]}>"
        )
    return _XML_ROOTS[found[1]] if found else "webnlg"
