import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from modeling.errors import FactscribeError
from pipelines import entity_catalog
from pipelines.entity_catalog import Catalog

REDIRECTS = {
    "UK": "Britain",
    "Britain": "Great Britain",
    "Great Britain": "United Kingdom",
    "Ping": "Pong",
    "Pong": "Pang",
    "Pang": "Ping",
    "Into the loop": "Ping",
    "Itself": "Itself",
    "Gone": "Missing page",
    **{f"Step {step}": f"Step {step + 1}" for step in range(40)},
}


@pytest.fixture(scope="module")
def britain(new_wiki):
    wiki = new_wiki()
    page = {"text": "", "infoboxes": [wiki.infobox("country"), wiki.infobox("anthem")]}
    wiki.build_catalog({"United Kingdom": page}, REDIRECTS)
    return wiki


@pytest.mark.parametrize(
    ("title", "gid"),
    [
        ("United_Kingdom", "$united_kingdom"),
        ("UK", "$united_kingdom"),
        ("great_Britain#History", "$united_kingdom"),
        ("Uk", "$uk"),
        ("Ping", "$ping"),
        ("Into the loop", "$into_the_loop"),
        ("Itself", "$itself"),
        ("Gone", "$missing_page"),
        ("Step 0", "$step_40"),
        ("#1 Record", "$#1_record"),
        ("'); DROP TABLE pages; --", "$');_drop_table_pages;_--"),
    ],
)
def test_titles_resolve(britain, title, gid):
    assert Catalog.open(britain.catalog).resolve(title) == gid


def test_a_redirect_shares_its_pages_description(britain):
    catalog = Catalog.open(britain.catalog)
    assert (catalog.type_of("Britain"), catalog.type_of("Gone")) == ("country", None)
    rows = {row.pop("title"): row for row in entity_catalog.TABLE.rows(britain.catalog)}
    assert rows["UK"] == {
        "redirect_to": "United Kingdom",
        "gid": "$united_kingdom",
        "page_id": 1,
        "type": "country",
        "acronyms": ["UK"],
    }
    assert britain.metadata["rows"] == len(rows) == 45
    assert britain.metadata["dropped_redirect_loops"] == 5


def test_acronyms(wiki):
    text = (
        "The National Aeronautics and Space Administration (NASA) met the Bank of England (BOE), "
        "[[United States|U.S.]] and [[United States|US]] staff of [[America|US]] and [[USA]], "
        "the [[United States|US]] Navy, Paris (FR), and a non-profit organisation (NPO)."
    )
    pages = {"Royal Air Force": {"text": text, "subject_names": ["RAF", "XYZ"]}}
    catalog = wiki.build_catalog(pages, {"America": "United States"})
    expected = {
        "National_Aeronautics_and_Space_Administration": ["NASA"],
        "Bank of England": ["BOE"],
        "America": ["US", "U.S."],
        "Non-profit organisation": ["NPO"],
        "Royal Air Force": ["RAF"],
        "Paris": [],
    }
    assert {name: catalog.acronyms_of(name) for name in expected} == expected


def test_a_copy_opens_anywhere_and_a_bad_one_says_why(britain, tmp_path):
    copy = shutil.copytree(britain.catalog, tmp_path / "100% a?b #é")
    assert Catalog.open(str(copy)).resolve("UK") == "$united_kingdom"
    database = Path(copy, "catalog.sqlite")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(FactscribeError, match="format version 99"):
        Catalog.open(str(copy))
    database.write_text("not a database" * 100)
    with pytest.raises(FactscribeError, match=r"catalog\.sqlite is damaged"):
        Catalog.open(str(copy))
