"""What raters made of the models' texts."""

from assets.stage import Stage
from modeling.ratings.report import CODE_VERSION, build_report

# `Judgements` gives it the registry's studies.
STAGES = (
    Stage(
        "human_evaluation_report",
        "Raters' mean scores for each model, with Fleiss' kappa: report.html and CSV files.",
        CODE_VERSION,
        lambda context: build_report((), context.out),
    ),
)
