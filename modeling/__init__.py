"""The library: triples in, text out."""

from typing import TYPE_CHECKING, Any

from modeling.errors import FactscribeError
from modeling.kg.graph import Entity, Graph, Triple

if TYPE_CHECKING:
    from modeling.evaluation.checking.checker import Checker
    from modeling.generator import Generator

__all__ = ["Checker", "Entity", "FactscribeError", "Generator", "Graph", "Triple"]


def __getattr__(name: str) -> Any:
    # Beam workers import this package for `kg` and `masking` and should not pay for the rest.
    if name == "Generator":
        from modeling.generator import Generator

        return Generator
    if name == "Checker":
        from modeling.evaluation.checking.checker import Checker

        return Checker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
