"""A product that a loop takes at every step, with one gradient product for all the steps.

Left to itself, autograd makes a gradient of the matrix's size at each step and adds them up, which
takes longer than the products do.
"""

from typing import Any

import torch
from torch import Tensor


class RepeatedProduct:
    """Call t gives `offsets[:, t] + rows @ matrix`. It must be called once for each t.

    `offsets` is (B, T, N) and `rows` is (B, K). `matrix` is (K, N), or (B, K, N) for one each.
    """

    def __init__(self, matrix: Tensor, offsets: Tensor) -> None:
        # Under mixed precision, the matrix would otherwise be converted again at every step.
        self._matrix = matrix.detach().to(_product_type(matrix))
        self._rows: list[Tensor] = []
        self._offsets = iter(_MatrixGradient.apply(offsets, matrix, self._rows).unbind(1))

    def __call__(self, rows: Tensor) -> Tensor:
        self._rows.append(rows.detach())
        return next(self._offsets) + (rows.unsqueeze(1) @ self._matrix).squeeze(1)


def _product_type(matrix: Tensor) -> torch.dtype:
    device = matrix.device.type
    is_cast = torch.amp.is_autocast_available(device) and torch.is_autocast_enabled(device)
    return torch.get_autocast_dtype(device) if is_cast else matrix.dtype


class _MatrixGradient(torch.autograd.Function):
    """The offsets' gradient is also the products', and arrives after every step's."""

    @staticmethod
    def forward(ctx: Any, offsets: Tensor, matrix: Tensor, rows: list[Tensor]) -> Tensor:
        ctx.rows, ctx.shared = rows, matrix.dim() == 2
        return offsets.view_as(offsets)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        rows = torch.stack(ctx.rows, 1).to(gradient.dtype)
        if ctx.shared:
            return gradient, rows.flatten(0, 1).T @ gradient.flatten(0, 1), None
        return gradient, rows.mT @ gradient, None
