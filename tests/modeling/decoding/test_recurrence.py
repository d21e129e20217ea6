import torch

from modeling.decoding.decoders import AttentionDecoder
from modeling.encoders.encoder import Encoded


def by_the_equations(decoder, words, encoded, recurrent):
    outputs = []
    for word in words.unbind(1):
        context = (decoder.attention(recurrent[0].unsqueeze(1), encoded) @ encoded.states)[:, 0]
        recurrent = decoder.cell(torch.cat([word, context], -1), recurrent)
        outputs.append(recurrent[0])
    return torch.stack(outputs, 1)


def test_the_papers_decoder_has_the_states_and_gradients_of_the_plain_equations():
    torch.manual_seed(0)
    decoder = AttentionDecoder(3, 4, dropout=0)
    shapes = (2, 5, 3), (2, 6, 4), (2, 4), (2, 4)
    words, states, *start = inputs = [torch.randn(shape, requires_grad=True) for shape in shapes]
    encoded = Encoded(states, torch.arange(6) < torch.tensor([[6], [2]]))
    ours = decoder(words, encoded, None, tuple(start))[0]
    plain = by_the_equations(decoder, words, encoded, tuple(start))
    torch.testing.assert_close(ours, plain)
    leaves, direction = [*inputs, *decoder.parameters()], torch.randn_like(ours)
    torch.testing.assert_close(*(torch.autograd.grad(y, leaves, direction) for y in (ours, plain)))
