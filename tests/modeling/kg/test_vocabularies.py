"""The written vocabularies are data, and these tests keep that data well formed."""

import gzip
import json
import re
from collections import Counter

import pytest

from modeling.english.senses import NUMBERED
from modeling.kg import classes, properties
from modeling.kg.properties import spelling_key

KINDS = {"date", "number", "quantity", "true", "false", "name", "common", "text", "address"}
ROLES = {
    *("type", "subclass", "gender", "given name", "family name", "name", "description", "genre"),
    *("occupation", "nationality", "origin", "country", "industry", "birth date", "birth place"),
    *("death date", "death place", "death", "start", "release", "end", "ended", "event start"),
    *("event end", "status", "language", "capital"),
}


@pytest.fixture(scope="module")
def entries():
    return properties.all_properties()


@pytest.fixture(scope="module")
def wikidata(real_data):
    with gzip.open(real_data / "vocabularies" / "wikidata-properties.json.gz") as file:
        return json.load(file)


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_each_name_and_id_leads_to_its_one_entry(entries):
    named = [(name, entry) for entry in entries for name in (entry.label, *entry.also, *entry.ids)]
    assert not repeated(spelling_key(name) for name, _ in named)
    assert [name for name, entry in named if properties.lookup(name) is not entry] == []


def test_each_type_has_one_class_and_each_class_a_known_parent():
    table = classes.table()
    types = [kind for entry in table.values() for kind in entry.get("types", ())]
    assert not repeated(kind.lower() for kind in types)
    assert {entry["is"] for entry in table.values() if "is" in entry} <= set(table)


def test_entries_name_only_classes_themes_roles_and_kinds_that_exist(entries):
    known = set(classes.table())
    kinds = {kind.lower() for entry in classes.table().values() for kind in entry.get("types", ())}
    conditions = (
        known | kinds | NUMBERED | KINDS | {"female", "male", "thing", "code", "object namesake"}
    )
    conditions |= {f"object {name}" for name in known}
    for entry in entries:
        assert entry.theme in properties.THEMES, entry.label
        assert entry.role in {None, *ROLES}, entry.label
        assert entry.value in {None, "date", "amount", "code", "text", "common"}, entry.label
        assert {entry.subject, entry.object, *entry.importance} <= {None, "any", *known}, (
            entry.label
        )
        assert set(entry.importance.values()) <= set(range(10)), entry.label
        used = {name for variant in entry.variants + entry.before for name in variant.conditions}
        assert {name for name in used if not name.startswith(("= ", "with "))} <= conditions, (
            entry.label
        )


def test_a_wording_leaves_out_the_value_only_where_its_condition_gives_it(entries):
    for entry in entries:
        assert entry.variants, entry.label
        for conditions, wordings in entry.variants:
            is_given = any(
                name in ("true", "false", "object namesake") or name[0] == "="
                for name in conditions
            )
            for wording in wordings:
                assert wording.count("{subject}") == 1, wording
                assert is_given or len(re.findall(r"\{(?:\w+ )?object\}", wording)) == 1, wording


def test_the_most_used_wikidata_properties_are_covered(wikidata):
    sayable = [each for each in wikidata if each["dataType"] != "ExternalId"]
    most_used = sorted(sayable, key=lambda each: -each["count"])[:600]
    assert [each["id"] for each in most_used if not properties.lookup(each["id"])] == []


def test_a_wikidata_id_and_its_label_share_an_entry(wikidata):
    found = [(each["label"], properties.lookup(each["id"])) for each in wikidata]
    assert [
        label for label, entry in found if entry and properties.lookup(label) is not entry
    ] == []


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("science fiction film", {"film", "work"}),
        ("commune of France", {"settlement", "place"}),
        ("association football player", {"team player", "athlete", "person"}),
        ("MusicAlbum", {"album", "music", "work"}),
        ("power station", {"structure", "place"}),
        ("radio station", {"broadcaster", "organisation"}),
        ("mineral water", {"food"}),
        ("pop music", {"genre", "concept"}),
        ("widget", set()),
    ],
)
def test_a_type_is_classed_whole_or_by_its_head(kind, expected):
    assert classes.of_type(kind) == expected
