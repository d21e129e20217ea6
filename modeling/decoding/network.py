"""An encoder and a decoder around one embedding table."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from modeling.decoding import copying
from modeling.decoding.decoders import DECODERS, Recurrent
from modeling.decoding.progress import Agenda
from modeling.encoders.batch import padded, sent
from modeling.encoders.encoder import View
from modeling.encoders.layers import mean_of
from modeling.encoders.registry import encoder_class
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.vocabulary import END, PAD, START, UNKNOWN, Vocabulary

# An LSTM's state is small, so without this M needs thousands of updates to make a word likely.
_OUTPUT_GAIN = 3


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
    def __init__(self, vocabulary: Vocabulary, settings: NetworkSettings) -> None:
        super().__init__()
        self.vocabulary, self.settings = vocabulary, settings
        size = settings.hidden_size
        self.embed = Embedder(len(vocabulary.tokens), settings.embedding_size, settings.dropout / 2)
        self.encoder = encoder_class(settings.encoder)(settings)
        self.bridge = nn.Linear(size, size)
        self.decoder = DECODERS[settings.decoder](settings.embedding_size, size, settings.dropout)
        self.output_bias = nn.Parameter(torch.zeros(vocabulary.writable))
        # The guided decoder ends in the embedding space, and shares the table for its output.
        self.output_table = None
        if settings.decoder != "guided":
            self.output_table = nn.Parameter(torch.randn(vocabulary.writable, size) * size**-0.5)
        self.pointer = copying.Pointer(size) if settings.copy == "pointer" else None

    @property
    def device(self) -> torch.device:
        return self.output_bias.device

    def loss(self, views: Sequence[Any], texts: Sequence[Sequence[str]]) -> Tensor:
        """Eq. 17 and 18, as a mean over the texts' tokens."""
        words: list[copying.Words] = [view.words() if self.pointer else [] for view in views]
        outputs, encoded, targets = self._along(views, texts, words)
        logits = self.logits(outputs)
        if self.pointer:
            shares = self.pointer(outputs, self.decoder.attention(outputs, encoded), encoded.states)
            pointed = sent(copying.pointed_ids(words, self.vocabulary), self.device)
            return copying.pointer_loss(logits, shares, pointed, targets)
        return nn.functional.cross_entropy(
            logits.flatten(0, 1),
            targets.flatten(),
            ignore_index=PAD,
            label_smoothing=self.settings.label_smoothing,
        )

    def predictions(self, views: Sequence[Any], texts: Sequence[Sequence[str]]) -> Tensor:
        """The logits before each token of the texts, a row for each."""
        outputs, _, targets = self._along(views, texts, [[] for _ in views])
        return self.logits(outputs[targets != PAD])

    def _along(
        self, views: Sequence[Any], texts: Sequence[Sequence[str]], words: list[copying.Words]
    ) -> tuple[Tensor, Any, Tensor]:
        """The decoder's outputs as it reads the texts, the encoder's states, and the targets."""
        vocabulary, device = self.vocabulary, self.device
        ids = (copying.target_ids(*each, vocabulary) for each in zip(texts, words, strict=True))
        tokens = sent(padded([[START, *text, END] for text in ids]), device)
        read, targets = tokens[:, :-1], tokens[:, 1:]
        named = None
        if self.settings.decoder == "guided":
            named = Agenda.of([view.outline for view in views], device).named(read)
        encoded, recurrent = self.start(views)
        outputs, _ = self.decoder(self.embed_written(read), encoded, named, recurrent)
        return outputs, encoded, targets

    def start(self, views: Sequence[View]) -> tuple[Any, Recurrent]:
        """The encoder's states, and the decoder's first, which is made from their mean."""
        batch = self.encoder.batch(views, self.vocabulary, self.device)
        encoded = self.decoder.prepare(self.encoder(batch, self.embed))
        cell = self.bridge(mean_of(encoded.states, encoded.mask))
        return encoded, (torch.tanh(cell), cell)

    def embed_written(self, tokens: Tensor) -> Tensor:
        """A word that was copied from outside the vocabulary is read back as unknown."""
        return self.embed(tokens.masked_fill(tokens >= self.vocabulary.writable, UNKNOWN))

    def logits(self, outputs: Tensor) -> Tensor:
        """Eq. 16, before the softmax."""
        if self.output_table is None:
            table = self.embed.table[: len(self.output_bias)]
            return nn.functional.linear(outputs, table, self.output_bias)
        return nn.functional.linear(outputs * _OUTPUT_GAIN, self.output_table, self.output_bias)
