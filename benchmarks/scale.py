"""Time, memory and disk of the Beam jobs on a dump and on ten times as much.

python -m benchmarks.scale DUMP.xml.bz2 [--times 10] [--workers 2] [--folder SCRATCH]

The larger input is copies of the dump. Each has its own titles and link targets, and its own
spelling of the long words in running prose. Both inputs are plain XML, because compressing them
would take longer than the jobs; the estimate for the full dump adds the time that bz2 took.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from pipelines.dumps.streams import Shard, read_chunks

FULL_DUMP_BYTES = 25e9
STAGES = (
    *("articles", "entity_catalog", "infobox_triples", "masked_corpus", "phrasebook"),
    *("gkb_dataset", "cooc_triples", "pre_triples", "word_entity_graph"),
)
_TITLE, _WORD, _ID = b"\1", b"\2", b"\3"
_PLACES = re.compile(
    rb"\{\{[^|{}\n]*"
    rb"|\[\[(?P<target>[^\[\]|#:{}\n]+)(?P<end>\]\]|[|#])"
    rb"|<(?P<title>title>[^<]+|redirect title=\"[^\"]+)"
    rb"|<(?P<id>id>\d+)"
    rb"| (?P<word>[A-Za-z]{8,})(?= [a-z])"
)


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: float
    scratch: float
    output: float

    def row(self, name: str) -> str:
        return f"| {name} | " + " | ".join(f"{value:,.0f}" for value in self) + " |"


def mark(place: re.Match[bytes]) -> bytes:
    """Leave a control character wherever the copies differ."""
    if target := place["target"]:
        end = b"|" + target + b"]]" if place["end"] == b"]]" else place["end"]
        return b"[[" + target + _TITLE + end
    return place[0] + {"title": _TITLE, "id": _ID, "word": _WORD}.get(place.lastgroup or "", b"")


def write_copies(dump: Path, folder: Path, times: int) -> float:
    """Returns the CPU seconds that decompressing took."""
    folder.mkdir()
    started = time.process_time()
    xml = b"".join(read_chunks(Shard(str(dump))))
    seconds = time.process_time() - started
    marked = _PLACES.sub(mark, xml)
    for copy in range(times):
        fresh = marked.replace(_ID, b"%02d" % copy)
        fresh = fresh.replace(_TITLE, b" (%d)" % copy if copy else b"")
        fresh = fresh.replace(_WORD, bytes([ord("a") + copy]) * 2 if copy else b"")
        (folder / f"{copy:02}.xml").write_bytes(fresh)
    return seconds


def run_stage(stage: str, dump: str, home: str, workers: str) -> None:
    from modeling.storage.schemas import MASKED_PAIRS
    from pipelines import (
        articles,
        cooc_triples,
        entity_catalog,
        gkb_dataset,
        infobox_triples,
        masked_corpus,
        phrasebook,
        pre_triples,
        wikipedia_dump,
        word_entity_graph,
    )
    from pipelines.runner import RunnerSettings

    pages, catalog, facts, corpus, frames, gkb, cooc, pre, _ = (f"{home}/{name}" for name in STAGES)
    record, pairs = f"{home}/wikipedia_dump", f"{home}/masked_pairs"
    if stage == "articles":
        wikipedia_dump.build(dump, record)
        MASKED_PAIRS.write(pairs, [])
    job, inputs, settings = {
        "articles": (articles, [record], articles.ArticleSettings()),
        "entity_catalog": (entity_catalog, [pages], entity_catalog.CatalogSettings()),
        "masked_corpus": (masked_corpus, [pages, catalog], masked_corpus.CorpusSettings()),
        "infobox_triples": (infobox_triples, [pages, catalog], None),
        "phrasebook": (phrasebook, [pages, facts, corpus], phrasebook.PhrasebookSettings()),
        "gkb_dataset": (gkb_dataset, [pages, facts, corpus, frames], gkb_dataset.GkbSettings()),
        "cooc_triples": (cooc_triples, [corpus, pairs, gkb], cooc_triples.CoocSettings()),
        "pre_triples": (pre_triples, [corpus, pairs, gkb], pre_triples.PreSettings()),
        "word_entity_graph": (
            word_entity_graph,
            [cooc, pre, pages, catalog, pairs, gkb],
            word_entity_graph.GraphSettings(),
        ),
    }[stage]
    given = [*inputs, f"{home}/{stage}", *filter(None, [settings])]
    metadata = job.build(*given, RunnerSettings(workers=int(workers)))
    print(f"{stage}: {metadata['rows']:,} rows", file=sys.stderr)


def measure(stage: str, dump: Path, home: Path, workers: int) -> Cost:
    """Memory is the sum over the driver and its workers, sampled five times a second."""
    code = "import sys, benchmarks.scale as s; s.run_stage(*sys.argv[1:])"
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-c", code, stage, dump, home, str(workers)])
    driver = psutil.Process(child.pid)
    memory = scratch = 0.0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error, FileNotFoundError):
            tree = [driver, *driver.children(recursive=True)]
            memory = max(memory, sum(process.memory_info().rss for process in tree) / 1e6)
            scratch = max(scratch, megabytes(home / stage / "_scratch"))
        time.sleep(0.2)
    _, status, usage = ended
    if status:
        sys.exit(f"{stage} failed")
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - started
    return Cost(cpu, wall, memory, scratch, megabytes(home / stage))


def megabytes(folder: Path) -> float:
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sum(path.stat().st_size for path in found if path.suffix != ".json") / 1e6


def measure_all(name: str, dump: Path, home: Path, workers: int) -> Cost:
    print(f"\n| {name} | CPU s | Wall s | Peak MB | Scratch MB | Output MB |", flush=True)
    costs = []
    for stage in STAGES:
        costs.append(measure(stage, dump, home, workers))
        print(costs[-1].row(stage), flush=True)
    cpu, wall, memory, scratch, output = zip(*costs, strict=True)
    total = Cost(sum(cpu), sum(wall), max(memory), max(scratch), sum(output))
    print(total.row("all"), flush=True)
    shutil.rmtree(home)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--times", type=int, default=10, choices=range(2, 26), metavar="N")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--folder", help="where to write the inputs and the assets")
    arguments = parser.parse_args()
    times = arguments.times
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        copies, home = Path(folder, "dump"), Path(folder, "home")
        bz2_seconds = write_copies(arguments.dump, copies, times)
        small = measure_all("1x", copies / "00.xml", home, arguments.workers)
        large = measure_all(f"{times}x", copies, home, arguments.workers)
    print(f"\nCPU time grew {large.cpu / small.cpu:.1f}-fold; peak memory {large.memory:,.0f} MB")
    scale = FULL_DUMP_BYTES / arguments.dump.stat().st_size / times
    print(
        f"A 25 GB dump is {scale:.0f} times the larger run: about "
        f"{(large.cpu + times * bz2_seconds) * scale / 3600:.0f} core-hours, "
        f"{large.output * scale / 1e3:.0f} GB of assets and "
        f"{large.scratch * scale / 1e3:.0f} GB of scratch files, if all grows in proportion"
    )


if __name__ == "__main__":
    main()
