"""TransR beside PyKEEN's: speed on the whole graph, and link prediction on a subgraph."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.measuring import PEERS, Bench, Row, Run, folder_of, rate_row
from modeling.embeddings.settings import EmbeddingSettings
from modeling.kg.names import DATE_ID, NUMBER_ID

_SETTINGS = EmbeddingSettings()
_STEPS_PER_MEMBER = 12
_PEER_TRIPLES = 4096
"""The peer has the whole graph's tables, and is timed on this many of its triples."""
_PEER_BATCH = 512
_SUBGRAPH_NODES, _SUBGRAPH_TRIPLES, _HELD_OUT = 2000, 10_000, 150
_EPOCHS, _SMALL_BATCH = 5, 256
_PEER_RATE = 0.001
"""Adam's. Higher rates predicted worse."""
_GROUP_SIZES = (_SETTINGS.group_size, 2)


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


def train(device: str, work: str, group_size: str) -> dict[str, float]:
    from benchmarks.arithmetic import figures, operations_of, seconds_of
    from modeling.embeddings.quality import held_out_scores
    from modeling.embeddings.transr import NEGATIVES, TransR
    from modeling.embeddings.triples import read_graph

    settings, random = replace(_SETTINGS, group_size=int(group_size)), np.random.default_rng(1)
    graph = read_graph(folder_of("word_entity_graph"), settings)[0]
    timed = random.choice(graph.triples, _PEER_TRIPLES)
    save(Path(work, "graph.npz"), graph, timed, timed[:0])
    model, steps = TransR(graph, settings, device), _STEPS_PER_MEMBER * settings.group_size
    operations = operations_of(model.step) * steps
    seconds = seconds_of(lambda: [model.step() for _ in range(steps)], device)

    small = subgraph(graph, random)
    training, held_out = small.split(_HELD_OUT, seed=1)
    save(Path(work, "subgraph.npz"), small, training.triples, held_out)
    model = TransR(training, replace(settings, batch_size=_SMALL_BATCH), device)
    for _ in range(_EPOCHS * len(training.triples) // _SMALL_BATCH):
        model.step()
    return figures(steps * settings.batch_size, seconds, operations, device) | {
        "corruptions": 2 * NEGATIVES,
        "mrr": held_out_scores(model.embeddings(), small, held_out)["link_mrr"],
    }


def measure(bench: Bench) -> list[Row]:
    bench.work.mkdir(parents=True, exist_ok=True)
    ours = [Run.of(train, bench.device, bench.work, size) for size in _GROUP_SIZES]
    negatives = ours[0].result["corruptions"]

    def peer(graph: str, *settings: float) -> Run:
        script = PEERS / "pykeen_transr.py"
        return Run(bench.peers, script, bench.work / graph, bench.device, *settings, _PEER_RATE)

    alike = peer("graph.npz", negatives, _PEER_BATCH, 1)
    lightest = peer("graph.npz", 1, _SETTINGS.batch_size, 5)
    small = peer("subgraph.npz", negatives, _SMALL_BATCH, _EPOCHS)
    rows, name, theirs = [], f"PyKEEN, {negatives} negatives", small.result["mrr"]
    for size, run in zip(_GROUP_SIZES, ours, strict=True):
        stage, mrr = f"TransR, groups of {size}", run.result["mrr"]
        scores = f"MRR {mrr:.3f}", f"MRR {theirs:.3f}", f"{mrr - theirs:+.3f}"
        rows += [
            rate_row(stage, name, "triples", run, alike, 30),
            Row(f"{stage}, on the subgraph", name, *scores, "no worse", mrr >= theirs),
        ]
    stage = f"TransR, groups of {_GROUP_SIZES[0]}"
    return [*rows, rate_row(stage, "PyKEEN, one negative", "triples", ours[0], lightest, None)]
