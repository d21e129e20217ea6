"""Where training runs."""

import torch

from modeling.errors import FactscribeError


def pick_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name.startswith("cuda") and not torch.cuda.is_available():
        raise FactscribeError(f"the device is {name}, but this machine has no CUDA device")
    return torch.device(name)
