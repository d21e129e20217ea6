"""TFF (Vougiouklis et al., 2018): a feed-forward network over each triple by itself."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.nodes import Node, NodeGraph, triple_nodes
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import NAME_WORDS, SourceGraph
from modeling.encoders.vocabulary import PADDING


class TripleFeedForward(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        size = settings.hidden_size
        self.network = nn.Sequential(
            nn.Linear(3 * settings.embedding_size, size), nn.ReLU(), nn.Linear(size, size)
        )

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        """A node for each triple, with a field of one width for each of its three parts."""
        nodes = []
        for triple in triple_nodes(source):
            fields = [(*part.tokens, *[PADDING] * NAME_WORDS)[:NAME_WORDS] for part in triple]
            nodes.append(Node(sum(fields, ()), triple[0].words + triple[2].words))
        return NodeGraph(nodes)

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        parts = embed(batch.tokens).unflatten(2, (3, NAME_WORDS)).sum(3)
        return Encoded(self.dropout(self.network(parts.flatten(2))), batch.mask)
