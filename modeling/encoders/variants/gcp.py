"""GCP's encoder (section 3.4)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from modeling.encoders.batch import Batch, gather_rows
from modeling.encoders.encoder import Encoder
from modeling.encoders.graph_lstm import GraphLSTMCell
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import NAME_WORDS, PAPER_SLOTS, PREDICATE_WORDS, SourceGraph
from modeling.encoders.vocabulary import Vocabulary


class Traversed(NamedTuple):
    """An `Encoded`, with what the guided decoder needs to follow the plan."""

    states: Tensor  # (B, S, hidden)
    mask: Tensor  # (B, S)
    due: Tensor  # (B, S)
    vertices: Tensor  # (B, V, embedding)


class GcpEncoder(Encoder):
    masked_slots = PAPER_SLOTS

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        size, self.hidden_size = settings.embedding_size, settings.hidden_size
        self.slots = self.masked_slots if settings.masked else NAME_WORDS
        self.vertex = nn.Linear(self.slots * size, size)
        self.edge = nn.Linear(PREDICATE_WORDS * size, size)
        self.cell = GraphLSTMCell(size, self.hidden_size)

    @classmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> SourceGraph:
        return source

    def batch(
        self, views: Sequence[SourceGraph], vocabulary: Vocabulary, device: torch.device
    ) -> Batch:
        return Batch.of(views, self.slots, vocabulary, device)

    def forward(self, batch: Batch, embed: nn.Module) -> Traversed:
        # Eq. 5. The padding token's vector is zero.
        vertices = torch.tanh(self.vertex(embed(batch.vertices).flatten(2)))
        edges = torch.tanh(self.edge(embed(batch.predicates).flatten(2)))
        states = self._traverse(batch, gather_rows(vertices, batch.vertex), edges)
        return Traversed(self.dropout(states), batch.mask, batch.due, vertices)

    def _traverse(self, batch: Batch, entities: Tensor, edges: Tensor) -> Tensor:
        """A state needs only its parent, so each depth of every graph is one step."""
        graphs, width = batch.mask.shape
        offsets = torch.arange(graphs, device=edges.device).unsqueeze(1) * width
        # Row 0 is x0, the zero state that roots continue.
        parents = torch.where(batch.parent < 0, 0, batch.parent + offsets + 1).flatten()
        states = cells = torch.zeros(graphs * width + 1, self.hidden_size, device=edges.device)
        entities, edges = entities.flatten(0, 1), edges.flatten(0, 1)
        for rows in batch.levels:
            above = parents[rows]
            state, cell = self.cell(entities[rows], edges[rows], states[above], cells[above])
            states = states.index_copy(0, rows + 1, state.float())
            cells = cells.index_copy(0, rows + 1, cell.float())
        return states[1:].view(graphs, width, -1)
