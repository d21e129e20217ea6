"""Which dump a profile and a run see, on a site and in a folder."""

import bz2
import os
from dataclasses import asdict
from pathlib import Path

import dagster as dg
import pytest

from assets.materialize import dagster_assets
from assets.run_sources import DUMP_TAG
from assets.sources import dataset_of, fetch_sources, newest_dump
from modeling.errors import FactscribeError
from orchestration.environment import versions_of
from orchestration.profiles import builder_for, load_profile
from pipelines import articles
from pipelines.downloads import webnlg
from pipelines.downloads.choose import known_dump
from pipelines.downloads.settings import DownloadSettings
from pipelines.dumps import checksums
from pipelines.dumps.locate import locate

ENTRY = (
    '<benchmark><entries><entry category="City" eid="1"><modifiedtripleset><mtriple>{0} | near | B'
    "</mtriple></modifiedtripleset><lex>{0} is near B.</lex></entry></entries></benchmark>"
)


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", str(tmp_path / "home"))


def materialize(selection, overrides, **options):
    """Returns the run's tags."""
    builder = builder_for("cpu", {"runner": {"workers": 1}, **overrides})
    instance = dg.DagsterInstance.ephemeral()
    result = dg.materialize(
        dagster_assets(builder.profile),
        selection=selection,
        resources={"profile": builder},
        instance=instance,
        **options,
    )
    return instance.get_run_by_id(result.run_id).tags


def texts():
    return [
        row["text"] for row in articles.TABLE.rows(versions_of("cpu").current_folder("articles"))
    ]


def test_without_paths_a_profile_downloads_once_and_moves_on_only_when_told(site):
    site.publish("20240801")
    names = ("train/a.xml", "dev/b.xml", "test/testdata_with_lex.xml")
    site.archive({f"w/webnlg_challenge_2017/{name}": ENTRY.format(name[:3]) for name in names})
    download = {**asdict(site.settings()), "cache": ""}
    profile = {"download": download}
    with pytest.raises(FactscribeError, match="no dump has been fetched"):
        builder_for("cpu", profile).recipe("articles")
    assert not site.requests

    tags = materialize("text_pairs", profile)
    assert texts() == ["It is from 20240801."]
    assert versions_of("cpu").current("text_pairs").metadata["rows"] == 3
    assert versions_of("cpu").current("wikipedia_dump").metadata["dump_date"] == "2024-08-01"

    site.publish("20240901")
    site.requests.clear()
    assert builder_for("cpu", profile).why_outdated("text_pairs") == []
    materialize("*text_pairs", profile)
    newest = {"download": {**download, "date": "newest"}}
    materialize("articles", newest, tags={DUMP_TAG: tags[DUMP_TAG]})  # As a later step of the run.
    assert not site.requests

    found = newest_dump(load_profile("cpu", profile), versions_of("cpu"))
    materialize("articles", {"download": {**download, **found.overrides["download"]}})
    assert texts() == ["It is from 20240901."]
    assert builder_for("cpu", profile).why_outdated("articles") == []


@pytest.mark.parametrize(
    "pattern",
    ["enwiki-2024{}01-a.xml.bz2", "2024{}01/a.xml.bz2", "2024-{}-01/xml/bzip2/a.xml.bz2"],
)
def test_a_folder_stands_for_its_newest_complete_dump(drop, tmp_path, pattern):
    def newest():
        return newest_dump(load_profile("cpu", {"dump": folder}), versions_of("cpu"))

    folder = str(tmp_path / "dumps")
    assert newest() is None
    drop(pattern.format("07"), cut=-5)
    assert newest() is None
    july, august = drop(pattern.format("07")), drop(pattern.format("08"))
    drop(pattern.format("09"), cut=-5)
    drop(pattern.format("10"))
    drop(pattern.format("10").replace("a.xml.bz2", "b.xml.bz2.part"))
    assert (newest().date, list(newest().files)) == ("2024-08-01", [august])
    assert (locate(folder), locate(folder, "2024-07-01")) == ([august], [july])
    with pytest.raises(FactscribeError, match=r"no dump of 2024-01-01.*2024-08-01, 2024-07-01"):
        locate(folder, "2024-01-01")


@pytest.mark.parametrize("names", [("20240701.xml.bz2", "20240801.xml.bz2"), ("a.xml", "b.xml")])
def test_in_a_watched_folder_only_a_refresh_moves_on(drop, names):
    plain = {"dump": os.path.dirname(drop(names[0]))}
    watched = {**plain, "refresh": {"sensor": True}}
    materialize("wikipedia_dump", watched)
    drop(names[1])
    assert builder_for("cpu", watched).why_outdated("wikipedia_dump") == []
    found = newest_dump(load_profile("cpu", watched), versions_of("cpu"))
    for overrides in (plain, watched | found.overrides):
        assert builder_for("cpu", overrides).why_outdated("wikipedia_dump") == ["the dump changed"]


def test_a_file_is_read_for_its_checksum_again_only_when_it_changes(drop, tmp_path, monkeypatch):
    reads, checksum = [], checksums.checksum
    monkeypatch.setattr(checksums, "checksum", lambda *a: reads.append(a) or checksum(*a))
    dump, settings = drop("a.xml.bz2"), DownloadSettings(cache=str(tmp_path / "cache"))
    before = known_dump(dump, settings)
    assert (known_dump(dump, settings), len(reads)) == (before, 1)
    Path(dump).write_bytes(Path(dump).read_bytes()[::-1])
    os.utime(dump, (0, 0))
    assert known_dump(dump, settings).identity != before.identity


def test_the_asset_reuses_the_pages_of_the_profiles_current_version(drop):
    dump = Path(drop("a.xml.bz2"))
    for reused, content in enumerate([dump.read_bytes(), bz2.decompress(dump.read_bytes())]):
        dump.write_bytes(content)
        materialize("articles", {"dump": str(dump)})
        assert versions_of("cpu").current("articles").metadata["reused_pages"] == reused


def test_the_open_profile_trains_on_gkb_and_never_fetches_webnlg(monkeypatch):
    monkeypatch.setattr(webnlg, "download_webnlg", lambda _: pytest.fail("fetched WebNLG"))
    profile = fetch_sources(load_profile("open"), ["text_pairs"])
    assert (dataset_of(profile), profile.pairs.gkb, profile.pairs.commercial) == ((), "join", True)
