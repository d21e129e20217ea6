"""The asset graph. Importing it needs neither Dagster, Beam nor torch."""

from assets import corpus, datasets, deep, embeddings, models, ratings
from assets.profile import Profile

GROUPS = {
    "corpus": corpus.STAGES,
    "datasets": (*datasets.STAGES, *deep.STAGES),
    "embeddings": embeddings.STAGES,
    "models": models.STAGES,
    "ratings": ratings.STAGES,
}
STAGES = {stage.name: stage for group in GROUPS.values() for stage in group}
"""Each comes after its inputs."""

# A model that starts from another brings its own vectors and types, so needs no Wikipedia.
_NOT_NEEDED_TO_ADAPT = {
    "text_pairs": "gkb_dataset",
    "masked_pairs": "entity_catalog",
    "gcp_model": "transr_embeddings",
}


def inputs_of(asset: str, profile: Profile) -> list[str]:
    """The declared inputs that this profile uses."""
    trains_on_gkb = asset == "text_pairs" and profile.pairs.gkb != "evaluate"
    adapting = profile.model.start_from and not trains_on_gkb
    unused = _NOT_NEEDED_TO_ADAPT.get(asset) if adapting else None
    return [name for name in STAGES[asset].inputs if name != unused]


def lineage_of(asset: str, profile: Profile) -> list[str]:
    """The asset and all that it is made from, in an order in which they can be built."""
    needed = {asset}
    for name in reversed(STAGES):
        if name in needed:
            needed.update(inputs_of(name, profile))
    return [name for name in STAGES if name in needed]


def upstream_of(asset: str, profile: Profile) -> list[str]:
    return lineage_of(asset, profile)[:-1]
