"""What an encoder is. Most need only `NodeEncoder`: a view of the graph, and a `forward`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor, nn

from modeling.encoders.batch import NodeBatch
from modeling.encoders.nodes import NodeGraph
from modeling.encoders.settings import NetworkSettings
from modeling.encoders.source import SourceGraph
from modeling.encoders.vocabulary import Vocabulary


class View(Protocol):
    """One input, as an encoder reads it."""

    def tokens(self) -> list[str]:
        """Every token that reading it may need."""

    def words(self) -> list[tuple[str, ...]]:
        """For each of the encoder's states, the words that can be copied from it."""


class Encoded(NamedTuple):
    """What every encoder gives the decoder: S states for each of B graphs."""

    states: Tensor  # (B, S, hidden)
    mask: Tensor  # (B, S)


class Encoder(nn.Module, ABC):
    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)

    @classmethod
    @abstractmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> View: ...

    @abstractmethod
    def batch(self, views: Sequence[Any], vocabulary: Vocabulary, device: torch.device) -> Any:
        """The views as the tensors that `forward` takes."""

    @abstractmethod
    def forward(self, batch: Any, embed: nn.Module) -> Any:
        """An `Encoded`. `embed` turns token ids into vectors, and padding into zeros."""


class NodeEncoder(Encoder):
    """Reads a `NodeGraph`, and gives a state for each node."""

    @classmethod
    @abstractmethod
    def view(cls, source: SourceGraph, settings: NetworkSettings) -> NodeGraph: ...

    def batch(
        self, views: Sequence[NodeGraph], vocabulary: Vocabulary, device: torch.device
    ) -> NodeBatch:
        return NodeBatch.of(views, vocabulary, device)
