"""Beam search over a batch of graphs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from modeling.encoders.vocabulary import END, START

Step = Callable[[Tensor, Tensor], Tensor]
"""From the texts so far, (N, T), and the row of the last step that each one continues, (N,), to
the next token's log-probabilities, (N, vocabulary). At first the rows are the graphs."""
_Record = TypeVar("_Record", bound=tuple[Tensor, ...])


class Hypothesis(NamedTuple):
    tokens: list[int]
    log_probability: float


def beam_search(
    step: Step, limits: Sequence[int], width: int, device: torch.device, cut_short: bool = False
) -> list[list[Hypothesis]]:
    """Finished texts for each graph: about `width`, or none if it reached its length limit.

    With `cut_short`, texts end at the limit instead.
    """
    finished: list[list[Hypothesis]] = [[] for _ in limits]
    active = list(range(len(limits)))
    rows = torch.arange(len(active), device=device).repeat_interleave(width)
    tokens = torch.full((len(rows), 1), START, device=device)
    scores = torch.full((len(active), width), -torch.inf, device=device)
    scores[:, 0] = 0
    while active:
        totals = step(tokens, rows).add_(scores.view(-1, 1))
        endings = totals[:, END].clone().view(-1, width)
        totals[:, END] = -torch.inf
        for index, graph in enumerate(active) if cut_short else ():
            if tokens.size(1) > limits[graph] and not finished[graph]:
                text = tokens[index * width, 1:].tolist()
                finished[graph].append(Hypothesis(text, float(scores[index, 0])))
        scores, choices = totals.reshape(len(active), -1).topk(width)
        ended = ((endings >= scores[:, -1:]) & (endings > -torch.inf)).view(-1).nonzero().view(-1)
        if len(ended):
            texts = map(Hypothesis, tokens[ended, 1:].tolist(), endings.view(-1)[ended].tolist())
            for row, hypothesis in zip(ended.tolist(), texts, strict=True):
                finished[active[row // width]].append(hypothesis)
        length = tokens.size(1)
        kept = [
            index
            for index, (graph, best) in enumerate(zip(active, scores[:, 0].tolist(), strict=True))
            if length <= limits[graph] and _may_improve(finished[graph], best, width)
        ]
        active = [active[index] for index in kept]
        keep = torch.tensor(kept, dtype=torch.long, device=device)
        scores, choices = scores[keep], choices[keep]
        rows = (keep.unsqueeze(1) * width + choices // totals.size(1)).flatten()
        tokens = torch.cat([tokens.index_select(0, rows), choices.view(-1, 1) % totals.size(1)], 1)
    return finished


def _may_improve(finished: list[Hypothesis], best_open: float, width: int) -> bool:
    """Unlikely texts can fill the list while the likeliest is still being written."""
    if len(finished) < width:
        return best_open > -torch.inf
    return all(best_open > hypothesis.log_probability for hypothesis in finished)


def of_graphs(record: _Record, rows: Tensor) -> _Record:
    """Tensors that a graph's beams share, which need to move only when the count of rows does."""
    if len(rows) == len(record[0]):
        return record
    moved = (values.index_select(0, rows) for values in record)
    return type(record)(*moved)  # type: ignore[arg-type]
