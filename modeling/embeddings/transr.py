"""TransR (Lin et al., 2015) with the margin loss of the GCP paper's Eq. 1-4.

A batch is G groups of triples with one relation each, so it projects by G matrix products, and
each group shares its negative samples. A step touches only the rows that its batch names.
TransE (Bordes et al., 2013) is the same model with every projection held at the identity.
"""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from modeling.embeddings.settings import EmbeddingSettings
from modeling.embeddings.triples import KINDS, NumberedGraph
from modeling.embeddings.vectors import Embeddings

NEGATIVES = 32
"""For each group. Each stands in for a triple's head, and for its tail."""
_OWN_NEGATIVES = 8
"""At most this many of a group's heads are among them, and as many of its tails."""
_COMMON_SHARE = 1e-5
_SMALLEST_GROUP, _LARGEST_GROUP = 4, 64


def group_size_for(graph: NumberedGraph) -> int:
    """About the square root of a relation's mean number of triples.

    A pass over the graph then has as many groups for each relation as a group has triples. Larger
    groups are faster, but a small graph would give most of its relations no update in a pass.
    """
    size = 2 ** round(math.log2(len(graph.triples) / len(graph.relations)) / 2)
    return int(min(max(size, _SMALLEST_GROUP), _LARGEST_GROUP))


class _Rows:
    """Parameters under sparse Adagrad, with one accumulator for each row."""

    def __init__(self, values: Tensor) -> None:
        self.values = values
        self.squares = values.new_full((len(values),), 1e-10)

    def take(self, rows: Tensor) -> Tensor:
        return self.values.index_select(0, rows).requires_grad_()

    def descend(self, rows: Tensor, gradient: Tensor, rate: float) -> None:
        self.squares.index_add_(0, rows, torch.linalg.vector_norm(gradient, dim=1).square())
        gradient *= (-rate * self.squares[rows].rsqrt())[:, None]
        self.values.index_add_(0, rows, gradient)

    def clamp_norms(self, rows: Tensor) -> None:
        values = self.values.index_select(0, rows)
        values /= torch.linalg.vector_norm(values, dim=1, keepdim=True).clamp(min=1)
        self.values.index_copy_(0, rows, values)


def _weights(graph: NumberedGraph) -> NDArray[np.float64]:
    """The square root of each count. Common words' COOC triples are thinned, as in word2vec."""
    relations, heads, tails, counts = graph.triples.T
    weights, nodes = np.sqrt(counts), len(graph.nodes)
    totals = np.bincount(heads, weights, nodes) + np.bincount(tails, weights, nodes)
    kept = np.sqrt(_COMMON_SHARE * totals.sum() / totals.clip(1)).clip(max=1)
    cooc = graph.kinds[relations] == KINDS.index("cooc")
    weights[cooc] *= kept[heads[cooc]] * kept[tails[cooc]]
    return weights


class _Sampler:
    """Draws triples by weight. A square root evens the kinds, or COOC would drown the rest."""

    def __init__(
        self, graph: NumberedGraph, batch_size: int, group_size: int, random: torch.Generator
    ) -> None:
        cumulative = np.concatenate([[0], np.cumsum(_weights(graph))])
        bounds = cumulative[graph.starts]
        masses = np.diff(bounds)
        shares = masses / np.sqrt(np.bincount(graph.kinds, masses)[graph.kinds].clip(1e-12))
        self._cumulative, self._bounds, self._shares, self._pairs = (
            torch.tensor(array, device=random.device)
            for array in (cumulative[1:-1], bounds, shares, graph.triples[:, 1:3])
        )
        self._size, self._groups = group_size, math.ceil(batch_size / group_size)
        self._nodes, self._random = len(graph.nodes), random

    def batch(self) -> tuple[Tensor, Tensor]:
        """Relations (G), and for each its heads, then its tails, then random nodes (G, n)."""
        random, device, groups = self._random, self._random.device, self._groups
        relations = torch.multinomial(self._shares, groups, replacement=True, generator=random)
        draws = torch.rand(groups, self._size, generator=random, dtype=torch.float64, device=device)
        points = self._bounds[relations, None].lerp(self._bounds[relations + 1, None], draws)
        heads, tails = self._pairs[torch.searchsorted(self._cumulative, points)].unbind(2)
        uniform = NEGATIVES - 2 * min(_OWN_NEGATIVES, self._size)
        others = torch.randint(self._nodes, (groups, uniform), generator=random, device=device)
        return relations, torch.cat([heads, tails, others], dim=1)


class TransR:
    def __init__(self, graph: NumberedGraph, settings: EmbeddingSettings, device: str) -> None:
        self._graph, self._settings, self.device = graph, settings, torch.device(device)
        self.group_size = settings.group_size or group_size_for(graph)
        self._random = random = torch.Generator(device).manual_seed(settings.seed)
        self._sampler = _Sampler(graph, settings.batch_size, self.group_size, random)
        size, relations = settings.dimension, len(graph.relations)
        vectors = torch.randn(len(graph.nodes), size, generator=random, device=device)
        self._vectors = _Rows(vectors.mul_(0.1 / math.sqrt(size)))
        self._translations = _Rows(torch.zeros(relations, size, device=device))
        self._projections = _Rows(torch.eye(size, device=device).flatten().repeat(relations, 1))

    def step(self) -> Tensor:
        """Learn from one batch, and return its mean loss."""
        relations, nodes = self._sampler.batch()
        nodes, size, group = nodes.flatten(), self._settings.dimension, self.group_size
        tables = self._learned()
        rows = (nodes, relations, relations)[: len(tables)]
        vectors, translations, *projections = taken = [
            table.take(named) for table, named in zip(tables, rows, strict=True)
        ]
        projected = vectors.view(len(relations), -1, size)
        if projections:
            projected = projected @ projections[0].view(-1, size, size)
        loss = margin_loss(projected, translations[:, None], self._settings.margin, group)
        gradients = torch.autograd.grad(loss, taken)
        for table, named, gradient in zip(tables, rows, gradients, strict=True):
            table.descend(named, gradient, self._settings.learning_rate)
        self._vectors.clamp_norms(nodes)
        return loss.detach() / (len(relations) * group)

    def _learned(self) -> list[_Rows]:
        tables = [self._vectors, self._translations]
        return [*tables, self._projections] if self._settings.method == "transr" else tables

    def state(self) -> dict[str, Tensor]:
        """All that later steps depend on."""
        state = {"random": self._random.get_state()}
        for number, table in enumerate(self._learned()):
            state |= {f"values/{number}": table.values, f"squares/{number}": table.squares}
        return state

    def restore(self, state: dict[str, Tensor]) -> None:
        self._random.set_state(state["random"])
        for name, tensor in self.state().items():
            tensor.copy_(state[name])

    def embeddings(self) -> Embeddings:
        size = self._settings.dimension
        return Embeddings(
            self._graph.nodes,
            self._graph.relations,
            self._vectors.values.cpu().numpy(),
            self._translations.values.cpu().numpy(),
            self._projections.values.view(-1, size, size).cpu().numpy(),
        )


def margin_loss(projected: Tensor, translations: Tensor, margin: float, group: int) -> Tensor:
    """Eq. 1 for a batch's projected nodes (G, n, d), averaged over each triple's corruptions."""
    heads, tails, others = projected.tensor_split([group, 2 * group], dim=1)
    # Against uniform negatives alone, a vector would say little but how common its node is.
    negatives = torch.cat([others, heads[:, :_OWN_NEGATIVES], tails[:, :_OWN_NEGATIVES]], dim=1)
    predicted_tails, predicted_heads = heads + translations, tails - translations
    true = torch.linalg.vector_norm(predicted_tails - tails, dim=2, keepdim=True)  # Eq. 4
    wrong_tails, wrong_heads = (
        (margin + true - _distances(predicted, negatives)).relu().mean(dim=2).sum()
        for predicted in (predicted_tails, predicted_heads)
    )
    return (wrong_tails + wrong_heads) / 2


def _distances(points: Tensor, others: Tensor) -> Tensor:
    """(G, a, d) and (G, b, d) give (G, a, b)."""
    squares = points.square().sum(2, keepdim=True) + others.square().sum(2)[:, None]
    return torch.baddbmm(squares, points, others.mT, alpha=-2).clamp(min=1e-6).sqrt()
