"""The settings of `gcp_model`."""

from dataclasses import dataclass, field
from typing import Any

from modeling.encoders.registry import ENCODERS, is_own
from modeling.errors import FactscribeError
from modeling.planning.registry import PLANNERS

CODE_VERSION = 2

_CHOICES = {
    "decoder": ("attention", "guided"),
    "planner": tuple(PLANNERS),
    "copy": ("none", "unknown", "pointer"),
    "tags": ("plan", "input"),
    "connections": ("none", "residual", "dense"),
    "schedule": ("one-cycle", "constant"),
}
_COUNTS = ("embedding_size", "hidden_size", "epochs", "batch_size", "patience", "beam_width")
_SHARES = ("dropout", "label_smoothing", "anonymise", "average")


def _added(default: Any, **marks: bool) -> Any:
    return field(default=default, metadata={"added": True, **marks})


@dataclass(frozen=True)
class ModelSettings:
    encoder: str = field(default="planned-gcp", metadata={"file": ".py"})
    """A name, or your own as a file or as `package.module:Class`."""
    decoder: str = "guided"
    planner: str = "learned"
    guarantee: bool = True
    """Train on faithful pairs only, copy uncovered predicates, and check every text."""
    embedding_size: int = 128
    hidden_size: int = 256
    dropout: float = 0.2
    label_smoothing: float = 0.1
    anonymise: float = 0.3
    """The share of training graphs whose global ids and types are hidden."""
    average: float = 0.995
    """The decay of the moving average of weights that is scored and kept; 0 keeps the latest."""
    min_word_count: int = 2
    epochs: int = 14
    batch_size: int = 64
    learning_rate: float = 0.003
    schedule: str = "one-cycle"
    patience: int = 8
    """Stop after this many epochs without a better dev BLEU."""
    dev_graphs: int = 900
    """At most this many are scored after each epoch."""
    beam_width: int = 5
    seed: int = 1
    pretrained: str = ""
    """A T5-family model to fine-tune instead of the graph network, by hub name or folder."""
    pretrained_pairs: int = 16_000
    """How many training pairs it reads, counting repeats."""
    start_from: str | None = field(default=None, metadata={"file": True})
    """A model folder to adapt. Its architecture replaces the one set here."""

    masked: bool = _added(True)
    copy: str = _added("none")
    """Without masking: `unknown` replaces unknown words as GCP does, and `pointer` is GCN-EC's."""
    tags: str = _added("plan")
    """`input` numbers entities as they appear in the triples, with no planner."""
    layers: int = _added(0)
    """Of a Transformer, GCN or stacked LSTM; 0 is the encoder's own number."""
    connections: str = _added("residual")
    gates: bool = _added(False)
    word_nodes: bool = _added(False)
    """Give the GCN a node for each word, joined by NE edges."""
    word_vectors: str | None = _added(None, file=True)
    """A file in GloVe's format, to start from in place of TransR's vectors."""
    updates: int = _added(0)
    """A budget in steps, cut into `epochs` parts. With 0, an epoch is a pass over the pairs."""

    def __post_init__(self) -> None:
        if self.encoder not in ENCODERS and not is_own(self.encoder):
            raise FactscribeError(
                f"model encoder must be a .py file or one of {', '.join(ENCODERS)}"
            )
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise FactscribeError(f"model {name} must be one of {', '.join(choices)}")
        for name in (*_COUNTS, "learning_rate", "dev_graphs", "pretrained_pairs"):
            if getattr(self, name) <= 0:
                raise FactscribeError(f"model {name} must be more than 0")
        for name in _SHARES:
            if not 0 <= getattr(self, name) < 1:
                raise FactscribeError(f"model {name} must be at least 0 and under 1")
        if self.hidden_size % 2:
            raise FactscribeError("model hidden_size must be even")
        if min(self.layers, self.updates) < 0:
            raise FactscribeError("model layers and updates cannot be negative")
        self._refuse_conflicts()

    def _refuse_conflicts(self) -> None:
        planned = self.masked and self.tags == "plan" and self.copy == "none"
        needs = 'needs masked = true, tags = "plan" and copy = "none"'
        if self.decoder == "guided" and self.encoder not in ("gcp", "planned-gcp"):
            raise FactscribeError(f'the encoder {self.encoder} needs decoder = "attention"')
        if self.decoder == "guided" and not planned:
            raise FactscribeError(f'the guided decoder {needs}: set decoder = "attention"')
        if self.guarantee and not planned:
            raise FactscribeError(f"the guarantee {needs}: set guarantee = false")
        if self.pretrained and not planned:
            raise FactscribeError(f"a pretrained model {needs}")
