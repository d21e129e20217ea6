"""Studies as CSV files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from modeling.ratings.criteria import CRITERIA
from modeling.ratings.results import by_model, results_of
from modeling.ratings.study import Study
from modeling.storage.spreadsheets import inert


def ratings_csv(studies: Iterable[Study]) -> bytes:
    """A row for each rater, graph and model."""
    header = ("study", "rater", "graph", "subset", "model", *CRITERIA, "triples", "text")
    return _csv(header, (row for study in studies for row in _rating_rows(study)))


def means_csv(studies: Iterable[Study]) -> bytes:
    """A row for each model and subset."""
    header = ("study", "model", "subset", "ratings", *CRITERIA)
    return _csv(header, (row for study in studies for row in _mean_rows(study)))


def _rating_rows(study: Study) -> Iterator[Sequence[object]]:
    for model, rating in by_model(study):
        item = study.items[rating.item]
        yield (
            *(study.name, rating.rater, rating.item + 1, item.subset, model),
            *(getattr(rating, name) for name in CRITERIA),
            "\n".join(" | ".join(triple) for triple in item.triples),
            item.texts[model],
        )


def _mean_rows(study: Study) -> Iterator[Sequence[object]]:
    results = results_of(study)
    for model, subsets in results.means.items():
        for subset, means in subsets.items():
            rounded = (round(mean, 4) for mean in means.values())
            yield study.name, model, subset, results.ratings[subset], *rounded


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerows([header, *(map(inert, row) for row in rows)])
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.
