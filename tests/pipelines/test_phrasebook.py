from itertools import count, islice

import pytest
from typer.testing import CliRunner

from modeling import Generator
from modeling.errors import FactscribeError
from modeling.extras import is_installed
from modeling.kg.graph import Entity, Graph, Triple
from modeling.kg.properties import spelling_key
from modeling.patterns.mined import Mined
from modeling.patterns.phrasebook import Phrasebook, Situation
from modeling.storage import files
from modeling.storage.schemas import CHANGES_FOLDER, WORDING_CHANGES
from orchestration.cli import app
from pipelines import phrasebook
from pipelines.mining.splits import split_of
from pipelines.mining.wordings import Pattern, is_fit

TOWNS = ("Troy", "Bath", "Ely", "Hull", "Rye", "Deal")


def titles(stem, split, infobox, number):
    names = (f"{stem} {n}" for n in count())
    return list(islice((name for name in names if split_of(name, infobox) == split), number))


@pytest.fixture(scope="module")
def mined(new_wiki):
    wiki, pages = new_wiki(), {}
    for place, title in enumerate(titles("Poet", "train", "writer", 6)):
        # Most live where they were born, which must not make "was born in" say `residence`.
        born, home = TOWNS[place], TOWNS[place if place < 4 else 0]
        box = wiki.infobox(
            "writer", birth_place=born, residence=home, backer="[[Ann Lee]]", muse="Bo Park"
        )
        text = (
            f"{title} is an [[Elmland|Elmish]] poet. "
            f"{title} was born in {born} and lives in {home}."
            f"\nShe was funded by [[Ann Lee]] in the [[Oakvale]]. She never wrote for Bo Park."
        )
        pages[title] = {"text": text, "infoboxes": [box]}
    for title in titles("Poet", "test", "writer", 4):
        box = wiki.infobox("writer", backer="[[Ann Lee]]")
        pages[title] = {"text": f"{title} was kept by [[Ann Lee]].", "infoboxes": [box]}
    pages["Port 2"] = {
        "text": "It is old.",
        "infoboxes": [wiki.infobox("city", country="[[Elmland]]")],
    }
    wiki.rows = wiki.build_phrasebook(pages)
    return wiki


def test_frames_are_mined_from_training_pages_and_explained_away(mined):
    assert {(row["predicate"], row["frame"], row["count"]) for row in mined.rows} == {
        ("birth place", "{subject} was born in {object}", 6),
        ("residence", "{subject} lives in {object}", 6),
        ("backer", "{subject} was funded by {object}", 6),
    }
    source = mined.rows[1]
    assert source["example"].startswith(f"{source['title']} was born in")
    assert mined.metadata["held_out_pages"] == 4


@pytest.mark.parametrize(
    ("predicate", "pattern", "fits"),
    [
        ("team", ("", "play", False, "for {object}"), True),
        ("team", ("", "trade", True, "to {object}"), False),
        ("founder", ("", "found", True, "by {object}"), True),
        ("writer", ("", "co-write", True, "by {object}"), False),
        ("college", ("", "play", False, "college football at {object}"), False),
        ("draft team", ("", "draft", True, "by {object}"), True),
        ("obverse designer", ("", "design", True, "by {object}"), False),
        ("children", ("", "have", False, "{object} children"), False),
        ("influenced", ("influence", "be", False, "{object}"), False),
    ],
)
def test_a_frame_says_no_more_and_no_less_than_its_predicate(predicate, pattern, fits):
    assert is_fit("name", Pattern(*pattern), predicate, is_common=True) == fits


def test_a_frame_that_a_common_type_avoids_serves_only_the_others(wiki):
    pages = {}
    for kind in ("city", "church", "school", "film"):
        text = "{} was shot." if kind == "film" else "{} is in [[Peru]]."
        box = wiki.infobox(kind, country="[[Peru]]")
        pages |= {
            title: {"text": text.format(title), "infoboxes": [box]}
            for title in titles(kind.title(), "train", kind, 5)
        }
    types = {row["subject_type"] for row in wiki.build_phrasebook(pages)}
    assert types == {"settlement", "church", "school"}


@pytest.mark.parametrize(
    ("predicate", "wording", "pages", "is_first"),
    [
        ("umpire", "{subject} was umpired by {object}", 1, True),
        ("aunts", "{subject}'s aunt is {object}", 50, False),
        ("reports to", "{subject} answers to {object}", 4, False),
        ("reports to", "{subject} answers to {object}", 40, True),
    ],
)
def test_it_replaces_only_a_frame_that_it_improves_on(predicate, wording, pages, is_first):
    mined = Mined({spelling_key(predicate): [[wording, "name", "", pages]]})
    first, *_ = Phrasebook(written=False, mined=mined).frames(predicate, Situation())
    assert (first.source == "mined") == is_first


def test_a_frame_from_a_held_out_page_fails_the_check(mined, tmp_path):
    assert phrasebook.find_leaks(mined.phrasebook, mined.facts) == []
    phrasebook.TABLE.write(str(tmp_path), [mined.rows[0] | {"page_id": 7}])
    (leak,) = phrasebook.find_leaks(str(tmp_path), mined.facts)
    assert "which is held out" in leak


def test_order_importance_articles_and_demonyms_are_learned(mined):
    learned, writer = Mined.of_asset(mined.phrasebook), frozenset({"writer", "person"})
    assert learned.position("birthPlace", writer) < learned.position("residence", writer)
    assert learned.importance("residence", "writer") > 8 > 2 > learned.importance("muse", "writer")
    assert (learned.articles, learned.demonyms) == ({"Oakvale": True}, {"Elmland": "Elmish"})


def test_the_writer_uses_a_frame_only_for_the_type_that_showed_it(mined):
    def text(kind, **options):
        triples = Triple("Cy Orr", "muse", "Oakvale"), Triple("Cy Orr", "backer", "Bo")
        graph = Graph(triples, {"Cy Orr": Entity("Cy Orr", kind)})
        return Generator.load("patterns", **options).generate([graph])[0].text

    assert "funded by Bo" in text("writer", phrasebook=mined.phrasebook)
    assert "the Oakvale" in text("writer", phrasebook=mined.phrasebook)
    assert "funded" not in text("church", phrasebook=mined.phrasebook) + text("writer")


def test_the_command_gives_it_to_the_untrained_writer(mined):
    line = ["generate", "-", "--model", "patterns", "--phrasebook", mined.phrasebook]
    result = CliRunner().invoke(app, line, "Cy Orr | type | writer\nCy Orr | backer | Bo\n")
    assert result.exit_code == 0 and "funded by Bo" in result.stdout


def test_a_model_folder_carries_it_and_another_folder_is_refused(mined, tmp_path):
    learned = Mined.of_asset(mined.phrasebook)
    assert not Mined.of_model(str(tmp_path)).frames
    learned.save(str(tmp_path))
    assert vars(Mined.of_model(str(tmp_path))) == vars(learned)
    with pytest.raises(FactscribeError, match="is not a mined phrasebook"):
        Generator.load("patterns", phrasebook=mined.facts)


def test_a_rejected_frame_is_left_out(mined, tmp_path):
    (key,) = {row["key"] for row in mined.rows if row["predicate"] == "backer"}
    assert (
        phrasebook.without_frames(mined.phrasebook, str(tmp_path), {key})["dropped_rejected"] == 1
    )
    assert set(Mined.of_asset(str(tmp_path)).frames) == {"birthplace", "residence"}


@pytest.mark.skipif(not is_installed("en_core_web_sm"), reason="needs spaCy's en_core_web_sm")
def test_the_parser_reads_what_is_left_open_up_to_its_cap_and_changes_are_listed(mined, wiki):
    box = wiki.infobox("writer", backer="[[Ann Lee]]", editor="[[Bo Park]]")
    text = "{} left school early, but he was later sponsored by [[Ann Lee]]."
    text += "\nIt was edited by Bo Park."
    pages = {
        t: {"text": text.format(t), "infoboxes": [box]}
        for t in titles("Poet", "train", "writer", 5)
    }
    for name in titles("Bard", "train", "writer", 3):
        pages[name] = {"text": f"{name} was sponsored by [[Ann Lee]].", "infoboxes": [box]}
    rows = wiki.build_phrasebook(pages, mined.phrasebook, parser="en_core_web_sm", max_parsed=4)
    assert wiki.metadata["parsed_sentences"] == 4
    assert {row["count"] for row in rows if row["predicate"] == "backer"} == {3 + 4}
    changes = WORDING_CHANGES.rows(files.join(wiki.phrasebook, CHANGES_FOLDER))
    assert [tuple(change.values()) for change in changes] == [
        ("backer", "{subject} was funded by {object}", "{subject} was sponsored by {object}"),
        ("birth place", "{subject} was born in {object}", None),
        ("editor", None, "{subject} was edited by {object}"),
        ("residence", "{subject} lives in {object}", None),
    ]
    rejected = {row["key"] for row in rows if row["predicate"] == "editor"}
    phrasebook.without_frames(wiki.phrasebook, wiki.reviewed, rejected)
    changes = WORDING_CHANGES.rows(files.join(wiki.reviewed, CHANGES_FOLDER))
    assert [change["predicate"] for change in changes] == ["backer", "birth place", "residence"]
