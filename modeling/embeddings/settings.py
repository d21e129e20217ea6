"""The settings of `transr_embeddings`."""

from dataclasses import dataclass, fields

from modeling.errors import FactscribeError

CODE_VERSION = 1


@dataclass(frozen=True)
class EmbeddingSettings:
    dimension: int = 64
    margin: float = 1.0
    learning_rate: float = 0.1
    steps: int = 30_000
    batch_size: int = 1024
    min_node_count: int = 5
    max_nodes: int = 100_000
    max_triples: int = 10_000_000
    held_out: int = 2_000
    seed: int = 1

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self) if field.name != "seed"):
            if not getattr(self, name) > 0:
                raise FactscribeError(f"the embeddings' {name} must be above 0")
