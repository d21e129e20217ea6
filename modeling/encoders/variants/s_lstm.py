"""S-LSTM, which is also the GCN paper's baseline: a BiLSTM over the triples' tokens."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.layers import bidirectional, both_ways
from modeling.encoders.nodes import NodeGraph, linearised
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph


class SequenceLSTM(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.lstm = bidirectional(settings.embedding_size, settings, settings.layers or 1)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        return linearised(source)

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        states = both_ways(self.lstm, embed(batch.tokens).sum(2), batch.lengths)
        return Encoded(self.dropout(states), batch.mask)
