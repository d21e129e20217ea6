"""Writing words of the input. Ids past the vocabulary stand for the encoder's S states."""

import re
from collections.abc import Sequence
from itertools import groupby

import torch
from torch import Tensor, nn

from modeling.encoders.batch import padded
from modeling.encoders.nodes import BETWEEN_NAMES
from modeling.encoders.vocabulary import PAD, UNKNOWN, Vocabulary
from modeling.masking.template import GLUE

Words = Sequence[tuple[str, ...]]
"""For each state, the words that can be copied from it."""
_LEAST = 1e-12
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")
_DECIMAL_OR_TIME = re.compile(r"\d+[.:]\d\w*")


class Pointer(nn.Module):
    """The GCN paper's mixture (See et al., 2017): (1 - z) P(y) + z (the attention on y)."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.gate = nn.Linear(2 * hidden_size, 1)

    def forward(self, outputs: Tensor, attention: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        """The share left to the vocabulary, (B, T, 1), and each state's, (B, T, S)."""
        z = self.gate(torch.cat([outputs, attention @ states], -1)).float().sigmoid()
        return 1 - z, z * attention


def pointed_ids(words: Sequence[Words], vocabulary: Vocabulary) -> Tensor:
    """(B, S): the id that pointing at each state writes."""
    return padded([target_ids(_firsts(each), each, vocabulary) for each in words])


def target_ids(text: Sequence[str], words: Words, vocabulary: Vocabulary) -> list[int]:
    """A word outside the vocabulary takes the id of the first state that holds it."""
    firsts = _firsts(words)
    return [
        vocabulary.writable + firsts.index(word) if number == UNKNOWN and word in firsts else number
        for word, number in zip(text, vocabulary.written_ids(text), strict=True)
    ]


def pointer_loss(
    logits: Tensor, shares: tuple[Tensor, Tensor], pointed: Tensor, targets: Tensor
) -> Tensor:
    """`logits` is (B, T, vocabulary), `pointed` (B, S) and `targets` (B, T)."""
    wanted, size = targets.unsqueeze(-1), logits.size(-1)
    written = logits.float().log_softmax(-1).gather(-1, wanted.clamp(max=size - 1)).exp()
    copied = (shares[1] * (pointed.unsqueeze(1) == wanted)).sum(-1)
    chances = (shares[0] * written * (wanted < size)).squeeze(-1) + copied
    return -((chances + _LEAST).log() * (targets != PAD)).sum() / (targets != PAD).sum()


def with_pointing(scores: Tensor, shares: tuple[Tensor, Tensor], pointed: Tensor) -> Tensor:
    """Log-probabilities, from (N, vocabulary) to (N, vocabulary + S)."""
    chances = nn.functional.pad(scores.exp() * shares[0].squeeze(1), (0, pointed.size(1)))
    return chances.scatter_add_(1, pointed, shares[1].squeeze(1)).log()


def with_replacing(scores: Tensor, attention: Tensor) -> Tensor:
    """GCP's copying: an unknown word becomes the most attended state."""
    states = torch.full_like(attention, -torch.inf)
    states.scatter_(1, attention.argmax(1, keepdim=True), scores[:, UNKNOWN : UNKNOWN + 1])
    return torch.cat([scores, states], 1)


def spell_pointed(ids: Sequence[int], words: Words, vocabulary: Vocabulary) -> list[str]:
    tokens = [*vocabulary.tokens[: vocabulary.writable], *_firsts(words)]
    return [tokens[number] for number in ids]


def spell_replaced(ids: Sequence[int], words: Words, vocabulary: Vocabulary) -> list[str]:
    """A state gives a whole name, once, though the decoder writes it a word at a time."""
    text: list[str] = []
    copied: tuple[str, ...] | None = None
    rest: tuple[str, ...] = ()  # Of the name just copied: what the decoder has yet to pass.
    for number in ids:
        if number < vocabulary.writable:
            if (word := vocabulary.tokens[number]) in rest:
                rest = rest[rest.index(word) + 1 :]
            else:
                text.append(word)
                copied, rest = None, ()
        elif (offered := words[number - vocabulary.writable]) == copied:
            rest = rest[_first_unknown(rest, vocabulary) + 1 :]
        else:
            name = _wanted_name(offered, text, vocabulary)
            reached = _first_unknown(name, vocabulary)
            for word in reversed(name[:reached]):
                if text[-1:] == [word]:
                    text.pop()
            text += name
            copied, rest = offered, name[reached + 1 :]
    return text


def with_whole_numbers(text: Sequence[str], names: Sequence[str]) -> list[str]:
    """`1.93` is written as three words. Only the input tells its point from a full stop."""
    whole = list(text[:2])
    for place in range(2, len(text)):
        joined = "".join(text[place - 2 : place + 1])
        given = _DECIMAL_OR_TIME.fullmatch(joined) and any(joined in n.lower() for n in names)
        if not text[place - 1].isalnum() and (given or _THOUSANDS.fullmatch(joined)):
            whole.append(GLUE)
        whole.append(text[place])
    return whole


def _first_unknown(words: Sequence[str], vocabulary: Vocabulary) -> int:
    ids = vocabulary.written_ids(words)
    return ids.index(UNKNOWN) if UNKNOWN in ids else 0


def _wanted_name(
    offered: tuple[str, ...], text: list[str], vocabulary: Vocabulary
) -> tuple[str, ...]:
    """Of a triple's two names: one with an unknown word, and then the one said less."""
    names = [tuple(run) for apart, run in groupby(offered, BETWEEN_NAMES.__eq__) if not apart]
    new = [name for name in names if UNKNOWN in vocabulary.written_ids(name)]
    return min(new or names, key=lambda name: min(map(text.count, name)), default=())


def _firsts(words: Words) -> list[str]:
    return [each[0] if each else "<pad>" for each in words]
