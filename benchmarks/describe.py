"""Time and memory for describing every subject of a large knowledge graph with a hub.

python -m benchmarks.describe [--triples 2000000] [--hub 100000] [--model patterns]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

_EXAMPLE = "http://example.org"
_LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
_TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_XSD = "http://www.w3.org/2001/XMLSchema#"
_SAME_AS = "<http://www.w3.org/2002/07/owl#sameAs>"
_READ = "import sys, modeling.kg.readers as r; sum(1 for _ in r.read_graphs(sys.argv[1]))"
_PEER = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1])"


def statements(hub_edges: int) -> Iterator[str]:
    """Companies with ten statements each. The hub lists the first ones, which link back to it."""
    dice = random.Random(0)
    hub = f"<{_EXAMPLE}/Trade_Register>"
    for number in count():
        company = f"<{_EXAMPLE}/company/{number}>"
        founded = f"{dice.randint(1800, 2020)}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}"
        facts = {
            "foundingDate": f'"{founded}"^^<{_XSD}date>',
            "numberOfEmployees": f'"{dice.randint(2, 90_000)}"^^<{_XSD}integer>',
            "headquarters": f"<{_EXAMPLE}/Town_{dice.randrange(5_000)}>",
            "founder": f"<{_EXAMPLE}/Founder_{number}>",
            "supplier": f"<{_EXAMPLE}/company/{dice.randrange(number + 1)}>",
            "registerID": f'"R{number:08}"',
            "listedIn": hub if number < hub_edges else f"<{_EXAMPLE}/Index_{number % 50}>",
        }
        yield f'{company} {_LABEL} "Company {number}"@en .\n'
        yield f"{company} {_TYPE} <{_EXAMPLE}/Company> .\n"
        yield f"{company} {_SAME_AS} <http://example.com/c/{number}> .\n"
        yield from (f"{company} <{_EXAMPLE}/{name}> {value} .\n" for name, value in facts.items())
        if number < hub_edges:
            yield f"{hub} <{_EXAMPLE}/member> {company} .\n"


def measure(name: str, *command: str | Path) -> tuple[float, float]:
    """Run a command, and give its CPU seconds and peak megabytes."""
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"{name} failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    wall = time.perf_counter() - started
    print(f"{name:32} {seconds:7.1f} s CPU {wall:7.1f} s wall {megabytes:7.0f} MB", flush=True)
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, default=2_000_000)
    parser.add_argument("--hub", type=int, default=100_000)
    parser.add_argument("--model", default="patterns")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        graph, texts = Path(folder, "companies.nt"), Path(folder, "texts.jsonl")
        with graph.open("w") as out:
            out.writelines(islice(statements(arguments.hub), arguments.triples))
        print(f"{arguments.triples:,} triples, {graph.stat().st_size / 1e6:.0f} MB")
        peer = measure("rdflib: parse only", sys.executable, "-c", _PEER, graph)
        ours = measure("read, select and rank facts", sys.executable, "-c", _READ, graph)
        print(f"to rdflib: time {ours[0] / peer[0]:.2f}, memory {ours[1] / peer[1]:.2f}")
        program = Path(sys.executable).with_name("factscribe")
        options = "--model", arguments.model, "--format", "jsonl", "--output", texts
        measure("factscribe generate", program, "generate", graph, *options)
        with texts.open() as lines:
            rows = [(row["iri"], row["left_out"]) for row in map(json.loads, lines)]
        print(f"{len(rows):,} texts; the hub left out {dict(rows)[f'{_EXAMPLE}/Trade_Register']}")


if __name__ == "__main__":
    main()
