"""From a dump to `articles`, and on to the masked corpus, COOC and PRE, beside the peers.

Each program is timed from its start, with all its processes, and given the same number of workers.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from assets.store.versions import MANIFEST
from benchmarks.measuring import Bench, Cost, Row, Run, folder_of

_BZ2 = """
import sys
from pipelines.dumps.streams import Shard, read_chunks
for _ in read_chunks(Shard(sys.argv[1])):
    pass
"""
# gensim's own script for articles as text. It keeps no links, infoboxes or template text.
_GENSIM = ("-m", "gensim.scripts.segment_wiki", "--min-article-character", "0")
_WIKIEXTRACTOR = ("-m", "wikiextractor.WikiExtractor", "--links", "--quiet")
_ARTICLES_TARGET, _CORPUS_TARGET = 3, 1


def build(dump: str, home: str, workers: str) -> tuple[float, float]:
    """Our side. It gives the CPU time and the moment at which `articles` was done."""
    from pipelines import articles, wikipedia_dump
    from pipelines.runner import RunnerSettings

    runner = RunnerSettings(workers=int(workers))
    names = ("dump", "articles", "catalog", "corpus", "pairs", "cooc", "pre")
    record, pages, catalog, corpus, pairs, cooc, pre = (f"{home}/{name}" for name in names)
    wikipedia_dump.build(dump, record)
    articles.build(record, pages, articles.ArticleSettings(), runner)
    done = sum(os.times()[:4]), time.time()

    from modeling.storage.schemas import MASKED_PAIRS
    from pipelines import cooc_triples, entity_catalog, masked_corpus, pre_triples

    MASKED_PAIRS.write(pairs, [])
    entity_catalog.build(pages, catalog, entity_catalog.CatalogSettings(), runner)
    masked_corpus.build(pages, catalog, corpus, masked_corpus.CorpusSettings(), runner)
    cooc_triples.build(corpus, pairs, None, cooc, cooc_triples.CoocSettings(), runner)
    pre_triples.build(corpus, pairs, None, pre, pre_triples.PreSettings(), runner)
    return done


def measure(bench: Bench) -> list[Row]:
    """On the first file of the profile's dump."""
    dump = json.loads(Path(folder_of("wikipedia_dump"), MANIFEST).read_text())["refers_to"][0]
    peers, cores = bench.peers, bench.cores
    with tempfile.TemporaryDirectory() as folder:
        ours = Run.of(build, dump, folder, cores)
        extractor = Run(peers, *_WIKIEXTRACTOR, "--processes", cores, "-o", f"{folder}/text", dump)
        gensim = Run(peers, *_GENSIM, "--workers", cores, "-o", f"{folder}/text.json", "-f", dump)
    limit = Run(sys.executable, "-c", _BZ2, dump).cost.cpu_seconds / cores

    def row(stage: str, peer: str, own: Cost, theirs: Cost, *verdict) -> Row:
        times = (f"{cost.seconds:.1f} s" for cost in (own, theirs))
        distance = f"{own.seconds / limit:.1f} times bz2's time"
        return Row(stage, peer, *times, *verdict, (own.megabytes, theirs.megabytes), distance)

    articles, peer = ours.until(*ours.result), "wikiextractor `--links`"
    faster = extractor.cost.seconds / articles.seconds
    than_gensim = gensim.cost.seconds / articles.seconds
    longer = ours.cost.seconds / extractor.cost.seconds
    return [
        row(
            "Dump to `articles`", peer, articles, extractor.cost,
            f"{faster:.1f} times as fast", f"{_ARTICLES_TARGET} times", faster >= _ARTICLES_TARGET,
        ),
        row(
            "Dump to `articles`", "gensim", articles, gensim.cost,
            f"{than_gensim:.1f} times as fast", "", None,
        ),
        row(
            "Dump to masked corpus, COOC and PRE", peer, ours.cost, extractor.cost,
            f"{longer:.1f} times its time", f"at most {_CORPUS_TARGET}", longer <= _CORPUS_TARGET,
        ),
    ]  # fmt: skip
