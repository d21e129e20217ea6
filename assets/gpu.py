"""Sending training steps to a GPU, which one of them holds at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from assets.profile import Profile
from assets.store.locks import holding

GPU_QUEUE = "gpu"


def training_tags(profile: Profile) -> dict[str, Any]:
    """These are `op_tags`: given as an asset's `tags`, they are ignored without a word."""
    tags: dict[str, Any] = {"dagster-celery/queue": GPU_QUEUE}
    if profile.device != "cpu":
        resources = {kind: {"nvidia.com/gpu": "1"} for kind in ("requests", "limits")}
        tags["dagster-k8s/config"] = {"container_config": {"resources": resources}}
    return tags


@contextmanager
def sole_use_of(device: str) -> Iterator[None]:
    """Wait for this machine's other steps to leave the device. CPUs are shared freely."""
    if not (card := card_of(device)):
        yield
        return
    import torch

    lock = os.path.join(tempfile.gettempdir(), f"factscribe-gpu-{card}.lock")
    with holding(lock, f"Another step is training on GPU {card}: waiting for it"):
        try:
            yield
        finally:
            torch.cuda.empty_cache()  # This process may live on, and the next step needs the room.


def card_of(device: str) -> str | None:
    """A GPU's own identifier, as its number differs between processes. None for the CPU."""
    import torch

    from modeling.devices import pick_device

    picked = pick_device(device)
    return str(torch.cuda.get_device_properties(picked).uuid) if picked.type == "cuda" else None
