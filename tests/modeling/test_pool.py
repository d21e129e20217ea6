import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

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


class _KillsItsReader(str):
    """Kills the worker that receives it, as the kernel does when memory runs out."""

    def __reduce__(self):
        return signal.raise_signal, (signal.SIGKILL,)


class _FatalPath(os.PathLike):
    def __fspath__(self):
        return _KillsItsReader("patterns")


def _kill_while_loading():
    GeneratorPool(_FatalPath(), 2)


def _kill_while_generating():
    with GeneratorPool("patterns", 2) as pool:
        pool.generate(GRAPHS, seed=_KillsItsReader())


def _kill_while_idle():
    before = set(multiprocessing.active_children())
    with GeneratorPool("patterns", 2) as pool:
        (set(multiprocessing.active_children()) - before).pop().kill()
        with pytest.raises(FactscribeError):
            pool.generate(GRAPHS)
        pool.generate(GRAPHS)  # By now the loss is known before any work is sent.


@pytest.mark.parametrize("kill", [_kill_while_loading, _kill_while_generating, _kill_while_idle])
def test_a_killed_worker_is_reported_and_leaves_no_process(kill):
    before = multiprocessing.active_children()
    with pytest.raises(FactscribeError, match=r"was killed, perhaps for lack of memory.*fewer"):
        kill()
    assert set(multiprocessing.active_children()) <= set(before)


@pytest.mark.parametrize("piped", [False, True])
def test_a_script_that_workers_cannot_import_is_told_why(tmp_path, piped):
    script = tmp_path / "script.py"
    script.write_text("from modeling.pool import GeneratorPool\nGeneratorPool('patterns', 1)\n")
    run = subprocess.run(
        [sys.executable, "-" if piped else script],
        input=script.read_text(),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert "FactscribeError: a worker process ended as it started" in run.stderr
    assert "BrokenProcessPool" not in run.stderr
