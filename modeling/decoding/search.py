"""A network's steps in a beam search, and the papers' search, which has no constraints."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from modeling.decoding import copying
from modeling.decoding.beam import beam_search, of_graphs
from modeling.decoding.guided_steps import GuidedSteps
from modeling.decoding.network import Network
from modeling.decoding.progress import Agenda
from modeling.encoders.encoder import View
from modeling.encoders.vocabulary import END, FIRST_TAG, FIRST_WORD, MAX_ENTITIES


class Steps:
    """Carries the decoder's state from one token to the next."""

    def __init__(self, network: Network, views: Sequence[View]) -> None:
        self._network = network
        self._encoded, self._recurrent = network.start(views)
        if network.pointer:
            words = [view.words() for view in views]
            self._pointed = copying.pointed_ids(words, network.vocabulary).to(network.device)

    def __call__(self, tokens: Tensor, rows: Tensor, named: Tensor | None) -> Tensor:
        """As `beam.Step`. With copying, the scores of the encoder's states follow the words'."""
        network, before = self._network, (self._recurrent[0][rows], self._recurrent[1][rows])
        self._encoded = encoded = of_graphs(self._encoded, rows)
        words = network.embed_written(tokens[:, -1:])
        outputs, self._recurrent = network.decoder(words, encoded, named, before)
        scores = network.logits(outputs.squeeze(1)).log_softmax(-1)
        if network.pointer:
            self._pointed = self._pointed[rows]
            attention = network.decoder.attention(outputs, encoded)
            shares = network.pointer(outputs, attention, encoded.states)
            return copying.with_pointing(scores, shares, self._pointed)
        if network.settings.copy == "unknown":
            attention = network.decoder.attention(before[0].unsqueeze(1), encoded)
            return copying.with_replacing(scores, attention.squeeze(1))
        return scores


def steps_of(network: Network, views: Sequence[View], width: int) -> Callable[..., Tensor]:
    if network.settings.decoder == "guided":
        return GuidedSteps(network, views, width)
    return Steps(network, views)


@torch.inference_mode()
def search_freely(
    network: Network,
    views: Sequence[View],
    limits: Sequence[int],
    width: int,
    agenda: Agenda | None = None,
) -> list[list[tuple[list[str], float]]]:
    """For each input, at least one text as tokens, with its log-probability.

    Only the tags of the `agenda`'s entities can be written, and none without one.
    """
    steps = steps_of(network, views, width)
    places = torch.arange(MAX_ENTITIES, device=network.device).repeat(2)

    def step(tokens: Tensor, rows: Tensor) -> Tensor:
        nonlocal agenda
        agenda = agenda and of_graphs(agenda, rows)
        scores = steps(tokens, rows, agenda.named(tokens)[:, -1:] if agenda else None)
        scores[:, :END] = scores[:, END + 1 : FIRST_TAG] = -torch.inf
        absent = places >= (agenda.entities if agenda else 0)
        scores[:, FIRST_TAG:FIRST_WORD].masked_fill_(absent, -torch.inf)
        if tokens.size(1) == 1:
            scores[:, END] = -torch.inf
        return scores

    found = beam_search(step, limits, width, network.device, cut_short=True)
    spell = copying.spell_pointed if network.pointer else copying.spell_replaced
    return [
        [(spell(ids, view.words(), network.vocabulary), score) for ids, score in each]
        for view, each in zip(views, found, strict=True)
    ]
