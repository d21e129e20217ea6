import multiprocessing

import pytest

from modeling import FactscribeError, Generator
from modeling.pool import GeneratorPool

GRAPHS = [[(f"Kiln {number}", "maker", "Acme")] for number in range(5)]


def test_a_pool_gives_one_generators_results_in_order():
    with GeneratorPool("patterns", 2) as pool:
        for graphs in (GRAPHS, GRAPHS[:1], []):
            expected = Generator.load("patterns").generate(graphs, verbatim=True)
            assert pool.generate(graphs, verbatim=True) == expected
        with pytest.raises(FactscribeError, match="candidates must be"):
            pool.generate(GRAPHS, candidates=0)


def test_a_model_that_cannot_load_is_named_and_leaves_no_process(tmp_path):
    before = multiprocessing.active_children()
    with pytest.raises(FactscribeError, match=r"absent\.toml"):
        GeneratorPool("patterns", 2, wordings=tmp_path / "absent.toml")
    assert set(multiprocessing.active_children()) <= set(before)


def test_no_workers_are_refused():
    with pytest.raises(FactscribeError, match="1 or more"):
        GeneratorPool("patterns", 0)
