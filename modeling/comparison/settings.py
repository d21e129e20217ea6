"""The settings of `experiment_models` and `comparison_report`."""

from dataclasses import dataclass, field
from typing import Any

from modeling.errors import FactscribeError


@dataclass(frozen=True)
class Budget:
    """The `[model]` settings that all experiments share, so that only the method differs."""

    hidden_size: int = 256
    embedding_size: int = 128
    updates: int = 2000
    batch_size: int = 32
    learning_rate: float = 0.0015
    schedule: str = "one-cycle"
    dropout: float = 0.1
    epochs: int = 4
    """With `updates`, the number of dev checks."""
    patience: int = 8
    dev_graphs: int = 400
    min_word_count: int = 4


@dataclass(frozen=True)
class ExperimentSettings:
    seeds: int = 1
    """How many times `experiment_models` trains an experiment."""
    budget: Budget = field(default_factory=Budget)
    define: dict[str, dict[str, Any]] = field(
        default_factory=dict, hash=False, metadata={"overlays": True}
    )
    """Your own experiments, or changes to those that ship, by name."""
    tables: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.seeds < 1:
            raise FactscribeError(f"seeds must be 1 or more, not {self.seeds}")
