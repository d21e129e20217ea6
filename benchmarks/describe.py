"""Time and memory for describing every subject of a large knowledge graph with a hub.

python -m benchmarks.describe [--triples 2000000] [--hub 100000] [--baseline DIR] [--generate]
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count, groupby, islice
from operator import itemgetter
from pathlib import Path

_HERE = Path(__file__).parents[1]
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


def measure(name: str, *command: str | Path, checkout: Path = _HERE) -> tuple[float, float]:
    """Run a command with a checkout's code, and give its CPU seconds and peak megabytes."""
    process = subprocess.Popen(
        command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{name:40} {seconds:7.1f} s CPU {megabytes:7.0f} MB", flush=True)
    return seconds, megabytes


def as_turtle(lines: Iterable[str]) -> Iterator[str]:
    """With prefixes, and each subject's statements under it."""
    yield f"@prefix : <{_EXAMPLE}/> . @prefix c: <{_EXAMPLE}/company/> . @prefix xsd: <{_XSD}> .\n"
    for subject, own in groupby((line.split(" ", 1) for line in lines), key=itemgetter(0)):
        text = subject + " " + " ;\n  ".join(rest.removesuffix(" .\n") for _, rest in own) + " .\n"
        for prefix, namespace in (
            ("c", f"{_EXAMPLE}/company/"),
            ("", f"{_EXAMPLE}/"),
            ("xsd", _XSD),
        ):
            text = re.sub(f"<{namespace}(\\w+)>", f"{prefix}:\\1", text)
        yield text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, default=2_000_000)
    parser.add_argument("--hub", type=int, default=100_000)
    parser.add_argument("--baseline", type=Path, help="another checkout, to compare with")
    parser.add_argument("--generate", action="store_true", help="write the texts too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        graph, turtle = Path(folder, "companies.nt"), Path(folder, "companies.ttl")
        with graph.open("w") as out:
            out.writelines(islice(statements(arguments.hub), arguments.triples))
        with graph.open() as lines, turtle.open("w") as out:
            out.writelines(as_turtle(lines))
        print(f"{arguments.triples:,} triples, {graph.stat().st_size / 1e6:.0f} MB")
        command: tuple[str | Path, ...] = sys.executable, "-c", _READ
        if arguments.generate:
            program = Path(sys.executable).with_name("factscribe")
            command = (
                program,
                "generate",
                "--model",
                "patterns",
                "--format",
                "jsonl",
                "--output",
                Path(folder, "a.jsonl"),
            )
        if arguments.baseline:
            peer = measure("baseline, N-Triples", *command, graph, checkout=arguments.baseline)
        else:
            peer = measure("rdflib, parsing alone", sys.executable, "-c", _PEER, graph)
        for name, path in (("N-Triples", graph), ("Turtle", turtle)):
            ours = measure(name, *command, path)
            print(
                f"  against the first: time {ours[0] / peer[0]:.2f}, memory {ours[1] / peer[1]:.2f}"
            )


if __name__ == "__main__":
    main()
