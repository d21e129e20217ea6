"""GCP's encoder (section 3.4), and ours on top of it."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from modeling.encoders.batch import ROLES, Batch, Encoded, gather_rows
from modeling.encoders.graph_lstm import GraphLSTMCell
from modeling.encoders.source import PAPER_SLOTS, PREDICATE_WORDS, Vertex


class GcpEncoder(nn.Module):
    slots = PAPER_SLOTS

    def __init__(self, embedding_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.vertex = nn.Linear(self.slots * embedding_size, embedding_size)
        self.edge = nn.Linear(PREDICATE_WORDS * embedding_size, embedding_size)
        self.cell = GraphLSTMCell(embedding_size, hidden_size)
        self.dropout = nn.Dropout(dropout)
        self.hidden_size = hidden_size

    def forward(self, batch: Batch, embed: nn.Module) -> Encoded:
        # Eq. 5. The padding token's vector is zero.
        vertices = torch.tanh(self.vertex(embed(batch.vertices[..., : self.slots]).flatten(2)))
        edges = torch.tanh(self.edge(embed(batch.predicates).flatten(2)))
        states = self._traverse(batch, gather_rows(vertices, batch.vertex), edges)
        return Encoded(self.dropout(states), batch.depth >= 0, batch.due, vertices)

    def _traverse(self, batch: Batch, entities: Tensor, edges: Tensor) -> Tensor:
        """A state needs only its parent, so each depth of every graph is one step."""
        graphs, width = batch.depth.shape
        offsets = torch.arange(graphs, device=edges.device).unsqueeze(1) * width
        # Row 0 is x0, the zero state that roots continue.
        parents = torch.where(batch.parent < 0, 0, batch.parent + offsets + 1).flatten()
        states = cells = edges.new_zeros(graphs * width + 1, self.hidden_size)
        entities, edges, depths = entities.flatten(0, 1), edges.flatten(0, 1), batch.depth.flatten()
        for depth in range(int(depths.max()) + 1):
            rows = (depths == depth).nonzero().squeeze(1)
            above = parents[rows]
            state, cell = self.cell(entities[rows], edges[rows], states[above], cells[above])
            states = states.index_copy(0, rows + 1, state)
            cells = cells.index_copy(0, rows + 1, cell)
        return states[1:].view(graphs, width, -1)


class PlannedGcpEncoder(GcpEncoder):
    """GCP's states, read again along the plan.

    A Graph-LSTM state knows only its ancestors. A text also has to know what comes next, which way
    round each edge is to be said, and where sentences break.
    """

    slots = len(Vertex._fields)

    def __init__(self, embedding_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__(embedding_size, hidden_size, dropout)
        self.subject = nn.Linear(embedding_size, hidden_size, bias=False)
        self.role = nn.Embedding(ROLES, hidden_size)
        nn.init.normal_(self.role.weight, std=0.2)
        self.along_plan = nn.LSTM(hidden_size, hidden_size // 2, bidirectional=True)
        self.norm = nn.LayerNorm(hidden_size)

    def forward(self, batch: Batch, embed: nn.Module) -> Encoded:
        encoded = super().forward(batch, embed)
        subjects = self.subject(gather_rows(encoded.vertices, batch.subject))
        states = encoded.states + subjects + self.role(batch.role)
        lengths = encoded.mask.sum(1).cpu()
        packed = pack_padded_sequence(states, lengths, batch_first=True, enforce_sorted=False)
        context, _ = pad_packed_sequence(self.along_plan(packed)[0], batch_first=True)
        return encoded._replace(states=self.norm(states + self.dropout(context)))


ENCODERS: dict[str, type[GcpEncoder]] = {"gcp": GcpEncoder, "planned-gcp": PlannedGcpEncoder}
