"""An untrained model that fits its data: vocabulary, planner, lexicon and first weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from modeling.decoding.network import Network
from modeling.embeddings.vectors import Embeddings
from modeling.encoders.vocabulary import Vocabulary
from modeling.masking.lexicon import Lexicon
from modeling.planning.registry import fit_planner
from modeling.training.examples import Example
from modeling.training.folder import Model
from modeling.training.settings import ModelSettings
from modeling.writing.knowledge import Knowledge
from modeling.writing.relations import Sample, learn_relations

_ARCHITECTURE = ("encoder", "decoder", "planner", "guarantee", "embedding_size", "hidden_size")
_RARE_SIZE = 0.005
_ADAPTING_RATE = 0.4


def adapted_settings(settings: ModelSettings, base: Model) -> ModelSettings:
    """The base's architecture, with gentler steps so that it keeps what it knew."""
    kept = {name: getattr(base.settings, name) for name in _ARCHITECTURE}
    return replace(settings, learning_rate=settings.learning_rate * _ADAPTING_RATE, **kept)


def learn_knowledge(
    examples: Sequence[Example],
    lexicon: Lexicon,
    licences: set[str],
    settings: ModelSettings,
    embeddings: Embeddings | None,
    base: Knowledge | None,
) -> Knowledge:
    complete = [example for example in examples if example.names_every_entity]
    outlines = [example.source.outline for example in complete]
    planner = fit_planner(
        settings.planner,
        [(outline.graph, outline.plan) for outline in outlines],
        embeddings.order_score if embeddings else lambda gid: None,
        start_from=base.planner if base else None,
    )
    relations = learn_relations(
        [Sample(e.source.outline, e.template, e.category) for e in complete]
    )
    base = base or Knowledge(planner)
    return Knowledge(
        planner,
        lexicon,
        base.relations.extended(relations),
        max(base.max_triples, _largest_usual([len(outline.edges) for outline in outlines])),
        max(base.max_entities, _largest_usual([len(outline.order) for outline in outlines])),
        settings.guarantee,
        "; ".join(sorted({*licences, *base.licence.split("; ")} - {""})),
    )


def build_vocabulary(
    examples: Sequence[Example], least: int, base: Vocabulary | None
) -> Vocabulary:
    written = Counter(token for example in examples for token in example.target())
    read = Counter(token for example in examples for token in example.source.tokens())
    old = base or Vocabulary([], 0)
    return Vocabulary.of(
        {token for token, count in written.items() if count >= least}.union(
            old.tokens[: old.writable]
        ),
        {token for token, count in read.items() if count >= least}.union(old.tokens),
    )


@torch.no_grad()
def start_from_vectors(network: Network, vocabulary: Vocabulary, embeddings: Embeddings) -> int:
    """Give words and entities their TransR vectors, and return how many had one."""
    found = {}
    for row, token in enumerate(vocabulary.tokens):
        vectors = (embeddings.vector(spelling) for spelling in (token, token.capitalize()))
        if (vector := next((v for v in vectors if v is not None), None)) is not None:
            found[row] = vector
    if len(found) > 1:
        table = network.embed.table
        width = min(embeddings.dimension, table.size(1))
        block = torch.from_numpy(np.stack(list(found.values())))[:, :width]
        block = (
            torch.nn.functional.normalize(block - block.mean(0)) * (width / table.size(1)) ** 0.5
        )
        table[list(found), :width] = block
    return len(found)


@torch.no_grad()
def start_from_model(network: Network, vocabulary: Vocabulary, base: Model) -> None:
    """Copy the base's weights, moving each token's row to its place in the larger vocabulary."""
    rows = torch.tensor(vocabulary.ids(base.vocabulary.tokens))
    old = base.network.state_dict()
    for name, value in network.state_dict().items():
        if name in ("embed.table", "output_table", "output_bias"):
            value[rows[: len(old[name])]] = old[name]
        else:
            value.copy_(old[name])


def _largest_usual(sizes: list[int]) -> int:
    return sorted(sizes)[int(len(sizes) * (1 - _RARE_SIZE))] if sizes else 0
