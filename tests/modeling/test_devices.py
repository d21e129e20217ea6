import pytest
import torch

from modeling import FactscribeError
from modeling.devices import pick_device


def test_a_card_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert pick_device("cuda:0") == torch.device("cuda:0")
    with pytest.raises(FactscribeError, match="last is cuda:0"):
        pick_device("cuda:1")
