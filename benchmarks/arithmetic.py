"""Timing work in torch, and how near it comes to the device's rate of matrix products."""

from collections.abc import Callable

import torch
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.peers.clock import now
from modeling.devices import device_name, pick_device

_SIZE = 2048


def seconds_of(work: Callable[[], object], device: str) -> float:
    wait = torch.get_device_module(torch.device(device)).synchronize
    wait(device)
    started = now()
    work()
    wait(device)
    return now() - started


def product_rate(device: str) -> float:
    """Operations a second, in a large float32 product."""
    matrix = torch.randn(_SIZE, _SIZE, device=device)
    return 2 * _SIZE**3 / min(seconds_of(lambda: matrix @ matrix, device) for _ in range(5))


def operations_of(work: Callable[[], object]) -> int:
    """Of its matrix products. Fused LSTM kernels are turned off, as they would hide theirs."""
    in_place = {torch.ops.aten.addmm_: lambda _, a, b, **__: 2 * a[0] * a[1] * b[1]}
    with (
        torch.backends.mkldnn.flags(enabled=False),
        torch.backends.cudnn.flags(enabled=False),
        FlopCounterMode(display=False, custom_mapping=in_place) as counter,
    ):
        work()
    return counter.get_total_flops()


def figures(count: int, seconds: float, operations: float, device: str) -> dict[str, float]:
    share = operations / seconds / product_rate(device)
    return {"count": count, "seconds": seconds, "share_of_limit": share}


def hardware(device: str) -> str:
    name = device_name(pick_device(device))
    return f"{name}, torch {torch.__version__}, {product_rate(device) / 1e9:,.0f} GFLOP/s"
