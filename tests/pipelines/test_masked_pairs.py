import pytest

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Pair
from modeling.kg.pair_rows import pair_to_row
from modeling.storage.schemas import TEXT_PAIRS
from pipelines import masked_pairs
from pipelines.runner import RunnerSettings


def build(tmp_path, pairs):
    text, out = str(tmp_path / "text"), str(tmp_path / "out")
    TEXT_PAIRS.write(text, [pair_to_row(pair, "CC0") for pair in pairs])
    settings = masked_pairs.MaskingSettings(parser="")
    metadata = masked_pairs.build(text, None, out, settings, RunnerSettings(workers=1))
    return metadata, list(masked_pairs.TABLE.rows(out))


def born(name, text, split="train"):
    return Pair(Graph.of([(name, "birthPlace", "Netherlands")]), text, split)


def test_it_reports_how_many_were_found_and_shows_the_worst(tmp_path):
    pairs = [born("Vermeer", "Vermeer is from the Netherlands."), born("Escher", "Escher drew.")]
    metadata, rows = build(tmp_path, pairs)
    assert (metadata["all_found"], metadata["worst"]) == (1, ["'Escher drew.' lacks Netherlands"])
    assert rows[0]["masked_triples"] == [
        {"subject": "$vermeer", "predicate": "birth place", "object": "$netherlands"}
    ]


@pytest.mark.parametrize(("split", "learned"), [("train", 1), ("dev", 0), ("test", 0)])
def test_only_training_texts_teach_aliases(tmp_path, split, learned):
    dutch = [born(name, f"{name} is Dutch.", split) for name in ("Escher", "Hals", "Steen")]
    metadata, _ = build(tmp_path, [born("Vermeer", "Vermeer is from the Netherlands."), *dutch])
    assert metadata["aliases"] == learned


def test_texts_that_match_nothing_stop_the_run(tmp_path):
    with pytest.raises(FactscribeError, match="found in 0 of 1"):
        build(tmp_path, [born("Escher", "Nothing to see.")])
