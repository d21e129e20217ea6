"""Our encoder: GCP's states, read again along the plan.

A Graph-LSTM state knows only its ancestors. A text also has to know what comes next, which way
round each edge is to be said, and where sentences break.
"""

from torch import nn

from modeling.encoders.batch import ROLES, Batch, gather_rows
from modeling.encoders.layers import bidirectional, both_ways
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import Vertex
from modeling.encoders.variants.gcp import GcpEncoder, Traversed


class PlannedGcpEncoder(GcpEncoder):
    masked_slots = len(Vertex._fields)

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.subject = nn.Linear(settings.embedding_size, settings.hidden_size, bias=False)
        self.role = nn.Embedding(ROLES, settings.hidden_size)
        nn.init.normal_(self.role.weight, std=0.2)
        self.along_plan = bidirectional(settings.hidden_size, settings)
        self.norm = nn.LayerNorm(settings.hidden_size)

    def forward(self, batch: Batch, embed: nn.Module) -> Traversed:
        encoded = super().forward(batch, embed)
        subjects = self.subject(gather_rows(encoded.vertices, batch.subject))
        states = encoded.states + subjects + self.role(batch.role)
        context = both_ways(self.along_plan, states, batch.lengths)
        return encoded._replace(states=self.norm(states + self.dropout(context)))
