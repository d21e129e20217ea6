"""The generator and its report."""

from assets.profile import Profile
from assets.stage import BuildContext, Metadata, Stage
from modeling.evaluation import settings as report_settings
from modeling.training import settings as model_settings


def _train(context: BuildContext) -> Metadata:
    from modeling.training.train import train_model

    pairs, embeddings, phrasebook = context.inputs.values()
    device = context.profile.device
    return train_model(pairs, embeddings, context.out, context.settings, device, phrasebook)


def _report(context: BuildContext) -> Metadata:
    from modeling.evaluation.report import build_report

    model, pairs, phrasebook = context.inputs.values()
    return build_report(model, pairs, context.out, context.settings, phrasebook)


def _meteor(profile: Profile) -> dict[str, str]:
    """A report made without METEOR is stale once METEOR is installed."""
    if "meteor" not in profile.report.metrics:
        return {}
    from modeling.evaluation.meteor import Meteor, MeteorUnavailable

    try:
        return {"METEOR": Meteor(profile.report.meteor_jar).signature}
    except MeteorUnavailable:
        return {}


STAGES = (
    Stage(
        "gcp_model",
        "The trained generator: a folder that works alone with `factscribe generate --model`.",
        model_settings.CODE_VERSION,
        _train,
        ("masked_pairs", "transr_embeddings", "phrasebook"),
        "model",
        trains=True,
    ),
    Stage(
        "evaluation_report",
        "The model's texts for held-out graphs, and their scores: report.html and metrics.json.",
        report_settings.CODE_VERSION,
        _report,
        ("gcp_model", "text_pairs", "phrasebook"),
        "report",
        outside=_meteor,
    ),
)
