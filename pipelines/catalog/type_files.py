"""Files that give entities their types. Each reader yields (title, type)."""

import json
import re
from collections.abc import Iterator

import fsspec

from modeling.errors import FactscribeError
from modeling.kg.names import display_name
from modeling.kg.readers import nodes
from modeling.kg.readers.formats import read_items
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.records import Invalid, clean
from modeling.kg.readers.source import extension, open_source
from pipelines.catalog.dbpedia import ontology_type, resource_title, type_name
from pipelines.wikitext.titles import normal_title

_STATEMENT = re.compile(r"\s*<([^<>]*)>\s*<([^<>]*)>\s*<([^<>]*)>\s*(?:<[^<>]*>\s*)?\.")


def read_instance_types(source: str) -> Iterator[tuple[str, str]]:
    """DBpedia's files hold a statement a line, some 50 million: too many for an RDF parser."""
    found = False
    try:
        with fsspec.open(source, "rt", compression="infer", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if statement := _STATEMENT.match(line):
                    title, kind = resource_title(statement[1]), ontology_type(statement[3])
                    if title and kind and statement[2].endswith("rdf-syntax-ns#type"):
                        found = True
                        yield title, kind
                elif line.strip() and not line.lstrip().startswith("#"):
                    raise FactscribeError(
                        f"{source}, line {number}: expected `<entity> <rdf:type> <type> .` "
                        "with whole IRIs, as in DBpedia's instance-types files"
                    )
    except (OSError, EOFError, UnicodeError) as error:
        raise FactscribeError(f"{source} cannot be read: {error}") from error
    if not found:
        raise FactscribeError(f"{source} gives no DBpedia resource a type of the DBpedia ontology")


def read_type_table(source: str) -> Iterator[tuple[str, str]]:
    """A table with the columns `entity` and `type`, or a JSON object of entities by type."""
    found = False
    for name, kinds in (_json_rows if extension(source) == ".json" else _table_rows)(source):
        for kind in filter(None, map(type_name, re.split("[;,|]", kinds))):
            found = True
            yield normal_title(display_name(name)), kind
    if not found:
        raise FactscribeError(f"{source} gives no entity a type: it needs the columns entity, type")


def _table_rows(source: str) -> Iterator[tuple[str, str]]:
    for item in read_items(source, ReadOptions(subject_column="entity")):
        if isinstance(item, Invalid):
            raise FactscribeError(str(item))
        for triple in item if isinstance(item, list) else [item]:
            if isinstance(triple, tuple) and _text(triple[1]).lower() in ("type", "types"):
                yield _text(triple[0]), _text(triple[2])


def _text(node: str) -> str:
    if node[0] == nodes.LITERAL:
        return nodes.literal_parts(node)[1]
    return nodes.local_name(node) if node[0] == nodes.IRI else node[1:]


def _json_rows(source: str) -> Iterator[tuple[str, str]]:
    with open_source(source, ReadOptions()) as opened:
        text = opened.text()
    try:
        by_type = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FactscribeError(f"{source} is not valid JSON: {error}") from error
    groups = by_type.values() if isinstance(by_type, dict) else [None]
    if not all(isinstance(g, list) and all(isinstance(name, str) for name in g) for g in groups):
        raise FactscribeError(f'{source} must list entities by type: {{"City": ["Oslo", "Rome"]}}')
    return ((clean(name), kind) for kind, names in by_type.items() for name in names)
