"""`factscribe models`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from assets.store.versions import Versions, version_folder
from modeling.errors import FactscribeError
from orchestration.cli.tables import print_table
from orchestration.environment import profile_name, versions_of
from orchestration.models import caught_up_registry
from orchestration.registry.home_index import MODEL, has_version, model_folder

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from orchestration.registry.tables import Model

app = typer.Typer(help="List, compare and promote trained models.")

Name = Annotated[str, typer.Argument(help="From `factscribe models list`, or a fingerprint.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_COLUMNS = ("name", "state", "profile", "built (UTC)", "dump", "seed", "dev BLEU", "report BLEU")
_SECTIONS = ("scores", "settings", "inputs")


@app.callback(invoke_without_command=True)
def _models(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the models in the home, oldest first."""
    from orchestration.registry.promotion import all_models

    records = []
    registry = caught_up_registry()
    if not registry.is_unmade:
        with registry.session() as session:
            records = [_record(session, model) for model in all_models(session)]
    if as_json:
        print(json.dumps(records, indent=1))
    elif records:
        print_table(map(_row, records), _COLUMNS)
    else:
        print("No models yet: run `dagster asset materialize --select gcp_model`")


@app.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Show a model's scores, settings, inputs and promotions."""
    with _opened(name) as (session, [model]):
        record = _record(session, model)
    if as_json:
        print(json.dumps(record, indent=1))
        return
    history = record.pop("promotions")
    print_table(_flat(record).items())
    if history:
        print()
        print_table((row.values() for row in history), ("promoted in", "at", "undone", "why"))


@app.command()
def compare(
    first: Name,
    second: Name,
    dev: Annotated[
        bool, typer.Option("--dev", help="Also score both now, on the same dev pairs.")
    ] = False,
) -> None:
    """Show two models' scores, and the settings and inputs in which they differ."""
    with _opened(first, second) as (session, models):
        a, b = (_flat(_record(session, model)) for model in models)
    shown = [
        key
        for key in {**a, **b}
        if key not in ("name", "folder", "promotions")
        and (key.startswith("scores") or a.get(key) != b.get(key))
    ]
    print_table(([key, a.get(key), b.get(key)] for key in shown), ("", a["name"], b["name"]))
    if models[0].inputs.get("text_pairs") != models[1].inputs.get("text_pairs"):
        print("\nThese scores come from different versions of text_pairs.")
    if dev:
        from orchestration.registry.dev_scores import score_both

        graphs, *scores = score_both(_versions().home, *models)
        both = ", ".join(f"{m.name} {score:.2f}" for m, score in zip(models, scores, strict=True))
        print(f"\nBLEU on the same {graphs:,} dev graphs: {both}")


@app.command()
def promote(
    name: Annotated[str | None, typer.Argument(help="From `factscribe models list`.")] = None,
    take_back: Annotated[bool, typer.Option("--undo", help="As `models undo`.")] = False,
) -> None:
    """Make a model the one that `generate` uses in this profile."""
    from orchestration.registry import promotion

    if bool(name) == take_back:
        raise FactscribeError("give either a model's name or --undo")
    if not name:
        undo()
        return
    with _opened(name, write=True) as (session, [model]):
        promotion.promote(session, _versions(), model, "by hand")
    print(f"The {_versions().profile} profile now uses {model.name}.")


@app.command()
def undo() -> None:
    """Take back this profile's last promotion."""
    from orchestration.registry import promotion

    with _opened(write=True) as (session, _):
        model = promotion.undo(session, _versions())
    print(f"The {_versions().profile} profile now uses {model.name if model else 'its gcp_model'}.")


@app.command()
def keep(
    name: Name,
    release: Annotated[bool, typer.Option("--release", help="Let it be pruned again.")] = False,
) -> None:
    """Keep a model, and all that it was made from, however old it gets."""
    with _opened(name, write=True) as (_, [model]):
        if not release:
            model_folder(_versions().home, model.name, model.fingerprint)
        model.kept = not release
    print(f"{model.name} {'may be pruned' if release else 'will not be pruned'}.")


def _versions() -> Versions:
    return versions_of(profile_name())


@contextmanager
def _opened(*names: str, write: bool = False) -> Iterator[tuple["Session", list["Model"]]]:
    from orchestration.registry.promotion import find_model

    registry = caught_up_registry()
    if registry.is_unmade:
        raise FactscribeError(f"there are no models in {_versions().home}")
    with registry.session(write=write) as session:
        yield session, [find_model(session, name) for name in names]


def _record(session: "Session", model: "Model") -> dict[str, Any]:
    from orchestration.registry.promotion import history, promoted

    versions = _versions()
    current = versions.current(MODEL)
    stored = has_version(versions.home, MODEL, model.fingerprint)
    states = {
        "promoted": promoted(session, versions.profile) is model,
        "current": current and current.recipe.fingerprint == model.fingerprint,
        "kept": model.kept,
        "pruned": not stored,
    }
    columns = ("fingerprint", "profile", "dump_date", "seed", "code_version", *_SECTIONS)
    return {
        "name": model.name,
        "state": [state for state, holds in states.items() if holds],
        "folder": version_folder(versions.home, MODEL, model.fingerprint) if stored else None,
        "built_at": f"{model.built_at:%F %R}",
        **{column: getattr(model, column) for column in columns},
        "promotions": [
            {
                "profile": row.profile,
                "at": f"{row.promoted_at:%F %R}",
                "undone_at": row.undone_at and f"{row.undone_at:%F %R}",
                "reason": row.reason,
            }
            for row in history(session, model)
        ],
    }


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat = {key: value for key, value in record.items() if key not in _SECTIONS}
    flat["state"] = ", ".join(record["state"])
    flat |= {f"scores.{name}": value for name, value in record["scores"].items()}
    flat |= {name: json.dumps(value) for name, value in sorted(record["settings"].items())}
    return flat | {f"inputs.{name}": value for name, value in sorted(record["inputs"].items())}


def _row(record: dict[str, Any]) -> list[Any]:
    scores = (record["scores"].get(name) for name in ("dev_bleu", "bleu_all"))
    return [
        record["name"],
        ", ".join(record["state"]),
        *(record[key] for key in ("profile", "built_at", "dump_date", "seed")),
        *(None if score is None else f"{score:.2f}" for score in scores),
    ]
