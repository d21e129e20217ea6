"""What every reader yields."""

from dataclasses import dataclass

from modeling.kg.graph import Graph


@dataclass(frozen=True)
class Record:
    """One input graph, with all that its file says about it."""

    graph: Graph
    where: str
    id: str = ""
    texts: tuple[str, ...] = ()
    split: str = ""
    category: str = ""
    licence: str = ""
