"""Many clients at once on `factscribe serve`: errors, lost writes, throughput and latency.

    python benchmarks/web.py [--clients 16] [--seconds 60]

It serves the profile's model and GKB pairs, with a registry of its own that it then deletes. Each
client in turn generates a text, reviews a pair and rates a graph, with made-up verdicts and scores.
The server is killed at the end, and the database is compared with what it had acknowledged.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil
import sqlalchemy as sa

from modeling.ratings.study import shuffled
from orchestration.environment import profile_name, versions_of
from orchestration.registry.database import open_database
from orchestration.registry.reviews import ActionRow
from orchestration.registry.studies import Studies
from orchestration.web.design import held_out_graphs


class Client:
    def __init__(self, address, rater, graphs):
        self.http = httpx.Client(base_url=address, timeout=120, trust_env=False)
        self.rater, self.graphs, self.chance = rater, graphs, random.Random(rater.name)
        self.seconds, self.errors = defaultdict(list), []
        self.verdicts, self.scores = Counter(), {}

    def run(self, until):
        task = 0
        while time.monotonic() < until:
            try:
                self.generate()
                self.review()
                self.rate(task % self.rater.size)
            except httpx.HTTPError as error:
                self.errors.append(repr(error))
            task += 1

    def generate(self):
        self.ask(
            "generate", "POST", "/api/generate", json={"triples": self.chance.choice(self.graphs)}
        )

    def review(self):
        page = self.ask("read a page", "GET", "/review").text
        if found := re.search(r"/review/(\w+)/accepted", page):
            verdict = self.chance.choice(["accepted", "rejected"])
            self.ask("write a decision", "POST", f"/review/{found[1]}/{verdict}", 303)
            self.verdicts[found[1], verdict] += 1

    def rate(self, task):
        path, score = f"/rate/{self.rater.secret}/{task + 1}", self.chance.randint(1, 3)
        fields = re.findall(
            r'type="radio" name="([\w-]+)"', self.ask("read a page", "GET", path).text
        )
        self.ask("write a rating", "POST", path, 303, data=dict.fromkeys(fields, score))
        self.scores[self.rater.name, shuffled(self.rater.size, self.rater.secret)[task]] = score

    def ask(self, kind, method, path, expected=200, **content):
        started = time.monotonic()
        answer = self.http.request(method, path, **content)
        self.seconds[kind].append(time.monotonic() - started)
        if answer.status_code != expected:
            raise httpx.HTTPError(f"{method} {path}: {answer.status_code}")
        return answer


def load(server, studies, count, seconds):
    address = re.search(r"http://\S+", server.stderr.readline())[0]
    design = {"name": "load", "models": "patterns", "size": 200, "raters": count, "seed": 1}
    httpx.post(f"{address}/studies", data=design, timeout=120, trust_env=False)
    graphs = [held.graph.triples for held in held_out_graphs(versions_of(profile_name()), {})]
    clients = [Client(address, rater, graphs) for rater in studies.raters("load")]
    process = psutil.Process(server.pid)
    started, used = time.monotonic(), sum(process.cpu_times()[:2])
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda client: client.run(started + seconds), clients))
    return clients, time.monotonic() - started, sum(process.cpu_times()[:2]) - used


def lost_writes(engine, clients):
    with engine.connect() as connection:
        stored = Counter(
            map(tuple, connection.execute(sa.select(ActionRow.pair, ActionRow.verdict)))
        )
    ratings = {(r.rater, r.item): r.fluency for r in Studies(engine).study("load").ratings}
    verdicts = sum((client.verdicts for client in clients), Counter())
    scores = (ratings.get(at) != score for client in clients for at, score in client.scores.items())
    return (verdicts - stored).total() + sum(scores)


def report(clients, elapsed):
    seconds = defaultdict(list)
    for client in clients:
        for kind, times in client.seconds.items():
            seconds[kind] += times
    seconds["all"] = [taken for times in seconds.values() for taken in times]
    print(f"{'':18}{'requests':>9}{'a second':>10}{'median ms':>11}{'95th ms':>9}")
    for kind, times in seconds.items():
        middle, slow = 1000 * median(times), 1000 * quantiles(times, n=20)[-1]
        print(f"{kind:18}{len(times):9,}{len(times) / elapsed:10.1f}{middle:11.0f}{slow:9.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        registry = f"sqlite:///{folder}/registry.sqlite"
        engine = open_database(registry)
        command = [Path(sys.executable).with_name("factscribe"), "serve", "--port", "0"]
        variables = os.environ | {"FACTSCRIBE_REGISTRY": registry, "FACTSCRIBE_TOKEN": ""}
        with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as server:
            try:
                clients, elapsed, cpu = load(
                    server, Studies(engine), arguments.clients, arguments.seconds
                )
            finally:
                server.kill()
        lost = lost_writes(engine, clients)
    report(clients, elapsed)
    errors = [error for client in clients for error in client.errors]
    print(f"{len(errors)} errors, {lost} lost writes", *errors[:5], sep="\n")
    print(f"The server used {cpu:.1f} CPU seconds in {elapsed:.1f} seconds.")
    sys.exit(bool(errors or lost))


if __name__ == "__main__":
    main()
