"""The experiments and tables that ship as TOML beside this file, with those of a profile."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import cache, reduce
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from assets.builder import Builder
from assets.graph import STAGES
from assets.overrides import in_words, nested
from assets.profile import Profile
from assets.trials import MODELS, Experiment, Trial, finished_trials, trial_pointers
from modeling.comparison.tables import COLUMNS, Layout, Note, Published
from modeling.errors import FactscribeError
from orchestration.profiles import merge, overlaid

Values = dict[str, Any]
# A name is a folder, a partition key and a word on the command line.
_NAME = re.compile(r"[A-Za-z0-9][\w-]*", re.ASCII)
_NOT_INHERITED = ("like", "label", "abstract")
_SECTIONS = [s.section for s in STAGES.values() if s.section and s.section != "report"]


class _Definition(BaseModel):
    """What a definition holds beside its sections of settings."""

    model_config = ConfigDict(extra="forbid", strict=True)
    like: str | list[str] = []
    label: str = ""
    abstract: bool = False
    budget: bool = True
    network: str = ""
    task: Literal["triples", "deep"] = "triples"


class _Note(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    about: list[str]
    text: str


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    rows: list[str]
    title: str = ""
    note: str = ""
    notes: list[_Note] = []
    against: str = ""
    columns: list[str] = ["seen", "unseen", "gkb"]


class Catalogue:
    """An experiment's settings are parsed when it is asked for, so a bad one stops no other."""

    def __init__(self, profile: Profile) -> None:
        own = profile.experiments
        self._definitions = merge(_shipped("define"), own.define)
        self.names = [n for n in self._definitions if not self._definition(n).abstract]
        self.tables = {
            name: self._layout(name, values)
            for name, values in merge(_shipped("tables"), own.tables).items()
        }
        self.published = {
            name: Published(**_shipped("sources")[figures["source"]], figures=figures["figures"])
            for name, figures in _shipped("published").items()
        }

    def experiment(self, name: str, profile: Profile) -> Experiment:
        """Laid over `profile`, which by now may know which dump and dataset it reads."""
        if name not in self.names:
            raise FactscribeError(_unknown(name, self.names))
        values = self._inherited(name)
        definition = _parse(_Definition, _own_keys(values), f"experiment {name}")
        label = self._definition(name).label or name
        if definition.network and definition.task == "deep":
            raise FactscribeError(f"experiment {name}: the deep task has no planner to change")
        own = self._overlaid(name, profile)
        trained_with = own
        if definition.network:
            if definition.network not in self.names:
                raise FactscribeError(
                    f"experiment {name}: {_unknown(definition.network, self.names)}"
                )
            trained_with = self._overlaid(definition.network, profile)
            _require_same_network(name, own, trained_with)
        return Experiment(name, label, definition.task, own, trained_with)

    def built_trials(self, name: str, builder: Builder) -> list[Trial]:
        """With the overrides of the run that built them, which their label then shows."""
        if lacked := builder.overrides_lacked(MODELS, trial_pointers(builder.versions, name, 1)):
            profile = overlaid(builder.as_given, nested(lacked), f"experiment {name}")
            other = replace(builder, profile=profile, overrides={**builder.overrides, **lacked})
            experiment = Catalogue(profile).experiment(name, other.profile)
            label = f"{experiment.label} (with {in_words(lacked)})"
            if trials := finished_trials(experiment._replace(label=label), other):
                return trials
        return finished_trials(self.experiment(name, builder.profile), builder)

    def select(self, names: Iterable[str]) -> list[str]:
        """The experiments that names stand for: `table2` is every table called `table2-...`."""
        chosen = []
        for name in names:
            tables = [t for key, t in self.tables.items() if f"{key}-".startswith(f"{name}-")]
            if name not in self.names and not tables:
                wholes = [key.partition("-")[0] for key in self.tables]
                raise FactscribeError(_unknown(name, [*self.names, *self.tables, *wholes]))
            chosen += [name] if name in self.names else [row for t in tables for row in t.rows]
        return list(dict.fromkeys(chosen))

    def _overlaid(self, name: str, profile: Profile) -> Profile:
        values = self._inherited(name)
        budget = asdict(profile.experiments.budget) if values.get("budget", True) else {}
        sections = {key: value for key, value in values.items() if isinstance(value, dict)}
        for key in sections:
            if key not in _SECTIONS:
                raise FactscribeError(f"experiment {name}: {_cannot_set(key, _SECTIONS)}")
        return overlaid(profile, merge({"model": budget}, sections), f"experiment {name}")

    def _inherited(self, name: str, heirs: tuple[str, ...] = ()) -> Values:
        if name in heirs:
            raise FactscribeError(f"experiment {name} is like itself: {' > '.join((*heirs, name))}")
        if name not in self._definitions:
            raise FactscribeError(f"experiment {heirs[-1]}: {_unknown(name, self._definitions)}")
        like = self._definition(name).like
        parents = [like] if isinstance(like, str) else like
        layers = [self._inherited(parent, (*heirs, name)) for parent in parents]
        own = {k: v for k, v in self._definitions[name].items() if k not in _NOT_INHERITED}
        return reduce(merge, [*layers, own], {})

    def _definition(self, name: str) -> _Definition:
        return _parse(_Definition, _own_keys(self._definitions[name]), _named("experiment", name))

    def _layout(self, name: str, values: Values) -> Layout:
        table = _parse(_Table, values, _named("table", name))
        if name in self.names:
            raise FactscribeError(f"table {name} has the name of an experiment: choose another")
        if not table.rows:
            raise FactscribeError(f"table {name} has no rows")
        for row in (*table.rows, *(row for note in table.notes for row in note.about)):
            if row not in self.names:
                raise FactscribeError(f"table {name}: {_unknown(row, self.names)}")
        if table.against and table.against not in table.rows:
            raise FactscribeError(f"table {name} is against {table.against}, which is not a row")
        if set(table.columns) - set(COLUMNS):
            raise FactscribeError(f"table {name}: columns must be among {', '.join(COLUMNS)}")
        return Layout(
            name,
            table.title or name,
            table.note,
            tuple(dict.fromkeys(table.rows)),
            table.against or table.rows[0],
            tuple(dict.fromkeys(table.columns)),
            tuple(Note(tuple(note.about), note.text) for note in table.notes),
        )


def _require_same_network(name: str, own: Profile, trained_with: Profile) -> None:
    """A borrowed network would ignore these settings without a word."""
    theirs = asdict(trained_with.model) | {"planner": own.model.planner}
    if differing := [key for key, value in asdict(own.model).items() if value != theirs[key]]:
        raise FactscribeError(
            f"experiment {name} borrows a network, so it cannot change model.{differing[0]}: "
            'set network = "" to train its own'
        )


@cache
def _shipped(key: str) -> Values:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return reduce(merge, (tomllib.loads(p.read_text("utf-8")).get(key, {}) for p in paths), {})


def _own_keys(values: Mapping[str, Any]) -> Values:
    return {key: value for key, value in values.items() if not isinstance(value, dict)}


def _parse(kind: Any, values: Values, origin: str) -> Any:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key = first["loc"][0]
        if first["type"] == "extra_forbidden":
            cause = _cannot_set(str(key), kind.model_fields)
        else:
            cause = f"{key}: {first['msg'].lower()}"
        raise FactscribeError(f"{origin}: {cause}") from error


def _cannot_set(key: str, known: Iterable[str]) -> str:
    return f"it cannot set {key}; choose from {', '.join(known)}"


def _named(kind: str, name: str) -> str:
    if not _NAME.fullmatch(name):
        raise FactscribeError(f"{kind} {name!r}: a name may have only letters, digits, - and _")
    return f"{kind} {name}"


def _unknown(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name.lower(), list(known), n=1)
    advice = f"did you mean {close[0]}?" if close else "see `factscribe experiments list`"
    return f"there is no experiment {name!r}; {advice}"
