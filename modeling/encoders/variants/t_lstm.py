"""T-LSTM: one LSTM within each triple, and another across them."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.layers import PhraseLSTM, bidirectional, both_ways
from modeling.encoders.nodes import NodeGraph, by_triple
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph


class TripleLSTM(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.within = PhraseLSTM(settings)
        self.across = bidirectional(settings.hidden_size, settings, settings.layers or 1)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        return by_triple(source)

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        triples = self.dropout(self.within(embed(batch.tokens), batch.widths))
        return Encoded(self.dropout(both_ways(self.across, triples, batch.lengths)), batch.mask)
