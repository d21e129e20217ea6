"""Graphs paired with texts."""

from collections.abc import Mapping

from assets.profile import Profile
from assets.sources import dataset_of
from assets.stage import Metadata, Review, Stage, beam_job
from modeling.extras import is_installed
from pipelines import gkb_dataset, masked_pairs, text_pairs
from pipelines.gkb_review import Decision, apply_decisions


def _parser(profile: Profile) -> dict[str, str]:
    """Pairs masked without the parser are stale once it is installed."""
    name = profile.masking.parser
    return {"the parser": name} if is_installed(name) else {}


def _review_pairs(
    aligned: str, out: str, decisions: Mapping[str, Decision], settings: gkb_dataset.GkbSettings
) -> Metadata:
    return apply_decisions(aligned, out, decisions, settings.reviewed_only)


STAGES = (
    beam_job(
        gkb_dataset,
        "Infobox triples aligned with the Wikipedia sentences that state them.",
        ("articles", "entity_catalog", "masked_corpus"),
        "gkb",
        may_be_empty=True,  # A dump without landmarks still trains a model.
        review=Review(_review_pairs),
    ),
    Stage(
        "text_pairs",
        "Graphs and their texts, from WebNLG, your own files and GKB: train, dev and test.",
        text_pairs.CODE_VERSION,
        lambda context: text_pairs.build(
            dataset_of(context.profile),
            context.inputs["gkb_dataset"],
            context.out,
            context.settings,
        ),
        ("gkb_dataset",),
        "pairs",
        text_pairs.TABLE,
        outside=lambda profile: {"the dataset": text_pairs.identify(dataset_of(profile))},
    ),
    beam_job(
        masked_pairs,
        "The pairs with each entity found in its text and masked, and the order of mentions.",
        ("text_pairs", "entity_catalog"),
        "masking",
        outside=_parser,
    ),
)
