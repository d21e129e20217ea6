"""From a dump's files to `articles`, through `wikipedia_dump`."""

import bz2
import gzip
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate, count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling.errors import FactscribeError
from modeling.storage.tables import parts
from pipelines import articles, wikipedia_dump
from pipelines.dumps.pages import raw_pages
from pipelines.runner import RunnerSettings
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

    def build(source, workers=1, **settings):
        home = tmp_path / str(next(runs))
        if isinstance(source, dict):
            (home / "in").mkdir(parents=True)
            for name, content in source.items():
                (home / "in" / name).write_bytes(content)
            source = home / "in"
        dump, out = str(home / "dump"), str(home / "articles")
        wikipedia_dump.build(str(source), dump)
        settings = articles.ArticleSettings(**settings)
        return articles.build(dump, out, settings, RunnerSettings(workers=workers)), out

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


def test_sources_are_identified_by_content(tmp_path):
    with pytest.raises(FactscribeError, match="holds no dump"):
        wikipedia_dump.identify(str(tmp_path))
    with pytest.raises(FactscribeError, match=r"a\.xml does not exist"):
        wikipedia_dump.identify(str(tmp_path / "a.xml"))
    for name, content in {"a [1].xml": XML, "b.xml": XML, "c.xml": XML + b"\n"}.items():
        (tmp_path / name).write_bytes(content)
    a, b, c = (wikipedia_dump.identify(f"{tmp_path}/{name}") for name in ("a [1].xml", "b*", "c*"))
    assert a == b != c


def test_a_dump_on_a_web_server(run, tmp_path):
    pytest.importorskip("aiohttp")
    (tmp_path / "d.xml.bz2").write_bytes(MULTISTREAM)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/d.xml.bz2"
        try:
            assert wikipedia_dump.identify(url) == wikipedia_dump.identify(f"{tmp_path}/d.xml.bz2")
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
