import pytest

from modeling.storage.schemas import COUNTED_TRIPLES
from pipelines import word_entity_graph
from pipelines.runner import RunnerSettings
from pipelines.word_entity_graph import GraphSettings, find_leaks

TRAIN = ("$ada", "birth place", "$oslo")
DEV = ("$old_mill", "architect", "$bo_stern")
INFOBOX = ("$old_mill", "location", "$united_kingdom")
HELD_PAGE = ("$new_mill", "location", "$oslo")
COOC, PRE = ("a", "COOC", "b"), ("$a", "PRE", "$b")


@pytest.fixture
def build(wiki):
    old = wiki.infobox("building", location="[[UK]]", architect="[[Bo Stern]]")
    new = wiki.infobox("building", location="[[Oslo]]")
    pages = {
        "Old Mill": {"text": "", "infoboxes": [old]},
        "New Mill": {"text": "", "infoboxes": [new]},
    }
    wiki.build_catalog(pages, {"UK": "United Kingdom"})
    wiki.write_pairs([("train", [], [], [TRAIN]), ("dev", [], [], [TRAIN, DEV])])
    wiki.write_gkb_pages([(1, "Old Mill", "train"), (2, "New Mill", "test")])
    for folder, triple in ((wiki.cooc, COOC), (wiki.pre, PRE)):
        COUNTED_TRIPLES.write(
            folder, [dict(zip(COUNTED_TRIPLES.schema.names, (*triple, 7), strict=True))]
        )

    def build(gkb, **settings):
        inputs = (wiki.cooc, wiki.pre, wiki.articles, wiki.catalog, wiki.pairs, gkb)
        runner = RunnerSettings(workers=1)
        metadata = word_entity_graph.build(*inputs, wiki.graph, GraphSettings(**settings), runner)
        counts = wiki.counts(wiki.graph)
        assert metadata["rows"] == len(counts)
        return counts

    return build


def test_the_graph_holds_no_dev_or_test_facts(wiki, build):
    assert build(wiki.gkb) == {TRAIN: 1, INFOBOX: 1, COOC: 7, PRE: 7}
    assert find_leaks(wiki.graph, wiki.pairs, wiki.gkb) == []


def test_parts_can_be_left_out(wiki, build):
    assert build(wiki.gkb, infoboxes=False, pre=False) == {TRAIN: 1, COOC: 7}


def test_the_check_finds_a_held_out_page_and_a_test_triple(wiki, build):
    assert HELD_PAGE in build(None)
    [leak] = find_leaks(wiki.graph, wiki.pairs, wiki.gkb)
    assert "$new_mill, location, $oslo" in leak
    wiki.write_pairs([("test", [], [], [TRAIN])])
    [leak] = find_leaks(wiki.graph, wiki.pairs, None)
    assert "$ada, birth place, $oslo" in leak
