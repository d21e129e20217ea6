"""What the big sources do their own way, beyond what a mapping file can say."""

from modeling.kg.readers.conventions.base import Conventions
from modeling.kg.readers.conventions.cidoc_crm import CidocCrm
from modeling.kg.readers.conventions.dbpedia import DBpedia
from modeling.kg.readers.conventions.nobel import Nobel
from modeling.kg.readers.conventions.schema_org import SchemaOrg
from modeling.kg.readers.conventions.wikidata import Wikidata
from modeling.kg.readers.naming import Names
from modeling.kg.readers.store import TripleStore

_BY_MAPPING: dict[str, type[Conventions]] = {
    "nobel": Nobel,
    "wikidata": Wikidata,
    "dbpedia": DBpedia,
    "cidoc-crm": CidocCrm,
    "schema.org": SchemaOrg,
}


def conventions_of(store: TripleStore, names: Names) -> list[Conventions]:
    return [_BY_MAPPING[mapping](store, names) for mapping in store.applied]
