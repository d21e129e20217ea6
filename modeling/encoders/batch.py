"""Inputs as padded tensors: B graphs, with V vertices and S states, or N nodes and L links.

What decides a shape or a loop is worked out on the host, so that a step never waits for a GPU.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from modeling.encoders.nodes import NodeGraph
from modeling.encoders.source import PREDICATE_WORDS, SourceGraph, State
from modeling.encoders.vocabulary import PAD, Vocabulary

ROLES = 5 * 3
"""A root, or an edge forward or back that closes or not; by a break, no break, or neither."""


class Batch(NamedTuple):
    """For GCP's traversal."""

    vertices: Tensor  # (B, V, slots)
    predicates: Tensor  # (B, S, PREDICATE_WORDS)
    vertex: Tensor  # (B, S): the vertex that a state reads
    subject: Tensor  # (B, S): the vertex that it came from
    parent: Tensor  # (B, S)
    due: Tensor  # (B, S)
    role: Tensor  # (B, S)
    mask: Tensor  # (B, S)
    levels: list[Tensor]  # The flat positions of the states at each depth
    lengths: Tensor  # (B), on the host

    @classmethod
    def of(
        cls,
        sources: Sequence[SourceGraph],
        slots: int,
        vocabulary: Vocabulary,
        device: torch.device,
    ) -> "Batch":
        vertices = [
            [_fitted(vocabulary.ids(s.entity_tokens(n, slots)), slots) for n in s.places]
            for s in sources
        ]
        predicates = [
            [_fitted(vocabulary.ids(s.predicate_tokens(t.edge)), PREDICATE_WORDS) for t in s.states]
            for s in sources
        ]
        states = padded([[_numbers(s, state) for state in s.states] for s in sources], -1)
        depths = states[..., 0]
        vertex, subject, parent, due, role = sent(states, device)[..., 1:].unbind(-1)
        levels = ((depths.flatten() == n).nonzero().squeeze(1) for n in range(depths.max() + 1))
        return cls(
            sent(padded(vertices), device),
            sent(padded(predicates), device),
            vertex.clamp(min=0),
            subject.clamp(min=0),
            parent,
            due,
            role.clamp(min=0),
            vertex >= 0,
            [sent(rows, device) for rows in levels],
            (depths >= 0).sum(1),
        )


class NodeBatch(NamedTuple):
    tokens: Tensor  # (B, N, W)
    mask: Tensor  # (B, N)
    ends: Tensor  # (B, L, 2): -1 for padding
    labels: Tensor  # (B, L)
    lengths: Tensor  # (B), on the host: how many nodes
    widths: Tensor  # (B, N), on the host: how many tokens

    @classmethod
    def of(
        cls, graphs: Sequence[NodeGraph], vocabulary: Vocabulary, device: torch.device
    ) -> "NodeBatch":
        widths = padded([[len(node.tokens) for node in graph.nodes] for graph in graphs])
        widest = int(widths.max())
        tokens = [[_fitted(vocabulary.ids(n.tokens), widest) for n in g.nodes] for g in graphs]
        links = [
            [(*link[:2], *vocabulary.ids([link.label])) for link in graph.links] or [(-1, -1, PAD)]
            for graph in graphs
        ]
        table = sent(padded(links, -1), device)
        return cls(
            sent(padded(tokens), device),
            sent(widths > 0, device),
            table[..., :2],
            table[..., 2].clamp(min=PAD),
            (widths > 0).sum(1),
            widths,
        )

    def incidence(self) -> tuple[Tensor, ...]:
        """Each link's source, and its target, as one-hot rows: (B, L, N)."""
        nodes = torch.arange(self.mask.size(1), device=self.mask.device)
        return (self.ends.unsqueeze(-1) == nodes).float().unbind(2)


def padded(rows: Sequence[Sequence[Any]], fill: int = PAD) -> Tensor:
    shape = (len(rows), max(map(len, rows)), *np.shape(rows[0][0]))
    array = np.full(shape, fill, dtype=np.int64)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row
    return torch.from_numpy(array)


def sent(values: Tensor, device: torch.device) -> Tensor:
    """On the device, without waiting for the work that it has queued."""
    return (values.pin_memory() if device.type == "cuda" else values).to(device, non_blocking=True)


def gather_rows(values: Tensor, index: Tensor) -> Tensor:
    """(B, N, D) at (B, M) gives (B, M, D)."""
    offsets = torch.arange(len(values), device=values.device).unsqueeze(1) * values.size(1)
    rows = values.flatten(0, 1).index_select(0, (index + offsets).flatten())
    return rows.view(*index.shape, -1)


def _fitted(ids: list[int], width: int) -> list[int]:
    return ids + [PAD] * (width - len(ids))


def _numbers(source: SourceGraph, state: State) -> tuple[int, ...]:
    edge, outline = state.edge, source.outline
    way = 0 if edge is None else 1 + (edge.object < edge.subject) + 2 * edge.closes
    sentence = outline.sets_breaks * (1 + (state.due in outline.sentence_starts))
    subject = edge.subject if edge else state.vertex
    return state.depth, state.vertex, subject, state.parent, state.due, 3 * way + sentence
