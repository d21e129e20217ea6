"""Each text's statistics under every metric. They are kept, so a comparison only adds them up."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from safetensors import numpy as arrays

from modeling.comparison.texts import Text, columns_of, read_texts
from modeling.evaluation.entries import Entry, Output
from modeling.evaluation.metrics import Statistics
from modeling.evaluation.scoring import score_systems
from modeling.evaluation.settings import ScoreSettings
from modeling.storage import files

CODE_VERSION = 4
FORMAT_VERSION = 1
_RECORD, _STATISTICS = "scores.json", "statistics.safetensors"


@dataclass(frozen=True)
class TextScores:
    test_set: str
    """Equal for systems that were given the same items, which can then be paired."""
    columns: dict[str, list[int]]
    signatures: dict[str, str]
    missing: dict[str, str]
    statistics: dict[str, Statistics]

    def save(self, folder: str) -> dict[str, str]:
        statistics = {name: np.ascontiguousarray(rows) for name, rows in self.statistics.items()}
        files.write_bytes(files.join(folder, _STATISTICS), arrays.save(statistics))
        record = {name: value for name, value in vars(self).items() if name != "statistics"}
        files.write_json(files.join(folder, _RECORD), {"format_version": FORMAT_VERSION, **record})
        return {"test_set": self.test_set}

    @classmethod
    def load(cls, folder: str) -> "TextScores":
        record = files.read_versioned_json(files.join(folder, _RECORD), FORMAT_VERSION)
        del record["format_version"]
        statistics = arrays.load(files.read_bytes(files.join(folder, _STATISTICS)))
        return cls(**record, statistics=statistics)


def score_folders(
    folders: Iterable[str], metrics: Sequence[str], meteor_jar: str | None
) -> Iterator[tuple[str, TextScores]]:
    """All that share a test set are scored together, so METEOR's Java starts once for them."""
    entries: dict[str, list[Entry]] = {}
    outputs: dict[str, dict[str, list[Output]]] = {}
    for folder in folders:
        texts = read_texts(folder)
        test_set = _digest(texts)
        entries.setdefault(test_set, [text.entry for text in texts])
        outputs.setdefault(test_set, {})[folder] = [text.output for text in texts]
    for test_set, given in entries.items():
        faithfulness = ("faithfulness",) if given[0].graph.triples else ()
        settings = ScoreSettings((*metrics, *faithfulness), meteor_jar)
        columns = columns_of(given)
        for folder, s in score_systems(outputs[test_set], given, settings).items():
            yield folder, TextScores(test_set, columns, s.signatures, s.missing, s.statistics)


def _digest(texts: Sequence[Text]) -> str:
    items = [(t.entry.subset, t.entry.graph.triples, t.entry.references) for t in texts]
    return hashlib.sha256(json.dumps(items).encode()).hexdigest()[:16]
