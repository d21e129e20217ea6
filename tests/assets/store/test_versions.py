import json
from dataclasses import replace

import pytest

from assets.store.versions import MANIFEST, Manifest, Recipe, Versions
from modeling.errors import FactscribeError
from modeling.storage import files

RECIPE = Recipe("model", 1, {"seed": 1, "sizes": [2, 3]}, {"pairs": "aa"})


@pytest.fixture(params=["folder", "url"])
def versions(request, tmp_path):
    return Versions(str(tmp_path) if request.param == "folder" else f"memory:/{tmp_path}", "cpu")


def publish(versions, recipe):
    manifest = Manifest(recipe, "2026-01-01T00:00:00+00:00", {"rows": 3}, {})
    versions.finish(manifest)
    versions.point_to(recipe)
    return manifest


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"code_version": 2}, "its code changed"),
        ({"settings": {"seed": 2, "sizes": [2, 3]}}, "seed changed from 1 to 2"),
        ({"inputs": {"pairs": "bb"}}, "pairs changed"),
        ({"inputs": {}}, "pairs changed"),
    ],
)
def test_each_ingredient_changes_the_fingerprint_and_is_named(change, reason):
    changed = replace(RECIPE, **change)
    assert changed.fingerprint != RECIPE.fingerprint
    assert list(changed.changes_since(RECIPE)) == [reason]


def test_a_fingerprint_is_the_same_in_every_release():
    assert RECIPE.fingerprint == "db0532b8efd5d0ea"


def test_the_order_of_settings_does_not_count():
    reordered = replace(RECIPE, settings={"sizes": [2, 3], "seed": 1})
    assert reordered.fingerprint == RECIPE.fingerprint


def test_a_version_is_not_deleted_while_it_is_being_built(versions):
    publish(versions, RECIPE)
    with versions.building(RECIPE):
        assert not versions.delete(RECIPE.asset, RECIPE.fingerprint)
        assert versions.find(RECIPE)
    assert versions.delete(RECIPE.asset, RECIPE.fingerprint)
    assert not files.exists(versions.folder(RECIPE))


def test_an_unfinished_version_leaves_the_last_good_one_current(versions):
    good = publish(versions, RECIPE)
    killed = replace(RECIPE, code_version=2)
    files.write_bytes(files.join(versions.folder(killed), "part-0.parquet"), b"half")
    assert versions.find(killed) is None
    assert versions.current("model") == good


def test_profiles_share_versions_but_not_pointers(versions):
    manifest = publish(versions, RECIPE)
    sample = replace(versions, profile="sample")
    assert sample.find(RECIPE) == manifest
    with pytest.raises(FactscribeError, match="dagster asset materialize --select model"):
        sample.current_folder("model")
    publish(sample, replace(RECIPE, code_version=2))
    assert versions.current_folder("model") == versions.folder(RECIPE)


def test_a_deleted_version_is_no_longer_current(versions):
    publish(versions, RECIPE)
    files.remove(versions.folder(RECIPE))
    assert versions.current("model") is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps({"format_version": 99}), "has format version 99"),
        (json.dumps({"format_version": 1}), "is damaged"),
        ('{"format_ver', "is damaged"),
    ],
)
def test_an_unreadable_manifest_is_refused_by_name(versions, content, cause):
    publish(versions, RECIPE)
    files.write_bytes(files.join(versions.folder(RECIPE), MANIFEST), content.encode())
    with pytest.raises(FactscribeError, match=f"{MANIFEST} {cause}"):
        versions.current("model")
