"""Readers of users' graphs and training pairs. `docs/inputs.md` describes the formats."""

from modeling.kg.readers.graphs import read_graphs, read_records
from modeling.kg.readers.options import ReadOptions
from modeling.kg.readers.pairs import read_pairs
from modeling.kg.readers.records import Invalid, Record

__all__ = ["Invalid", "ReadOptions", "Record", "read_graphs", "read_pairs", "read_records"]
