import itertools
import json

import pytest

from pipelines import masked_pairs, text_pairs
from pipelines.runner import RunnerSettings

NAMES = [
    "".join(parts)
    for parts in itertools.product(["Al", "Bru", "Cor", "Dov"], ["mex", "nik", "tuv"])
]


@pytest.fixture(scope="session")
def masked(tmp_path_factory):
    """Masked pairs that say each predicate by one sentence frame."""

    def build(frames, licence="CC0"):
        folder = tmp_path_factory.mktemp("pairs")
        with (folder / "pairs.jsonl").open("w") as file:
            for number, (s, o) in enumerate(itertools.permutations(NAMES[:7], 2)):
                for predicate, frame in frames.items():
                    split = "train" if number % 7 else "dev"
                    pair = {"triples": [[s, predicate, o]], "text": frame.format(s=s, o=o)}
                    print(json.dumps(pair | {"split": split, "licence": licence}), file=file)
        text, out = str(folder / "text"), str(folder / "masked")
        text_pairs.build([str(folder / "pairs.jsonl")], None, text, text_pairs.PairSettings())
        masked_pairs.build(
            text, None, out, masked_pairs.MaskingSettings(""), RunnerSettings(workers=1)
        )
        return out

    return build


@pytest.fixture(scope="session")
def pairs(masked):
    return masked({"home": "{s} lives in {o}.", "teacher": "{s} studied under {o}."})
