"""What Wikipedia taught: frames, the order and importance of facts, "the", and demonyms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from modeling.english import names
from modeling.errors import FactscribeError
from modeling.kg import classes
from modeling.kg.names import predicate_key
from modeling.kg.properties import spelling_key
from modeling.storage import files

_FILE = "phrasebook.json"
_FORMAT_VERSION = 1
_MOST_NAMES = 50_000
_KINDS = {"common": ("name",), "address": ("name",), "year": ("date", "number")}
_ANY = ""

_ByType = Mapping[str, Mapping[str, float]]
"""By the `spelling_key` of the predicate, and then by the type of its subject."""


@dataclass(frozen=True, eq=False)
class Mined:
    """Empty by default. In each method, `subject` holds its classes and the names of its types."""

    frames: Mapping[str, list[list[Any]]] = field(default_factory=dict)
    """For each predicate, best first: a wording, its kind of value, its type, and its count."""
    positions: _ByType = field(default_factory=dict)
    shares: _ByType = field(default_factory=dict)
    articles: Mapping[str, bool] = field(default_factory=dict)
    demonyms: Mapping[str, str] = field(default_factory=dict)
    """These two hold only what the rules of `english.names` get wrong, or do not know."""

    @classmethod
    def of_asset(cls, folder: str) -> "Mined":
        """From the tables of the `phrasebook` asset."""
        from modeling.storage.schemas import FRAMES, USAGE_TABLES
        from modeling.storage.tables import parts

        if not parts(files.join(folder, "order")):
            raise FactscribeError(
                f"{folder or 'An empty path'} is not a mined phrasebook: "
                "give the folder that `factscribe path phrasebook` prints"
            )
        side = {name: table.rows(files.join(folder, name)) for name, table in USAGE_TABLES.items()}
        frames = defaultdict(list)
        for row in FRAMES.rows(folder):
            entry = [row["frame"], row["kind"], _type_of(row), row["count"]]
            frames[spelling_key(row["predicate"])].append(entry)
        odd = (r for r in side["articles"] if r["takes_the"] != names.takes_article(r["name"]))
        return cls(
            dict(frames),
            _by_type(side["order"], "position"),
            _by_type(side["importance"], "importance"),
            {row["name"]: row["takes_the"] for row in islice(odd, _MOST_NAMES)},
            {r["name"]: r["demonym"] for r in side["demonyms"] if not names.demonym(r["name"])},
        )

    @classmethod
    def of_model(cls, folder: str) -> "Mined":
        """Empty for a model that was trained without Wikipedia."""
        if not files.exists(location := files.join(folder, _FILE)):
            return cls()
        record = files.read_versioned_json(location, _FORMAT_VERSION)
        try:
            return cls(**{name: record[name] for name in vars(cls())})
        except KeyError as error:
            raise FactscribeError(f"{location} is damaged: it has no {error}") from error

    def save(self, model_folder: str) -> None:
        if any(vars(self).values()):
            record = {"format_version": _FORMAT_VERSION, **vars(self)}
            files.write_json(files.join(model_folder, _FILE), record)

    def wordings(
        self, predicate: str, kind: str, subject: frozenset[str], least: int = 1
    ) -> list[str]:
        """Those that at least so many pages show. The type's own come before those for any."""
        rows = [row for row in self.frames.get(spelling_key(predicate), ()) if row[3] >= least]
        rows = [row for row in rows if row[1] in _KINDS.get(kind, (kind,))]
        own = sorted((row for row in rows if row[2] in subject), key=lambda row: -row[3])
        others = (row for row in rows if not row[2] or _is_of_class(subject, row[2]))
        # The type's commonest frame leads only if it is one of the best two over all types.
        best = list(dict.fromkeys(row[0] for row in rows))[:2]
        first = [row[0] for row in own[:1] if row[0] in best]
        return list(dict.fromkeys([*first, *(row[0] for row in (*others, *own))]))

    def position(self, predicate: str, subject: frozenset[str]) -> float | None:
        """Where a lead that states it does so, from 0 for first to 1 for last."""
        return _for_subject(self.positions.get(spelling_key(predicate), {}), subject)

    def importance(self, predicate: str, subject_type: str | None) -> float | None:
        """From 1 for what no lead states to 9 for what all do: the readers' scale."""
        labels = classes.of_type(subject_type or "") | {predicate_key(subject_type or "")}
        share = _for_subject(self.shares.get(spelling_key(predicate), {}), labels)
        return None if share is None else 1 + 8 * share**0.5

    def demonym(self, place: str) -> str | None:
        return names.demonym(place) or self.demonyms.get(place)


def _type_of(row: Mapping[str, Any]) -> str:
    return predicate_key(row["subject_type"] or _ANY)


def _by_type(rows: Iterable[Mapping[str, Any]], column: str) -> _ByType:
    """Each predicate's commonest type first."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: -row["count"]):
        found[spelling_key(row["predicate"])].setdefault(_type_of(row), row[column])
    return dict(found)


def _is_of_class(subject: frozenset[str], kind: str) -> bool:
    """A "drama film" is of the class of the type "film", and a "work" is not."""
    return frozenset() < classes.of_type(kind) <= subject


def _for_subject(by_type: Mapping[str, float], subject: frozenset[str]) -> float | None:
    fitting = [
        kind for kind in by_type if kind and (kind in subject or _is_of_class(subject, kind))
    ]
    narrowest = max(
        fitting, key=lambda kind: (len(classes.of_type(kind)), kind in subject), default=_ANY
    )
    return by_type.get(narrowest)
