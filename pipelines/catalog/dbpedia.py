"""DBpedia's names for entities and types."""

from urllib.parse import unquote

from modeling.kg.names import predicate_phrase
from pipelines.wikitext.titles import normal_title


def resource_title(iri: str) -> str:
    """`http://dbpedia.org/resource/AC/DC` is `AC/DC`. Anything else has no title."""
    return normal_title(unquote(iri.partition("dbpedia.org/resource/")[2]))


def ontology_type(iri: str) -> str:
    """`http://dbpedia.org/ontology/SoccerPlayer` is `soccer player`. Other IRIs give none."""
    return type_name(iri.partition("dbpedia.org/ontology/")[2])


def type_name(written: str) -> str:
    """`SoccerPlayer`, `soccer_player` and `SOCCER PLAYER` are one type."""
    return predicate_phrase(written).lower()
