"""The settings of `transr_embeddings`."""

from dataclasses import dataclass, fields

from modeling.errors import FactscribeError

CODE_VERSION = 1
METHODS = {"transr": "TransR", "transe": "TransE"}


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
    method: str = "transr"
    joint: bool = True
    """Otherwise entities learn from facts alone and words from each other, in unrelated spaces."""
    search_dimensions: tuple[int, ...] = ()
    """With the next two, a grid to choose from. An empty list keeps the value set above."""
    search_learning_rates: tuple[float, ...] = ()
    search_margins: tuple[float, ...] = ()
    search_nodes: int = 4_000
    """The size of the subgraph that the grid is tried on."""
    search_steps: int = 1_000
    group_size: int = 0
    """Triples that share a relation and negatives. With 0, the graph decides."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise FactscribeError(f"the embeddings' method must be one of {', '.join(METHODS)}")
        for name in (each.name for each in fields(self) if each.name not in ("method", "joint")):
            given = getattr(self, name)
            for value in given if isinstance(given, tuple) else [given]:
                if not (value > 0 or (value == 0 and name in ("seed", "held_out", "group_size"))):
                    raise FactscribeError(f"the embeddings' {name} cannot be {value}")

    @property
    def searches(self) -> bool:
        return bool(self.search_dimensions or self.search_learning_rates or self.search_margins)
