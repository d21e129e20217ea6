"""GraphWriter (Koncel-Kedziorski et al., 2019) without its title encoder."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.layers import PhraseLSTM, Transformer
from modeling.encoders.nodes import Link, Node, NodeGraph, entity_node
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph

_NO_LABEL = "<link>"


class GraphWriter(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.phrases = PhraseLSTM(settings)
        self.transformer = Transformer(settings.hidden_size, settings, settings.layers or 2)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        """A node for each relation and one for its reverse, and one that joins all entities."""
        nodes = [entity_node(source, place) for place in source.places]
        paths = [(place, len(nodes), place) for place in source.places]
        nodes.append(Node(("<global>",)))
        for edge in source.edges:
            words = source.predicate_tokens(edge)
            paths.append((edge.subject, len(nodes), edge.object))
            paths.append((edge.object, len(nodes) + 1, edge.subject))
            nodes += [Node(words, words), Node(("<reverse>", *words), words)]
        steps = (step for path in paths for step in (path[:2], path[1:]))
        return NodeGraph(nodes, tuple(Link(*step, _NO_LABEL) for step in steps))

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        sources, targets = batch.incidence()
        nodes = self.phrases(embed(batch.tokens), batch.widths)
        states = self.transformer.over_graph(nodes, targets.mT @ sources > 0)
        return Encoded(self.dropout(states), batch.mask)
