"""An encoder and a decoder around one embedding table."""

import torch
from torch import Tensor, nn

from modeling.decoding.decoders import DECODERS, Recurrent
from modeling.decoding.progress import Agenda
from modeling.encoders.batch import Batch, Encoded
from modeling.encoders.gcp import ENCODERS
from modeling.encoders.vocabulary import PAD, Vocabulary
from modeling.training.settings import ModelSettings


class Embedder(nn.Module):
    """Rows have a length near one, as TransR's do, and are scaled up on the way in."""

    def __init__(self, tokens: int, size: int, dropout: float) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(tokens, size) * size**-0.5)
        self.dropout = nn.Dropout(dropout)

    def forward(self, tokens: Tensor) -> Tensor:
        scale = (tokens != PAD).unsqueeze(-1) * self.table.size(1) ** 0.5
        return self.dropout(nn.functional.embedding(tokens, self.table) * scale)


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, settings: ModelSettings) -> None:
        super().__init__()
        sizes = (settings.embedding_size, settings.hidden_size, settings.dropout)
        self.embed = Embedder(len(vocabulary.tokens), settings.embedding_size, settings.dropout / 2)
        self.encoder = ENCODERS[settings.encoder](*sizes)
        self.bridge = nn.Linear(settings.hidden_size, settings.hidden_size)
        self.decoder = DECODERS[settings.decoder](*sizes)
        self.output_bias = nn.Parameter(torch.zeros(vocabulary.writable))
        # The guided decoder ends in the embedding space, and shares the table for its output.
        self.output_table = None
        if settings.decoder != "guided":
            size = self.decoder.output_size
            self.output_table = nn.Parameter(torch.randn(vocabulary.writable, size) * size**-0.5)

    def forward(self, batch: Batch, agenda: Agenda, tokens: Tensor) -> Tensor:
        """The decoder's output after each of `tokens`, (B, T)."""
        encoded, recurrent = self.start(batch)
        progress = agenda.progress(tokens)
        outputs: Tensor = self.decoder(self.embed(tokens), encoded, progress, recurrent)[0]
        return outputs

    def start(self, batch: Batch) -> tuple[Encoded, Recurrent]:
        encoded = self.decoder.prepare(self.encoder(batch, self.embed))
        weights = encoded.mask / encoded.mask.sum(1, keepdim=True)
        cell = self.bridge((encoded.states * weights.unsqueeze(-1)).sum(1))
        return encoded, (torch.tanh(cell), cell)

    def logits(self, outputs: Tensor) -> Tensor:
        """Eq. 16, before the softmax."""
        table = self.embed.table if self.output_table is None else self.output_table
        return nn.functional.linear(outputs, table[: len(self.output_bias)], self.output_bias)
