"""Layers that several encoders share. Each takes (B, N, size) and a mask of (B, N)."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_packed_sequence

from modeling.encoders.batch import gather_rows, sent
from modeling.encoders.settings import NetworkSettings
from modeling.errors import FactscribeError

HEADS = 4


def run_lstm(lstm: nn.LSTM, values: Any, start: tuple[Tensor, ...] = ()) -> Any:
    """In float32. Mixed precision would give cuDNN float16, in which small gradients vanish."""
    with torch.autocast(values.data.device.type, enabled=False):
        return lstm(values.float(), tuple(part.float() for part in start) or None)


def both_ways(lstm: nn.LSTM, values: Tensor, lengths: Tensor) -> Tensor:
    """A bidirectional LSTM's states. `lengths` is on the host, and none is zero."""
    if values.is_cpu:
        return _both_ways_padded(lstm, values, lengths)
    packed, back = _packed(values, lengths)
    states = run_lstm(lstm, packed)[0]
    padded = pad_packed_sequence(states, batch_first=True, total_length=values.size(1))[0]
    return padded.index_select(0, back)


def _both_ways_padded(lstm: nn.LSTM, values: Tensor, lengths: Tensor) -> Tensor:
    """The CPU's fused kernel is over twice as fast, but takes no packed input.

    So each direction runs alone, on rows that have their padding last.
    """
    places, ends = torch.arange(values.size(1)), lengths.unsqueeze(1)
    mirror = torch.where(places < ends, ends - 1 - places, places)
    start = [values.new_zeros(1, len(values), lstm.hidden_size)] * 2

    def one_way(inputs: Tensor, weights: Any) -> Tensor:
        return torch.lstm(inputs, start, weights, True, 1, 0.0, lstm.training, False, True)[0]

    for layer in range(lstm.num_layers):
        values = nn.functional.dropout(values, lstm.dropout if layer else 0, lstm.training)
        ahead, behind = lstm.all_weights[2 * layer : 2 * layer + 2]
        backwards = gather_rows(one_way(gather_rows(values, mirror), behind), mirror)
        values = torch.cat([one_way(values, ahead), backwards], -1)
    return values * (places < ends).unsqueeze(-1)


def _packed(values: Tensor, lengths: Tensor) -> tuple[PackedSequence, Tensor]:
    """Longest first, and the way back. Left to sort them, torch would wait for the GPU."""
    lengths, order = lengths.sort(descending=True)
    there, back = (sent(rows, values.device) for rows in (order, order.argsort()))
    return pack_padded_sequence(values.index_select(0, there), lengths, batch_first=True), back


def bidirectional(input_size: int, settings: NetworkSettings, layers: int = 1) -> nn.LSTM:
    dropout = settings.dropout if layers > 1 else 0
    half = settings.hidden_size // 2
    return nn.LSTM(input_size, half, layers, dropout=dropout, bidirectional=True)


def mean_of(values: Tensor, mask: Tensor) -> Tensor:
    """(..., N, size) to (..., size)."""
    weights = mask / mask.sum(-1, keepdim=True).clamp(min=1)
    return (values * weights.unsqueeze(-1)).sum(-2)


class PhraseLSTM(nn.Module):
    """One vector for each node: the last states of an LSTM over its tokens, each way."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.lstm = bidirectional(settings.embedding_size, settings)

    def forward(self, tokens: Tensor, widths: Tensor) -> Tensor:
        """(B, N, W, embedding) and (B, N), on the host, give (B, N, hidden)."""
        packed, back = _packed(tokens.flatten(0, 1), widths.flatten().clamp(min=1))
        last = run_lstm(self.lstm, packed)[1][0]  # (2, B * N, hidden / 2)
        return last.transpose(0, 1).index_select(0, back).reshape(*widths.shape, -1)


class Transformer(nn.Module):
    """Vaswani et al.'s encoder. Norms come first, so that it needs no long warm-up."""

    def __init__(self, input_size: int, settings: NetworkSettings, layers: int) -> None:
        super().__init__()
        size = settings.hidden_size
        if size % HEADS:
            raise FactscribeError(f"a Transformer's hidden_size must be a multiple of {HEADS}")
        self.widen = nn.Linear(input_size, size)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                size, HEADS, 2 * size, settings.dropout, batch_first=True, norm_first=True
            )
            for _ in range(layers)
        )

    def forward(self, values: Tensor, mask: Tensor) -> Tensor:
        """In the order given."""
        values = self.widen(values)
        # Widened tokens are smaller than their positions. Vaswani et al. scale them up too.
        values = nn.functional.layer_norm(values, values.shape[-1:])
        return self._attend(values + _positions(values), mask.unsqueeze(1))

    def over_graph(self, values: Tensor, neighbours: Tensor) -> Tensor:
        """With no order: node i attends to j where `neighbours`, (B, N, N), holds."""
        return self._attend(self.widen(values), neighbours)

    def _attend(self, values: Tensor, visible: Tensor) -> Tensor:
        # Padding sees itself, or its softmax would be over nothing.
        visible = visible | torch.eye(values.size(1), dtype=torch.bool, device=values.device)
        hidden = (~visible).repeat_interleave(HEADS, 0)
        for layer in self.layers:
            values = layer(values, hidden)
        return values


def _positions(values: Tensor) -> Tensor:
    length, size = values.shape[1:]
    rates = torch.exp(torch.arange(0, size, 2, device=values.device) * -math.log(10_000) / size)
    angles = torch.arange(length, device=values.device).unsqueeze(1) * rates
    return torch.cat([angles.sin(), angles.cos()], -1)
