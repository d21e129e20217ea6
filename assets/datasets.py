"""Graphs paired with texts."""

from collections.abc import Mapping

from assets.checks import train_only
from assets.sources import dataset_of
from assets.stage import BuildContext, Metadata, Review, Stage, beam_job
from modeling.extras import is_installed
from pipelines import gkb_dataset, masked_pairs, phrasebook, text_pairs
from pipelines.gkb_review import REJECTED, Decision, apply_decisions
from pipelines.mining.frames import KEY_PREFIX


def _parser(name: str) -> dict[str, str]:
    """What was built without the parser is stale once it is installed."""
    return {"the parser": name} if is_installed(name) else {}


def _mine(context: BuildContext) -> Metadata:
    articles, facts, corpus = context.inputs.values()
    settings, runner = context.settings, context.profile.runner
    return phrasebook.build(
        articles, facts, corpus, context.out, settings, runner, context.previous
    )


def _frame_leaks(context: BuildContext) -> list[str]:
    """A reviewed version has no inputs but the unreviewed one, which has passed."""
    facts = context.inputs.get("infobox_triples")
    return phrasebook.find_leaks(context.out, facts) if facts else []


def _review_frames(mined: str, out: str, decisions: Mapping[str, Decision], _: object) -> Metadata:
    rejected = {key for key, decision in decisions.items() if decision.verdict == REJECTED}
    return phrasebook.without_frames(mined, out, rejected)


def _review_pairs(
    aligned: str, out: str, decisions: Mapping[str, Decision], settings: gkb_dataset.GkbSettings
) -> Metadata:
    return apply_decisions(aligned, out, decisions, settings.reviewed_only)


STAGES = (
    Stage(
        "phrasebook",
        "How Wikipedia says each predicate, and the order and importance of facts in its leads.",
        phrasebook.CODE_VERSION,
        _mine,
        ("articles", "infobox_triples", "masked_corpus"),
        "phrasebook",
        phrasebook.TABLE,
        may_be_empty=True,
        checks=(train_only(_frame_leaks),),
        outside=lambda profile: _parser(profile.phrasebook.parser),
        review=Review(_review_frames, lambda key: key.startswith(KEY_PREFIX)),
    ),
    beam_job(
        gkb_dataset,
        "Infobox triples aligned with the Wikipedia sentences that state them.",
        ("articles", "infobox_triples", "masked_corpus", "phrasebook"),
        "gkb",
        may_be_empty=True,  # A dump without infoboxes still trains a model.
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
        outside=lambda profile: _parser(profile.masking.parser),
    ),
)
