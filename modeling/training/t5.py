"""Fine-tuning a T5-family model on the same masked pairs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from modeling.encoders.batch import padded
from modeling.encoders.vocabulary import END, PAD, START, Vocabulary
from modeling.errors import FactscribeError
from modeling.pretrained.drafter import T5, T5Drafter
from modeling.pretrained.pieces import Pieces
from modeling.training.examples import Example
from modeling.training.loop import TrainingTask, batches_by_length
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.evidence import parse_draft, phrases_of
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.outline import Outline

_ROUNDS = 4
_BATCH_SIZE = 12
_LEARNING_RATE = 0.0007
_DEV_GRAPHS = 100
_QUOTED_SHARES = (0, 0, 0.5, 0.9)
"""A graph may have no new predicate, some, or hardly any other."""


def untrained_drafter(
    examples: Sequence[Example],
    learned: LearnedData,
    settings: ModelSettings,
    base: T5Drafter | None,
) -> T5Drafter:
    network, pieces = (base.network, base.pieces) if base else _download(settings.pretrained)
    written = {piece for example in examples for piece in pieces.of_text(example.target())}
    written.update(base.written if base else ())
    return T5Drafter(network, pieces, sorted(written), learned, settings.beam_width)


def training_task(
    drafter: T5Drafter, examples: Sequence[Example], settings: ModelSettings
) -> TrainingTask:
    pieces, network = drafter.pieces, drafter.network
    vocabulary = Vocabulary.of(drafter.written, [])
    t5_ids = pieces.vocabulary_ids(vocabulary)[: vocabulary.writable]
    pairs = min(settings.pretrained_pairs, settings.epochs * len(examples))
    steps = max(1, pairs // (_ROUNDS * _BATCH_SIZE))
    order = _clearest(examples, pairs, random.Random(settings.seed))

    def loss(batch: list[Example], chance: random.Random) -> Tensor:
        outlines = (_hinted(example, chance) for example in batch)
        states, mask = network.encode([pieces.ids(pieces.prompt(outline)) for outline in outlines])
        texts = [[START, *vocabulary.ids(pieces.of_text(e.target())), END] for e in batch]
        tokens, ids = padded(texts).to(mask.device), torch.tensor(t5_ids, device=mask.device)
        table = network.output_table(ids)
        logits, _ = network.decode(ids[tokens[:, :-1]], states, mask, table, use_cache=False)
        return nn.functional.cross_entropy(
            logits.flatten(0, 1), tokens[:, 1:].flatten(), ignore_index=PAD
        )

    def losses(epoch: int) -> Iterator[Tensor]:
        size, chance = steps * _BATCH_SIZE, random.Random(f"{settings.seed} pass {epoch}")
        share = [order[index % len(order)] for index in range((epoch - 1) * size, epoch * size)]
        batches = batches_by_length(share, lambda e: len(e.template), _BATCH_SIZE, chance)
        return (loss(batch, chance) for batch in batches)

    dev_graphs = min(settings.dev_graphs, _DEV_GRAPHS)
    scaled = replace(
        settings, epochs=_ROUNDS, learning_rate=_LEARNING_RATE, average=0, dev_graphs=dev_graphs
    )
    return TrainingTask(scaled, steps, losses)


def _clearest(examples: Sequence[Example], most: int, chance: random.Random) -> list[Example]:
    """In random order. Where it cannot read them all, texts that could be read back come first."""

    def is_unclear(example: Example) -> bool:
        outline = example.source.outline
        parse = parse_draft(example.template, outline.graph)
        return not parse or len(parse.claims) != len(outline.edges)

    kept = sorted(chance.sample(examples, len(examples)), key=is_unclear)[:most]
    return chance.sample(kept, len(kept))


def _hinted(example: Example, chance: random.Random) -> Outline:
    """Quote the words in which the text says some predicates, so that quotes come to mean that."""
    outline = example.source.outline
    hints = {
        edge.relation: phrase.hint(is_reversed)
        for edge, phrase, is_reversed in phrases_of(outline, example.template)
    }
    share = chance.choice(_QUOTED_SHARES)
    quoted = {name: hint for name, hint in hints.items() if hint and chance.random() < share}
    return replace(outline, quoted=quoted, sets_breaks=chance.random() < 0.8)


def _download(name: str) -> tuple[T5, Pieces]:
    try:
        # Fine-tuning sees a pair about once, so dropout would only cost time.
        model = AutoModelForSeq2SeqLM.from_pretrained(name, use_safetensors=True, dropout_rate=0.0)
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, TypeError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise FactscribeError(f"cannot load {name} as a T5-family model: {cause}") from error
    return T5(model), Pieces(tokenizer)
