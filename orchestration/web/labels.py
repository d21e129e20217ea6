"""Facts in the words that a person is shown."""

from modeling.kg import properties
from modeling.kg.graph import Graph, Qualifiers, Triple
from modeling.kg.names import predicate_phrase


def predicate_label(predicate: str) -> str:
    """A bare Wikidata ID goes by its label."""
    known = properties.lookup(predicate)
    return predicate_phrase(known.label if known and predicate in known.ids else predicate)


def readable(graph: Graph, triple: Triple) -> Triple:
    subject, predicate, object = triple
    return Triple(graph.entity(subject).name, predicate_label(predicate), graph.entity(object).name)


def in_brackets(qualifiers: Qualifiers) -> str:
    listed = "; ".join(f"{predicate_label(key)}: {value}" for key, value in qualifiers)
    return f" ({listed})" if listed else ""
