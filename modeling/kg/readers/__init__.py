"""Readers of users' graphs and training pairs."""

from modeling.kg.readers.pairs import read_pairs

__all__ = ["read_pairs"]
