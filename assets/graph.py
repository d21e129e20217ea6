"""The asset graph. Importing it needs neither Dagster, Beam nor torch.

A review decision changes a few rows, and must not cost a pass over Wikipedia. So the assets of that
scale read `unreviewed_NAME`: the asset NAME as it is before any review. Until there is a decision
the two are the same version.
"""

from collections.abc import Mapping

from assets import corpus, datasets, deep, embeddings, models, ratings
from assets.profile import Profile
from assets.stage import Stage

GROUPS = {
    "corpus": corpus.STAGES,
    "datasets": (*datasets.STAGES, *deep.STAGES),
    "embeddings": embeddings.STAGES,
    "models": models.STAGES,
    "ratings": ratings.STAGES,
}
STAGES = {stage.name: stage for group in GROUPS.values() for stage in group}
"""Each comes after its inputs."""
UNREVIEWED = "unreviewed_"

# A model that starts from another brings its vectors, types and frames, so needs no dump.
_NOT_NEEDED_TO_ADAPT = {
    "text_pairs": ("gkb_dataset",),
    "masked_pairs": ("entity_catalog",),
    "gcp_model": ("transr_embeddings", "phrasebook"),
    "evaluation_report": ("phrasebook",),
}


def stored_as(asset: str) -> str:
    """The stage that builds an asset, under whose name its versions are kept."""
    return asset.removeprefix(UNREVIEWED)


def stage_of(asset: str) -> Stage:
    return STAGES[stored_as(asset)]


def graph_of(profile: Profile) -> dict[str, list[str]]:
    """Each asset with the inputs that this profile gives it. Each comes after its inputs."""
    declared = {name: _used_inputs(name, profile) for name in STAGES}
    # Pairs that only score a model do not change it, so it is not trained again for them.
    small = {"text_pairs"} if profile.pairs.gkb == "evaluate" else {"text_pairs", "masked_pairs"}
    at_scale = set(_lineage("transr_embeddings", declared)) - small
    graph: dict[str, list[str]] = {}
    for name, inputs in declared.items():
        unreviewed = [UNREVIEWED + each if UNREVIEWED + each in graph else each for each in inputs]
        if STAGES[name].review:
            graph |= {UNREVIEWED + name: unreviewed, name: [UNREVIEWED + name]}
        elif name in at_scale or unreviewed == inputs:
            graph[name] = unreviewed
        else:
            graph |= {UNREVIEWED + name: unreviewed, name: inputs}
    needed = {each for name in STAGES for each in _lineage(name, graph)}
    return {name: inputs for name, inputs in graph.items() if name in needed}


def inputs_of(asset: str, profile: Profile) -> list[str]:
    return graph_of(profile)[asset]


def lineage_of(asset: str, profile: Profile) -> list[str]:
    """The asset and all that it is made from, in an order in which they can be built."""
    return _lineage(asset, graph_of(profile))


def upstream_of(asset: str, profile: Profile) -> list[str]:
    return lineage_of(asset, profile)[:-1]


def built_before(asset: str, profile: Profile) -> list[str]:
    """Its inputs, and the reviewed forms of those that are unreviewed: people look for these."""
    graph = graph_of(profile)
    upstream = _lineage(asset, graph)[:-1]
    wanted = {*upstream, *map(stored_as, upstream)} - {asset}
    return [name for name in graph if name in wanted]


def _used_inputs(asset: str, profile: Profile) -> list[str]:
    trains_on_gkb = asset == "text_pairs" and profile.pairs.gkb != "evaluate"
    adapting = profile.model.start_from and not trains_on_gkb
    unused = _NOT_NEEDED_TO_ADAPT.get(asset, ()) if adapting else ()
    return [name for name in STAGES[asset].inputs if name not in unused]


def _lineage(asset: str, graph: Mapping[str, list[str]]) -> list[str]:
    needed = {asset}
    for name in reversed(list(graph)):
        if name in needed:
            needed.update(graph[name])
    return [name for name in graph if name in needed]
