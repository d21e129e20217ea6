"""From `deep_graphs` to a realiser, by the network and the loop that train on triples."""

import logging
from collections import Counter
from typing import Any

import torch

from modeling.deep.realise import Realiser, read_split
from modeling.deep.sentences import tokens_of, with_rare_forms_as_lemmas
from modeling.deep.settings import DeepSettings
from modeling.deep.views import view_for
from modeling.devices import device_name, pick_device
from modeling.encoders.registry import trust
from modeling.errors import FactscribeError
from modeling.evaluation.metrics import bleu
from modeling.kg.deep import DeepGraph
from modeling.kg.names import fold
from modeling.storage import files
from modeling.training.history import CHECKPOINT, save_history
from modeling.training.loop import fit
from modeling.training.seq2seq import Pair, seq2seq_task, untrained_network
from modeling.training.settings import ModelSettings
from modeling.training.train import vectors_used

log = logging.getLogger(__name__)


def train_realiser(
    deep_graphs: str,
    out: str,
    settings: ModelSettings,
    deep_settings: DeepSettings,
    device: str = "auto",
) -> dict[str, Any]:
    if settings.start_from or settings.pretrained:
        raise FactscribeError("a realiser trains from scratch: unset start_from and pretrained")
    target = pick_device(device)
    trust(settings.encoder)
    graphs, texts = read_split(deep_graphs, "train")
    pairs = _pairs(graphs, texts, settings, deep_settings)
    too_long = len(graphs) - len(pairs)
    if not pairs:
        raise FactscribeError(f"every sentence in {deep_graphs} is longer than deep max_words")
    log.info(f"Training on {len(pairs):,} graphs; left out {too_long:,} with a longer sentence")
    torch.manual_seed(settings.seed)
    network = untrained_network(pairs, settings).to(target)
    realiser = Realiser(network, deep_settings.features)
    dev_graphs, dev_texts = read_split(deep_graphs, "dev")

    def dev_bleu() -> float:
        outputs = realiser.realise(dev_graphs[: settings.dev_graphs], beam_width=1)
        return bleu(outputs, [[text] for text in dev_texts[: len(outputs)]], fold)

    record = fit(
        network, seq2seq_task(network, settings, pairs), dev_bleu, files.join(out, CHECKPOINT)
    )
    realiser.save(out)
    summary = record.summary() | {
        "parameters": sum(weight.numel() for weight in network.parameters()),
        "vectors": vectors_used(settings, has_embeddings=False),
        "device": device_name(target),
        "pairs": len(pairs),
        "left_out": {"the sentence is too long": too_long},
    }
    save_history(out, summary, record.history)
    return summary


def _pairs(
    graphs: list[DeepGraph], texts: list[str], settings: ModelSettings, deep: DeepSettings
) -> list[Pair]:
    view = view_for(settings.encoder)
    tokenised = ((graph, tokens_of(text, graph)) for graph, text in zip(graphs, texts, strict=True))
    short = [(graph, tokens) for graph, tokens in tokenised if len(tokens) <= deep.max_words]
    counts = Counter(token for _, tokens in short for token in tokens)
    usual = {token for token, uses in counts.items() if uses >= settings.min_word_count}
    return [
        (view(graph, deep.features), with_rare_forms_as_lemmas(tokens, graph, usual))
        for graph, tokens in short
    ]
