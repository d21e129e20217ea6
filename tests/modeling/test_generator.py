import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling import FactscribeError, Generator, Graph

ADA = [("Ada Lovelace", "birth place", "London"), ("London", "country", "England")]
PRODUCT = [
    ("Kiln 9", "manufacturer", "Acme Werke"),
    ("Kiln 9", "successor", "Kiln 10"),
    ("Kiln 9", "weight_(in_kilograms)", "14.5"),
    ("Acme Werke", "foundedBy", "東 太郎"),
]
NAMES = [
    "Ada Lovelace",
    "東京",
    "Αθήνα",
    "iPhone",
    "O'Neil",
    "<b>x</b>",
    "ENT-1",
    "{object}",
    "7",
    ".",
]
PREDICATES = ["birth place", "country", "treats", "isPartOf", "hasPart", "作者", "PRED-noun", "x"]
GRAPHS = st.lists(
    st.tuples(st.sampled_from(NAMES), st.sampled_from(PREDICATES), st.sampled_from(NAMES)),
    min_size=1,
    max_size=9,
    unique=True,
)


@pytest.fixture(scope="module")
def trained(sample_model):
    return Generator.load(sample_model)


@pytest.fixture(scope="module", params=["trained", "patterns"])
def generator(request):
    return (
        Generator.load("patterns")
        if request.param == "patterns"
        else request.getfixturevalue("trained")
    )


def test_the_sample_model_words_new_names(trained):
    result = trained.generate([[("Zora Quill", "birth place", "Elmsford")]])[0]
    assert result.text in {
        "Zora Quill was born in Elmsford.",
        "The birth place of Zora Quill is Elmsford.",
        "Zora Quill's birth place is Elmsford.",
        "Elmsford is the birth place of Zora Quill.",
    }
    assert not result.fallback
    assert "demonstration" in trained.notice


@settings(max_examples=30)
@given(triples=GRAPHS, shuffle=st.randoms())
def test_any_graph_is_said_whole_whatever_its_order(generator, triples, shuffle):
    shuffled = shuffle.sample(triples, len(triples))
    result, again = generator.generate([triples, shuffled], verbatim=True)
    assert again.text == result.text
    terms = {term for s, _, o in triples for term in (s, o)}
    assert {result.text[m.start : m.end] for m in result.mentions} == terms == set(result.plan)
    assert [check.triple for check in result.checks] == triples
    assert all(check.wording != "unverified" for check in result.checks)
    rest = result.text
    for mention in reversed(result.mentions):
        rest = rest[: mention.start] + rest[mention.end :]
    assert not re.search(r"\d|<unk>|\b(?:he|she|his|her)\b", rest, re.IGNORECASE)


def test_uncovered_predicates_are_the_writers(generator):
    text = generator.generate([PRODUCT])[0].text
    for words in ("made by", "succeeded by", "14.5 kilograms", "founded by", "東 太郎"):
        assert words in text


def test_the_values_of_a_new_predicate_make_one_list(generator):
    result = generator.generate([[("Zantex", "supplier", name) for name in ("Ao", "Bo", "Co")]])[0]
    assert "Ao, Bo and Co" in result.text
    assert result.text.count("suppl") == 1
    assert (len(result.checks), result.fallback) == (3, False)


def test_two_measures_of_one_size_keep_their_own_units(generator):
    text = generator.generate([[("Box", "width (cm)", "10"), ("Box", "weight (kg)", "10")]])[0].text
    assert "10 cm wide" in text
    assert "weighs 10 kg" in text


def test_a_users_wording_keeps_its_spacing(tmp_path):
    (tmp_path / "own.toml").write_text("""price = '{subject} costs ${object}/kg - "cheap"'""")
    generator = Generator.load("patterns", wordings=tmp_path / "own.toml")
    assert generator.generate([[("Tea", "price", "4")]])[0].text == 'Tea costs $4/kg - "cheap".'


def test_strict_leaves_nothing_unverified(trained):
    checks = [c for result in trained.generate([ADA, PRODUCT], strict=True) for c in result.checks]
    assert len(checks) == 6
    assert all(check.direction_verified for check in checks)


def test_two_hundred_triples_become_many_short_sentences(generator):
    triples = [(f"Site {n // 5}", PREDICATES[n % 5], f"Value {n}") for n in range(200)]
    result = generator.generate([triples])[0]
    assert all(re.search(rf"Value {n}\b", result.text) for n in range(200))
    assert max(len(sentence.split()) for sentence in result.text.split(". ")) < 50


def test_the_users_plan_is_followed(generator):
    triples = Graph.of([("Peru", "capital", "Lima"), ("Peru", "currency", "sol")]).triples
    for order in (("Peru", "Lima", "sol"), ("Peru", "sol", "Lima")):
        assert generator.generate([Graph(triples, plan=(order,))])[0].plan == order


def test_a_plan_that_leaves_an_entity_out_is_refused(generator):
    with pytest.raises(FactscribeError, match="must name 'England' once"):
        generator.generate([Graph(Graph.of(ADA).triples, plan=(("Ada Lovelace", "London"),))])


def test_candidates_differ_and_a_seed_is_repeatable(trained):
    result = trained.generate([ADA], candidates=3)[0]
    assert len({result.text, *result.alternatives}) == 1 + len(result.alternatives) > 1
    texts = [trained.generate([ADA], seed=seed)[0].text for seed in range(20)]
    assert len(set(texts)) > 1
    assert trained.generate([PRODUCT, ADA], seed=3)[1].text == texts[3]


@settings(max_examples=15)
@given(triples=GRAPHS)
def test_the_best_text_is_the_same_when_every_draft_is_checked(trained, triples):
    [alone], [first] = (trained.generate([triples], candidates=count) for count in (1, 5))
    assert (alone.text, alone.checks) == (first.text, first.checks)


def test_threads_can_share_a_generator(trained):
    graphs = [ADA, PRODUCT] * 4
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda graph: trained.generate([graph])[0], graphs))
    assert results == trained.generate(graphs)


def test_a_model_folder_works_alone(trained, sample_model, tmp_path):
    for name in ("model.json", "weights.safetensors"):
        shutil.copy(f"{sample_model}/{name}", tmp_path)
    assert Generator.load(tmp_path).generate([ADA]) == trained.generate([ADA])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weights.safetensors", "short", "is damaged"),
        ("model.json", "{", "model.json is damaged"),
        ("model.json", "[]", "model.json is damaged"),
        ("model.json", json.dumps({"format_version": 99}), "format version 99"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(sample_model, tmp_path, name, content, message):
    # As `python -m modeling.training` leaves it, with no list of checksums.
    folder = shutil.copytree(sample_model, tmp_path / "model", ignore=shutil.ignore_patterns("_*"))
    (folder / name).write_text(content)
    with pytest.raises(FactscribeError, match=message):
        Generator.load(folder)


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "has no model.json"), ("typo", "does not exist")]
)
def test_a_folder_without_a_model_is_told_from_a_missing_one(tmp_path, name, cause):
    with pytest.raises(FactscribeError, match=cause):
        Generator.load(tmp_path / name)


def test_patterns_need_no_torch(run):
    code = (
        "import sys; from modeling import Generator;"
        "Generator.load('patterns').generate([[('a', 'b', 'c')]]); print('torch' in sys.modules)"
    )
    assert run("python", "-c", code).stdout == "False\n"
