import json
from collections import Counter

import pytest

from modeling.errors import FactscribeError
from pipelines import gkb_dataset, text_pairs
from pipelines.text_pairs import PairSettings


def pair(name, **fields):
    return {"triples": [[name, "madeBy", "Acme"]], "text": f"Acme makes {name}.", **fields}


SPLIT_PAIRS = [pair("Mug", split="train"), pair("Jug", split="dev"), pair("Pan", split="test")]


@pytest.fixture
def saved(tmp_path):
    def save(name, pairs):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(map(json.dumps, pairs)))
        return str(tmp_path / name)

    return save


@pytest.fixture
def build(tmp_path):
    def build(*sources, gkb_folder=None, **settings):
        out = str(tmp_path / "out")
        metadata = text_pairs.build(sources, gkb_folder, out, PairSettings(**settings))
        return list(text_pairs.TABLE.rows(out)), metadata

    return build


@pytest.fixture
def gkb(tmp_path):
    rows = [
        ("full", "train", 0.9),
        ("chatty", "train", 0.2),
        ("dev", "dev", 0.9),
        ("test", "test", 0.2),
        ("film", "test", 0.9),
    ]
    gkb_dataset.TABLE.write(
        str(tmp_path / "gkb"),
        (
            {
                "triples": [(text, "location", "York")],
                "text": text,
                "split": split,
                "coverage": share,
                "is_scored": text != "film",
            }
            for text, split, share in rows
        ),
    )
    return str(tmp_path / "gkb")


def test_rows_keep_their_licence_and_distinct_entries(saved, build):
    first = saved("a/pairs.jsonl", SPLIT_PAIRS)
    second = saved("b/pairs.jsonl", [pair("Pot", split="train", licence="demonstration")])
    rows, metadata = build(first, second, licence="CC0")
    assert [row["licence"] for row in rows] == ["CC0", "CC0", "CC0", "demonstration"]
    assert len({row["entry"] for row in rows}) == metadata["rows"] == 4


def test_no_source_trains_on_what_another_holds_out(saved, build):
    same_graph = {"triples": [["jug", "made by", "Acme"]], "text": "Other words."}
    same_text = {"triples": [["Acme", "product", "Pan"]], "text": "ACME makes Pan"}
    more = saved("train.jsonl", [same_graph, same_text, pair("Pot")])
    rows, metadata = build(saved("a.jsonl", SPLIT_PAIRS), more)
    assert [r["text"] for r in rows if r["split"] == "train"] == [
        "Acme makes Mug.",
        "Acme makes Pot.",
    ]
    assert metadata["dropped_held_out_elsewhere"] == 2


def test_missing_splits_are_taken_from_train_by_graph(saved, build):
    rows, _ = build(saved("train.jsonl", [pair(f"Mug {n // 2}") for n in range(40)]))
    assert Counter(row["split"] for row in rows) == {"train": 32, "dev": 4, "test": 4}
    assert len({(row["text"], row["split"]) for row in rows}) == 20


def test_a_dataset_with_nothing_to_train_on_stops(saved, build):
    with pytest.raises(FactscribeError, match="0 training graphs"):
        build(saved("test.jsonl", [pair("Mug"), pair("Jug")]))


@pytest.mark.parametrize(
    ("use", "trained_on"),
    [
        ("evaluate", ["Acme makes Mug."]),
        ("join", ["Acme makes Mug.", "full"]),
        ("replace", ["full"]),
    ],
)
def test_gkb_is_evaluated_on_joins_or_replaces(saved, build, gkb, use, trained_on):
    rows, _ = build(saved("a.jsonl", SPLIT_PAIRS), gkb_folder=gkb, gkb=use)
    assert [row["text"] for row in rows if row["split"] == "train"] == trained_on
    assert [(r["text"], r["licence"]) for r in rows if r["subset"] == "gkb"] == [
        ("test", "CC BY-SA 4.0")
    ]


def test_for_commercial_use_restricted_pairs_only_test(saved, build, gkb):
    source = saved("a.jsonl", SPLIT_PAIRS)
    rows, metadata = build(
        source, gkb_folder=gkb, gkb="join", commercial=True, licence="CC BY-NC 4.0"
    )
    assert {row["split"] for row in rows if row["licence"] == "CC BY-NC 4.0"} == {"test"}
    assert metadata["training_licences"] == ["CC BY-SA 4.0"]


def test_identity_follows_content_and_named_splits_but_not_place(saved):
    here, there = (text_pairs.identify([saved(f"{f}/a.jsonl", [pair("Mug")])]) for f in "xy")
    assert here == there
    assert here != text_pairs.identify([saved("dev.jsonl", [pair("Mug")])])
    assert here != text_pairs.identify([saved("a.jsonl", [pair("Jug")])])


def test_the_resplit_pools_all_but_the_unseen_test_and_keeps_graphs_whole(build, real_data):
    source = str(real_data / "webnlg" / "webnlg_challenge_2017" / "test")
    rows, _ = build(source, resplit=True)
    sizes = Counter((row["split"], row["subset"]) for row in rows)
    assert sizes.pop(("test", "unseen")) == 2433
    shares = {key: size / sizes.total() for key, size in sizes.items()}
    expected = {("train", ""): 0.8, ("dev", ""): 0.1, ("test", "seen"): 0.1}
    assert shares == pytest.approx(expected, abs=0.03)
    graphs = {(frozenset(str(t) for t in row["triples"]), row["split"]) for row in rows}
    assert len(graphs) == len(dict(graphs))
