"""Files that give entities their types. Each reader yields (title, type)."""

import csv
import re
from collections.abc import Iterator

import fsspec

from modeling.errors import FactscribeError
from modeling.kg.names import display_name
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
    with fsspec.open(source, "rt", encoding="utf-8-sig", newline="") as lines:
        for row in csv.DictReader(lines):
            yield normal_title(display_name(row["entity"])), type_name(row["type"])
