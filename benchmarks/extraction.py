"""CPU time from a dump to plain text: `articles` beside wikiextractor, each as a whole process.

    pip install wikiextractor==3.1.0
    python benchmarks/extraction.py DUMP.xml.bz2 --every 8

`--every N` keeps every Nth stream of a multistream dump, and the first and last.
"""

import argparse
import bz2
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from pipelines.dumps.streams import BZ2_STREAM

OURS = """
import sys
from pipelines import articles, runner, wikipedia_dump
dump, out = sys.argv[1:]
wikipedia_dump.build(dump, out + "/dump")
settings = articles.ArticleSettings()
articles.build(out + "/dump", out + "/articles", settings, runner.RunnerSettings(workers=1))
"""
PEER = ("-m", "wikiextractor.WikiExtractor", "--links", "--processes", "1", "--quiet")


def thinned(dump: bytes, every: int) -> bytes:
    starts = [stream.start() for stream in BZ2_STREAM.finditer(dump)]
    streams = [dump[a:b] for a, b in zip(starts, [*starts[1:], len(dump)], strict=True)]
    return b"".join([streams[0], *streams[1:-1:every], *streams[1:][-1:]])


def cpu_seconds(*arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    content = thinned(options.dump.read_bytes(), options.every)
    megabytes = len(bz2.decompress(content)) / 1e6
    with tempfile.TemporaryDirectory() as folder:
        dump = f"{folder}/dump.xml.bz2"
        Path(dump).write_bytes(content)
        peer = (*PEER, "--output", f"{folder}/peer", dump)
        seconds = {
            "articles": cpu_seconds("-c", OURS, dump, folder),
            "wikiextractor": cpu_seconds(*peer),
            "wikiextractor --no-templates": cpu_seconds(*peer, "--no-templates"),
        }
    print(f"{megabytes:.0f} MB of XML")
    for name, spent in seconds.items():
        ratio = spent / seconds["articles"]
        print(f"{name:30} {megabytes / spent:5.2f} MB a CPU second, {ratio:.2f} times our time")


if __name__ == "__main__":
    main()
