"""Where training runs."""

import torch

from modeling.errors import FactscribeError


def pick_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name.startswith("cuda") and not torch.cuda.is_available():
        raise FactscribeError(f"the device is {name}, but this machine has no CUDA device")
    device, cards = torch.device(name), torch.cuda.device_count()
    if device.type == "cuda" and (device.index or 0) >= cards:
        raise FactscribeError(f"the device is {name}, but this machine's last is cuda:{cards - 1}")
    return device


def device_name(device: torch.device) -> str:
    return torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu"


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 on cards that have it. Weights stay in float32, so a model loads anywhere."""
    enabled = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, torch.bfloat16, enabled)
