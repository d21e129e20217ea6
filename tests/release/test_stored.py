"""What users stored with 0.1.0 opens whole."""

import json
import re
from pathlib import Path

import pytest

from assets.graph import STAGES
from modeling import Generator
from modeling.embeddings.vectors import Embeddings
from modeling.storage.inventory import verify
from orchestration.profiles import builder_for
from orchestration.registry.home_index import HomeIndex
from pipelines.entity_catalog import Catalog

ADA = [("Ada Lovelace", "birth place", "London"), ("London", "country", "England")]


def says_it_all(generation):
    is_checked = [tuple(check.triple) for check in generation.checks] == ADA
    return is_checked and re.fullmatch(r"Ada Lovelace.* London.* England.*\.", generation.text)


def test_every_version_verifies_and_every_table_reads(released_home):
    index = HomeIndex(str(released_home))
    assert len(index.pointers()) == 13
    for versions, asset in index.pointers():
        verify(folder := versions.current_folder(asset))
        if table := STAGES[asset].table:
            assert len(list(table.rows(folder))) == versions.current(asset).metadata["rows"] > 0


def test_its_catalogue_and_embeddings_answer(released_home, factscribe):
    catalog = Catalog.open(factscribe("path entity_catalog"))
    assert catalog.resolve("eiffel_Tower#History") == "$eiffel_tower"
    assert catalog.resolve_all(["Paris"]) == {"Paris": "$paris"}
    assert catalog.type_of("Eiffel Tower")
    assert catalog.acronyms_of("Eiffel Tower") == []
    embeddings = Embeddings.load(factscribe("path transr_embeddings"))
    assert embeddings.vector("$paris").shape == (4,)
    assert embeddings.vector("no such node") is None
    assert embeddings.order_score("$paris") != embeddings.order_score("$eiffel_tower")
    assert embeddings.precedes("$eiffel_tower", "$paris") in (True, False)


def test_its_promoted_model_speaks(released_home, factscribe):
    assert factscribe("path promoted_model") == factscribe("path gcp_model")
    [generation] = Generator.load(factscribe("path promoted_model")).generate([ADA])
    assert says_it_all(generation), generation.text


def test_its_registry_keeps_the_promotion_the_decision_the_rating_and_the_refresh(
    released_home, factscribe
):
    assert "the promoted model, small-1" in factscribe("status")
    assert json.loads(factscribe("models show small-1 --json"))["scores"]["bleu_all"] > 0
    assert re.search(r"2026-02-01 +blocked .* the corpus shrank", factscribe("refresh"))
    registry = builder_for("small.toml").registry
    assert {key: decision.verdict for key, decision in registry.decisions().items()} == {
        "16d3ab4d251e91dcdebd": "rejected"
    }
    builder = builder_for("small.toml")
    builder.publish(builder.build("human_evaluation_report"))
    ratings = Path(factscribe("path human_evaluation_report"), "ratings.csv").read_text("utf-8-sig")
    [_, row] = ratings.splitlines()
    assert all(part in row for part in ("made up", "small-1", "3,2,1", "was born in London"))
    factscribe("models undo")
    assert "promoted" not in factscribe("status")


def test_it_is_stale_and_no_version_is_lost(released_home, factscribe):
    assert re.search(r"^gcp_model +stale", factscribe("status"), re.MULTILINE)
    assert factscribe("prune") == "Nothing to prune."


@pytest.mark.parametrize("options", [{}, {"strict": True}, {"verbatim": True}])
def test_the_released_model_speaks(real_data, options):
    generator = Generator.load(real_data / "released/model-format-1")
    [generation] = generator.generate([ADA], **options)
    assert says_it_all(generation), generation.text
