from dataclasses import replace

import numpy as np
import pytest

from modeling.embeddings.vectors import Embeddings
from modeling.errors import FactscribeError

EMBEDDINGS = Embeddings(
    ["$a", "$b"],
    ["PRE"],
    vectors=np.float32([[0.5, 0.1], [0.5, 0.3]]),
    translations=np.float32([[1, 0]]),
    projections=np.float32([[[0, 1], [2, 0]]]),
)


def test_order_from_a_saved_folder(tmp_path):
    EMBEDDINGS.save(str(tmp_path))
    loaded = Embeddings.load(str(tmp_path))
    assert [loaded.order_score(gid) for gid in ("$a", "$b")] == pytest.approx([0.2, 0.6])
    assert loaded.precedes("$a", "$b") and loaded.precedes("$b", "$a")


def test_what_was_not_learned_is_none():
    assert EMBEDDINGS.vector("$c") is EMBEDDINGS.order_score("$c") is None
    assert EMBEDDINGS.precedes("$a", "$c") is None
    assert replace(EMBEDDINGS, relations=["COOC"]).order_score("$a") is None


def test_a_missing_or_damaged_folder(tmp_path):
    with pytest.raises(FactscribeError, match="holds no embeddings"):
        Embeddings.load(str(tmp_path))
    EMBEDDINGS.save(str(tmp_path))
    (tmp_path / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(FactscribeError, match="is damaged"):
        Embeddings.load(str(tmp_path))
