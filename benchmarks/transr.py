"""TransR beside PyKEEN's: speed on the whole graph, and link prediction on a subgraph."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.measuring import PEERS, Bench, Row, Run, folder_of, rate_row
from modeling.embeddings.settings import EmbeddingSettings
from modeling.kg.names import DATE_ID, NUMBER_ID

_SETTINGS = EmbeddingSettings()
_STEPS = 768
_PEER_TRIPLES = 4096
"""The peer has the whole graph's tables, and is timed on this many of its triples."""
_PEER_BATCH = 512
_SUBGRAPH_NODES, _SUBGRAPH_TRIPLES, _HELD_OUT = 2000, 10_000, 500
_EPOCHS, _SMALL_BATCH = 5, 256
_PEER_RATE = 0.001
"""Adam's. Higher rates predicted worse."""
_TARGET = 300


def save(path: Path, graph, training, held_out) -> None:
    sizes = {"nodes": len(graph.nodes), "relations": len(graph.relations)}
    shared = {"dimension": _SETTINGS.dimension, "margin": _SETTINGS.margin}
    np.savez(path, training=training, held_out=held_out, **sizes, **shared)


def subgraph(graph, random):
    """Among the commonest nodes. Their words nearly all occur together, so each kind is thinned."""
    from modeling.embeddings.search import commonest

    # A city has dozens of facts whose value is `$number`, and they would be most of the test.
    is_value = np.array([node in (NUMBER_ID, DATE_ID) for node in graph.nodes])
    small = graph.among(commonest(graph, _SUBGRAPH_NODES) & ~is_value)
    kinds = small.kinds[small.triples[:, 0]]
    shares = _SUBGRAPH_TRIPLES / 3 / np.bincount(kinds)[kinds]
    return replace(small, triples=small.triples[random.random(len(kinds)) < shares])


def train(device: str, work: str) -> dict[str, float]:
    """With the default settings, so each graph has the group size that suits it."""
    from benchmarks.arithmetic import figures, operations_of, seconds_of
    from modeling.embeddings.quality import held_out_scores
    from modeling.embeddings.transr import NEGATIVES, TransR
    from modeling.embeddings.triples import read_graph

    def timed(model: TransR, steps: int) -> float:
        return seconds_of(lambda: [model.step() for _ in range(steps)], device)

    random = np.random.default_rng(1)
    graph = read_graph(folder_of("word_entity_graph"), _SETTINGS)[0]
    some = random.choice(graph.triples, _PEER_TRIPLES)
    save(Path(work, "graph.npz"), graph, some, some[:0])
    model = TransR(graph, _SETTINGS, device)
    operations = operations_of(model.step) * _STEPS
    whole = figures(_STEPS * _SETTINGS.batch_size, timed(model, _STEPS), operations, device)

    small = subgraph(graph, random)
    training, held_out = small.split(_HELD_OUT, seed=1)
    save(Path(work, "subgraph.npz"), small, training.triples, held_out)
    learner = TransR(training, replace(_SETTINGS, batch_size=_SMALL_BATCH), device)
    steps = _EPOCHS * len(training.triples) // _SMALL_BATCH
    return whole | {
        "corruptions": 2 * NEGATIVES,
        "group_size": model.group_size,
        "small_group_size": learner.group_size,
        "small_rate": steps * _SMALL_BATCH / timed(learner, steps),
        "mrr": held_out_scores(learner.embeddings(), small, held_out)["link_mrr"],
    }


def measure(bench: Bench) -> list[Row]:
    bench.work.mkdir(parents=True, exist_ok=True)
    ours = Run.of(train, bench.device, bench.work)
    negatives = ours.result["corruptions"]

    def peer(graph: str, *settings: float) -> Run:
        script = PEERS / "pykeen_transr.py"
        return Run(bench.peers, script, bench.work / graph, bench.device, *settings, _PEER_RATE)

    alike = peer("graph.npz", negatives, _PEER_BATCH, 1)
    lightest = peer("graph.npz", 1, _SETTINGS.batch_size, 5)
    small = peer("subgraph.npz", negatives, _SMALL_BATCH, _EPOCHS)
    name = f"PyKEEN, {negatives} negatives"
    whole = f"TransR, groups of {ours.result['group_size']}"
    part = f"TransR on the subgraph, groups of {ours.result['small_group_size']}"
    mrr, theirs, rate = ours.result["mrr"], small.result["mrr"], ours.result["small_rate"]
    scores = f"MRR {mrr:.3f}", f"MRR {theirs:.3f}", f"{mrr - theirs:+.3f}"
    rates = f"{rate:,.0f} triples/s", f"{small.rate:,.0f} triples/s"
    return [
        rate_row(whole, name, "triples", ours, alike, _TARGET),
        rate_row(whole, "PyKEEN, one negative", "triples", ours, lightest, None),
        Row(part, name, *scores, "no worse", mrr >= theirs),
        Row(part, name, *rates, f"{rate / small.rate:,.0f} times as fast", "", None),
    ]
