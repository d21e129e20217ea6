"""Choosing a dump on a site, and fetching it."""

import bz2
import gzip
import random
import re
import shutil
import time
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import pytest

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines import wikipedia_dump
from pipelines.downloads.choose import known_dump, look_up_dump, newest_complete
from pipelines.downloads.settings import LAPTOP_PAGES, DownloadSettings
from pipelines.dumps.listing import Dump, ListedFile


@pytest.fixture
def fetch(site, tmp_path):
    """Builds `wikipedia_dump` from the site, and returns the content of its parts."""

    def fetch(out=str(tmp_path / "out"), **settings):
        wikipedia_dump.build(None, out, site.settings(**settings))
        return [files.read_bytes(row["location"]) for row in wikipedia_dump.recorded_files(out)]

    return fetch


def test_the_status_file_gives_every_part_in_order_with_its_index(site, status_file):
    parts = look_up_dump(None, site.settings(parts=0)).parts
    firsts = [int(re.search(r"-p(\d+)p", part.location)[1]) for part, _ in parts]
    assert (len(parts), firsts[0], firsts) == (status_file, 1, sorted(firsts))
    assert all(index and len(part.checksum) == 40 for part, index in parts)
    assert look_up_dump(None, site.settings(max_pages=0)).parts == parts[:1]


@pytest.mark.parametrize(
    ("size", "settings", "pages"),
    [
        (283_000_000, {}, LAPTOP_PAGES),
        (283_000_000, {"parts": 2}, 0),
        (283_000_000, {"max_pages": 0}, 0),
        (30_000_000, {}, 0),
    ],
)
def test_by_default_only_a_lone_large_part_is_cut(size, settings, pages):
    dump = Dump((ListedFile("part.xml.bz2", size, "a checksum", "sha1"),))
    assert DownloadSettings(**settings).share_of(dump).max_pages == pages


@pytest.fixture
def long_part(site, monkeypatch):
    """An export's part of 900 pages in one bz2 stream, which does not break between pages."""
    chance = random.Random(1)
    pages = (
        f"<page><title>P{n}</title><ns>0</ns><id>{n}</id><revision><id>1</id>"
        f"<text>It is {chance.randbytes(1000).hex()}.</text></revision></page>"
        for n in range(1, 901)
    )
    path, _ = site.export("2026-01-01")
    site.files[path] = bz2.compress(f"<mediawiki>{''.join(pages)}</mediawiki>".encode(), 1)
    monkeypatch.setattr("pipelines.downloads.first_pages.STEP_BYTES", 50_000)
    return path


@pytest.mark.parametrize("fault", [None, "cut", "no ranges"])
def test_a_cap_on_pages_stops_the_download(site, long_part, fetch, fault, tmp_path):
    site.faults[long_part] = [None, None, fault]
    [packed] = fetch(max_pages=150)
    xml = gzip.decompress(packed)
    assert re.findall(rb"<title>P(\d+)<", xml) == [b"%d" % n for n in range(1, 151)]
    assert xml.endswith(b"</page>\n</mediawiki>\n")
    starts = [int(r.headers.get("Range", "bytes=0-")[6:-1]) for r in site.asked_for(long_part)]
    assert 0 < max(starts) < len(site.files[long_part]) / 2
    assert len(list((tmp_path / "out/_downloads").iterdir())) == 1
    identities = {
        known_dump(None, site.settings(date="newest", max_pages=n)).identity for n in (0, 9, 150)
    }
    assert len(identities) == 3


def test_a_cap_beyond_a_parts_end_takes_it_whole_and_damage_is_refused(
    site, long_part, fetch, tmp_path
):
    whole = site.files[long_part]
    assert gzip.decompress(*fetch(max_pages=5000)) == bz2.decompress(whole)
    site.files[long_part] = whole[:2000] + bytes(50) + whole[2050:]
    with pytest.raises(FactscribeError, match="is damaged"):
        fetch(str(tmp_path / "other"), max_pages=150)


def test_the_disk_must_hold_the_scratch_files_too(site, long_part, fetch, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    with pytest.raises(FactscribeError, match="with its assets and scratch files"):
        fetch()
    assert fetch(max_pages=10)


def test_disk_space_is_checked_before_any_file_is_asked_for(site, status_file, fetch, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(FactscribeError, match=r"needs about [\d.]+ GB .* Make room"):
        fetch(parts=0)
    assert not [request for request in site.requests if request.path.endswith(".bz2")]


def test_the_newest_complete_dump_is_fetched_and_counts_as_a_local_copy_does(site, fetch, tmp_path):
    site.publish("20240701")
    part, *_ = site.publish("20240720")
    site.publish("20240801", status="in-progress")
    assert fetch(contact="me@example.org") == [site.files[part]]
    copy = known_dump(
        f"{tmp_path}/out/{wikipedia_dump.DOWNLOADS_FOLDER}", DownloadSettings()
    ).identity
    assert known_dump(None, site.settings(date="20240720")).identity == copy
    [agent] = {request.headers["User-Agent"] for request in site.requests}
    assert re.fullmatch(r"Factscribe/[\d.]+ \(.*me@example.org\) httpx/[\d.]+", agent)


def test_exports_are_fetched_in_page_order_to_an_object_store(site, fetch, tmp_path):
    parts = site.export("2026-10-01")
    site.export("2026-11-01", complete=False)
    assert fetch(f"memory:/{tmp_path}", parts=0) == [site.files[part] for part in parts]


@pytest.mark.parametrize(
    ("export", "settings", "chosen"),
    [
        ("2026-02-01", {}, ("2026-01-01", "multistream")),
        ("2026-03-01", {}, ("2026-03-01", "export")),
        ("2026-02-01", {"layout": "export"}, ("2026-02-01", "export")),
        ("2026-02-01", {"date": "20260201"}, ("2026-02-01", "export")),
        ("2026-03-01", {"date": "2026-01-01"}, ("2026-01-01", "multistream")),
    ],
)
def test_exports_take_over_when_multistream_dumps_end(site, export, settings, chosen):
    site.publish("20260101")
    site.export(export)
    found = newest_complete(None, site.settings(**settings))
    assert tuple(found.overrides["download"].values()) == chosen


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"date": "20200101"}, r"no enwiki dump of 2020-01-01.*has 2024-08-01.*date = .newest"),
        ({"date": "20240801"}, "dump of 2024-08-01 .* is unfinished.*date = .newest"),
        ({}, "is unfinished.*try later"),
        ({"wiki": "enwik"}, "lists no dumps of enwik.*`wiki`"),
    ],
)
def test_a_dump_that_cannot_be_had_is_explained(site, fetch, settings, message):
    site.publish("20240801", status="waiting")
    with pytest.raises(FactscribeError, match=message):
        fetch(**settings)


def test_a_mirror_may_refuse_the_layout_that_it_lacks(site):
    site.publish("20240801")
    site.faults["/other/mediawiki_content_current/enwiki/"] = [(403,)]
    assert look_up_dump(None, site.settings()).date == "2024-08-01"


def test_without_the_network_the_newest_is_the_last_that_was_seen(site):
    newest = site.settings(date="newest")
    for date in ("20240701", "20240801"):
        site.publish(date)
        look_up_dump(None, newest)
    site.files.clear()
    assert known_dump(None, newest).date == "2024-08-01"


def test_no_network_is_explained(site, fetch):
    site.shutdown()
    site.server_close()
    with pytest.raises(FactscribeError, match=r"cannot fetch .*Check the network.*FACTSCRIBE_DUMP"):
        fetch()


@pytest.mark.parametrize("text", [b"<html>Sign in</html>", b"[]", None], ids=str)
def test_a_status_file_that_is_none_or_names_other_folders_is_refused(site, fetch, text):
    site.publish("20240801")
    status = "/enwiki/20240801/dumpstatus.json"
    site.files[status] = text or site.files[status].replace(b'"enwiki-', b'"../enwiki-')
    with pytest.raises(FactscribeError, match=r"dumpstatus.json is not a list of dump files"):
        fetch()


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        (["cut"] * 6, [0, 10, 20, 30, 40, 50, 60]),
        (["cut", "no ranges"], [0, 10]),
        (["cut", (416,)], [0, 10, 0]),
        (["cut", "corrupt"], [0, 10, 0]),
        ([(503,), (500,)], [0, 0, 0]),
    ],
    ids=str,
)
def test_a_transfer_outlasts_passing_faults(site, fetch, faults, starts):
    part, *_ = site.publish("20240801")
    site.faults[part] = list(faults)
    assert fetch() == [site.files[part]]
    ranges = [request.headers.get("Range", "bytes=0-") for request in site.asked_for(part)]
    assert ranges == [f"bytes={start}-" for start in starts]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("corrupt", "has the checksum .* was listed"),
        ("long", "is longer than"),
        ((503,), "HTTP 503.*Run again to continue"),
        ((403,), "HTTP 403.*`contact`"),
        ((404,), "does not exist. Wikimedia deletes old dates"),
        ((429, {"Retry-After": "86400"}), "pause of 86,400 seconds"),
    ],
    ids=str,
)
def test_a_lasting_fault_is_named_and_a_mirror_makes_up_for_it(
    site, new_site, fetch, tmp_path, fault, message
):
    part, *_ = site.publish("20240801")
    site.faults[part] = [fault] * 20
    with pytest.raises(FactscribeError, match=message):
        fetch()
    assert not list(tmp_path.rglob(Path(part).name))
    (mirror := new_site()).publish("20240801")
    assert fetch(sites=(site.url, f"{mirror.url}/")) == [site.files[part]]


def test_a_new_run_continues_where_the_last_stopped(site, fetch):
    first, _, second, _ = site.publish("20240801")
    site.faults[second] = ["cut", (403,)]
    with pytest.raises(FactscribeError):
        fetch(parts=0, connections=1)
    site.requests.clear()
    assert fetch(parts=0) == [site.files[first], site.files[second]]
    assert not site.asked_for(first)
    assert [request.headers["Range"] for request in site.asked_for(second)] == ["bytes=10-"]


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_is_honoured(site, fetch, form):
    part, *_ = site.publish("20240801")
    until = int(time.time()) + 2
    site.faults[part] = [(429, {"Retry-After": "1" if form == "seconds" else formatdate(until)})]
    fetch()
    refused, served = site.asked_for(part)
    assert served.time >= (refused.time + 1 if form == "seconds" else until) - 0.01


def test_the_connection_limit_is_kept(site, fetch):
    site.publish("20240801", parts=4)
    site.delay = 0.05
    assert len(fetch(parts=0, connections=2)) == 4
    assert site.most_busy <= 2
    with pytest.raises(FactscribeError, match="Wikimedia's limit of 3"):
        DownloadSettings(connections=4)


def test_an_address_is_fetched_with_its_index_and_remembered(site, tmp_path):
    site.publish("20240801")
    glob, settings = f"{site.url}/enwiki/20240801/*.bz2", site.settings()
    metadata = wikipedia_dump.build(glob, str(tmp_path / "out"), settings)
    assert (metadata["rows"], metadata["indexes"], metadata["dump_date"]) == (2, 2, "2024-08-01")
    site.files.clear()
    assert look_up_dump(glob, settings) == known_dump(glob, settings)


def test_an_address_may_allow_only_get_and_hide_what_it_lacks(site, tmp_path):
    part, index, *_ = site.publish("20240801")
    site.faults[part], site.faults[index] = [(403,)], [(403,)] * 2
    metadata = wikipedia_dump.build(site.url + part, str(tmp_path / "out"), site.settings())
    assert (metadata["rows"], metadata["indexes"]) == (1, 0)


def test_deleted_downloads_are_explained(site, fetch, tmp_path):
    site.publish("20240801")
    fetch()
    shutil.rmtree(tmp_path / "out" / wikipedia_dump.DOWNLOADS_FOLDER)
    with pytest.raises(FactscribeError, match=f"delete {tmp_path}/out and materialise"):
        wikipedia_dump.recorded_files(str(tmp_path / "out"))
