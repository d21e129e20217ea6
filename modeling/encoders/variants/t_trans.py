"""T-TRANS: one Transformer within each triple, and another across them."""

from torch import nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.encoder import Encoded, NodeEncoder
from modeling.encoders.layers import Transformer, mean_of
from modeling.encoders.nodes import NodeGraph, by_triple
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph
from modeling.encoders.vocabulary import PAD


class TripleTransformer(NodeEncoder):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.within = Transformer(settings.embedding_size, settings, settings.layers or 1)
        self.across = Transformer(settings.hidden_size, settings, settings.layers or 1)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph:
        return by_triple(source)

    def forward(self, batch: NodeBatch, embed: nn.Module) -> Encoded:
        tokens = batch.tokens.flatten(0, 1)  # (B * N, W)
        triples = mean_of(self.within(embed(tokens), tokens != PAD), tokens != PAD)
        states = self.across(triples.unflatten(0, batch.mask.shape), batch.mask)
        return Encoded(self.dropout(states), batch.mask)
