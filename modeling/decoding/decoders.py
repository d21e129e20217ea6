"""The paper's LSTM decoder (Eq. 13-15), and ours, which is told what is left to say."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from modeling.decoding.recurrence import RepeatedProduct
from modeling.encoders.batch import gather_rows
from modeling.encoders.encoder import Encoded
from modeling.encoders.layers import run_lstm
from modeling.encoders.variants.gcp import Traversed

Recurrent = tuple[Tensor, Tensor]
"""An LSTM's hidden state and cell, each (B, hidden)."""
_REACH = 3
"""Distances in the plan are told apart up to this many places either way."""


class AttentionDecoder(nn.Module):
    def __init__(self, embedding_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.query = nn.Linear(hidden_size, hidden_size, bias=False)
        self.cell = nn.LSTMCell(embedding_size + hidden_size, hidden_size)
        self.dropout = nn.Dropout(dropout)

    def prepare(self, encoded: Encoded) -> Encoded:
        """Encoders' states differ tenfold in size, which would decide how fast each one learns."""
        states = nn.functional.layer_norm(encoded.states, encoded.states.shape[-1:])
        return Encoded(states, encoded.mask)

    def forward(
        self, words: Tensor, encoded: Encoded, named: Tensor | None, recurrent: Recurrent
    ) -> tuple[Tensor, Recurrent]:
        """`words` is (B, T, embedding). Returns (B, T, output) and the state after them."""
        (hidden, cell), states, steps = recurrent, encoded.states, words.size(1)
        of_word, of_context = self.cell.weight_ih.split([words.size(2), hidden.size(1)], 1)
        from_words = nn.functional.linear(words, of_word, self.cell.bias_ih + self.cell.bias_hh)
        gates = RepeatedProduct(torch.cat([of_context, self.cell.weight_hh], 1).T, from_words)
        padding = torch.where(encoded.mask, 0.0, -torch.inf).unsqueeze(1).expand(-1, steps, -1)
        scores = RepeatedProduct(states.mT, padding)
        weighted = RepeatedProduct(states, states.new_zeros(len(states), steps, states.size(2)))
        outputs = []
        for _ in range(steps):
            context = weighted(scores(self._query(hidden)).softmax(-1))  # Eq. 13 and 14
            take, keep, new, show = gates(torch.cat([context, hidden], -1)).chunk(4, -1)  # Eq. 15
            cell = keep.sigmoid() * cell + take.sigmoid() * new.tanh()
            outputs.append(hidden := show.sigmoid() * cell.tanh())
        return self.dropout(torch.stack(outputs, 1)), (hidden, cell)

    def attention(self, hidden: Tensor, encoded: Encoded) -> Tensor:
        return _attention(self._query(hidden), encoded)

    def _query(self, hidden: Tensor) -> Tensor:
        return self.query(hidden) * (2 * hidden.size(-1) ** -0.5)


class GuidedDecoder(nn.Module):
    """Each step reads the edge and entity that are next in the plan, in place of the last context.

    That gives it a sense of coverage, and lets a whole text train in one fused LSTM call.
    """

    def __init__(self, embedding_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.next_up = nn.Linear(hidden_size + embedding_size, embedding_size)
        self.all_said = nn.Parameter(torch.zeros(embedding_size))
        self.lstm = nn.LSTM(2 * embedding_size, hidden_size, batch_first=True)
        self.query = nn.Linear(hidden_size, hidden_size + 2 * _REACH + 1)
        self.output = nn.Sequential(
            nn.Linear(2 * hidden_size + embedding_size, hidden_size),
            nn.GELU(),
            nn.Linear(hidden_size, embedding_size),
            nn.LayerNorm(embedding_size),
        )
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, words: Tensor, encoded: Traversed, named: Tensor, recurrent: Recurrent
    ) -> tuple[Tensor, Recurrent]:
        guide = gather_rows(encoded.vertices, named)
        start = (recurrent[0].unsqueeze(0).contiguous(), recurrent[1].unsqueeze(0).contiguous())
        hidden, (state, cell) = run_lstm(self.lstm, torch.cat([words, guide], -1), start)
        hidden = self.dropout(hidden)
        query, by_distance = self.query(hidden).split([hidden.size(-1), 2 * _REACH + 1], -1)
        distance = plan_distance(encoded.due.unsqueeze(1), named.unsqueeze(2))  # (B, T, S)
        bias = by_distance.gather(2, distance)
        context = _attention(query * hidden.size(-1) ** -0.5, encoded, bias) @ encoded.states
        return self.output(torch.cat([hidden, context, guide], -1)), (state[0], cell[0])

    def prepare(self, encoded: Traversed) -> Traversed:
        """Join each vertex to the edge that brings it in, and add a last row for "all said"."""
        vertices = nn.functional.pad(encoded.vertices, (0, 0, 0, 1))  # (B, V + 1, embedding)
        places = torch.arange(vertices.size(1), device=vertices.device).view(1, -1, 1)
        still_due = encoded.due.unsqueeze(1) >= places  # (B, V + 1, S)
        states = gather_rows(encoded.states, still_due.int().argmax(-1))
        guides = self.next_up(torch.cat([states, vertices], -1))
        guides = torch.where(still_due.any(-1, keepdim=True), guides, self.all_said)
        return encoded._replace(vertices=guides)


def _attention(query: Tensor, encoded: Encoded | Traversed, bias: Tensor | float = 0.0) -> Tensor:
    """The weights of Eq. 13 and 14: (B, T, hidden) gives (B, T, S)."""
    scores = query @ encoded.states.transpose(1, 2) + bias
    return scores.masked_fill(~encoded.mask.unsqueeze(1), -torch.inf).softmax(-1)


def plan_distance(due: Tensor, named: Tensor) -> Tensor:
    return (due - named).clamp(-_REACH, _REACH) + _REACH


DECODERS: dict[str, Callable[[int, int, float], Any]] = {
    "attention": AttentionDecoder,
    "guided": GuidedDecoder,
}
