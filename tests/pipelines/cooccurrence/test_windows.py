from collections import Counter
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling.errors import FactscribeError
from modeling.storage.tables import parts
from pipelines import cooc_triples, masked_corpus, pre_triples
from pipelines.cooc_triples import CoocSettings
from pipelines.cooccurrence import counting
from pipelines.pre_triples import PreSettings
from pipelines.runner import RunnerSettings

RUNNER = RunnerSettings(workers=1)


def naive_counts(sequences, predicate, window, min_count):
    counts = Counter(
        (first, predicate, second)
        for sequence in sequences
        for at, first in enumerate(sequence)
        for second in sequence[at + 1 : at + 1 + window]
    )
    return {triple: count for triple, count in counts.items() if count >= min_count}


def gids(sentence):
    return [token for token in sentence if token.startswith("$") and token != "$"]


def write_corpus(wiki, shards):
    for number, shard in enumerate(shards):
        rows = [{"page_id": p, "tokens": raw, "masked_tokens": masked} for p, raw, masked in shard]
        masked_corpus.TABLE.write(wiki.corpus, rows, number)


def test_figure_2_of_the_paper(wiki):
    text = (
        "David Cameron is a British [[politician]] who was born on October 9, 1966 in [[London]]."
    )
    [sentence] = wiki.build_corpus({"David Cameron": text})
    masked = "$david_cameron is a British $politician who was born on $date in $london ."
    assert sentence["masked_tokens"] == masked.split()
    wiki.write_pairs()
    pre_triples.build(wiki.corpus, wiki.pairs, None, wiki.pre, PreSettings(), RUNNER)
    assert wiki.counts(wiki.pre) == {
        ("$david_cameron", "PRE", "$politician"): 1,
        ("$david_cameron", "PRE", "$date"): 1,
        ("$politician", "PRE", "$date"): 1,
        ("$politician", "PRE", "$london"): 1,
        ("$date", "PRE", "$london"): 1,
    }
    cooc_triples.build(wiki.corpus, wiki.pairs, None, wiki.cooc, CoocSettings(min_count=1), RUNNER)
    cooc = wiki.counts(wiki.cooc)
    assert {o for s, _, o in cooc if s == "David"} == {
        "Cameron",
        "is",
        "a",
        "British",
        "politician",
    }
    after_gid = {"is", "a", "British", "$politician", "who"}
    assert {o for s, _, o in cooc if s == "$david_cameron"} == after_gid


TOKENS = st.lists(st.sampled_from(["the", "The", "é", "$", "$a", "$b", "$date", "\t"]), max_size=9)
SHARDS = st.lists(
    st.lists(st.tuples(st.integers(0, 3), TOKENS, TOKENS), max_size=5), min_size=1, max_size=5
)
TEXTS = st.lists(TOKENS, max_size=3)
PAIRS = st.lists(
    st.tuples(st.sampled_from(["train", "dev", "test"]), TEXTS, TEXTS, st.just([])), max_size=4
)


@settings(max_examples=20)
@given(SHARDS, PAIRS, st.integers(1, 6), st.integers(1, 5), st.integers(15, 1000))
def test_counts_equal_a_naive_reference_whatever_the_sharding(
    new_wiki, shards, pairs, window, min_count, pairs_per_task
):
    wiki = new_wiki()
    write_corpus(wiki, shards)
    wiki.write_pairs(pairs)
    wiki.write_gkb_pages([(0, "Held", "dev"), (1, "Kept", "train")])
    kept = [sentence for shard in shards for sentence in shard if sentence[0] != 0]
    train = [pair for pair in pairs if pair[0] == "train"]
    raw, masked = ([s[n] for s in kept] + [s for p in train for s in p[n]] for n in (1, 2))
    for job, job_settings, expected in (
        (cooc_triples, CoocSettings, naive_counts(raw + masked, "COOC", window, min_count)),
        (pre_triples, PreSettings, naive_counts(map(gids, masked), "PRE", window, min_count)),
    ):
        out = getattr(wiki, job.RELATION.predicate)
        inputs = (wiki.corpus, wiki.pairs, wiki.gkb)
        chosen = job_settings(window, min_count, pairs_per_task)
        if expected:
            assert job.build(*inputs, out, chosen, RUNNER)["rows"] == len(expected)
            assert wiki.counts(out) == expected
            assert job.find_leaks(out, *inputs, chosen, RUNNER) == []
        else:
            with pytest.raises(FactscribeError, match="lower min_count"):
                job.build(*inputs, out, chosen, RUNNER)


def test_5000_skewed_shards_make_few_files_and_even_reducers(wiki, monkeypatch):
    """Every pair starts with `the`, and one pair is in every shard."""
    sentences = [["the", f"word{number}"] for number in range(5000)]
    empty = masked_corpus.TABLE.schema.empty_table()
    for number, sentence in enumerate(sentences):
        row = {"page_id": number, "tokens": sentence, "masked_tokens": ["the", "end"]}
        masked_corpus.TABLE.write(wiki.corpus, pa.Table.from_pylist([row], empty.schema), number)
    wiki.write_pairs()
    loads, scratch_files = [], []
    original = counting._in_common_words

    def watched(batches):
        loads.append(sum(map(len, batches)))
        scratch_files.append(sum(path.is_file() for path in Path(wiki.cooc).rglob("*")))
        return original(batches)

    monkeypatch.setattr(counting, "_in_common_words", watched)
    chosen = CoocSettings(window=1, min_count=1, pairs_per_task=2000)
    cooc_triples.build(wiki.corpus, wiki.pairs, None, wiki.cooc, chosen, RUNNER)
    assert wiki.counts(wiki.cooc) == naive_counts(sentences + [["the", "end"]] * 5000, "COOC", 1, 1)
    assert len(loads) == 10
    assert max(loads) < 600
    assert max(scratch_files) <= 4 * 10
    assert sorted(map(str, Path(wiki.cooc).iterdir())) == parts(wiki.cooc)


@pytest.mark.parametrize("leaked", ["pair", "page"])
@pytest.mark.parametrize(
    ("job", "chosen"), [(cooc_triples, CoocSettings()), (pre_triples, PreSettings())]
)
def test_the_check_finds_one_held_out_sentence_among_its_like(wiki, job, chosen, leaked):
    sentence = ["$ada", "met", "$bo"]
    write_corpus(wiki, [[(page, ["x"], sentence) for page in range(9)]])
    wiki.write_pairs([("train", [], [sentence], [])])
    job.build(wiki.corpus, wiki.pairs, None, wiki.out, chosen, RUNNER)
    assert job.find_leaks(wiki.out, wiki.corpus, wiki.pairs, None, chosen, RUNNER) == []
    wiki.write_pairs([("test" if leaked == "pair" else "train", [], [sentence], [])])
    wiki.write_gkb_pages([(3, "Ada", "dev" if leaked == "page" else "train")])
    leaks = job.find_leaks(wiki.out, wiki.corpus, wiki.pairs, wiki.gkb, chosen, RUNNER)
    assert "a count of 10, but the training text holds it 9 times" in leaks[0]


def test_missing_and_damaged_inputs_are_named(wiki):
    arguments = (wiki.corpus, wiki.pairs, None, wiki.out, PreSettings(), RUNNER)
    with pytest.raises(FactscribeError, match="corpus holds no table"):
        pre_triples.build(*arguments)
    wiki.write_pairs()
    write_corpus(wiki, [[]])
    Path(parts(wiki.corpus)[0]).write_bytes(b"PAR1")
    with pytest.raises(FactscribeError, match=r"part-00000\.parquet is damaged"):
        pre_triples.build(*arguments)
    with pytest.raises(FactscribeError, match="window must be 1 or more"):
        CoocSettings(window=0)
