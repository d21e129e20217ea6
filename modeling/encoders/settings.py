"""What shapes a network. A model folder is loaded from these settings alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from modeling.encoders.names import ENCODERS, is_own
from modeling.errors import FactscribeError

_CHOICES = {
    "decoder": ("attention", "guided"),
    "copy": ("none", "unknown", "pointer"),
    "tags": ("plan", "input"),
    "connections": ("none", "residual", "dense"),
}


@dataclass(frozen=True)
class NetworkSettings:
    encoder: str = field(default="planned-gcp", metadata={"file": ".py"})
    """A name, or your own as a file or as `package.module:Class`."""
    decoder: str = "guided"
    embedding_size: int = 128
    hidden_size: int = 256
    dropout: float = 0.2
    label_smoothing: float = 0.1
    beam_width: int = 5
    masked: bool = True
    copy: str = "none"
    """Without masking: `unknown` replaces unknown words as GCP does, and `pointer` is GCN-EC's."""
    tags: str = "plan"
    """`input` numbers entities as they appear in the triples, with no planner."""
    layers: int = 0
    """Of a Transformer, GCN or stacked LSTM; 0 is the encoder's own number."""
    connections: str = "residual"
    gates: bool = False
    word_nodes: bool = False
    """Give the GCN a node for each word, joined by NE edges."""

    def __post_init__(self) -> None:
        if self.encoder not in ENCODERS and not is_own(self.encoder):
            raise FactscribeError(
                f"model encoder must be a .py file or one of {', '.join(ENCODERS)}"
            )
        self._require(
            _CHOICES,
            positive=("embedding_size", "hidden_size", "beam_width"),
            shares=("dropout", "label_smoothing"),
        )
        if self.hidden_size % 2:
            raise FactscribeError("model hidden_size must be even")
        if self.layers < 0:
            raise FactscribeError("model layers cannot be negative")

    @staticmethod
    def among(settings: Mapping[str, Any]) -> "NetworkSettings":
        """Those of a model's settings that its network needs."""
        names = {setting.name for setting in fields(NetworkSettings)}
        return NetworkSettings(**{name: settings[name] for name in names.intersection(settings)})

    def _require(
        self,
        choices: Mapping[str, tuple[str, ...]],
        positive: tuple[str, ...],
        shares: tuple[str, ...],
    ) -> None:
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise FactscribeError(f"model {name} must be one of {', '.join(allowed)}")
        for name in positive:
            if getattr(self, name) <= 0:
                raise FactscribeError(f"model {name} must be more than 0")
        for name in shares:
            if not 0 <= getattr(self, name) < 1:
                raise FactscribeError(f"model {name} must be at least 0 and under 1")
