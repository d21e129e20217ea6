"""How specific each type is: its depth in WordNet or in the DBpedia ontology."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

import fsspec

from modeling.errors import FactscribeError
from pipelines.catalog.dbpedia import ontology_type, type_name

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_SUBCLASS = "{http://www.w3.org/2000/01/rdf-schema#}subClassOf"


def type_depths(source: str) -> dict[str, int]:
    """From WordNet's `dict` folder, or the ontology's OWL file, which may be compressed."""
    try:
        depths = _wordnet_depths(source) if os.path.isdir(source) else _ontology_depths(source)
    except CycleError as error:
        raise FactscribeError(f"{source}: {error.args[1][0]} is its own ancestor") from error
    except (OSError, EOFError, SyntaxError, ValueError, LookupError) as error:
        raise FactscribeError(
            f"{source} is neither WordNet's dict folder nor DBpedia's ontology in RDF/XML: {error}"
        ) from error
    if not depths:
        raise FactscribeError(f"{source} defines no types")
    return depths


def _ontology_depths(source: str) -> dict[str, int]:
    from lxml import etree

    with fsspec.open(source, compression="infer") as stream:
        root = etree.parse(stream, etree.XMLParser(resolve_entities="internal"))
    parents: dict[str, list[str]] = defaultdict(list)
    for edge in root.iter(_SUBCLASS):
        if child := ontology_type(edge.getparent().get(f"{_RDF}about", "")):
            parent = ontology_type(edge.get(f"{_RDF}resource", ""))
            parents[child] += [parent] if parent and parent != child else []
    return _depths(parents)


def _wordnet_depths(folder: str) -> dict[str, int]:
    """The depth of each noun's commonest sense. The formats are those of `man 5 wndb`."""
    hypernyms = {
        fields[0]: [fields[at + 1] for at, field in enumerate(fields) if field in ("@", "@i")]
        for fields in _wordnet_lines(folder, "data.noun")
    }
    depths = _depths(hypernyms)
    return {
        type_name(fields[0]): depths[fields[-int(fields[2])]]
        for fields in _wordnet_lines(folder, "index.noun")
    }


def _wordnet_lines(folder: str, name: str) -> Iterator[list[str]]:
    with open(os.path.join(folder, name), encoding="utf-8") as lines:
        # The licence is indented, and a gloss follows the bar.
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _depths(parents: Mapping[str, Sequence[str]]) -> dict[str, int]:
    depths: dict[str, int] = {}
    for node in TopologicalSorter(parents).static_order():
        depths[node] = 1 + max((depths[parent] for parent in parents.get(node, ())), default=0)
    return depths
