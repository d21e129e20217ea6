"""BLEU under the official WebNLG protocol."""

import re
from collections.abc import Callable, Sequence

from sacrebleu.metrics import BLEU

Fold = Callable[[str], str]


def bleu(
    outputs: Sequence[str], references: Sequence[Sequence[str]], fold: Fold | None = None
) -> float:
    """Corpus BLEU. `references[i]` are the references of `outputs[i]`."""
    if fold is None:
        from unidecode import unidecode as fold

    def normalise(text: str) -> str:
        return " ".join(fold(" ".join(re.split(r"(\W)", text)).lower()).split())

    streams = [[normalise(r[i]) if i < len(r) else "" for r in references] for i in range(3)]
    metric = BLEU(tokenize="none", smooth_method="none", force=True)
    return metric.corpus_score([normalise(text) for text in outputs], streams).score
