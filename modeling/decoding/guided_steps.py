"""The guided decoder one token at a time, in half the arithmetic of its `forward`.

Most of what a step multiplies is a word, a guide or an encoder's state. Each of those is projected
once for a search, and a step looks the products up.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from modeling.decoding.decoders import GuidedDecoder, plan_distance
from modeling.decoding.network import Network
from modeling.encoders.encoder import View


class GuidedSteps:
    """Gives the scores of `Steps`, for G graphs whose `width` beams are neighbouring rows."""

    def __init__(self, network: Network, views: Sequence[View], width: int) -> None:
        decoder: GuidedDecoder = network.decoder
        self._network, self._decoder, self._width = network, decoder, width
        encoded, (self._hidden, self._cell) = network.start(views)
        self._graph = torch.arange(len(views), device=network.device)

        size, embedding = network.settings.hidden_size, network.settings.embedding_size
        lstm, output = decoder.lstm.state_dict(), decoder.output[0].state_dict()
        from_word, from_guide = lstm["weight_ih_l0"].chunk(2, 1)
        of_hidden, of_context, of_guide = output["weight"].split([size, size, embedding], 1)
        words = network.embed(torch.arange(network.vocabulary.writable, device=network.device))
        guides, self._vertices = encoded.vertices.flatten(0, 1), encoded.vertices.size(1)
        self._first_word, self._recurrent = len(guides), lstm["weight_hh_l0"].T
        gate_bias = lstm["bias_ih_l0"] + lstm["bias_hh_l0"]
        self._to_gates = torch.cat([guides @ from_guide.T, words @ from_word.T + gate_bias])
        self._to_output, self._of_hidden = guides @ of_guide.T, of_hidden.T
        # Attention sums to one, so the values can carry the output's bias.
        self._values = encoded.states @ of_context.T + output["bias"]  # (G, S, hidden)

        query, scale = decoder.query, size**-0.5
        self._keys = encoded.states @ query.weight[:size] * scale  # (G, S, hidden)
        offsets = encoded.states @ query.bias[:size] * scale
        self._offsets = offsets.masked_fill(~encoded.mask, -torch.inf).unsqueeze(1)  # (G, 1, S)
        self._by_distance, self._due = (query.weight[size:], query.bias[size:]), encoded.due

    def __call__(self, tokens: Tensor, rows: Tensor, named: Tensor) -> Tensor:
        self._graph = self._graph[rows]
        guide = self._graph.unsqueeze(1) * self._vertices + named
        gates = _sum_of(self._to_gates, torch.cat([guide, self._first_word + tokens[:, -1:]], 1))
        gates.addmm_(self._hidden.index_select(0, rows), self._recurrent)
        input_gate, forget_gate, candidate, output_gate = gates.chunk(4, 1)
        kept = forget_gate.sigmoid() * self._cell.index_select(0, rows)
        self._cell = kept.addcmul_(input_gate.sigmoid(), _tanh(candidate))
        self._hidden = output_gate.sigmoid().mul_(_tanh(self._cell))
        joined = _sum_of(self._to_output, guide).addmm_(self._hidden, self._of_hidden)
        outputs = self._decoder.output[1:](joined.add_(self._context(named)))
        return self._network.logits(outputs).log_softmax(-1)

    def _context(self, named: Tensor) -> Tensor:
        graphs = self._graph[:: self._width]
        hidden = self._hidden.view(len(graphs), self._width, -1)
        named = named.view(len(graphs), self._width, 1)
        distance = plan_distance(self._due[graphs].unsqueeze(1), named)  # (G, width, S)
        bias = nn.functional.linear(hidden, *self._by_distance).gather(2, distance)
        keys = self._keys.index_select(0, graphs).mT
        scores = torch.baddbmm(bias + self._offsets[graphs], hidden, keys)
        return (scores.softmax(-1) @ self._values.index_select(0, graphs)).flatten(0, 1)


def _sum_of(table: Tensor, rows: Tensor) -> Tensor:
    return nn.functional.embedding_bag(rows, table, mode="sum")


def _tanh(values: Tensor) -> Tensor:
    """By way of the sigmoid, which is several times as fast on a CPU."""
    return (2 * values).sigmoid_().mul_(2).sub_(1)
