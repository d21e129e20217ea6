"""S-TRANS: a Transformer over the triples' tokens."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.layers import Transformer
from modeling.encoders.nodes import NodeGraph, linearised
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph


class SequenceTransformer(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.transformer = Transformer(settings.embedding_size, settings, settings.layers or 2)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        return linearised(source)

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        states = self.transformer(embed(batch.tokens).sum(2), batch.mask)
        return Encoded(self.dropout(states), batch.mask)
