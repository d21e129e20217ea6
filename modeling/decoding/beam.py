"""Beam search over a batch of graphs."""

from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from modeling.decoding.constraints import Constraints
from modeling.decoding.network import Network
from modeling.decoding.progress import Progress
from modeling.encoders.batch import Batch
from modeling.encoders.vocabulary import END, START

_TOKENS_PER_STATE = 16
_Rows = TypeVar("_Rows", bound=tuple[Tensor, ...])


class Hypothesis(NamedTuple):
    tokens: list[int]
    log_probability: float


@torch.inference_mode()
def beam_search(
    network: Network, batch: Batch, constraints: Constraints, width: int, follow_plan: bool
) -> list[list[Hypothesis]]:
    """Finished texts for each graph: about `width`, or none if it ran out of length."""
    encoded, recurrent = network.start(batch)
    device = network.device
    finished: list[list[Hypothesis]] = [[] for _ in batch.entities]
    limits = (encoded.mask.sum(1) * _TOKENS_PER_STATE).tolist()
    active = list(range(len(finished)))
    rows = torch.arange(len(active), device=device).repeat_interleave(width)
    batch, encoded, constraints = _take(batch, rows), _take(encoded, rows), _take(constraints, rows)
    tokens = torch.full((len(active), 1), START, device=device)
    scores = torch.full((len(active), width), -torch.inf, device=device)
    scores[:, 0] = 0
    tokens = tokens[rows]
    while active:
        progress = Progress.after(tokens, batch).latest()
        outputs, recurrent = network.decoder(
            network.embed(tokens[:, -1:]),
            encoded,
            progress,
            (recurrent[0][rows], recurrent[1][rows]),
        )
        steps = network.logits(outputs.squeeze(1)).log_softmax(-1)
        forbidden = (
            constraints.forbidden(tokens, progress, batch) if follow_plan else ~constraints.allowed
        )
        totals = steps.masked_fill_(forbidden, -torch.inf).add_(scores.view(-1, 1))
        endings = totals[:, END].clone().view(-1, width)
        totals[:, END] = -torch.inf
        scores, choices = totals.view(len(active), -1).topk(width)
        for graph, beam in ((endings >= scores[:, -1:]) & endings.isfinite()).nonzero().tolist():
            text = tokens[graph * width + beam, 1:].tolist()
            finished[active[graph]].append(Hypothesis(text, float(endings[graph, beam])))
        alive = scores[:, 0].isfinite().tolist()
        kept = [
            index
            for index, graph in enumerate(active)
            if alive[index] and len(finished[graph]) < width and tokens.size(1) <= limits[graph]
        ]
        keep = torch.tensor(kept, dtype=torch.long, device=device)
        scores, choices = scores[keep], choices[keep]
        rows = (keep.unsqueeze(1) * width + choices // steps.size(1)).flatten()
        tokens = torch.cat([tokens[rows], (choices % steps.size(1)).view(-1, 1)], 1)
        if len(kept) < len(active):
            active = [active[index] for index in kept]
            batch, encoded = _take(batch, rows), _take(encoded, rows)
            constraints = _take(constraints, rows)
    return finished


def _take(record: _Rows, rows: Tensor) -> _Rows:
    return type(record)(*(values[rows] for values in record))  # type: ignore[arg-type]
