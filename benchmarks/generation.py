"""Generation with beam 5 and every check, beside JoeyNMT's search and T5-small in CTranslate2."""

import json
import sys
import time
from pathlib import Path

from benchmarks import training
from benchmarks.measuring import (
    PEERS,
    Bench,
    Row,
    Run,
    folder_of,
    rate_row,
    webnlg_entries,
    write_lines,
)

_PEER_UPDATES = 500
"""About two passes over WebNLG, after which its texts end as a trained model's do."""
_TIMES_AS_FAST_AS_JOEY = 6
"""The target for one process. The other rows have none."""
_EVERY = 2
_COUNTED_EVERY = 4


def graphs_and_warm_up() -> tuple[list, list]:
    graphs = [entry.graph.triples for entry in webnlg_entries()]
    return graphs[::_EVERY], graphs[1:20:_EVERY]


def generate_in_pool(workers: str) -> dict[str, float]:
    from modeling.pool import GeneratorPool

    graphs, warm_up = graphs_and_warm_up()
    with GeneratorPool(folder_of("gcp_model"), int(workers)) as pool:
        pool.generate(warm_up)
        started = time.perf_counter()
        return {"count": len(pool.generate(graphs)), "seconds": time.perf_counter() - started}


def generate(device: str, work: str, joey: str) -> dict[str, float]:
    """From bare triples to texts. Then it writes the peers' inputs, planned and masked."""
    from benchmarks.arithmetic import figures, operations_of, seconds_of
    from modeling import Generator
    from modeling.encoders.source import SourceGraph
    from modeling.kg.graph import Graph
    from modeling.kg.names import display_name, predicate_phrase
    from modeling.model_folder import Model
    from modeling.writing.drafting.outline import Outline

    (graphs, warm_up), model = graphs_and_warm_up(), Model.load(folder_of("gcp_model"))
    model.drafter.network.to(device)
    generator, results = Generator(model.composer()), []
    generator.generate(warm_up)
    seconds = seconds_of(lambda: results.extend(generator.generate(graphs)), device)
    operations = operations_of(lambda: generator.generate(graphs[::_COUNTED_EVERY]))

    learned = model.drafter.learned
    outlines = (Outline.planned(Graph(triples), learned.planner) for triples in graphs)
    sources = (
        SourceGraph.of(each, learned.lexicon.types, model.drafter.network.settings)
        for each in outlines
    )
    lines = sorted(map(training.linearised, sources), key=lambda line: len(line.split()))
    write_lines(Path(joey, "test.src"), lines)
    Path(joey, "test.trg").unlink(missing_ok=True)
    prompts = (
        "; ".join(f"{display_name(s)} | {predicate_phrase(p)} | {display_name(o)}" for s, p, o in g)
        for g in graphs
    )
    pairs = [[prompt, result.text] for prompt, result in zip(prompts, results, strict=True)]
    Path(work, "t5-inputs.json").write_text(json.dumps(pairs))
    return figures(len(graphs), seconds, operations * _COUNTED_EVERY, device)


def measure(bench: Bench) -> list[Row]:
    joey = bench.work / f"joey-{Path(folder_of('gcp_model')).name}"
    if not (joey / "model" / "latest.ckpt").exists():
        print("Training JoeyNMT's model, which is kept for later runs", file=sys.stderr)
        Run.of(training.write_pairs, joey)
        Run(bench.peers, PEERS / "joey.py", "train", joey, bench.device, _PEER_UPDATES)
    Run(bench.peers, PEERS / "t5.py", "convert", bench.work)
    alone = Run.of(generate, bench.device, bench.work, joey)
    ours = {"Generation, one process": alone}
    if bench.device == "cpu" and bench.cores > 1:
        pooled = Run.of(generate_in_pool, bench.cores)
        pooled.result["share_of_limit"] = alone.result["share_of_limit"] * pooled.rate / alone.rate
        ours[f"Generation, `--workers {bench.cores}`"] = pooled
    peers = {
        "JoeyNMT": Run(bench.peers, PEERS / "joey.py", "translate", joey, bench.device),
        "T5-small, CTranslate2 int8": Run(
            bench.peers, PEERS / "t5.py", "translate", bench.work, bench.device, bench.cores
        ),
    }
    targets = {("Generation, one process", "JoeyNMT"): _TIMES_AS_FAST_AS_JOEY}
    return [
        rate_row(stage, peer, "graphs", own, theirs, targets.get((stage, peer)))
        for stage, own in ours.items()
        for peer, theirs in peers.items()
    ]
