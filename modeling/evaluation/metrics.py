"""BLEU, METEOR, TER and chrF++ under the protocol of the WebNLG 2017 challenge.

A metric gives a row of statistics for each text, and the score of any subset follows from the
sum of its rows. So one pass serves every column of a report.
"""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import sacrebleu
from numpy.typing import NDArray

REFERENCES = 3
PROTOCOL = f"webnlg2017|case:lower|fold:ascii|tok:nonword|refs:first-{REFERENCES}"

TOKEN = re.compile(r"\w+|\S")

Fold = Callable[[str], str]
Statistics = NDArray[np.float64]


class Metric(Protocol):
    signature: str

    def statistics(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Statistics:
        """A row for each output. The texts have been through `prepare`."""
        ...

    def score(self, totals: Statistics) -> float: ...


def normalise(text: str, fold: Fold | None = None) -> str:
    """`Suárez's 4.5` is `suarez ' s 4 . 5`. The official `fold` to ASCII is Unidecode."""
    if fold is None:
        from unidecode import unidecode

        fold = unidecode
    return " ".join(TOKEN.findall(fold(text).lower()))


def prepare(
    outputs: Sequence[str], references: Sequence[Sequence[str]], fold: Fold | None = None
) -> tuple[list[str], list[list[str]]]:
    if len(outputs) != len(references):
        raise ValueError(f"{len(outputs)} outputs for {len(references)} sets of references")
    return (
        [normalise(output, fold) for output in outputs],
        [[normalise(text, fold) for text in texts[:REFERENCES]] for texts in references],
    )


def padded(references: Sequence[str], count: int = REFERENCES) -> list[str]:
    """The official reference files have an empty line where a reference is missing."""
    return [*references, *[""] * (count - len(references))]


def ratio(part: Statistics, whole: Statistics) -> Statistics:
    """Zero where the whole is."""
    return part / np.where(whole > 0, whole, np.inf)


class _Sacrebleu:
    """Sentence statistics by the two methods that sacreBLEU's own significance tests use."""

    scorer: sacrebleu.metrics.base.Metric

    def statistics(self, outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Statistics:
        most = max(map(len, references), default=0)
        streams = list(zip(*(padded(texts, most) for texts in references), strict=True))
        return np.array(self.scorer._extract_corpus_statistics(outputs, streams), np.float64)

    def score(self, totals: Statistics) -> float:
        return float(self.scorer._compute_score_from_stats(totals.astype(int).tolist()).score)


class Bleu(_Sacrebleu):
    """From 0 to 100.

    An entry with fewer references than the others is given empty ones, which count, as they did
    officially, in the brevity penalty. Where each entry has one, this is plain BLEU.
    """

    signature = f"BLEU|{PROTOCOL}|missing:empty|smooth:none|sacrebleu:{sacrebleu.__version__}"
    scorer = sacrebleu.BLEU(tokenize="none", smooth_method="none", force=True)


class Chrf(_Sacrebleu):
    """From 0 to 100."""

    signature = f"chrF++|{PROTOCOL}|nc:6|nw:2|beta:2|sacrebleu:{sacrebleu.__version__}"
    scorer = sacrebleu.CHRF(word_order=2)


def bleu(
    outputs: Sequence[str], references: Sequence[Sequence[str]], fold: Fold | None = None
) -> float:
    """Corpus BLEU of raw texts. `references[i]` are the references of `outputs[i]`."""
    metric = Bleu()
    return metric.score(metric.statistics(*prepare(outputs, references, fold)).sum(axis=0))
