"""Every Beam job, on each kind of runner and storage, gives the rows of the local run."""

import json
import subprocess
import sys
import threading
import time
from xml.sax.saxutils import escape

import pytest

from assets.store import locks
from modeling.errors import FactscribeError
from modeling.storage import files, inventory
from pipelines import (
    articles,
    cooc_triples,
    entity_catalog,
    masked_corpus,
    pre_triples,
    wikipedia_dump,
    word_entity_graph,
)
from pipelines.runner import RunnerSettings

TABLES = {
    "articles": articles.TABLE,
    "catalog": entity_catalog.TABLE,
    "corpus": masked_corpus.TABLE,
    "cooc": cooc_triples.TABLE,
    "pre": pre_triples.TABLE,
    "graph": word_entity_graph.TABLE,
}


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    pages = []
    for n in range(1, 25):
        town = f"[[Town {n % 5}]]"
        text = (
            f"{{{{Infobox building|location={town}}}}}\n'''Mill {n}''' is a [[mill]] in {town}, "
            f"opened on 3 May {1800 + n}. It stands near [[Mill {n + 1}]], north of Town {n % 5}."
        )
        pages.append(
            f"<page>\n<title>Mill {n}</title>\n<ns>0</ns>\n<id>{n}</id>\n<revision>\n<id>{n}</id>\n"
            f"<text>{escape(text)}</text>\n</revision>\n</page>\n"
        )
    path = tmp_path_factory.mktemp("dump") / "mills.xml"
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n'
    path.write_text(root + "".join(pages) + "</mediawiki>\n")
    return str(path)


def build_all(wiki, dump, runner):
    wikipedia_dump.build(dump, wiki.dump)
    articles.build(wiki.dump, wiki.articles, articles.ArticleSettings(shard_bytes=2000), runner)
    entity_catalog.build(wiki.articles, wiki.catalog, entity_catalog.CatalogSettings(), runner)
    masked_corpus.build(
        wiki.articles, wiki.catalog, wiki.corpus, masked_corpus.CorpusSettings(), runner
    )
    wiki.write_pairs([("train", [["A", "b"]], [["$a", "$b"]], [("$a", "near", "$b")])])
    texts = (wiki.corpus, wiki.pairs, None)
    cooc_triples.build(*texts, wiki.cooc, cooc_triples.CoocSettings(pairs_per_task=2000), runner)
    pre_triples.build(*texts, wiki.pre, pre_triples.PreSettings(pairs_per_task=2000), runner)
    inputs = (wiki.cooc, wiki.pre, wiki.articles, wiki.catalog, wiki.pairs, None)
    word_entity_graph.build(*inputs, wiki.graph, word_entity_graph.GraphSettings(), runner)
    assert not any(files.exists(files.join(getattr(wiki, name), "_scratch")) for name in TABLES)
    return {name: list(table.rows(getattr(wiki, name))) for name, table in TABLES.items()}


@pytest.fixture(scope="module")
def local_rows(new_wiki, dump):
    wiki = new_wiki()
    rows = build_all(wiki, dump, RunnerSettings(workers=1))
    assert all(rows.values())
    assert len(files.children(wiki.corpus)) > 2 and len(files.children(wiki.cooc)) > 2
    return rows


@pytest.fixture
def dask_cluster(tmp_path):
    """A client of a real scheduler with two worker processes."""
    distributed = pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"
    shared = ["--scheduler-file", contact, "--host", "127.0.0.1", "--no-dashboard"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", "--nthreads", "1", "--no-nanny"]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *shared], cwd=tmp_path)
        for role in (["scheduler", "--port", "0"], worker, worker)
    ]
    try:
        deadline = time.monotonic() + 600
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        with distributed.Client(json.loads(contact.read_text())["address"]) as client:
            client.wait_for_workers(2, timeout=600)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask(wiki, dump, local_rows, dask_cluster):
    address = dask_cluster.scheduler.address
    runner = RunnerSettings("dask", options=(f"--dask_client_address={address}",))
    # A job must not need the caller's own client, so that one's loop is kept busy.
    built, gave_up = threading.Event(), threading.Event()
    dask_cluster.loop.add_callback(lambda: built.wait(300) or gave_up.set())
    try:
        assert build_all(wiki, dump, runner) == local_rows
    finally:
        built.set()
    assert not gave_up.is_set()
    masked = dask_cluster.run(lambda: "pipelines.corpus.sentences" in __import__("sys").modules)
    assert list(masked.values()) == [True, True]
    with pytest.raises(FactscribeError, match=r"^\S+catalog\.sqlite is missing"):
        masked_corpus.build(
            wiki.articles, wiki.none, wiki.out, masked_corpus.CorpusSettings(), runner
        )


def test_portable_job_service(wiki, dump, local_rows):
    from apache_beam.runners.portability.local_job_service import LocalJobServicer

    service = LocalJobServicer()
    options = (
        f"--job_endpoint=localhost:{service.start_grpc_server(0)}",
        "--environment_type=LOOPBACK",
    )
    try:
        assert build_all(wiki, dump, RunnerSettings("portable", options=options)) == local_rows
    finally:
        service.stop()


@pytest.fixture
def bucket(monkeypatch, tmp_path):
    s3fs = pytest.importorskip("s3fs")
    server = pytest.importorskip("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    for name, value in {
        "ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "ENDPOINT_URL_S3": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "ACCESS_KEY_ID": "test",
        "SECRET_ACCESS_KEY": "test",
        "DEFAULT_REGION": "us-east-1",
        "EC2_METADATA_DISABLED": "true",
        "CONFIG_FILE": str(tmp_path / "none"),
        "SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
    }.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    s3fs.S3FileSystem.clear_instance_cache()
    # Every moto server in a process shares one store.
    pytest.importorskip("moto.backends").get_backend("s3").reset()
    s3fs.S3FileSystem().mkdir("home")
    yield "s3://home/factscribe"
    s3fs.S3FileSystem.clear_instance_cache()
    server.stop()


def test_a_home_on_s3_with_local_processes(new_wiki, dump, local_rows, bucket):
    wiki = new_wiki(bucket)
    assert build_all(wiki, dump, RunnerSettings(workers=2)) == local_rows
    assert entity_catalog.Catalog.open(wiki.catalog).type_of("Mill 3") == "building"


def test_runs_take_turns_and_notice_a_lost_part_on_s3(bucket):
    first, second = (locks.lock_at(f"{bucket}/locks/version") for _ in range(2))
    assert first.take()
    assert not second.take()
    assert not files.create_bytes(f"{bucket}/locks/version/1.lease", b"")
    first.release()
    assert second.take()
    second.release()
    files.write_bytes(part := f"{bucket}/version/part-0.parquet", b"rows")
    inventory.take_inventory(f"{bucket}/version")
    inventory.verify(f"{bucket}/version")
    files.remove(part)
    with pytest.raises(FactscribeError, match=f"{part} is missing"):
        inventory.verify(f"{bucket}/version")
