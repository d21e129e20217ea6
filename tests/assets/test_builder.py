import shutil
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from assets.builder import CheckFailed
from assets.checks import checks_of
from assets.graph import STAGES, upstream_of
from assets.stage import BuildContext
from modeling.storage.schemas import COUNTED_TRIPLES, MASKED_PAIRS
from orchestration.profiles import builder_for, load_profile
from pipelines import cooc_triples

FROM_THE_GRAPH = {"word_entity_graph", "transr_embeddings", "gcp_model", "evaluation_report"}
FROM_NO_ARTICLES = {"wikipedia_dump", "deep_graphs", "human_evaluation_report"}


def changed_by(overrides):
    before, after = builder_for("sample"), builder_for("sample", overrides)
    return {name for name in STAGES if before.folder(name) != after.folder(name)}


def check_named(asset, name):
    return next(check for check in checks_of(STAGES[asset]) if check.name == name)


def test_each_stage_is_declared_after_its_inputs():
    order = list(STAGES)
    assert all(order.index(i) < order.index(s.name) for s in STAGES.values() for i in s.inputs)


@pytest.mark.parametrize(
    ("overrides", "changed"),
    [
        ({"report": {"examples": 3}}, {"evaluation_report"}),
        ({"model": {"seed": 9}}, {"gcp_model", "evaluation_report"}),
        ({"cooc": {"window": 3}}, {"cooc_triples", *FROM_THE_GRAPH}),
        ({"articles": {"max_page_bytes": 99}}, set(STAGES) - FROM_NO_ARTICLES),
        ({"device": "cpu", "runner": {"name": "dask", "workers": 7}}, set()),
    ],
)
def test_a_setting_changes_just_what_depends_on_it(overrides, changed):
    assert changed_by(overrides) == changed


def test_sources_count_by_content_not_path(tmp_path):
    sample = load_profile("sample")
    copies = {"dump": shutil.copy(sample.dump, tmp_path)}
    copies["dataset"] = shutil.copy(sample.dataset[0], tmp_path)
    assert changed_by(copies) == set()
    with open(copies["dataset"], "a") as pairs:
        pairs.write('{"triples": [["A", "near", "B"]], "text": "A is near B."}\n')
    from_the_pairs = {"text_pairs", "masked_pairs", "cooc_triples", "pre_triples"}
    assert changed_by(copies) == from_the_pairs | FROM_THE_GRAPH


def test_adapting_a_model_needs_wikipedia_only_to_train_on_gkb():
    adapting = {"model": {"start_from": "a-model"}}
    assert upstream_of("gcp_model", load_profile("cpu", adapting)) == ["text_pairs", "masked_pairs"]
    with_gkb = load_profile("cpu", {**adapting, "pairs": {"gkb": "join"}})
    assert "gkb_dataset" in upstream_of("gcp_model", with_gkb)
    assert "transr_embeddings" not in upstream_of("gcp_model", with_gkb)


def test_a_moved_dump_is_recorded_again_and_nothing_is_rebuilt(home, tmp_path):
    builder = builder_for("sample", {"dump": shutil.copy(load_profile("sample").dump, tmp_path)})
    assert builder.why_outdated("wikipedia_dump") == ["its files moved"]
    assert builder.finished("wikipedia_dump") is None
    assert builder.why_outdated("articles") == []
    builder.build("wikipedia_dump")
    assert builder.why_outdated("wikipedia_dump") == []


def write_nothing(context):
    return {"rows": COUNTED_TRIPLES.write(context.out, [])}


def write_other_columns(context):
    write_nothing(context)
    pq.write_table(pa.table({"count": ["many"]}), f"{context.out}/part-other.parquet")
    return {"rows": 1}


def count_every_split(context):
    corpus, pairs, gkb = context.inputs.values()
    leaky = f"{context.out}/leaky"
    MASKED_PAIRS.write(leaky, ({**row, "split": "train"} for row in MASKED_PAIRS.rows(pairs)))
    return cooc_triples.build(
        corpus, leaky, gkb, context.out, context.settings, context.profile.runner
    )


@pytest.mark.parametrize(
    ("build", "check"),
    [
        (write_nothing, "not_empty"),
        (write_other_columns, "schema"),
        (count_every_split, "train_only"),
    ],
)
def test_a_version_that_fails_a_check_is_not_published(home, monkeypatch, build, check):
    monkeypatch.setitem(STAGES, "cooc_triples", replace(STAGES["cooc_triples"], build=build))
    builder = builder_for("sample", {"cooc": {"window": 3}, "runner": {"workers": 1}})
    with pytest.raises(CheckFailed, match=f"cooc_triples failed its {check} check"):
        builder.build("cooc_triples")
    assert builder.finished("cooc_triples") is None


@pytest.mark.parametrize(
    ("leftovers", "clean", "usable"), [(9, True, True), (10, False, True), (500, False, False)]
)
def test_some_leftover_markup_warns_and_much_blocks(leftovers, clean, usable):
    context, metadata = (
        BuildContext({}, "", None, None),
        {"sentences": 10_000, "leftover_sentences": leftovers},
    )
    assert check_named("articles", "clean_prose").run(context, metadata).passed == clean
    assert check_named("articles", "usable_prose").run(context, metadata).passed == usable
