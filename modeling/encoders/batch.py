"""Sources as padded tensors: B graphs, V vertices, S states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from modeling.encoders.source import PREDICATE_WORDS, Source, State
from modeling.encoders.vocabulary import PAD, Vocabulary

ROLES = 5 * 3
"""A root, or an edge forward or back that closes or not; by a break, no break, or neither."""


class Batch(NamedTuple):
    vertices: Tensor  # (B, V, slots)
    predicates: Tensor  # (B, S, PREDICATE_WORDS)
    vertex: Tensor  # (B, S): the vertex that a state reads
    subject: Tensor  # (B, S): the vertex that it came from
    parent: Tensor  # (B, S)
    depth: Tensor  # (B, S): -1 for padding
    due: Tensor  # (B, S)
    role: Tensor  # (B, S)

    @classmethod
    def of(cls, sources: Sequence[Source], vocabulary: Vocabulary, device: torch.device) -> "Batch":
        def tensor(rows: Sequence[Sequence[Any]], fill: int = PAD) -> Tensor:
            return padded(rows, fill).to(device)

        vertices = [
            [vocabulary.ids(v) for v in s.known_vertices(vocabulary.index)] for s in sources
        ]
        predicates = [
            [_full_width(vocabulary.ids(s.predicate_tokens(state))) for state in s.states]
            for s in sources
        ]
        states = tensor([[_numbers(s, state) for state in s.states] for s in sources], -1)
        vertex, subject, parent, depth, due, role = states.unbind(-1)
        return cls(
            tensor(vertices),
            tensor(predicates),
            vertex.clamp(min=0),
            subject.clamp(min=0),
            parent,
            depth,
            due,
            role.clamp(min=0),
        )


class Encoded(NamedTuple):
    """What every encoder gives the decoder."""

    states: Tensor  # (B, S, hidden)
    mask: Tensor  # (B, S)
    due: Tensor  # (B, S)
    vertices: Tensor  # (B, V, embedding)


def padded(rows: Sequence[Sequence[Any]], fill: int = PAD) -> Tensor:
    shape = (len(rows), max(map(len, rows)), *np.shape(rows[0][0]))
    array = np.full(shape, fill, dtype=np.int64)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row
    return torch.from_numpy(array)


def gather_rows(values: Tensor, index: Tensor) -> Tensor:
    """(B, N, D) at (B, M) gives (B, M, D)."""
    offsets = torch.arange(len(values), device=values.device).unsqueeze(1) * values.size(1)
    rows = values.flatten(0, 1).index_select(0, (index + offsets).flatten())
    return rows.view(*index.shape, -1)


def _full_width(ids: list[int]) -> list[int]:
    return ids + [PAD] * (PREDICATE_WORDS - len(ids))


def _numbers(source: Source, state: State) -> tuple[int, ...]:
    edge, outline = state.edge, source.outline
    way = 0 if edge is None else 1 + (edge.object < edge.subject) + 2 * edge.closes
    sentence = outline.sets_breaks * (1 + (state.due in outline.sentence_starts))
    subject = edge.subject if edge else state.vertex
    return state.vertex, subject, state.parent, state.depth, state.due, 3 * way + sentence
