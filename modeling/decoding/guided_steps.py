"""The guided decoder one token at a time, in under half the arithmetic of its `forward`.

Most of what a step multiplies is a word, a guide or an encoder's state. Each of those is projected
once for a search, and a step looks the products up. Beams that continue the same text also share
the product of its hidden state.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from modeling.decoding.decoders import GuidedDecoder, plan_distance
from modeling.decoding.network import Network
from modeling.encoders.encoder import View

_FLOATS_IN_A_CACHE_LINE = 16
_NEVER = -1e4
"""A logit that adds nothing to a softmax."""


class _Memory(NamedTuple):
    """What attention reads, for each graph that is still being written."""

    keys: Tensor  # (G, S, hidden)
    values: Tensor  # (G, S, hidden)
    offsets: Tensor  # (G, 1, S)
    due: Tensor  # (G, 1, S)
    first_guide: Tensor  # (G, 1, 1)


class _WordScores:
    """The log-softmax of `Network.logits`, in one aligned buffer that each call writes over."""

    def __init__(self, network: Network, most_rows: int) -> None:
        self._count = len(network.output_bias)
        padding = (0, -self._count % _FLOATS_IN_A_CACHE_LINE)
        table = nn.functional.pad(network.embed.table[: self._count].T, padding)
        bias = nn.functional.pad(network.output_bias, padding, value=_NEVER)
        self._table = torch.cat([table, bias.unsqueeze(0)])
        self._buffer = table.new_empty(most_rows, len(bias))

    def __call__(self, outputs: Tensor) -> Tensor:
        scores = self._buffer[: len(outputs)]
        torch.mm(nn.functional.pad(outputs, (0, 1), value=1), self._table, out=scores)
        return torch.log_softmax(scores, 1, out=scores)[:, : self._count]


class GuidedSteps:
    """Gives the scores of `Steps`, for G graphs whose `width` beams are neighbouring rows."""

    def __init__(self, network: Network, views: Sequence[View], width: int) -> None:
        decoder: GuidedDecoder = network.decoder
        self._width, self._words = width, _WordScores(network, len(views) * width)
        encoded, (self._hidden, self._cell) = network.start(views)

        size, embedding = network.settings.hidden_size, network.settings.embedding_size
        lstm, output = decoder.lstm.state_dict(), decoder.output[0].state_dict()
        # tanh(x) is 2 sigmoid(2x) - 1, so with the candidate doubled one sigmoid serves all gates.
        gain = self._hidden.new_tensor([1, 1, 2, 1]).repeat_interleave(size)
        from_word, from_guide = (lstm["weight_ih_l0"].T * gain).chunk(2)
        self._recurrent = lstm["weight_hh_l0"].T * gain
        words = network.embed(torch.arange(network.vocabulary.writable, device=network.device))
        guides = encoded.vertices.flatten(0, 1)
        # A row for each guide, each word and each beam's last state. The gates are a sum of three.
        self._first_word, self._first_state = len(guides), len(guides) + len(words)
        self._to_gates = guides.new_empty(self._first_state + len(views) * width, 4 * size)
        torch.mm(guides, from_guide, out=self._to_gates[: self._first_word])
        bias = (lstm["bias_ih_l0"] + lstm["bias_hh_l0"]) * gain
        torch.addmm(bias, words, from_word, out=self._to_gates[len(guides) : self._first_state])

        of_hidden, of_context, of_guide = output["weight"].split([size, size, embedding], 1)
        self._to_output, self._of_hidden = guides @ of_guide.T, of_hidden.T
        self._rest_of_output = decoder.output[1:]
        query, scale = decoder.query, size**-0.5
        self._by_distance = query.weight[size:], query.bias[size:]
        offsets = encoded.states @ query.bias[:size] * scale
        self._memory = _Memory(
            encoded.states @ (query.weight[:size] * scale),
            # Attention sums to one, so the values can carry the output's bias.
            nn.functional.linear(encoded.states, of_context, output["bias"]),
            offsets.masked_fill(~encoded.mask, -torch.inf).unsqueeze(1),
            encoded.due.unsqueeze(1),
            torch.arange(len(views), device=network.device).view(-1, 1, 1)
            * encoded.vertices.size(1),
        )

    def __call__(self, tokens: Tensor, rows: Tensor, named: Tensor) -> Tensor:
        self._forget_finished(rows)
        named = named.view(-1, self._width, 1)
        guide = (self._memory.first_guide + named).view(-1, 1)
        self._advance(tokens[:, -1:], rows, guide)
        joined = self._context(named).add_(self._to_output.index_select(0, guide.view(-1)))
        outputs = self._rest_of_output(joined.addmm_(self._hidden, self._of_hidden))
        return self._words(outputs)

    def _forget_finished(self, rows: Tensor) -> None:
        if len(rows) < len(self._memory.keys) * self._width:
            graphs = rows[:: self._width] // self._width
            self._memory = _Memory(*(each.index_select(0, graphs) for each in self._memory))

    def _advance(self, word: Tensor, rows: Tensor, guide: Tensor) -> None:
        """One step of the LSTM."""
        parents, parent = rows.unique(return_inverse=True)
        states = self._to_gates[self._first_state : self._first_state + len(parents)]
        torch.mm(self._hidden.index_select(0, parents), self._recurrent, out=states)
        terms = [guide, self._first_word + word, self._first_state + parent.view(-1, 1)]
        gates = nn.functional.embedding_bag(torch.cat(terms, 1), self._to_gates, mode="sum")
        input_gate, forget_gate, candidate, output_gate = gates.sigmoid_().chunk(4, 1)
        kept = self._cell.index_select(0, rows).mul_(forget_gate)
        self._cell = kept.addcmul_(input_gate, candidate, value=2).sub_(input_gate)
        self._hidden = _tanh(self._cell).mul_(output_gate)

    def _context(self, named: Tensor) -> Tensor:
        memory, hidden = self._memory, self._hidden.view(len(named), self._width, -1)
        distance = plan_distance(memory.due, named)  # (G, width, S)
        bias = nn.functional.linear(hidden, *self._by_distance).gather(2, distance)
        scores = torch.baddbmm(bias + memory.offsets, hidden, memory.keys.mT)
        return torch.bmm(scores.softmax(-1), memory.values).flatten(0, 1)


def _tanh(values: Tensor) -> Tensor:
    """By way of the sigmoid, which is several times as fast on some CPUs."""
    return (2 * values).sigmoid_().mul_(2).sub_(1)
