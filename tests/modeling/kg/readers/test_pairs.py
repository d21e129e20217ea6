import json
import shutil
from collections import Counter

import pytest

from modeling.errors import FactscribeError
from modeling.kg.readers import read_pairs


def webnlg(*categories):
    entry = """<entry category="{}" eid="Id1">
        <originaltripleset><otriple>x | y | z</otriple></originaltripleset>
        <modifiedtripleset><mtriple>A_b | c/d e | "F, G"</mtriple></modifiedtripleset>
        <lex>One.</lex><lex> Two. </lex><lex/></entry>"""
    return f"<benchmark><entries>{''.join(map(entry.format, categories))}</entries></benchmark>"


def entries(pairs):
    return Counter(
        (split, subset) for split, subset, _ in {(p.split, p.subset, p.entry) for p in pairs}
    )


def test_release_3_has_one_test_file_and_its_own_unseen_categories(saved, tmp_path):
    saved("en/train/1triples/Artist.xml", webnlg("Artist", "Artist"))
    saved("en/train/2triples/Artist.xml", webnlg("Artist"))
    saved("en/test/rdf-to-text-generation-test-data-with-refs-en.xml", webnlg("Artist", "Film"))
    saved("en/test/semantic-parsing-test-data-with-refs-en.xml", webnlg("Film"))
    pairs = read_pairs(tmp_path / "en")
    assert entries(pairs) == {("train", ""): 3, ("test", "seen"): 1, ("test", "unseen"): 1}
    assert [pair.text for pair in pairs[:2]] == ["One.", "Two."]
    assert pairs[0].graph.triples == (("A_b", "c/d e", '"F, G"'),)
    saved("2017/test/testdata_with_lex.xml", webnlg("Artist"))
    with pytest.raises(FactscribeError, match="different WebNLG releases"):
        read_pairs(tmp_path)


def test_the_real_2017_release(real_data, tmp_path):
    folder = real_data / "webnlg/webnlg_challenge_2017"
    pairs = read_pairs(folder)
    assert Counter(pair.split for pair in pairs) == {"train": 18_102, "dev": 2_268, "test": 4_928}
    tested = {("test", "seen"): 971, ("test", "unseen"): 891}
    assert entries(pairs) == {("train", ""): 6_940, ("dev", ""): 872, **tested}
    renamed = shutil.copy(folder / "test/testdata_with_lex.xml", tmp_path / "references.xml")
    assert entries(read_pairs(renamed)) == tested


def test_a_split_depends_on_the_graph_alone(saved):
    def splits(name, graphs):
        lines = (json.dumps({"triples": graph, "text": "x"}) for graph in graphs)
        return [pair.split for pair in read_pairs(saved(name, "\n".join(lines)))]

    first = splits("a.jsonl", [[[f"A {n}", "madeBy", "b"], ["b", "c", "d"]] for n in range(200)])
    again = splits(
        "b.jsonl", [[["b", "c", "d"], [f"a_{n}", "made by", "b"]] for n in range(99, 300)]
    )
    assert first[99:] == again[:101]
    assert 140 < first.count("train") < 180
    assert set(first) == {"train", "dev", "test"}


@pytest.mark.parametrize(
    ("path", "split"),
    [
        ("training/test.jsonl", "test"),
        ("training/pairs_dev.jsonl", "dev"),
        ("test/train.jsonl", "train"),
        ("dev/pairs.jsonl", "dev"),
        ("data/train/test.jsonl", "test"),
        ("data/train/test_pilots.jsonl", "train"),
    ],
)
def test_the_split_that_a_path_names(saved, tmp_path, path, split):
    saved(path, '{"triples": ["a|b|c"], "text": "x"}')
    assert [pair.split for pair in read_pairs(tmp_path / path.split("/")[0])] == [split]


def test_a_table_of_pairs_is_grouped_by_its_text(saved):
    table = "Subject,Predicate,Object,Text,Split\na,b,c,First,Validation\n"
    table += "d,e,f,Second,train\na,g,h,First,\n"
    pairs = read_pairs(saved("pairs.csv", table))
    assert [(len(p.graph.triples), p.text, p.split) for p in pairs] == [
        (2, "First", "dev"),
        (1, "Second", "train"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", "\n", "a.jsonl holds no triples"),
        ("a.jsonl", '{"triples": [["a", "b", "c"]]}', 'a.jsonl, line 1: .* needs a "text"'),
        (
            "a.jsonl",
            '{"triples": ["a|b|c"], "text": "x", "split": "later"}',
            "not train, dev or test",
        ),
        ("a.xml", webnlg("Food")[:-20], "a.xml, line 4: not complete"),
        ("a.pdf", "", "holds no files of pairs"),
    ],
    ids=range(5),
)
def test_a_bad_dataset_stops_with_file_and_cause(saved, tmp_path, name, content, cause):
    saved(name, content)
    with pytest.raises(FactscribeError, match=cause):
        read_pairs(tmp_path)


def test_a_missing_dataset(tmp_path):
    with pytest.raises(FactscribeError, match="absent does not exist"):
        read_pairs(tmp_path / "absent")
