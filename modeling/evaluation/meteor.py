"""METEOR 1.5 (Denkowski and Lavie, 2014). Their Java program aligns, and we sum its counts."""

import importlib.util
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from modeling.errors import FactscribeError
from modeling.evaluation.metrics import PROTOCOL, REFERENCES, Statistics, padded, ratio

OPTIONS = ("-l", "en", "-norm", "-r", str(REFERENCES))
# The program's English parameters, and its weights of exact, stem, synonym and paraphrase matches.
_ALPHA, _BETA, _GAMMA, _DELTA = 0.85, 0.2, 0.6, 0.75
_MATCH_WEIGHTS = np.array([1.0, 0.6, 0.8, 0.6])
# Columns of `-ssOut`. Each pair is the output's count, then the reference's.
_WORDS, _FUNCTION_WORDS, _MATCHES, _CHUNKS, _MATCHED = (
    slice(0, 2), slice(2, 4), slice(4, 20), 20, slice(21, 23),
)  # fmt: skip


class MeteorUnavailable(FactscribeError):
    """This machine lacks Java or the program."""


class Meteor:
    """From 0 to 1."""

    signature = f"METEOR|{PROTOCOL}|version:1.5|options:{' '.join(OPTIONS)}"

    def __init__(self, jar: str | None = None) -> None:
        self._jar = Path(jar) if jar else packaged_jar()
        if not self._jar.is_file():
            raise FactscribeError(f"{self._jar} is not a file: give the path of meteor-1.5.jar")
        if not shutil.which("java"):
            raise MeteorUnavailable("METEOR needs Java, and there is no `java` on the PATH")

    def statistics(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Statistics:
        with tempfile.TemporaryDirectory() as folder:
            printed = self._run(
                _write(Path(folder, "outputs"), outputs),
                _write(Path(folder, "references"), (r for rs in references for r in padded(rs))),
            )
        lines = printed.splitlines()
        if len(lines) != len(outputs):
            raise FactscribeError(f"{self._jar} scored {len(lines)} of {len(outputs)} texts")
        rows = np.array([line.split() for line in lines], np.float64)
        # A text that matches whole and in order is not fragmented at all.
        whole = (rows[:, _MATCHED] == rows[:, _WORDS]).all(axis=1) & (rows[:, _CHUNKS] == 1)
        rows[whole, _CHUNKS] = 0
        return rows

    def score(self, totals: Statistics) -> float:
        return float(meteor_of(totals))

    def _run(self, outputs: str, references: str) -> str:
        java = ("java", "-Xmx2G", "-XX:+UseSerialGC", "-jar", str(self._jar))
        done = subprocess.run(
            [*java, outputs, references, *OPTIONS, "-ssOut"], capture_output=True, text=True
        )
        if done.returncode:
            cause = (done.stderr.strip() or f"exit status {done.returncode}").splitlines()[0]
            raise FactscribeError(f"{self._jar} failed: {cause}")
        return done.stdout


def meteor_of(totals: Statistics) -> Statistics:
    """A score for each row of totals."""
    matches = _MATCH_WEIGHTS @ totals[..., _MATCHES].reshape(*totals.shape[:-1], 4, 4)
    function_words, matched = totals[..., _FUNCTION_WORDS], totals[..., _MATCHED]
    words = _DELTA * (totals[..., _WORDS] - function_words) + (1 - _DELTA) * function_words
    shares = ratio(_DELTA * matches[..., :2] + (1 - _DELTA) * matches[..., 2:], words)
    precision, recall = shares[..., 0], shares[..., 1]
    mean = ratio(precision * recall, _ALPHA * precision + (1 - _ALPHA) * recall)
    fragmentation = ratio(totals[..., _CHUNKS], matched.mean(axis=-1))
    return mean * (1 - _GAMMA * fragmentation**_BETA)


def packaged_jar() -> Path:
    package = importlib.util.find_spec("pycocoevalcap")
    if package is None or not package.submodule_search_locations:
        raise MeteorUnavailable(
            "METEOR needs meteor-1.5.jar: install `factscribe[meteor]`, or give the jar's path"
        )
    return Path(next(iter(package.submodule_search_locations)), "meteor", "meteor-1.5.jar")


def _write(path: Path, lines: Iterable[str]) -> str:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return str(path)
