"""From a dump's files to `articles`, through `wikipedia_dump`."""

import bz2
import gzip
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate, count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling.errors import FactscribeError
from modeling.storage.tables import parts
from pipelines import articles, wikipedia_dump
from pipelines.downloads.choose import look_up_dump
from pipelines.downloads.settings import DownloadSettings
from pipelines.dumps import reuse
from pipelines.dumps.pages import raw_pages
from pipelines.runner import RunnerSettings
from pipelines.wikitext import prose
from pipelines.wikitext.leftovers import MAX_SHARE

HEAD = b'<mediawiki><siteinfo><namespace key="4">Meta</namespace></siteinfo>\n'
TAIL = b"</mediawiki>\n"


def revision(text, number=1, year=2020):
    stamp = f"<id>{number}</id><timestamp>{year}-01-01T00:00:00Z</timestamp>"
    return f"<revision>{stamp}<contributor><id>9</id></contributor><text>{text}</text></revision>"


def page(number, *revisions, title=None, extra="<ns>0</ns>"):
    body = "".join(revisions) or revision(f"Café {number} is [[old]].", 100 + number)
    title = title or f"A &amp; B: {number}"
    return f"  <page><title>{title}</title>{extra}<id>{number}</id>{body}</page>\n".encode()


def export(*pages):
    return HEAD + b"".join(pages) + TAIL


PAGES = [page(number) for number in range(1, 9)]
XML = export(*PAGES)
EXPECTED = [(n, 100 + n, f"A & B: {n}", f"Café {n} is old.") for n in range(1, 9)]
STREAMS = [bz2.compress(xml) for xml in (HEAD, *PAGES, TAIL)]
MULTISTREAM = b"".join(STREAMS)
OFFSETS = list(accumulate(map(len, STREAMS)))
INDEX = "".join(f"{OFFSETS[n - 1]}:{n}:A &amp; B: {n}\n" for n in range(1, 9)).encode()
FORMS = {
    "plain": {"d.xml": XML},
    "saved on Windows": {"d.xml": b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n")},
    "gzip": {"d.xml.gz": gzip.compress(XML)},
    "unpacked by a browser": {"d.xml.gz": XML},
    "single stream": {"d.xml.bz2": bz2.compress(XML)},
    "multistream": {"d.xml.bz2": MULTISTREAM},
    "indexed": {"d3.xml-p1p8.bz2": MULTISTREAM, "d-index3.txt-p1p8.bz2": bz2.compress(INDEX)},
    "parallel bzip2": {
        "d.xml.bz2": b"".join(bz2.compress(XML[n : n + 333]) for n in range(0, len(XML), 333))
    },
    "parts": {"1.xml": export(*PAGES[:3]), "2.xml": export(*PAGES[3:]), "sha1sums.txt": b"x"},
    "overlapping parts": {"1.xml": export(page(1, revision("It was older."))), "2.xml": XML},
}


@pytest.fixture
def run(tmp_path):
    """Builds from a source, or from files by name. Returns the metadata and the folder."""
    runs = count()

    def build(source, workers=1, previous=None, **settings):
        home = tmp_path / str(next(runs))
        if isinstance(source, dict):
            (home / "in").mkdir(parents=True)
            for name, content in source.items():
                (home / "in" / name).write_bytes(content)
            source = home / "in"
        dump, out = str(home / "dump"), str(home / "articles")
        wikipedia_dump.build(str(source), dump)
        settings = articles.ArticleSettings(**settings)
        return articles.build(dump, out, settings, RunnerSettings(workers=workers), previous), out

    return build


def rows(folder):
    columns = ["page_id", "revision_id", "title", "text"]
    return [tuple(row.values()) for row in articles.TABLE.rows(folder, columns)]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_dump_is_split_and_gives_the_same_articles(run, form):
    metadata, out = run(FORMS[form], shard_bytes=500)
    assert rows(out) == EXPECTED
    assert metadata["rows"] == 8
    assert len(parts(out)) > 1


def test_worker_processes_give_the_same_articles(run):
    assert rows(run(FORMS["indexed"], workers=2, shard_bytes=2000)[1]) == EXPECTED


@given(st.integers(1, 300))
def test_pages_do_not_depend_on_where_chunks_end(size):
    chunks = [XML[start : start + size] for start in range(0, len(XML), size)]
    assert list(raw_pages(chunks, 1000)) == list(raw_pages([XML], 1000))


def test_history_old_schemas_and_redirects(run):
    history = revision("It is new.", 5, 2021), revision("x" * 2000, 9, 2019)
    dump = export(
        page(1, *history, title="Up: A Film", extra=""),
        page(2, title="Meta:Rules", extra=""),
        page(3, title="Draft:Hall", extra="<ns>118</ns>"),
        page(4, revision("#redirect [[old_hall#Top]]"), title="Old", extra="<redirect/>"),
        page(5, title="New", extra='<ns>0</ns><redirect title="New hall"/>'),
    )
    metadata, out = run({"d.xml": dump}, max_page_bytes=1000)
    assert rows(out) == [(1, 5, "Up: A Film", "It is new.")]
    assert metadata["other_namespaces"] == 2
    redirects = articles.REDIRECTS.read(f"{out}/{articles.REDIRECTS_FOLDER}").to_pydict()
    assert redirects == {"title": ["Old", "New"], "target": ["Old hall", "New hall"]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("a &nbsp; <b>", "malformed XML"), ("x" * 3_000_000, "too large"), ("{{a|" * 9000, "tangled")],
    ids=["malformed", "enormous", "tangled"],
)
def test_a_bad_page_is_set_aside_and_too_many_stop_the_run(run, text, reason):
    bad = [page(number, revision(text), title="Bad") for number in (20, 21)]
    _, out = run({"d.xml": export(*PAGES[:4], bad[0], *PAGES[4:])}, max_page_bytes=50_000)
    assert rows(out) == EXPECTED
    (aside,) = articles.SET_ASIDE.rows(f"{out}/{articles.SET_ASIDE_FOLDER}")
    assert aside["title"] == "Bad"
    assert aside["reason"].startswith(reason)
    with pytest.raises(FactscribeError, match=f"2 of 10 pages .*d.xml.*'Bad': {reason}"):
        run({"d.xml": export(*PAGES, *bad)}, max_page_bytes=50_000)


BAD_DUMPS = {
    "empty": (b"", "is empty"),
    "web page": (b"<html>404</html>", "not a MediaWiki XML dump"),
    "UTF-16": (XML.decode().encode("utf-16"), "UTF-16"),
    "cut XML": (XML[:-200], "truncated"),
    "cut gzip": (gzip.compress(XML)[:-20], "truncated"),
    "cut in a stream": (MULTISTREAM[:-100], "truncated"),
    "cut between streams": (b"".join(STREAMS[:-2]), "truncated"),
    "damaged stream": (MULTISTREAM.replace(STREAMS[4][40:60], bytes(20)), "damaged"),
    "damaged start": (MULTISTREAM.replace(STREAMS[4], b"ZZ" + STREAMS[4][2:]), "damaged"),
    "wrong checksum": (MULTISTREAM.replace(STREAMS[4][10:14], bytes(4)), "damaged"),
    "no articles": (export(page(1, extra="<ns>4</ns>")), "no article"),
}


@pytest.mark.parametrize("fault", BAD_DUMPS)
def test_a_bad_dump_is_named_with_its_fault(run, fault):
    content, cause = BAD_DUMPS[fault]
    with pytest.raises(FactscribeError, match=cause) as error:
        run({"d.xml.bz2": content}, shard_bytes=1000)
    assert "d.xml.bz2" in str(error.value)


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        (b"1" + INDEX, "no stream starts|past the end"),
        (INDEX.replace(b"B: 3", b"C: 3"), "different pages"),
        (INDEX.partition(b"\n")[2], "different pages"),
        (b"<html>", "line 1 is not"),
    ],
    ids=["offset", "title", "missing page", "no index"],
)
def test_an_index_must_match_its_dump(run, index, cause):
    with pytest.raises(FactscribeError, match=f"d-index.txt does not match .*({cause})"):
        run({"d.xml.bz2": MULTISTREAM, "d-index.txt": index})


def identity(source):
    return look_up_dump(source, DownloadSettings()).identity


def test_sources_are_identified_by_content(tmp_path):
    with pytest.raises(FactscribeError, match="holds no dump"):
        identity(str(tmp_path))
    with pytest.raises(FactscribeError, match=r"a\.xml does not exist"):
        identity(str(tmp_path / "a.xml"))
    for name, content in {"a [1].xml": XML, "b.xml": XML, "c.xml": XML + b"\n"}.items():
        (tmp_path / name).write_bytes(content)
    a, b, c = (identity(f"{tmp_path}/{name}") for name in ("a [1].xml", "b*", "c*"))
    assert a == b != c


def test_a_dump_on_a_web_server(run, tmp_path):
    (tmp_path / "d.xml.bz2").write_bytes(MULTISTREAM)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/d.xml.bz2"
        try:
            assert identity(url) == identity(f"{tmp_path}/d.xml.bz2")
            assert rows(run(url, shard_bytes=500)[1]) == EXPECTED
            with pytest.raises(FactscribeError, match=r"d\.xml\.bz2x"):
                run(url + "x")
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("name", "pages", "found"),
    [
        ("schema-0.4.xml", 1, 1),
        ("schema-0.8-history.xml.gz", 2, 1),
        ("schema-0.10-simplewiki.xml.bz2", 7, 6),
        ("schema-0.10-single-stream.xml.bz2", 196, 68),
        ("schema-0.11-no-siteinfo.xml.bz2", 70, 6),
    ],
)
def test_genuine_dumps(run, real_data, name, pages, found):
    metadata, _ = run(real_data / "wikipedia" / "formats" / name)
    assert (metadata["pages"], metadata["rows"], metadata["set_aside"]) == (pages, found, 0)
    assert metadata["leftover_share"] < MAX_SHARE


def month(pages, parts=4):
    """`pages` maps an id to its revision's id and text. Ids are far apart, as in a real dump."""
    xml = [page(700 * n, revision(text, number)) for n, (number, text) in pages.items()]
    return {
        f"{n}.xml": export(*xml[len(xml) * n // parts : len(xml) * (n + 1) // parts])
        for n in range(parts)
    }


JULY = {
    n: (n, f"{{{{Infobox hall|city=[[Town {n}]]}}}}\n'''Hall {n}''' is {{{{odd{n % 7}}}}} [[old]].")
    for n in range(1, 101)
}


def counted(metadata):
    return metadata.pop("reused_pages"), metadata.pop("parsed_pages")


def test_only_edited_and_new_pages_are_parsed_and_the_result_is_a_fresh_builds(run, monkeypatch):
    _, july = run(month(JULY), shard_bytes=3000)
    edited = {n: (1000 + n, f"Hall {n} is new.") for n in (3, 30, 55, 70, 99, 101, 102)}
    august = JULY | edited | {4: (4, "It differs, with the same id."), 5: (1005, JULY[5][1])}
    del august[6], august[80]
    august[2] = august.pop(2)  # From the first part to the last.
    dump = month(august, parts=3)
    dump["0.xml"] = dump["0.xml"].replace(b"A &amp; B: 4900<", b"Renamed<")
    fresh_metadata, fresh = run(dump, shard_bytes=3000)

    parsed, read_prose = [], prose.read_prose
    monkeypatch.setattr(prose, "read_prose", lambda *a: parsed.append(a[0]) or read_prose(*a))
    metadata, out = run(dump, previous=july, shard_bytes=3000)
    assert sorted(parsed) == sorted([august[4][1], *(text for _, text in edited.values())])
    assert (counted(metadata), counted(fresh_metadata)) == ((92, 8), (0, 100))
    assert metadata == fresh_metadata
    assert articles.TABLE.read(out) == articles.TABLE.read(fresh)
    assert (4900, 7, "Renamed") in [row[:3] for row in rows(out)]
    assert counted(run(dump, previous=out, shard_bytes=3000)[0]) == (100, 0)


def test_a_worker_opens_only_the_earlier_parts_that_hold_its_pages(run, monkeypatch):
    _, july = run(month(JULY), shard_bytes=3000)
    opened, find_in = [], reuse.Earlier._find_in
    monkeypatch.setattr(reuse.Earlier, "_find_in", lambda *a: opened.append(a[1]) or find_in(*a))
    run(month(JULY), previous=july, shard_bytes=3000)
    assert len(parts(july)) > 8
    assert max(map(opened.count, opened)) <= 3


def test_a_page_that_was_listed_twice_is_reused_as_the_copy_that_was_kept(run):
    copies = [
        page(1, revision(text, n)) for n, text in [(1, "It is a."), (2, "It is b."), (2, "No.")]
    ]
    _, previous = run({"d.xml": export(*copies)})
    for copy, reused in zip(copies, (0, 1, 0), strict=True):
        metadata, out = run({"d.xml": export(copy)}, previous=previous)
        assert (metadata["reused_pages"], rows(out)) == (
            reused,
            rows(run({"d.xml": export(copy)})[1]),
        )


@pytest.mark.parametrize("change", ["settings", "templates", "code", "older version", "damage"])
def test_what_was_made_otherwise_or_is_damaged_offers_nothing(run, tmp_path, monkeypatch, change):
    (templates := tmp_path / "templates.toml").touch()
    settings = {"templates": str(templates)}
    _, previous = run({"d.xml": XML}, **settings)
    {
        "settings": lambda: settings.update(max_page_bytes=999),
        "templates": lambda: templates.write_text('silent = ["x"]'),
        "code": lambda: monkeypatch.setattr(articles, "CODE_VERSION", 0),
        "older version": lambda: shutil.rmtree(f"{previous}/{reuse.FOLDER}"),
        "damage": lambda: Path(parts(previous)[0]).write_bytes(b"PAR1"),
    }[change]()
    metadata, out = run({"d.xml": XML}, previous=previous, **settings)
    assert (counted(metadata), rows(out)) == ((0, 8), EXPECTED)
