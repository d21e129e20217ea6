"""A graph of tokens, and the views of a set of triples that several encoders share."""

from typing import NamedTuple

from modeling.encoders.source import SourceGraph

BETWEEN_NAMES = "<and>"


class Node(NamedTuple):
    tokens: tuple[str, ...]
    """A label and then its features, or a phrase."""
    words: tuple[str, ...] = ()
    """What copying from this node writes: a word, a name, or names with `BETWEEN_NAMES`."""


class Link(NamedTuple):
    source: int
    target: int
    label: str


class NodeGraph(NamedTuple):
    nodes: list[Node]
    """Sequence encoders read them in this order."""
    links: tuple[Link, ...] = ()

    def tokens(self) -> list[str]:
        labels = [link.label for link in self.links]
        return labels + [token for node in self.nodes for token in node.tokens]

    def words(self) -> list[tuple[str, ...]]:
        return [node.words for node in self.nodes]


def entity_node(source: SourceGraph, place: int) -> Node:
    return Node(source.entity_tokens(place), source.entity_words(place))


def triple_nodes(source: SourceGraph) -> list[tuple[Node, Node, Node]]:
    """Subject, predicate and object, for each triple."""
    return [
        (
            entity_node(source, edge.subject),
            Node(source.predicate_tokens(edge), source.predicate_tokens(edge)),
            entity_node(source, edge.object),
        )
        for edge in source.edges
    ]


def one_token_each(node: Node) -> list[Node]:
    """A masked entity's tokens all stand for its tag; a word stands for itself."""
    own_words = node.words == node.tokens
    return [Node((token,), (token,) if own_words else node.words) for token in node.tokens]


def linearised(source: SourceGraph) -> NodeGraph:
    """A node for each token of each triple in turn."""
    phrases = (node for triple in triple_nodes(source) for node in triple)
    return NodeGraph([token for phrase in phrases for token in one_token_each(phrase)])


def by_triple(source: SourceGraph) -> NodeGraph:
    """A node for each triple."""
    return NodeGraph(
        [
            Node(
                subject.tokens + predicate.tokens + value.tokens,
                (*subject.words, BETWEEN_NAMES, *value.words),
            )
            for subject, predicate, value in triple_nodes(source)
        ]
    )
