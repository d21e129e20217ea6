"""The ways in which a source may differ from plain RDF."""

from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.naming import Names, NamingRules
from modeling.kg.readers.store import TripleStore


class Conventions(NamingRules):
    def __init__(self, store: TripleStore, names: Names) -> None:
        self.store, self.names = store, names

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        """A subject's claims as they should be said. One that is dropped stays, with its reason."""
        return claims

    def is_part(self, node: str) -> bool:
        """Whether a node only serves to describe others."""
        return False

    def is_about_entities(self) -> bool:
        """Whether each subject is to be described, however small the graph."""
        return False

    def main_entities(self, top: list[str]) -> list[str]:
        """What a document is about, given the nodes at its top."""
        return []

    def first(self, node: str, *predicates: str) -> str | None:
        """The first value of the first of these predicates that the node has."""
        return next((v for p in predicates for v in self.store.objects(node, p)), None)

    def text(self, node: str, *predicates: str) -> str:
        """The words for that value, or nothing."""
        value = self.first(node, *predicates)
        return (value and self.names.name(value)) or ""


def qualifier(key: str, text: str) -> tuple[tuple[str, str], ...]:
    """As qualifiers, which are none where the text is empty."""
    return ((nodes.PLAIN + key, nodes.literal(text)),) if text else ()
