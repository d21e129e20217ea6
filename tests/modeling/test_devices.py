import pytest
import torch

from modeling import FactscribeError
from modeling.devices import mixed_precision, pick_device


def test_a_card_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert pick_device("cuda:0") == torch.device("cuda:0")
    with pytest.raises(FactscribeError, match="last is cuda:0"):
        pick_device("cuda:1")


@pytest.mark.parametrize(
    ("asked", "capabilities", "dtype"),
    [
        (True, {"avx512_bf16": True}, torch.bfloat16),
        (False, {"avx512_bf16": True}, torch.float32),
        (True, {"avx512_bf16": False}, torch.float32),
        (True, {"neon": True}, torch.float32),
    ],
)
def test_a_processor_uses_bfloat16_if_asked_and_able(asked, capabilities, dtype, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    with mixed_precision(torch.device("cpu"), asked):
        assert (torch.ones(1, 1) @ torch.ones(1, 1)).dtype == dtype
