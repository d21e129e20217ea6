import pytest
import torch
from torch import nn

from modeling.encoders.layers import both_ways


@pytest.mark.parametrize("layers", [1, 2])
def test_both_ways_reads_each_row_as_an_lstm_reads_it_alone(layers):
    torch.manual_seed(0)
    lstm = nn.LSTM(3, 4, layers, bidirectional=True)
    values, lengths = torch.randn(3, 6, 3), torch.tensor([2, 5, 1])
    for row, length, states in zip(values, lengths, both_ways(lstm, values, lengths), strict=True):
        torch.testing.assert_close(states[:length], lstm(row[:length])[0])
        assert not states[length:].any()
