"""What a model learns before its network trains: a planner, and the words of each predicate."""

from collections.abc import Sequence
from dataclasses import replace

from modeling.embeddings.vectors import Embeddings
from modeling.masking.lexicon import Lexicon
from modeling.model_folder import Model
from modeling.planning.plan import Planner
from modeling.planning.registry import fit_planner
from modeling.training.examples import Example
from modeling.training.settings import ModelSettings
from modeling.writing.drafting.evidence import Sample
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.relations import learn_relations

_ARCHITECTURE = (
    "encoder",
    "decoder",
    "planner",
    "guarantee",
    "embedding_size",
    "hidden_size",
    "pretrained",
    *("masked", "copy", "tags", "layers", "connections", "gates", "word_nodes"),
)
_RARE_SIZE = 0.005
_ADAPTING_RATE = 0.4


def adapted_settings(settings: ModelSettings, base: Model) -> ModelSettings:
    """The base's architecture, with gentler steps than a fresh network takes."""
    trained_with = ModelSettings(**base.settings)
    kept = {name: getattr(trained_with, name) for name in _ARCHITECTURE}
    return replace(settings, learning_rate=settings.learning_rate * _ADAPTING_RATE, **kept)


def learn_data(
    examples: Sequence[Example],
    lexicon: Lexicon,
    licences: set[str],
    settings: ModelSettings,
    embeddings: Embeddings | None,
    base: LearnedData | None,
) -> LearnedData:
    complete = [example for example in examples if example.names_every_entity]
    outlines = [example.source.outline for example in complete]
    planner = learn_planner(examples, settings, embeddings, base.planner if base else None)
    relations = learn_relations(
        [Sample(e.source.outline, e.template, e.category) for e in complete]
    )
    base = base or LearnedData(planner)
    return LearnedData(
        planner,
        lexicon,
        base.relations.extended(relations),
        max(base.max_triples, _largest_usual([len(outline.edges) for outline in outlines])),
        max(base.max_entities, _largest_usual([len(outline.order) for outline in outlines])),
        settings.guarantee,
        "; ".join(sorted({*licences, *base.licence.split("; ")} - {""})),
    )


def learn_planner(
    examples: Sequence[Example],
    settings: ModelSettings,
    embeddings: Embeddings | None,
    start: Planner | None = None,
) -> Planner:
    outlines = [example.source.outline for example in examples if example.names_every_entity]
    return fit_planner(
        settings.planner if settings.tags == "plan" else "appearance",
        [(outline.graph, outline.plan) for outline in outlines],
        embeddings,
        start_from=start,
        seed=settings.seed,
    )


def _largest_usual(sizes: list[int]) -> int:
    return sorted(sizes)[int(len(sizes) * (1 - _RARE_SIZE))] if sizes else 0
