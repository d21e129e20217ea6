"""The settings of `transr_embeddings`."""

from dataclasses import dataclass, fields

from modeling.errors import FactscribeError

CODE_VERSION = 1


@dataclass(frozen=True)
class EmbeddingSettings:
    dimension: int = 64
    margin: float = 0.15
    learning_rate: float = 0.2
    steps: int = 20_000
    batch_size: int = 2048
    min_node_count: int = 5
    """Nodes whose triples' counts add up to less are dropped, unless the core graph has them."""
    max_nodes: int = 250_000
    max_relations: int = 2_000
    max_triples: int = 10_000_000
    held_out: int = 2_000
    """Triples of each kind (COOC, PRE, core) kept out of training, with their reverses."""
    seed: int = 1

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not (value > 0 or (value == 0 and field.name in ("seed", "held_out"))):
                raise FactscribeError(f"the embeddings' {field.name} cannot be {value}")
