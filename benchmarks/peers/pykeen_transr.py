"""PyKEEN's TransR as a peer. It prints its figures as JSON.

pykeen_transr.py GRAPH.npz DEVICE NEGATIVES BATCH_SIZE EPOCHS LEARNING_RATE
"""

import json
import sys

import numpy as np
import torch
from clock import now
from pykeen.evaluation import RankBasedEvaluator
from pykeen.losses import MarginRankingLoss
from pykeen.models import TransR
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory


def train(path: str, device: str, negatives: str, batch: str, epochs: str, rate: str) -> dict:
    graph = np.load(path)
    training, held_out = (
        torch.tensor(graph[part][:, [1, 0, 2]], dtype=torch.long)
        for part in ("training", "held_out")
    )
    triples = CoreTriplesFactory(training, int(graph["nodes"]), int(graph["relations"]))
    size = int(graph["dimension"])
    model = TransR(
        triples_factory=triples,
        embedding_dim=size,
        relation_dim=size,
        scoring_fct_norm=2,
        loss=MarginRankingLoss(margin=float(graph["margin"])),
        random_seed=1,
    ).to(device)
    loop = SLCWATrainingLoop(
        model=model,
        triples_factory=triples,
        optimizer=torch.optim.Adam(model.parameters(), float(rate)),
        negative_sampler_kwargs={"num_negs_per_pos": int(negatives)},
        automatic_memory_optimization=False,
    )
    started = now()
    loop.train(triples, num_epochs=int(epochs), batch_size=int(batch), use_tqdm=False)
    figures = {"count": len(training) * int(epochs), "seconds": now() - started}
    if len(held_out):
        ranks = RankBasedEvaluator().evaluate(
            model, held_out, batch_size=32, additional_filter_triples=[training], use_tqdm=False
        )
        figures["mrr"] = ranks.get_metric("both.realistic.inverse_harmonic_mean_rank")
    return figures


if __name__ == "__main__":
    print(json.dumps(train(*sys.argv[1:])))
