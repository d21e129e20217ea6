"""From studies to `human_evaluation_report`."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from modeling.ratings.results import results_of
from modeling.ratings.spreadsheets import means_csv, ratings_csv
from modeling.ratings.study import Study
from modeling.storage import files

CODE_VERSION = 1
FORMAT_VERSION = 1
_NO_RATINGS = (
    "There are no ratings yet. Create a study with `factscribe serve`, and send its links."
)

_log = logging.getLogger(__name__)


def build_report(studies: Sequence[Study], out: str) -> dict[str, Any]:
    from modeling.evaluation.page import templates

    rated = [(study, results_of(study)) for study in studies if study.ratings]
    notice = None if rated else _NO_RATINGS
    page = templates("modeling.ratings").get_template("ratings.html")
    html = page.render(studies=studies, rated=rated, notice=notice)
    figures = {study.name: asdict(results) for study, results in rated}
    files.write_bytes(files.join(out, "report.html"), html.encode())
    files.write_bytes(files.join(out, "means.csv"), means_csv(studies))
    files.write_bytes(files.join(out, "ratings.csv"), ratings_csv(studies))
    files.write_json(
        files.join(out, "metrics.json"),
        {"format_version": FORMAT_VERSION, "notice": notice, "studies": figures},
    )
    summary = {"studies": len(studies), "ratings": sum(len(study.ratings) for study in studies)}
    if notice:
        _log.warning(notice)
        return {**summary, "notice": notice}
    return {**summary, "kappa": {study.name: results.kappa["overall"] for study, results in rated}}
