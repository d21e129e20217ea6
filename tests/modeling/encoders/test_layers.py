import pytest
import torch
from torch import nn

from modeling.encoders.layers import Transformer, both_ways
from modeling.training.settings import ModelSettings


@pytest.mark.parametrize("layers", [1, 2])
def test_both_ways_reads_each_row_as_an_lstm_reads_it_alone(layers):
    torch.manual_seed(0)
    lstm = nn.LSTM(3, 4, layers, bidirectional=True)
    values, lengths = torch.randn(3, 6, 3), torch.tensor([2, 5, 1])
    for row, length, states in zip(values, lengths, both_ways(lstm, values, lengths), strict=True):
        torch.testing.assert_close(states[:length], lstm(row[:length])[0])
        assert not states[length:].any()


def test_a_transformer_s_positions_do_not_drown_its_tokens():
    torch.manual_seed(0)
    transformer = Transformer(128, ModelSettings(hidden_size=256), layers=2).eval()
    one, other = nn.functional.normalize(torch.randn(2, 1, 12, 128), dim=-1)
    mask = torch.ones(1, 12, dtype=torch.bool)
    alike = torch.cosine_similarity(transformer(one, mask), transformer(other, mask), dim=-1)
    assert alike.mean() < 0.9
