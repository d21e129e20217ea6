"""The word-entity graph and its TransR embeddings."""

from collections.abc import Callable
from functools import partial

from assets.checks import train_only
from assets.stage import BuildContext, Metadata, Stage, beam_job
from modeling.embeddings.settings import CODE_VERSION
from pipelines import cooc_triples, pre_triples, word_entity_graph

_TEXTS = ("masked_corpus", "masked_pairs", "gkb_dataset")


def _text_leaks(find_leaks: Callable[..., list[str]], context: BuildContext) -> list[str]:
    return find_leaks(
        context.out, *context.inputs.values(), context.settings, context.profile.runner
    )


def _graph_leaks(context: BuildContext) -> list[str]:
    pairs, gkb = context.inputs["masked_pairs"], context.inputs["gkb_dataset"]
    return word_entity_graph.find_leaks(context.out, pairs, gkb)


def _train(context: BuildContext) -> Metadata:
    from modeling.embeddings.train import train_embeddings

    graph = context.inputs["word_entity_graph"]
    return train_embeddings(graph, context.out, context.settings, context.profile.device)


STAGES = (
    beam_job(
        cooc_triples,
        "Words and entities that occur near each other, in the corpus and the training texts.",
        _TEXTS,
        "cooc",
        train_only(partial(_text_leaks, cooc_triples.find_leaks)),
    ),
    beam_job(
        pre_triples,
        "Which entity is mentioned before which, in the corpus and the training texts.",
        _TEXTS,
        "pre",
        train_only(partial(_text_leaks, pre_triples.find_leaks)),
    ),
    beam_job(
        word_entity_graph,
        "One graph of the COOC, PRE, infobox and training triples.",
        (
            "cooc_triples",
            "pre_triples",
            "articles",
            "entity_catalog",
            "masked_pairs",
            "gkb_dataset",
        ),
        "graph",
        train_only(_graph_leaks),
    ),
    Stage(
        "transr_embeddings",
        "TransR vectors for words and entities. They initialise the generator and order entities.",
        CODE_VERSION,
        _train,
        ("word_entity_graph",),
        "embeddings",
        trains=True,
    ),
)
