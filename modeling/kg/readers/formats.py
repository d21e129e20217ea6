"""Which reader a file needs."""

import os
import re
from collections.abc import Iterator, Sequence
from glob import escape, glob
from importlib import import_module

from modeling.errors import FactscribeError
from modeling.kg.graph import Triple
from modeling.kg.readers.header_files import SeparateHeader, headers_first
from modeling.kg.readers.headers import are_bare_triples, is_header
from modeling.kg.readers.nodes import LITERAL_SYNTAX
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.property_graph import Unlinked, linked
from modeling.kg.readers.records import Item, log
from modeling.kg.readers.source import HEADER_WITHIN, InputFile, extension, open_source

# Named, not imported, so that reading JSON does not load the other parsers.
_READERS = {
    "jsonl": "json_files.read_json_lines",
    "json": "json_files.read_json",
    "csv": "delimited.read_delimited",
    "tsv": "delimited.read_delimited",
    "xlsx": "workbooks.read_xlsx",
    "parquet": "parquet.read_parquet",
    "lines": "lines.read_lines",
    "webnlg": "webnlg.read_webnlg",
    "graphml": "graphml.read_graphml",
    "ntriples": "rdf.read_ntriples",
    "nquads": "rdf.read_ntriples",
    "turtle": "rdf.read_turtle",
    "trig": "rdf.read_turtle",
    "rdfxml": "rdf.read_rdfxml",
    "jsonld": "jsonld.read_jsonld",
    "wikidata": "wikidata_json.read_wikidata_json",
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
    ".graphml": "graphml",
    ".gexf": "graphml",
    ".srj": "sparql-json",
    ".srx": "sparql-xml",
}
_XML_ROOTS = {
    "benchmark": "webnlg",
    "entries": "webnlg",
    "entry": "webnlg",
    "RDF": "rdfxml",
    "sparql": "sparql-xml",
    "graphml": "graphml",
    "gexf": "graphml",
}
_READ_AS_BYTES = ("xlsx", "parquet", *_XML_ROOTS.values())
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s>]")
_NODE = r'(?:<[^<>"]*>|_:[^\s<>"]*[^\s<>".])\s*+'
_N_QUAD = re.compile(
    rf"\s*+{_NODE}{_NODE}(?:{_NODE}|{LITERAL_SYNTAX}\s*+)(?:{_NODE})?\.\s*+(?:#.*+)?"
)
_WIKIDATA = re.compile(
    r'"entities"\s*:\s*\{\s*"[QPLM]\d|"mainsnak"\s*:|"labels"\s*:\s*\{\s*"[\w-]+"\s*:\s*\{\s*"language"'
)
_TURTLE = re.compile(r"@prefix|@base|(?i:prefix\s+\S*:|base\s+<)|<[^\s<>]*>\s|_:")
_PREFIXED_NAMES = re.compile(r"[\w-]*:[\w.-]+ +(a|[\w-]*:[\w.-]+) +\S.*[.;,]$|[\w-]*:[\w.-]+$")


def read_items(
    location: str | bytes | Sequence[str | bytes], options: ReadOptions
) -> Iterator[Item]:
    """Several files are one input, and so are the Parquet files in a folder."""
    given = [location] if isinstance(location, str | bytes) else location
    locations = [part for each in given for part in _parts(each)]
    items = _items(headers_first(locations), options)
    return linked(items, has_several_files=len(locations) > 1)


def _parts(location: str | bytes) -> Sequence[str | bytes]:
    if isinstance(location, str) and os.path.isdir(location):
        return sorted(glob(os.path.join(escape(location), "[!_.]*.parquet"))) or [location]
    return [location]


def _items(locations: Sequence[str | bytes], options: ReadOptions) -> Iterator[Unlinked]:
    header = SeparateHeader()
    for location in locations:
        with open_source(location, options) as source:
            name = options.format or _format_of(source)
            if name not in _READ_AS_BYTES and "\0" in source.head[:64]:
                raise FactscribeError(
                    f"{source.name} is not UTF-8 text: save it as UTF-8, or try --encoding utf-16"
                )
            if locations[1:] and not source.head:
                log.warning("%s is empty", source.name)
            module, function = _READERS[name].split(".")
            read = getattr(import_module(f"{__package__}.{module}"), function)
            yield from read(source, header) if module == "delimited" else read(source)
    header.require_used()


def _format_of(source: InputFile) -> str:
    suffix = extension(source.name)
    if suffix in (".xls", ".ods", ".numbers"):
        raise FactscribeError(f"{source.name}: save this spreadsheet as xlsx or CSV")
    if suffix in _EXTENSIONS:
        return _EXTENSIONS[suffix]
    if source.head.startswith(("PK\3\4", "PAR1")):
        return "xlsx" if source.head[0:2] == "PK" else "parquet"
    lines = [line for line in re.split(r"[\r\n]", source.head.lstrip("\ufeff")) if line.strip()]
    data = [line for line in lines if line.count("|") == 2 or not line.startswith("#")] or [""]
    first = data[0].strip()
    if suffix in (".json", ".jsonl", ".ndjson") or _look_like_json(data):
        return _json_format(source.head, data, suffix)
    if suffix == ".xml" or re.match(
        r"<[?!]|<(\w+:)?(benchmark|entries|RDF|sparql|graphml|gexf)[\s>]", first
    ):
        return _xml_format(source)
    if _N_QUAD.fullmatch(first) and all(map(_N_QUAD.fullmatch, data[:-1])):
        return "ntriples"
    if (_TURTLE.match(first) or _PREFIXED_NAMES.match(first)) and " | " not in first:
        return "turtle"
    return "lines" if _are_triple_lines(data) else "csv"


def _are_triple_lines(lines: list[str]) -> bool:
    """A header with other columns, or in another order, makes them a table."""
    for line in lines[:HEADER_WITHIN]:
        if is_header(cells := re.split("[|,;\t]", line.strip("| "))):
            return "|" in line and tuple(cell.strip().lower() for cell in cells) == Triple._fields
    rows = [
        [cell.strip() for cell in line.strip("| ").split("|")] for line in lines[:HEADER_WITHIN]
    ]
    if re.fullmatch(r"[-:| ]*-{3}[-:| ]*", "".join(lines[1:2])) and "|" in lines[0]:
        return False  # Markdown's rule stands under a header.
    if rows[0][0].lower() in ("name", "id") and rows[1:] and not are_bare_triples(rows):
        return False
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
        if _WIKIDATA.search(head):
            return "wikidata"
        if re.search(r'"(vars|bindings)"\s*:\s*\[', head):
            return "sparql-json"
    first = lines[0].strip()
    later = any(line.startswith("{") and line.rstrip().endswith("}") for line in lines[1:])
    if first == "[" or (first == "{" and not later) or _runs_on(head.lstrip("\ufeff \t\r\n")):
        return "json"
    if suffix in (".jsonl", ".ndjson"):
        return "jsonl"
    if _leaves_a_list_open(first) and '"triples"' not in "".join(lines[1:2]):
        return "json"
    complete = first.endswith("}") or (first.endswith("]]") and not first.startswith("[[["))
    return "jsonl" if len(lines) > 1 and (complete or (later and first[0] != "[")) else "json"


def _leaves_a_list_open(line: str) -> bool:
    syntax = re.sub(r'"(?:[^"\\]|\\.)*+"', "", line)
    return syntax.count("[") > syntax.count("]")


def _runs_on(head: str) -> bool:
    """Whether the first line opens a value that the next goes on with, unlike a bad JSON line."""
    first, second, *_ = *filter(str.strip, head.splitlines()[:HEADER_WITHIN]), "", ""
    is_own_line = second.startswith("{") and second.rstrip().endswith("}") and '"triples"' in second
    return first.rstrip().endswith(("[", "{", ",")) and not (
        first.rstrip().endswith("},") or is_own_line
    )


def _xml_format(source: InputFile) -> str:
    # A zero byte here is half of a UTF-16 character, which the XML parser reads by itself.
    head = re.sub(r"<!--.*?(-->|$)", "", source.head.replace("\0", ""), flags=re.DOTALL)
    found = _XML_ROOT.search(head)
    if found and found[1] not in _XML_ROOTS:
        raise FactscribeError(
            f"{source.name} is not WebNLG, GraphML, RDF/XML or SPARQL results: "
            f"its root is <{found[1]}>"
        )
    return _XML_ROOTS[found[1]] if found else "webnlg"
