"""The settings of `gcp_model`."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from modeling.encoders.settings import NetworkSettings
from modeling.errors import FactscribeError
from modeling.planning.registry import PLANNERS

CODE_VERSION = 3


@dataclass(frozen=True)
class ModelSettings(NetworkSettings):
    """The network's own settings, and how it is trained."""

    planner: str = "learned"
    guarantee: bool = True
    """Train on faithful pairs only, and use a draft only if it reads back."""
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
    seed: int = 1
    pretrained: str = ""
    """A T5-family model to fine-tune instead of the graph network, by hub name or folder."""
    pretrained_pairs: int = 16_000
    """How many training pairs it reads, counting repeats."""
    start_from: str | None = field(default=None, metadata={"file": True})
    """A model folder to adapt. Its architecture replaces the one set here."""
    rehearsal: float = 2.0
    """When adapting, the weight of keeping the old wordings; learning the new has 1."""
    word_vectors: str | None = field(default=None, metadata={"file": True})
    """A file in GloVe's format, to start from in place of TransR's vectors."""
    updates: int = 0
    """A budget in steps, cut into `epochs` parts. With 0, an epoch is a pass over the pairs."""

    def __post_init__(self) -> None:
        super().__post_init__()
        counts = ("epochs", "batch_size", "patience", "dev_graphs", "pretrained_pairs")
        self._require(
            {"planner": tuple(PLANNERS), "schedule": ("one-cycle", "constant")},
            positive=(*counts, "learning_rate"),
            shares=("anonymise", "average"),
        )
        if min(self.updates, self.rehearsal) < 0:
            raise FactscribeError("model updates and rehearsal cannot be negative")
        self._refuse_conflicts()

    @property
    def network(self) -> NetworkSettings:
        return NetworkSettings.among(vars(self))

    def recorded(self) -> dict[str, Any]:
        """As a model folder keeps them: without the paths of the machine that trained it."""
        return asdict(replace(self, start_from=None, word_vectors=None))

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
